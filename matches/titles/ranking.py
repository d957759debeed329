"""Who is next in line for a title: a pure function of the latest shows' results."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

WIN_POINTS = (10, 8, 6, 4, 2)
"""For a win on the latest show, on the one before it, and so on. A draw is worth half."""


@dataclass(frozen=True)
class Night:
    """One show's results, as wrestlers' ids: one for each match that they won or drew."""

    won: Sequence[int] = ()
    drew: Sequence[int] = ()


@dataclass(frozen=True)
class Place:
    wrestler: int
    points: int
    rank: int
    climbed: int | None
    """Places gained since the show before, or lost if negative. None if they weren't ranked."""

    @property
    def fell(self) -> int:
        return -(self.climbed or 0)


def rank(
    nights: Sequence[Night], eligible: Collection[int], eligible_before: Collection[int]
) -> list[Place]:
    """`nights` has the latest first, and `eligible_before` is who could be ranked going into it."""
    points = _points(nights, eligible)
    before = _ranks(_points(nights[1:], eligible_before))
    return [
        Place(one, points[one], now, before[one] - now if one in before else None)
        for one, now in _ranks(points).items()
    ]


def _points(nights: Sequence[Night], eligible: Collection[int]) -> Counter[int]:
    points: Counter[int] = Counter()
    for night, for_a_win in zip(nights, WIN_POINTS, strict=False):
        for wrestlers, worth in ((night.won, for_a_win), (night.drew, for_a_win // 2)):
            points.update({one: n * worth for one, n in Counter(wrestlers).items()})
    return Counter({one: total for one, total in points.items() if one in eligible})


def _ranks(points: Counter[int]) -> dict[int, int]:
    """Best first. Those who are level share a place, as in 1, 2, 2, 4."""
    first_with: dict[int, int] = {}
    return {
        one: first_with.setdefault(total, place)
        for place, (one, total) in enumerate(points.most_common(), start=1)
    }
