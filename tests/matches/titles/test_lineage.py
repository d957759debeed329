from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matches.titles.lineage import Contest, Decree, Effect, trace

ANN, BO, CY = (frozenset({number}) for number in (1, 2, 3))
WAYS = ("pinfall", "submission", "decision", "forfeit", "disqualification", "draw", "no-contest")


def day(number):
    return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(days=number)


@pytest.mark.parametrize(
    ("sides", "winners", "by", "disqualified", "holders", "defences"),
    [
        ([ANN, BO], [BO], "pinfall", [], BO, 0),
        ([ANN, BO], [BO], "forfeit", [], BO, 0),
        ([ANN, BO], [ANN], "submission", [], ANN, 1),
        ([ANN, BO], [BO], "disqualification", [ANN], ANN, 1),
        ([ANN, BO], [], "draw", [], ANN, 1),
        ([ANN, BO], [], "no-contest", [], ANN, 0),
        ([ANN, BO, CY], [CY], "pinfall", [], CY, 0),
        ([ANN, BO, CY], [CY], "pinfall", [ANN], ANN, 1),
        ([ANN, BO, CY], [CY], "pinfall", [BO], CY, 0),
        ([ANN, BO, CY], [BO, CY], "decision", [], ANN, 1),
        ([BO, CY], [BO], "pinfall", [], ANN, 0),
        ([ANN, BO | CY], [BO | CY], "pinfall", [], ANN, 0),
    ],
)
def test_what_each_ending_does_to_a_belt(sides, winners, by, disqualified, holders, defences):
    contest = Contest(1, day(1), (1, 1), sides, winners, by, disqualified)
    lineage = trace(1, [Decree(1, day(0), ANN), contest])
    assert (lineage.holders, len(lineage.current.defences)) == (holders, defences)


def test_two_title_matches_on_one_show_count_in_the_order_that_they_ran():
    opener = Contest(9, day(1), (1, 1), [ANN, BO], [BO], "pinfall")
    main_event = Contest(2, day(1), (1, 2), [ANN, CY], [CY], "pinfall")
    lineage = trace(1, [main_event, opener, Decree(1, day(0), ANN)])
    assert [effect for _, effect in lineage.steps] == [None, Effect.WON, Effect.HOLDERS_ABSENT]


@st.composite
def histories(draw):
    """A belt's size, and events in their true order, several to a day."""
    size, events = draw(st.sampled_from([1, 2])), []
    for number in range(draw(st.integers(0, 14))):
        people = draw(st.permutations(range(4)))
        cut = draw(st.sampled_from([size, size, size, 3 - size]))
        sides = [frozenset(people[at : at + cut]) for at in range(0, 4, cut)]
        sides = sides[: draw(st.integers(2, 3))]
        kind = draw(st.sampled_from(["match"] * 6 + ["crown", "crown", "vacate", "retire"]))
        if kind == "match":
            by = draw(st.sampled_from(WAYS))
            winners = [] if by in WAYS[-2:] else sides[: draw(st.sampled_from([1, 1, 1, 2]))]
            thrown_out = sides[2:] if draw(st.booleans()) else []
            today = day(sum(isinstance(event, Decree) for event in events))
            events.append(Contest(99 - number, today, (1, number), sides, winners, by, thrown_out))
        else:
            today = day(sum(isinstance(event, Decree) for event in events))
            holders = sides[0] if kind == "crown" else frozenset()
            events.append(Decree(number, today, holders, kind == "retire"))
    return size, events, draw(st.permutations(events))


def naive_holders(size, events):
    """Asks again from the start who held it before the last event."""
    if not events:
        return frozenset()
    *earlier, last = events
    if isinstance(last, Decree):
        return last.holders if len(last.holders) == size else frozenset()
    before = naive_holders(size, earlier)
    if not naive_counts(size, earlier, last, before) or before in last.disqualified:
        return before
    return last.winners[0] if last.by in WAYS[:4] and len(last.winners) == 1 else before


def naive_counts(size, earlier, contest, holders):
    retirements = [False] + [event.retires for event in earlier if isinstance(event, Decree)]
    fits = {len(side) for side in contest.sides} == {size}
    return fits and not retirements[-1] and (not holders or holders in contest.sides)


@settings(max_examples=200)
@given(histories())
def test_a_lineage_agrees_with_a_naive_recount_in_whatever_order_it_is_given(history):
    size, events, shuffled = history
    expected = []
    for count, event in enumerate(events):
        before, after = (naive_holders(size, events[:end]) for end in (count, count + 1))
        if after != before:
            expected += [[after, event, 0]] if after else []
        elif before and isinstance(event, Contest) and event.by != "no-contest":
            expected[-1][2] += naive_counts(size, events[:count], event, before)
    lineage = trace(size, shuffled)
    assert [[r.holders, r.began, len(r.defences)] for r in lineage.reigns] == expected
    assert lineage.holders == naive_holders(size, events)
    assert all(reign.ended for reign in lineage.reigns[:-1])
