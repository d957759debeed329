import re
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse

from league.seasons.result_lines import MAX_LENGTH, read_results
from league.standings.table import team_table
from legion.core.refusals import Refusal
from matches.results.models import Outcome
from tests.support.people import make_wrestler

THREAD = (Path(__file__).parents[2] / "data/pastes/results.txt").read_text()


@pytest.fixture
def read(fed):
    for name in ("Ann", "Al", "Bo", "Bea", "Cy", "El Niño"):
        make_wrestler(name)
    return lambda text: read_results(text, fed.season)


def told(reading):
    """Each match as "Ann*/Bo pinfall", with a star on the winners."""
    return [
        "/".join(
            "&".join(one.name for one in side) + "*" * (number in result.winning_sides)
            for number, side in enumerate(result.booking.sides)
        )
        + f" {result.by}"
        for result in reading.results
    ]


def test_a_results_thread_is_shown_and_then_published_with_its_endings(client, fed):
    for name in dict.fromkeys(re.findall(r"\b([A-Z])([a-z]+ \1[a-z]+)", THREAD)):
        make_wrestler("".join(name))
    client.force_login(fed.booker)
    url = reverse("past-results", args=[fed.week(1).pk])
    page = client.post(url, {"results": THREAD})
    assert not Outcome.objects.exists()
    for shown in ("QUICK RESULTS", "(8:12)", "to retain", "(3-1)", "in 13:10", "<code>[b]</code>"):
        assert shown in page.text.partition("</textarea>")[2]

    client.post(url, {"results": THREAD, "publish": "", "shown": page.context["shown"]})
    assert [
        (one.by, [score.entrant.name for score in one.scores.filter(verdict="won").order_by("pk")])
        for one in Outcome.objects.published()
    ] == [
        ("pinfall", ["Ann Anvil"]),
        ("submission", ["Cy Cinder"]),
        ("disqualification", ["Ed Ember"]),
        ("count-out", ["Gil Gale"]),
        ("no-contest", []),
        ("decision", ["Mo Mallet", "Ned Nail"]),
    ]
    counted_out = Outcome.objects.get(by="count-out").match
    assert "Gil Gale wins by count-out" in client.get(counted_out.get_absolute_url()).text
    assert client.get(f"/api/v1/matches/{counted_out.pk}/").json()["result"]["by"] == "count-out"


def test_text_that_changed_after_its_check_is_shown_again_and_not_published(client, fed):
    client.force_login(fed.booker)
    url = reverse("past-results", args=[fed.week(1).pk])
    shown = client.post(url, {"results": "A1 def. B1"}).context["shown"]
    page = client.post(url, {"results": "B1 def. A1", "publish": "", "shown": shown})
    assert not Outcome.objects.exists()
    client.post(url, {"results": "B1 def. A1", "publish": "", "shown": page.context["shown"]})
    assert [row.team.name for row in team_table(fed.season) if row.points] == ["Team B"]


