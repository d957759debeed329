"""The pure search, over many shapes of league."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from league.booking.drawing import Lots
from league.booking.proposal import propose
from league.booking.week import Talent, Week
from matches.shows.kinds import WEEKLY_KINDS, Kind
from tests.wording import Says

PROPOSED = [kind for kind in WEEKLY_KINDS if not kind.plan.is_zenith]
POINTS = {"singles": 2, "tag": 2, "tornado": 2, "three-way": 3, "four-way": 4}


def league(kind, sizes, *, agents=0, absent=(), handlers=None, seed="bell", **rest):
    """Team 1 is wrestlers 101, 102 and so on. Free agents are 1, 2 and so on."""
    places = [(t * 100 + n, t) for t, size in enumerate(sizes, 1) for n in range(1, size + 1)]
    places += [(n, None) for n in range(1, agents + 1)]
    roster = [
        Talent(pk, f"W{pk}", team, (handlers or {}).get(pk, pk), pk in absent)
        for pk, team in places
    ]
    teams = {team: f"T{team}" for team in range(1, len(sizes) + 1)}
    return Week(Kind(kind).plan, teams, roster, POINTS, seed, **rest)


def meetings(proposal):
    return [
        (a, b)
        for match in proposal.matches
        for side, other in combinations(match.sides, 2)
        for a in side
        for b in other
    ]


def ids(a, b):
    return tuple(sorted((a.id, b.id)))


def teams_meeting(proposal):
    return Counter(
        pair
        for match in proposal.matches
        if not match.is_exhibition
        for pair in combinations(sorted(side[0].team for side in match.sides), 2)
    )


def appearances(proposal):
    return Counter(one.id for match in proposal.matches for one in match.wrestlers)


def offers(week, proposal):
    scoring = [match for match in proposal.matches if not match.is_exhibition]
    return [
        sum(POINTS[match.type] for match in scoring for one in match.wrestlers if one.team == team)
        for team in week.teams
    ]


def sound(week):
    """The proposal, once it has been held to what is true of every card."""
    proposal = propose(week)
    roster, booked = {one.id: one for one in week.roster}, appearances(proposal)
    for a, b in meetings(proposal):
        assert a.handler != b.handler
        assert a.team is None or a.team != b.team
    for match in proposal.matches:
        assert match.type.fits([len(side) for side in match.sides])
        assert len({one.id for one in match.wrestlers}) == len(match.wrestlers)
        assert all(len({one.team for one in side}) == 1 for side in match.sides)
        for one in match.wrestlers:
            assert not one.is_absent
            assert roster[one.id].team in (None, one.team)
            assert one.team is not None or match.is_exhibition
    scoring = {one for m in proposal.matches if not m.is_exhibition for one in m.wrestlers}
    assert len(scoring) == len({one.id for one in scoring}), "a free agent has two teams"
    assert max(booked.values(), default=0) <= 2
    assert {one.id for one, _ in proposal.left_over} == set(roster) - set(booked)
    is_unequal = len(set(offers(week, proposal))) > 1
    assert any("can win" in note for note in proposal.notes) == is_unequal
    return proposal


@pytest.mark.parametrize("kind", PROPOSED)
@pytest.mark.parametrize(
    "sizes",
    [
        *([size] * teams for teams in (2, 3, 5) for size in (1, 2, 3, 5, 8)),
        *([size] * 4 for size in (4, 6, 7)),
        [4, 4, 3, 3],
        [4, 3, 3, 3],
        [4, 4, 4, 2],
        [1] * 32,
        [8] * 32,
    ],
    ids=lambda sizes: f"{sum(sizes)}-in-{len(sizes)}",
)
@pytest.mark.slow
def test_everyone_wrestles_and_every_team_has_the_same_on_offer(kind, sizes):
    week = league(kind, sizes)
    proposal = sound(week)
    assert not proposal.left_over
    assert len(set(offers(week, proposal))) == 1


@pytest.mark.parametrize("kind", PROPOSED)
def test_four_full_teams_need_no_compromise(kind):
    proposal = sound(league(kind, [4] * 4))
    assert list(appearances(proposal).values()) == [1] * 16
    assert proposal.notes == ()


@pytest.mark.parametrize("kind", PROPOSED)
def test_with_nineteen_the_three_free_agents_meet_for_no_points(kind):
    proposal = sound(league(kind, [4] * 4, agents=3))
    assert [match.type for match in proposal.matches if match.is_exhibition] == ["three-way"]
    assert list(appearances(proposal).values()) == [1] * 19


@pytest.mark.parametrize("kind", PROPOSED)
def test_a_short_team_borrows_before_anyone_wrestles_twice(kind):
    proposal = sound(league(kind, [4] * 4, agents=1, absent={203}))
    assert set(appearances(proposal).values()) == {1}
    assert list(proposal.notes) == [Says("on loan", "T2")]
    assert [why for _, why in proposal.left_over] == ["is absent"]


def test_the_second_match_goes_to_whoever_has_had_fewest():
    week = league("challenge", [4, 4, 4, 3])
    roster = [replace(one, matches=1 if one.id == 402 else 2) for one in week.roster]
    assert appearances(sound(replace(week, roster=roster))).most_common(1) == [(402, 2)]


@pytest.mark.parametrize("kind", PROPOSED)
@pytest.mark.parametrize(("agents", "is_fielded"), [(0, False), (2, True)])
def test_a_whole_team_absent_is_fielded_by_free_agents_or_sits_out(kind, agents, is_fielded):
    week = league(kind, [4] * 4, agents=agents, absent={401, 402, 403, 404})
    proposal = sound(week)
    first, *others, last = offers(week, proposal)
    assert others == [first, first]
    assert last == (first if is_fielded else 0)
    assert len(proposal.left_over) == 4


@pytest.mark.parametrize("kind", PROPOSED)
@pytest.mark.parametrize("second", [102, 201])
@pytest.mark.parametrize("teams", [2, 4])
def test_a_handler_with_two_has_both_on_the_card(kind, second, teams):
    assert not sound(league(kind, [4] * teams, handlers={second: 101})).left_over


def test_a_longer_card_is_made_if_nothing_else_seats_a_busy_handler():
    week = league("challenge", [4, 4], handlers=dict.fromkeys([101, 102, 103, 201, 202], 0))
    assert not sound(week).left_over


def test_one_handler_for_everyone_leaves_everyone_over_and_says_why():
    proposal = sound(league("challenge", [1, 1], handlers={201: 101}))
    assert all("handler" in why for _, why in proposal.left_over)
    assert proposal.matches == ()


def test_challenges_are_honoured_even_as_rematches_and_nobody_is_stranded():
    orders = [(101, 201), (102, 202)]
    week = league("challenge", [2, 2, 2], orders=orders, wrestlers_met={(101, 201): 3})
    proposal = sound(week)
    assert set(orders) <= {ids(*pair) for pair in meetings(proposal)}
    assert not proposal.left_over
    assert len(set(offers(week, proposal))) == 1


@pytest.mark.parametrize("size", [3, 4, 5])
def test_pairs_are_honoured_with_their_starter_first(size):
    proposal = sound(league("synergy", [size] * 4, orders=[(103, 101), (201, 202)]))
    sides = {tuple(one.id for one in side) for match in proposal.matches for side in match.sides}
    assert {(103, 101), (201, 202)} <= sides


@pytest.mark.parametrize(
    ("kind", "order", "why"),
    [
        ("challenge", (101, 202), "W202 is absent"),
        ("challenge", (101, 102), "same team"),
        ("challenge", (101, 1), "W1 isn't on a team"),
        ("synergy", (101, 999), "no longer active"),
        ("synergy", (101, 201), "aren't on the same team"),
    ],
)
def test_a_stale_order_is_dropped_with_a_note(kind, order, why):
    assert why in sound(league(kind, [2, 2], agents=1, absent={202}, orders=[order])).notes[0]


def test_a_seed_gives_one_card_and_other_seeds_draw_every_type():
    cards = [propose(league("roulette", [4] * 4, seed=str(seed))) for seed in range(8)]
    assert propose(league("roulette", [4] * 4, seed="0")) == cards[0]
    assert len(set(cards)) == 8
    assert {match.type for card in cards for match in card.matches} == set(POINTS) - {"tag"}


def test_a_huge_hat_is_shuffled_whole():
    shuffled = Lots("bell").shuffled(range(600))
    assert sorted(shuffled) == list(range(600))
    assert max(shuffled[:10]) > 256


def test_matches_for_no_points_stop_when_the_card_is_full():
    proposal = sound(league("challenge", [2, 2], agents=9, most_matches=4))
    assert len(proposal.matches) == 4
    assert ["doesn't fit" in why for _, why in proposal.left_over] == [True] * 5


def test_a_default_season_has_no_singles_rematch_and_teams_meet_evenly():
    met, teams_met = Counter(), Counter()
    for kind in ("challenge", "synergy", "challenge"):
        proposal = sound(league(kind, [4] * 4, wrestlers_met=met, teams_met=teams_met))
        met.update(ids(*pair) for pair in meetings(proposal))
        teams_met += teams_meeting(proposal)
    assert set(met.values()) == {1}
    assert sorted(teams_met.values()) == [3, 3, 3, 3, 4, 4]


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.slow
def test_any_league_gets_a_sound_card(seed):
    random = Random(seed)
    sizes = [random.randint(0, 5) for _ in range(random.randint(2, 5))]
    week = league(random.choice(PROPOSED), sizes, agents=random.randint(0, 5), seed=str(seed))
    roster = [
        replace(one, is_absent=random.random() < 0.15, handler=random.randrange(20))
        for one in week.roster
    ]
    orders = [(a.id, b.id) for a, b in combinations(roster, 2) if random.random() < 0.05]
    sound(replace(week, roster=roster, orders=orders))


def pairings(things):
    if not things:
        yield []
        return
    first, *rest = things
    for other in rest:
        for more in pairings([thing for thing in rest if thing != other]):
            yield [(first, other), *more]


def every_card(week):
    """Each as a list of matches of two sides, with everyone booked once."""
    if week.plan is Kind.CHALLENGE.plan:
        return pairings([(one,) for one in week.roster])
    line_ups = (s for s in pairings(week.roster) if all(a.team == b.team for a, b in s))
    return (card for sides in line_ups for card in pairings(sides))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("kind", "sizes"),
    [("challenge", [2] * 4), ("challenge", [4, 4]), ("challenge", [2] * 5), ("synergy", [4] * 3)],
)
@pytest.mark.slow
def test_small_cards_are_as_good_as_brute_force_finds(kind, sizes, seed):
    random = Random(seed)
    week = league(kind, sizes, handlers={201: 101}, seed=str(seed))
    met = {ids(*pair): random.choice([0, 0, 1, 2]) for pair in combinations(week.roster, 2)}
    teams_met = {pair: random.randint(0, 2) for pair in combinations(week.teams, 2)}

    def faults(card):
        facing = [(a, b) for side, other in card for a in side for b in other]
        teams = Counter(tuple(sorted((a[0].team, b[0].team))) for a, b in card)
        return (
            sum(a.team == b.team or a.handler == b.handler for a, b in facing),
            sum(met[ids(a, b)] for a, b in facing),
            sum((times + teams[pair]) ** 2 for pair, times in teams_met.items()),
        )

    proposal = sound(replace(week, wrestlers_met=met, teams_met=teams_met))
    assert list(appearances(proposal).values()) == [1] * sum(sizes)
    assert faults([match.sides for match in proposal.matches]) == min(map(faults, every_card(week)))
