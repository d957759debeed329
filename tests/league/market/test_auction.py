from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from league.market.auction import Buyer, Tender, settle

TEAMS, FREE = "ABC", {"X", "Y", "Z"}


def buyer(name, rank=1, budget=10, empty_places=0):
    members = frozenset({f"{name}2", f"{name}3"})
    return Buyer(name, rank, TEAMS.index(name) + 1, budget, empty_places, members)


buyers = st.tuples(
    *(
        st.builds(buyer, st.just(name), st.integers(1, 3), st.integers(0, 10), st.integers(0, 1))
        for name in TEAMS
    )
)
tenders = st.lists(
    st.builds(
        lambda team, wrestler, amount, release, is_captains: Tender(
            team, wrestler, amount, release and f"{team}{release}", is_captains
        ),
        st.sampled_from(TEAMS),
        st.sampled_from("XYZQ"),
        st.integers(1, 6),
        st.sampled_from([2, 3, None, 1]),
        st.sampled_from([True, True, True, False]),
    ),
    max_size=12,
    unique_by=lambda tender: (tender.team, tender.wrestler),
)


def is_lawful(signings, buyers):
    counts = Counter(name for one in signings for name in (one.wrestler, one.release) if name)
    by_team = [(team, [one for one in signings if one.team == team.name]) for team in buyers]
    return (
        all(times == 1 for times in counts.values())
        and all(one.is_captains and one.wrestler in FREE for one in signings)
        and all(
            sum(one.amount for one in won) <= team.budget
            and sum(one.release is None for one in won) <= team.empty_places
            and {one.release for one in won} <= {None, *team.releasable}
            for team, won in by_team
        )
    )


@given(tenders, buyers)
def test_a_bid_wins_exactly_when_it_fits_beside_those_opened_before_it(tenders, buyers):
    verdicts = settle(tenders, buyers, FREE)
    assert sorted(verdict.position for verdict in verdicts) == list(range(len(tenders)))
    signings = []
    for verdict in verdicts:
        tender = tenders[verdict.position]
        assert verdict.has_won == is_lawful([*signings, tender], buyers)
        assert verdict.why.endswith(".")
        signings += [tender] * verdict.has_won


@given(tenders, buyers)
def test_bids_are_opened_by_amount_then_standing_then_draft_order(tenders, buyers):
    teams = {team.name: team for team in buyers}
    opened = [(tenders[one.position], one.position) for one in settle(tenders, buyers, FREE)]
    keys = [(t.amount, teams[t.team].rank, teams[t.team].draft_place, -at) for t, at in opened]
    assert keys == sorted(keys, reverse=True)


@given(tenders, buyers)
def test_bidding_before_another_team_gains_nothing(tenders, buyers):
    def winners(handed_in):
        return {handed_in[v.position] for v in settle(handed_in, buyers, FREE) if v.has_won}

    assert winners(tenders) == winners(sorted(tenders, key=lambda tender: tender.team))


def test_every_verdict_says_why():
    teams = [buyer("A", rank=3), buyer("B", rank=1), buyer("C", rank=1)]
    expected = {
        Tender("A", "Q", 9, "A2"): "Q was no longer a free agent.",
        Tender("A", "X", 8, "A2"): "Tied with C, and stood lower in the standings.",
        Tender("C", "X", 8, "C2"): "Tied with A, who stood lower in the standings.",
        Tender("B", "X", 7, "B2"): "Outbid by A, at 8.",
        Tender("A", "Y", 6, "A3"): "A had only 2 left to spend.",
        Tender(
            "C", "Y", 5, "C2"
        ): "Tied with B, and stood level but came later in the draft order.",
        Tender(
            "B", "Y", 5, "B2"
        ): "Tied with C, who stood level but came later in the draft order.",
        Tender("C", "Z", 4, "C2"): "C2 had already been released, for Y.",
        Tender("B", "Z", 3): "B had no empty place, and named nobody to release.",
        Tender("A", "Z", 2, "A3"): "The highest bid that could stand.",
    }
    verdicts = settle(list(expected), teams, FREE)
    assert [verdict.why for verdict in verdicts] == list(expected.values())
