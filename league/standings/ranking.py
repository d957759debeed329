"""Putting teams in order, and saying what split each tie. Plain Python, with no database."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from legion.engine.phrases import count_of, series

MOST_TEAMS_NAMED = 4


@dataclass(frozen=True, slots=True)
class Showing:
    """What one wrestler did for a team in one match."""

    team: int
    match: int
    side: int
    points: int
    won: bool
    hp_margin: int


@dataclass(frozen=True)
class Place:
    team: int
    rank: int
    tie_break: str | None


Metric = Callable[[Sequence[Showing]], Counter[int]]
"""Given the showings of the teams being compared, and no others, a figure for each team."""


def _total(showings: Sequence[Showing], figure: Callable[[Showing], int]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for showing in showings:
        totals[showing.team] += figure(showing)
    return totals


def points(showings: Sequence[Showing]) -> Counter[int]:
    return _total(showings, lambda showing: showing.points)


def wins(showings: Sequence[Showing]) -> Counter[int]:
    return _total(showings, lambda showing: showing.won)


def hp_margin(showings: Sequence[Showing]) -> Counter[int]:
    return _total(showings, lambda showing: showing.hp_margin)


def head_to_head(showings: Sequence[Showing]) -> Counter[int]:
    """Points from the matches that had two or more of these teams on opposing sides."""
    teams, sides = defaultdict(set), defaultdict(set)
    for showing in showings:
        teams[showing.match].add(showing.team)
        sides[showing.match].add(showing.side)
    return points([s for s in showings if len(teams[s.match]) > 1 and len(sides[s.match]) > 1])


TIE_BREAKS: dict[str, tuple[str, Metric]] = {
    "head-to-head": ("head-to-head points", head_to_head),
    "wins": ("wins", wins),
    "hp-margin": ("HP margin", hp_margin),
}


def rank(
    names: Mapping[int, str], showings: Sequence[Showing], tie_breaks: Sequence[str]
) -> list[Place]:
    """Best first. Teams that share a place keep the order that they have in `names`."""
    totals = points(showings)
    places: list[Place] = []
    for level in _tiers(list(names), totals):
        total = totals[level[0]]
        opening = f"on {count_of(total, 'point')}"
        for sharing, reasons in _settle(level, names, showings, tie_breaks):
            position = len(places) + 1
            words = f"{_who(level, names)} are level {opening}. {' '.join(reasons)}"
            places += [Place(team, position, words if reasons else None) for team in sharing]
    return places


def _tiers(teams: Sequence[int], figures: Counter[int]) -> list[list[int]]:
    best_first = sorted(teams, key=lambda team: -figures[team])
    return [list(tier) for _, tier in groupby(best_first, figures.__getitem__)]


def _settle(
    level: Sequence[int],
    names: Mapping[int, str],
    showings: Sequence[Showing],
    tie_breaks: Sequence[str],
) -> Iterator[tuple[Sequence[int], list[str]]]:
    """Each group that nothing can split, best first, with the sentences that put it there."""
    if len(level) == 1:
        yield level, []
        return
    theirs = [showing for showing in showings if showing.team in level]
    tried = []
    for label, metric in (TIE_BREAKS[name] for name in tie_breaks):
        figures = metric(theirs)
        tiers = _tiers(level, figures)
        if len(tiers) == 1:
            tried.append(f"{label} ({figures[level[0]]} each)")
            continue
        listed = ", ".join(f"{names[team]} {figures[team]}" for tier in tiers for team in tier)
        for tier in tiers:
            said = [f"Split by {label}: {listed}."]
            if len(tier) > 1:
                said.append(f"That leaves {_who(tier, names)}.")
            # Among fewer teams, head-to-head counts fewer matches, so the list starts again.
            for sharing, reasons in _settle(tier, names, theirs, tie_breaks):
                yield sharing, said + reasons
        return
    also = f"They are also level on {series(tried)}, so they" if tried else "They"
    yield level, [f"{also} share the place."]


def _who(teams: Sequence[int], names: Mapping[int, str]) -> str:
    if len(teams) > MOST_TEAMS_NAMED:
        return f"{len(teams)} teams"
    return series([names[team] for team in teams])
