import pytest
from django.urls import reverse

from league.draft.feature import to_dos
from league.draft.lineups import Lineup, edit_team, enter_teams, replace_member
from league.draft.stages import Stage
from league.standings.table import team_table
from legion.core.colours import COLOURS
from legion.core.models import LogEntry
from legion.core.refusals import Refusal
from matches.results.models import Score
from matches.shows.card import Booking, set_card
from roster.seasons.models import Season
from roster.teams.actions import open_colours
from roster.wrestlers.careers import hand_over
from roster.wrestlers.models import Wrestler
from tests.wording import Says, lines_of


def lineups(weekend, *sides):
    return [Lineup("", weekend[first], [weekend[n] for n in rest]) for first, *rest in sides]


def test_entered_teams_get_pick_numbers_and_can_be_redone_until_a_card_is_booked(weekend):
    for _ in range(2):
        weekend.run(
            enter_teams, lineups=lineups(weekend, (1, 3, 4), (2, 6, 5)), captains_get_hp=True
        )
    picks = weekend.season.memberships.exclude(pick=None).order_by("pick")
    assert [place.wrestler.name for place in picks] == ["W3", "W6", "W5", "W4"]
    assert (weekend.stage, weekend[1].hp) == (Stage.DONE, 70)
    assert LogEntry.objects.filter(summary__startswith="entered the teams").count() == 1

    weekend.run(enter_teams, lineups=lineups(weekend, (7, 1), (2,)))
    assert (weekend.sides(), weekend[1].hp, weekend[7].hp) == (["W7 W1", "W2"], 60, 60)
    singles = Booking("singles", [[weekend[1]], [weekend[2]]])
    set_card(actor=weekend.boss, show=weekend.season.shows.get(week=1), bookings=[singles])
    with pytest.raises(Refusal, match="has a card"):
        weekend.run(enter_teams, lineups=lineups(weekend, (1,), (2,)))


@pytest.mark.parametrize(
    ("sides", "why"),
    [
        ([(1, 3), (2, 3)], "W3 is entered 2 times"),
        ([(1, 3)], "needs 2 to 32 teams"),
        ([(1,), (2, 3, 4, 5)], "is full"),
        ([(1,), (7,)], "same handler"),
    ],
)
def test_entering_teams_is_all_or_nothing(weekend, sides, why):
    Wrestler.objects.filter(name="W7").update(handler=weekend[1].handler)
    weekend.named()
    with pytest.raises(Refusal, match=why):
        weekend.run(enter_teams, lineups=lineups(weekend, *sides))
    assert (weekend.sides(), weekend[1].hp) == (["W1", "W2"], 70)


def test_a_team_may_not_take_anothers_name_or_colour(fed):
    mine = {"actor": fed["A1"].handler, "team": fed.teams["A"]}
    with pytest.raises(Refusal, match="already a team called"):
        edit_team(name="TEAM b", colour="red", **mine)
    with pytest.raises(Refusal, match="Another team is blue"):
        edit_team(name="Mine", colour="blue", **mine)
    edit_team(name="Mine", colour="teal", **mine)
    assert fed.season.teams.values_list("name", "colour")[0] == ("Mine", "teal")
    assert open_colours([*COLOURS, "red"]) == list(COLOURS[1:])


@pytest.mark.parametrize("remedy", ["hand-over", "replacement"])
def test_when_a_handler_leaves_in_week_three_the_first_two_weeks_stand(fed, handler, remedy):
    for week in (1, 2):
        fed.show(week, "A2 v B2", "A1 v B1")

    def table():
        return [(row.team, row.points) for row in team_table(fed.season)]

    before = table()
    hand_over(actor=fed.booker, wrestler=fed["A2"], to=None, reason="Left the league")
    assert [task.text for task in to_dos(fed.booker, Season.current())] == [
        Says("A2", "Team A", "no handler")
    ]
    if remedy == "hand-over":
        hand_over(actor=fed.booker, wrestler=fed["A2"], to=handler, reason="Taken on")
    else:
        swap = {"leaving": fed["A2"], "joining": fed.sign("Spare")}
        replace_member(actor=fed.booker, team=fed.teams["A"], reason="Left", **swap)
    assert (table(), to_dos(fed.booker, Season.current())) == (before, [])
    earned = Score.objects.counted().filter(entrant__wrestler=fed["A2"])
    assert [score.entrant.team for score in earned] == [fed.teams["A"]] * 2
    third = fed.show(3, "A2 v B2" if remedy == "hand-over" else "Spare v B2")
    assert third.matches.get().entrants.first().team == fed.teams["A"]


@pytest.mark.parametrize("stage", ["draft", "announced"])
def test_releasing_somebody_on_an_open_card_points_to_it(fed, client, stage):
    show = fed.show(1, "A2 v B2", until=stage)
    client.force_login(fed.booker)
    data = {"leaving": fed["A2"].pk, "reason": "Left"}
    page = client.post(reverse("team-replace", args=[fed.teams["A"].pk]), data, follow=True).text
    assert Says("A2", "still booked", "Week 1") in lines_of(page)
    assert f'<a href="{reverse("show-card", args=[show.pk])}">Change the card' in page
    assert "stands in for Team A" in fed.booker.notices.get(subject__endswith="needs a look").body
    assert show.matches.get().entrants.get(name="A2").team == fed.teams["A"]


def test_a_line_up_change_cannot_take_another_teams_wrestler(fed):
    swap = {"leaving": fed["A2"], "joining": fed["B2"]}
    with pytest.raises(Refusal, match=r"B2 .*already.* Team B"):
        replace_member(actor=fed.booker, team=fed.teams["A"], reason="Poached", **swap)


def test_a_captain_who_leaves_needs_a_successor_who_may_have_the_hp(weekend):
    weekend.started().pick(3, 4, 5, 6)
    change = {"actor": weekend.boss, "team": weekend.team(1), "reason": "Gone"}
    with pytest.raises(Refusal, match="Say who takes over"):
        replace_member(leaving=weekend[1], **change)
    with pytest.raises(Refusal, match="is full"):
        replace_member(joining=weekend[7], **change)
    replace_member(leaving=weekend[1], captain=weekend[6], move_captains_hp=True, **change)
    replace_member(joining=weekend[7], **change)
    assert weekend.sides()[0] == "W6 W3 W7"
    assert [weekend[n].hp for n in (1, 2, 6)] == [60, 70, 70]
