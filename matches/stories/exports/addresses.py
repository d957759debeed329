"""How the league is named and found from outside."""

import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from django.http import HttpRequest

from legion.core.models import League
from roster.accounts.models import Handler

_NAMESPACE = uuid.UUID("6d1f0c52-7b0e-4a53-9a55-3c1e8f4b27d9")
_NOT_YET = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Site:
    league: League
    address: str

    @classmethod
    def reached_by(cls, request: HttpRequest, league: League | None = None) -> "Site":
        """With no address set, links use the reader's own. They go to nobody but that reader."""
        league = league or League.current()
        return cls(league, league.address or f"{request.scheme}://{request.get_host()}")

    def link_to(self, path: str) -> str:
        return self.address + path

    @cached_property
    def founded_at(self) -> datetime:
        first = Handler.objects.order_by("pk").values_list("joined_at", flat=True).first()
        return (first or _NOT_YET).astimezone(UTC).replace(microsecond=0)

    def lasting_id(self, thing: str) -> uuid.UUID:
        """Outlives a change of name or address, and differs from another league's."""
        return uuid.uuid5(_NAMESPACE, f"{self.founded_at.isoformat()} {thing}")
