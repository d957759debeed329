"""Which show a change to a wrestler's sheet is first in time for."""

from django.db.models import F, Q

from matches.shows.models import Show
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def first_show_for(wrestler: Wrestler) -> Show | None:
    """Of the weeks still to lock, and the announced shows that they are on."""
    shows = Season.current().shows
    locked = shows.filter(week__isnull=False).exclude(locked_at=None).order_by("week").last()
    is_to_come = Q(week__gt=(locked and locked.week) or 0, state=Show.State.DRAFT)
    is_announced = Q(state=Show.State.ANNOUNCED) & (
        Q(week__gte=1) | Q(matches__entrants__wrestler=wrestler)
    )
    soonest = F("sheet_deadline").asc(nulls_last=True), F("announced_at").asc(nulls_last=True)
    return shows.filter(is_to_come | is_announced).order_by(*soonest, "week").first()


def too_late_for(wrestler: Wrestler) -> list[str]:
    """The same whether or not the show has been rolled, which the embargo hides."""
    locked = Show.objects.filter(
        state=Show.State.LOCKED, matches__entrants__wrestler=wrestler, matches__is_written=False
    )
    return [f"{show} has locked, and uses what stood then." for show in locked.distinct()]


def counts_from(wrestler: Wrestler) -> str:
    """To follow "Saved."."""
    start = f"The change counts from {first_show_for(wrestler) or 'the next show to lock'}."
    return " ".join([start, *too_late_for(wrestler)])
