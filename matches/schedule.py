"""Naming shows, and putting extra ones on the schedule."""

from legion.core import log
from legion.core.actions import action
from legion.core.models import LogEntry, Notice
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_name
from matches.models import Show
from matches.show_log import log_show
from roster.models import Handler, Season
from roster.permissions import require_staff
from roster.teams import require_open

MAX_TITLE_LENGTH = 100
MAX_SPECIALS = 100


def _checked_title(title: str) -> str:
    return checked_name(title, "The title", limit=MAX_TITLE_LENGTH, field="title")


@action
def set_title(*, actor: Handler, show: Show, title: str) -> None:
    """With no title, a show goes by its kind."""
    require_staff(actor)
    require_open(show.season)
    before = str(show)
    show.title = _checked_title(title) if title.strip() else ""
    show.save(update_fields=["title"])
    if str(show) != before:
        log_show(actor, show, f"renamed {before} to {show}")


@action
def add_special(*, actor: Handler, season: Season, title: str) -> Show:
    """An extra show, which scores nothing. Asking twice for one title gives the same draft."""
    require_staff(actor)
    require_open(season)
    title = _checked_title(title)
    specials = season.shows.filter(kind=Show.Kind.SPECIAL)
    if added := specials.filter(title=title, state=Show.State.DRAFT).first():
        return added
    if specials.count() >= MAX_SPECIALS:
        raise Refusal(f"A season can have {MAX_SPECIALS} extra shows.")
    show = season.shows.create(
        kind=Show.Kind.SPECIAL, title=title, rolls_on_lock=season.rolls_on_lock
    )
    log_show(actor, show, f"added {show} to the schedule")
    return show


@action
def remove_special(*, actor: Handler, show: Show) -> None:
    require_staff(actor)
    require_open(show.season)
    if show.kind != Show.Kind.SPECIAL:
        raise Refusal(f"{show} is part of the season. Only an extra show can be removed.")
    if not show.card_is_open:
        raise Refusal(f"{show} is {show.state}, so it stays on the schedule.")
    if show.state == Show.State.ANNOUNCED:
        booked = Handler.objects.filter(wrestlers__appearances__match__show=show)
        notify(booked, f"{show} has been called off")
    addresses = [page.get_absolute_url() for page in (show, *show.matches.defer("bout"))]
    LogEntry.objects.filter(link__in=addresses).update(link="")
    Notice.objects.filter(link__in=addresses).update(link="")
    log.release(show.key)
    log.record(actor, f"took {show} off the schedule")
    show.delete()