WAYS = {
    "Ann def. Bo by submission": "Ann*/Bo submission",
    "ANN DEFEATS BO VIA PINFALL @ 8:12": "Ann*/Bo pinfall",
    "Ann d. Bo (pin, 4:10)": "Ann*/Bo pinfall",
    "Ann pinned Bo": "Ann*/Bo pinfall",
    "Ann pinned Bo after a Knockout Drop": "Ann*/Bo pinfall",
    "Ann beat Bo with the Knockout Drop by pinfall": "Ann*/Bo pinfall",
    "Ann beat Bo when Bo tapped out": "Ann*/Bo submission",
    "Ann beat Bo in a no DQ match": "Ann*/Bo decision",
    "No DQ Match: Ann beat Bo": "Ann*/Bo decision",
    "Ann wins by count out over Bo": "Ann*/Bo count-out",
    "Ann retains against Bo, by TKO": "Ann*/Bo stoppage",
    "Bo lost to Ann by forfeit": "Bo/Ann* forfeit",
    "Bo was defeated by Ann": "Bo/Ann* decision",
    "3) **Ann** [c] -> Bo – DQ": "Ann*/Bo disqualification",
    "[*][color=red]Main Event[/color] - Ann w/ Old Wick def. Bo (w/ Cy)": "Ann*/Bo decision",
    "Ann def. Bo and retains the title!": "Ann*/Bo decision",
    "el nino def. bo": "El Niño*/Bo decision",
    "El Nin\u0303o def. Bó": "El Niño*/Bo decision",
    "Ann def. Bo, Cy and Al": "Ann*/Bo/Cy/Al decision",
    "Ann def. Bo and Cy in a triple threat match": "Ann*/Bo/Cy decision",
    "Ann/Al def. Bo/Bea when Al pinned Bea": "Ann&Al*/Bo&Bea pinfall",
    "The Anvils (Ann & Al) def. Busy Bees (Bo and Bea) (c)": "Ann&Al*/Bo&Bea decision",
    "Ann and Bo fought to a time-limit draw": "Ann/Bo draw",
    "Ann fought Bo to a double count-out": "Ann/Bo double-count-out",
    "Ann vs Bo - Double DQ": "Ann/Bo double-disqualification",
    "Ann v Bo (no contest)": "Ann/Bo no-contest",
    "Ann vs. Bo - Winner: Bo via submission": "Ann/Bo* submission",
    "Ann vs. Bo vs. Cy: Cy wins": "Ann/Bo/Cy* decision",
    "Ann vs. Bo\nWhat a match this was.\nWinner by DQ and still champion: Bo": (
        "Ann/Bo* disqualification"
    ),
    "Ann vs. Bo\n\nResult: No Contest": "Ann/Bo no-contest",
    "Ann & Al vs. Bo & Bea\nResult: Bea pinned Al": "Ann&Al/Bo&Bea* pinfall",
    "Ann def. Bo\nWinner: Ann by submission": "Ann*/Bo submission",
    "Ann & Al def. Bo & Bea\nAl pinned Bea with a roll-up.": "Ann&Al*/Bo&Bea pinfall",
    "Ann & Al def. Bo & Bea\nMatch 2: Al pinned Bea": "Ann&Al*/Bo&Bea decision; Al*/Bea pinfall",
    "Ann vs. Bo\nAnn pinned Bo for a two count!\nAnn wins the lockup\nBo wins!": "Ann/Bo* decision",
    "Ann vs. Bo\nHere is your winner, and NEW champion... Bo!": "Ann/Bo* decision",
    "Ann vs. Bo\nBo wins the World Title by DQ": "Ann/Bo* disqualification",
    "Ann\n[b]vs.[/b]\n\nBo\nWinner: Bo\nMethod: Submission": "Ann/Bo* submission",
    "Ann def. Bo after escaping a submission hold": "Ann*/Bo decision",
    "Ann def. Bo with the Knockout Drop": "Ann*/Bo decision",
    "Rematch from last week: Ann def. Bo for 2 points": "Ann*/Bo decision",
    "Bo tapped out to Ann": "Bo/Ann* submission",
    "🏆 Ann picks up the win over Bo": "Ann*/Bo decision",
    "In the opener, Ann defeated Bo thanks to a chair": "Ann*/Bo decision",
    "[s]Cy def. Al\nBo def. Ann[/s] Ann def. Bo": "Ann*/Bo decision",
}


def test_each_way_of_writing_a_result_is_read(read):
    assert {typed: "; ".join(told(read(typed))) for typed in WAYS} == WAYS


def test_commentary_is_given_back_and_makes_no_result(read):
    remarks = [
        "The crowd was all over Bo.",
        "Afterwards, Bo swore to beat Ann next week.",
        "Ann is furious",
        "Backstage, Mr. Cy beat Bo with a pipe.",
        "Prediction: Ann over Bo",
        "Next week: Ann vs. Bo",
        "Attendance: 4,120",
        "Ann won a lot of friends tonight",
    ]
    reading = read("\n".join(["Cy def. Al", "-----", *remarks]))
    assert told(reading) == ["Cy*/Al decision"]
    assert reading.unused == list(enumerate(remarks, start=3))


