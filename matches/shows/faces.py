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
    """Worked out only if it is shown, since a list shows few of those in a battle royal."""

    entrant: Entrant
    cast: "Cast"

    @property
    def url(self) -> str:
        return self.cast.url_of(self.entrant)

    @property
    def belts(self) -> list[Belt]:
        return self.cast.belts_of(self.entrant)


class Cast:
    """Everyone in some matches. It reads nothing until a face is wanted, and then reads once."""

    def __init__(self, matches: Iterable[Match]) -> None:
        self._matches = list(matches)

    def faces(self, side: Sequence[Entrant]) -> list[Face]:
        return [Face(entrant, self) for entrant in side]

    def url_of(self, entrant: Entrant) -> str:
        if entrant.wrestler_id is None:
            return mask_url(entrant.name)
        name, portrait = self._looks[entrant.wrestler_id]
        return Wrestler(name=name, portrait=portrait).face_url

    def belts_of(self, entrant: Entrant) -> list[Belt]:
        if (show := entrant.match.show) is None:
            return []
        return [
            one.belt
            for one in self._holdings
            if entrant.wrestler_id in one.lineage.holders_entering(show.pk, show.published_at)
        ]

    @cached_property
    def _looks(self) -> dict[int, tuple[str, str]]:
        ids = {entrant.wrestler_id for match in self._matches for entrant in match.entrants.all()}
        wrestlers = Wrestler.objects.filter(pk__in=[pk for pk in ids if pk]).order_by()
        rows = wrestlers.values_list("pk", "name", "portrait")
        return {pk: (name, portrait) for pk, name, portrait in rows}

    @cached_property
    def _holdings(self) -> list[Holding]:
        return holdings()
