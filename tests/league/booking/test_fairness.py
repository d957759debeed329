"""Over a season of "Book this week", whoever is available wrestles, or takes turns."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from league.booking.actions import book_week
from league.booking.week import may_meet
from matches.shows.actions import announce_show
from roster.wrestlers.models import Wrestler
from tests.league.booking.test_proposal import PROPOSED, appearances, ids, league, meetings, sound
from tests.support.leagues import Fed


def test_one_free_agent_beside_two_teams_of_three_wrestles_every_week(db):
    fed = Fed(teams=2, size=3)
    agent, opponents = fed.sign("Free"), Counter()
    for show in fed.season.shows.filter(week__gte=1):
        book_week(actor=fed.booker, show=show, seed=f"week {show.week}")
        announce_show(actor=fed.booker, show=show)
        assert show.matches.filter(entrants__wrestler=agent).exists(), show
        for match in show.matches.filter(is_exhibition=True):
            opponents.update(one.name for one in match.entrants.exclude(wrestler=agent))
    assert max(opponents.values()) <= 2


def test_those_whom_a_lone_opponent_cannot_all_face_take_turns(db):
    fed, sat_out = Fed(teams=2, size=3), Counter()
    Wrestler.objects.filter(name__in=["A2", "A3"]).update(status="retired")
    for show in fed.season.shows.filter(kind__in=["challenge", "roulette"])[:3]:
        book_week(actor=fed.booker, show=show, seed="same")
        announce_show(actor=fed.booker, show=show)
        sat_out.update(
            {"B1", "B2", "B3"} - set(show.matches.values_list("entrants__name", flat=True))
        )
    assert list(sat_out.values()) == [1, 1, 1]


def season(random, sizes, *, absence=0.0, **rest):
    """Six proposals, each with its week, which remembers those before it as `facts` does."""
    met, scoring, sat_out = Counter(), Counter(), Counter()
    for _ in range(6):
        week = league(random.choice(PROPOSED), sizes, seed=str(random.random()), **rest)
        roster = [
            replace(
                one,
                is_absent=random.random() < absence,
                matches=scoring[one.id],
                sat_out=sat_out[one.id],
            )
            for one in week.roster
        ]
        proposal = sound(week := replace(week, roster=roster, wrestlers_met=met))
        yield week, proposal
        met.update(ids(*pair) for pair in meetings(proposal))
        scoring.update(o.id for m in proposal.matches if not m.is_exhibition for o in m.wrestlers)
        sat_out.update(one.id for one, _ in proposal.left_over if not one.is_absent)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_nobody_sits_out_while_an_opponent_could_take_another_match(seed):
    random = Random(seed)
    sizes = [random.randint(1, 4) for _ in range(random.randint(2, 4))]
    for week, proposal in season(random, sizes, agents=random.randint(0, 4), absence=0.1):
        booked = appearances(proposal)
        present = [one for one in week.roster if not one.is_absent]
        for one in present:
            assert booked[one.id] or all(booked[o.id] == 2 for o in present if may_meet(one, o))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("sizes", "rest"),
    [([2, 2], {"agents": 30, "most_matches": 12}), ([1, 5], {}), ([1, 7], {})],
    ids=["a full card", "one against five", "one against seven"],
)
@pytest.mark.slow
def test_where_somebody_must_sit_out_they_take_turns(seed, sizes, rest):
    sat_out = Counter()
    for week, proposal in season(Random(seed), sizes, **rest):
        sat_out.update(one.id for one, _ in proposal.left_over)
        crowded = [sat_out[one.id] for one in week.roster if one.team == (None if rest else 2)]
        assert max(crowded) - min(crowded) <= 1
    assert min(crowded) > 0