def test_a_name_may_lack_its_punctuation_or_nickname_unless_that_leaves_a_doubt(read):
    for name in ('"Boxcar" Goliath', "Dr. O'Dea, Jr.", '"Big" Al', '"Red" Rex', '"Blue" Rex'):
        make_wrestler(name)
    assert told(read("Boxcar Goliath def. Dr ODea Jr.\nGoliath def. Al")) == [
        '"Boxcar" Goliath*/Dr. O\'Dea, Jr. decision',
        '"Boxcar" Goliath*/Al decision',
    ]
    with pytest.raises(Refusal, match="could be"):
        read("Rex def. Al")


def test_the_check_points_at_a_repeat_and_at_a_line_that_may_be_a_result(client, fed):
    client.force_login(fed.booker)
    typed = "A1 def. B1\nA2 outlasted B2\nA2 is furious\n[quote]A1 def. B1[/quote]"
    typed += "\nA1 & A2 def. B1 & B2\nA1 pinned B2\nThe referee reverses his decision!"
    page = client.post(reverse("past-results", args=[fed.week(1).pk]), {"results": typed})
    assert page.context["reading"].doubtful == {2, 6, 7}
    assert page.text.count("Is this a result?") == 3
    assert page.text.count("same as match 1") == 1


def test_a_slip_is_refused_and_never_read_as_a_smaller_match(read):
    make_wrestler("El Nino")
    slips = {
        "Ann def. Bo & Baa": "“Baa” isn't",
        "Ann def. Bo, Sy by pinfall": "“Sy” isn't",
        "Match 2: Anne over Bo by DQ": "“Anne” isn't",
        "Mary-Ann def. Bo": "“Mary-Ann” isn't",
        "Ann def. Bo Peep": "“Bo Peep” isn't",
        "Ann vs. Bo\nWinner: Boo": "“Boo” isn't",
        "Ann vs. Bo\nWinner: Cy": "Line 2: The match above",
        "Ann def. Bo\nWinner: Bo": "Line 2: The match above.*“Winner: Bo”",
        "Ann (for Nobody) def. Bo": "“Nobody” isn't one of the season's teams",
        "Anne def. Boo": "“Anne” isn't",
        "Ann def. Bo, Cy attacked after the bell": "can't be read",
        "Ann def. Bo; Cy def. Al by DQ": "a line of its own",
        "Ann def. Bo (overturned: Bo wins by DQ)": "the one that stands",
        "El Nîno def. Bo": "could be El Ni.o or El Ni.o",
    }
    for typed, why in slips.items():
        with pytest.raises(Refusal, match=why):
            read(typed)
    assert told(read("el nino def. EL NIÑO")) == ["El Nino*/El Niño decision"]


def test_every_word_is_used_or_given_back_and_every_mark_is_named(read):
    rng = Random(14)
    for _ in range(150):
        extras = [f"zq{rng.randrange(10**6)}" for _ in range(6)]
        label, aside, remark, struck, heading, colour = extras
        way = rng.choice([one for one in WAYS if one.startswith("Ann ") and "\n" not in one])
        opening, closing = rng.choice(
            [("[b]", "[/b]"), ("**", "**"), (f"[color={colour}]", "[/color]")]
        )
        line = way.replace("Ann", f"{opening}Ann{closing} ({aside})", 1)
        lines = [heading, f"{label}{rng.choice([':', ' -', ' |'])} {line} ({remark}) ~~{struck}~~"]
        rng.shuffle(lines)
        reading = read("\r\n".join(lines))
        assert told(reading) == [WAYS[way]], lines
        given_back = " ".join(words for _, words in reading.unused)
        assert all(word in given_back for word in extras[:5]), lines
        assert opening in reading.dropped


@pytest.mark.parametrize(
    "unit", ["Ann, ", "( ", "Ann (", "a: ", "[s]", "Ann vs. Bo: ", "x\n", "[b ", "vs\n"]
)
def test_the_longest_text_of_any_shape_is_answered(read, unit):
    try:
        assert read((unit * MAX_LENGTH)[:MAX_LENGTH]).results == []
    except Refusal as refusal:
        assert "Line 1" in str(refusal)  # noqa: PT017
