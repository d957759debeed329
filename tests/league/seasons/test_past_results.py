import pytest
from django.urls import reverse

from league.awards.weekly import weeks_without_award
from league.seasons.result_lines import read_results
from league.standings.table import team_table
from legion.core.models import Notice
from legion.core.refusals import Refusal
from matches.results.corrections import enter_written_result
from matches.shows.models import Match
from roster.wrestlers.models import LedgerEntry, Wrestler
from tests.support.people import make_wrestler


def send(client, fed, week, results, button="publish"):
    client.force_login(fed.booker)
    url = reverse("past-results", args=[fed.week(week).pk])
    return client.post(url, {"results": results, button: ""})


def as_read(text, fed):
    return [
        (r.booking.type, [[w.name for w in side] for side in r.booking.sides], r.winning_sides)
        for r in read_results(text, fed.season).results
    ]


def points(fed):
    return {row.team.name: row.points for row in team_table(fed.season)}


def test_a_league_starts_at_week_three(client, fed):
    fed.sign("Fay")
    typed = "A1 beat B1\r\nA2 drew B2\r\nFay (for Team B) beat A1, A2\r\nExhibition: A1 beat Fay"
    assert "As they will be published" in send(client, fed, 1, typed, button="check").text
    assert not Match.objects.exists()
    for _ in range(2):
        send(client, fed, 1, typed)
    send(client, fed, 2, "", button="skip")
    assert points(fed) == {"Team A": 3, "Team B": 4}
    assert [show.is_published for show in fed.season.shows.all()] == [True] * 2 + [False] * 4
    assert [match.is_written for match in Match.objects.all()] == [True] * 4
    assert not Notice.objects.exists()
    assert not weeks_without_award(fed.season)
    assert fed.show(3, "A1 v B1").is_published


def test_a_past_zenith_scores_but_gives_no_hp_even_when_corrected(client, fed):
    send(client, fed, 6, "Zenith: A1 & A2 beat everyone")
    assert points(fed) == {"Team A": 6, "Team B": 0}
    enter_written_result(
        actor=fed.booker, match=Match.objects.get(), winning_sides=[2], note="Slip"
    )
    assert points(fed) == {"Team A": 0, "Team B": 3}
    assert not LedgerEntry.objects.standing_awards()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("A2 beat Nobody", "Line 2: “Nobody” isn&#x27;t an active wrestler"),
        ("A2 (for Team B) beat A1", "can&#x27;t stand in for Team B"),
    ],
)
def test_one_bad_line_enters_nothing_and_loses_nothing(client, fed, line, why):
    page = send(client, fed, 1, f"A1 beat B1\n{line}").text
    assert why in page
    assert line in page
    assert not Match.objects.exists()
    assert not fed.week(1).is_published


@pytest.mark.parametrize(
    "typed",
    [
        "A1 & A2 beat B1 & B2",
        "\ufeff\n  a1&a2   DEFEATED\tb1 & b2.  \r\n\r\n",
        "1. A1 and A2 def. B1 and\xa0B2",
        "- Tag: A1 & A2 beats B1 & B2",
    ],
)
def test_a_result_reads_the_same_however_it_is_typed(fed, typed):
    assert as_read(typed, fed) == [("tag", [["A1", "A2"], ["B1", "B2"]], [0])]


@pytest.mark.parametrize(
    "name",
    ['Zoë "O\'Dea" <3 [b]', "=1+1", "@everyone", "Rock & Roll, Jr.", "The Beat Cop", "Nancy Drew"],
)
def test_any_ring_name_can_win_or_lose(fed, name):
    make_wrestler(name)
    assert as_read(f"{name} beat A1\nA1 drew {name}", fed) == [
        ("singles", [[name], ["A1"]], [0]),
        ("singles", [["A1"], [name]], []),
    ]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("A1 & B2 beat B1", "two ways"),
        ("A1 beat B1 and B2", "could mean either"),
        ("A1, A2 beat B1", "One side wins"),
        ("A1, A2", "Write one “beat”"),
        ("A1 beat B1 beat B2", "Write one “beat”"),
        ("A1 vs B1", "Write the winner"),
        ("A1 beat A1", "twice"),
        ("Tornado: A1 beat B1", "needs two or more sides, at least one of them a team"),
        ("A1 beat B1\n" * 201, "200 matches"),
        ("A1, " * 600, "256 wrestlers"),
    ],
    ids=lambda text: text[:24],
)
def test_a_line_that_is_unclear_is_refused(fed, line, why):
    make_wrestler("A1 & B2")
    with pytest.raises(Refusal, match=why):
        read_results(line, fed.season)


def test_an_announced_week_is_not_past(client, fed):
    fed.show(1, "A1 v B1", until="announced")
    assert send(client, fed, 1, "A2 beat B2").status_code == 302
    assert not Wrestler.objects.get(name="A2").appearances.exists()
