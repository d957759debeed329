"""A match as it is billed: who, how, and the result if this reader may see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import prefetch_related_objects

from legion.core.colours import colour_for
from legion.engine.transcript import join_names
from matches.models import Entrant, Match, Outcome


@dataclass(frozen=True)
class Corner:
    entrants: Sequence[Entrant]
    colour: str
    won: bool

    @property
    def names(self) -> str:
        return join_names([entrant.name for entrant in self.entrants])


@dataclass(frozen=True)
class Card:
    match: Match
    corners: Sequence[Corner]
    outcome: Outcome | None

    @property
    def title(self) -> str:
        if len(self.corners) > 4:
            return f"{len(self.corners)}-way {self.match.get_type_display().lower()}"
        return " vs. ".join(corner.names for corner in self.corners)

    @property
    def billing(self) -> str:
        kind = self.match.get_type_display()
        return f"{kind}, elimination" if self.match.elimination else kind

    @property
    def verdict(self) -> str:
        if self.outcome is None:
            return ""
        winners = self.corners[self.outcome.winning_side]
        return f"{winners.names} {'win' if winners.entrants[1:] else 'wins'} by {self.outcome.by}"


def cards_for(matches: Iterable[Match], viewer: object) -> list[Card]:
    """In three queries, however many matches there are."""
    listed = list(matches)
    prefetch_related_objects(listed, "entrants")
    outcomes = Outcome.objects.visible_to(viewer).live().summaries().filter(match__in=listed)
    by_match = {outcome.match_id: outcome for outcome in outcomes}
    return [_card(match, by_match.get(match.pk)) for match in listed]


def _card(match: Match, outcome: Outcome | None) -> Card:
    winning_side = outcome.winning_side if outcome else None
    corners = [
        Corner(list(entrants), colour_for(side), won=side == winning_side)
        for side, entrants in groupby(match.entrants.all(), key=lambda entrant: entrant.side)
    ]
    return Card(match, corners, outcome)
