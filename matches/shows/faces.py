"""The faces on a bill, with champions marked as they entered the show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from matches.shows.models import Entrant, Match
from matches.titles.champions import Holding, holdings
from matches.titles.models import Belt
from roster.wrestlers.masks.addresses import mask_url
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Face:
    url: str
    belts: Sequence[Belt]


class Cast:
    """Everyone in some matches. It reads nothing until a face is wanted, and then reads once."""

    def __init__(self, matches: Iterable[Match]) -> None:
        self._matches = list(matches)

    def faces(self, side: Sequence[Entrant]) -> list[Face]:
        return [Face(self._url(entrant), self._belts(entrant)) for entrant in side]

    def _url(self, entrant: Entrant) -> str:
        return self._urls[entrant.wrestler_id] if entrant.wrestler_id else mask_url(entrant.name)

    def _belts(self, entrant: Entrant) -> list[Belt]:
        if (show := entrant.match.show) is None:
            return []
        return [
            one.belt
            for one in self._holdings
            if entrant.wrestler_id in one.lineage.holders_entering(show.pk, show.published_at)
        ]

    @cached_property
    def _urls(self) -> dict[int, str]:
        ids = {entrant.wrestler_id for match in self._matches for entrant in match.entrants.all()}
        wrestlers = Wrestler.objects.filter(pk__in=[pk for pk in ids if pk]).only(
            "name", "portrait"
        )
        return {wrestler.pk: wrestler.face_url for wrestler in wrestlers}

    @cached_property
    def _holdings(self) -> list[Holding]:
        return holdings()
