from hypothesis import given, settings
from hypothesis import strategies as st

from matches.titles.ranking import WIN_POINTS, Night, Place, rank

EVERYONE = set(range(8))
wrestlers = st.sampled_from(sorted(EVERYONE))
some = st.lists(wrestlers, max_size=5)
nights = st.lists(st.builds(Night, some, some), min_size=1, max_size=8)
quickly = settings(max_examples=60, derandomize=True, deadline=None)


def places(shows, eligible=EVERYONE, before=EVERYONE):
    return {place.wrestler: place for place in rank(shows, eligible, before)}


def test_a_ranking_worked_by_hand():
    shows = [Night(won=[1, 4], drew=[3]), Night(won=[2, 2]), Night(won=[3]), Night(drew=[1])]
    # Before the latest: 2 had 20, 3 had 8 and 1 had 3.
    assert rank(shows, EVERYONE, EVERYONE) == [
        Place(2, points=16, rank=1, climbed=0),
        Place(1, points=12, rank=2, climbed=1),
        Place(3, points=11, rank=3, climbed=-1),
        Place(4, points=10, rank=4, climbed=None),
    ]


@quickly
@given(nights, st.sets(wrestlers))
def test_a_place_is_one_more_than_the_number_with_more_points(shows, eligible):
    ranked = rank(shows, eligible, EVERYONE)
    scored = {one for show in shows[: len(WIN_POINTS)] for one in (*show.won, *show.drew)}
    assert sorted(place.wrestler for place in ranked) == sorted(scored & eligible)
    for place in ranked:
        assert place.rank == 1 + sum(other.points > place.points for other in ranked)


@quickly
@given(nights, st.sets(wrestlers), st.sets(wrestlers))
def test_movement_leads_back_to_the_ranking_of_the_show_before(shows, eligible, before):
    earlier = places(shows[1:], before)
    for one, place in places(shows, eligible, before).items():
        was = None if place.climbed is None else place.rank + place.climbed
        assert was == (earlier[one].rank if one in earlier else None)


@quickly
@given(nights, wrestlers)
def test_another_win_never_costs_a_place(shows, winner):
    without = places(shows).get(winner, Place(winner, 0, len(EVERYONE), None))
    better = places([Night([*shows[0].won, winner], shows[0].drew), *shows[1:]])[winner]
    assert better.points == without.points + WIN_POINTS[0]
    assert better.rank <= without.rank


@quickly
@given(nights)
def test_the_order_of_a_card_changes_nothing(shows):
    assert places([Night(one.won[::-1], one.drew[::-1]) for one in shows]) == places(shows)
