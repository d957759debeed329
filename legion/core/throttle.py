"""Rate limits."""

import ipaddress
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from legion.core.models import Attempt
from legion.core.refusals import TooOften
from legion.engine.phrases import count_of


@dataclass(frozen=True)
class RateLimit:
    what: str
    """A plural noun, for the refusal: "exhibitions"."""
    most: int
    minutes: int

    @transaction.atomic
    def spend(self, who: str) -> None:
        """Count one use by `who`, or raise `TooOften`."""
        self.check(who)
        now = timezone.now()
        Attempt.objects.filter(expires_at__lte=now).delete()
        Attempt.objects.create(key=self._key(who), expires_at=now + timedelta(minutes=self.minutes))

    def check(self, who: str) -> None:
        now = timezone.now()
        recent = Attempt.objects.filter(key=self._key(who), expires_at__gt=now)
        if blocking := recent.order_by("-expires_at")[self.most - 1 : self.most].first():
            seconds = ceil((blocking.expires_at - now).total_seconds())
            wait = ceil(seconds / 60)
            raise TooOften(
                f"The limit is {self.most} {self.what} in {self.minutes} minutes. "
                f"Try again in {count_of(wait, 'minute')}.",
                wait=seconds,
            )

    def forgive(self, who: str) -> None:
        Attempt.objects.filter(key=self._key(who)).delete()

    def _key(self, who: str) -> str:
        # Hashed, so that the database holds no visitor's address.
        return salted_hmac(self.what, who, algorithm="sha256").hexdigest()


def visitor(request: HttpRequest) -> str:
    """Who is asking, as well as it can be told without a login."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One household has a whole /64 to choose from.
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
