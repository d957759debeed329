"""Time zones, and wall-clock time in them."""

from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from legion.core.refusals import Refusal

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"


@cache
def zone_names() -> tuple[str, ...]:
    regions = tuple(f"{region}/" for region in _REGIONS.split())
    return ("UTC", *sorted(name for name in available_timezones() if name.startswith(regions)))


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in zone_names() else None


def checked_zone(name: str) -> str:
    if zone_named(name) is None:
        raise Refusal("Choose a time zone from the list.", field="time_zone")
    return name


def weeks_after(instant: datetime, n: int, zone: tzinfo | str) -> datetime:
    """The instant, in UTC, when clocks in `zone` read the same `n` weeks on.

    A time that the clocks skip falls later by as much as they jump. Of one that they repeat, it
    is the first.
    """
    if n == 0:
        return instant.astimezone(UTC)
    local = instant.astimezone(ZoneInfo(zone) if isinstance(zone, str) else zone)
    return (local + timedelta(weeks=n)).replace(fold=0).astimezone(UTC)


def in_words(instant: datetime, zone: tzinfo) -> str:
    """Such as "Sun 8 Mar 2026, 20:00 EDT"."""
    local = instant.astimezone(zone)
    abbreviation = local.tzname() or ""
    # Many zones have no letters, only an offset.
    prefix = "UTC" if abbreviation.startswith(("+", "-")) else ""
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M} {prefix}{abbreviation}"
