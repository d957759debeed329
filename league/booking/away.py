"""A handler's time away, which keeps an absence for each of their wrestlers on each show in it."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.urls import reverse
from django.utils import timezone

from league.booking.models import Absence
from legion.core.actions import action
from legion.core.models import League
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.phrases import join_names
from matches.shows.models import Entrant, Show
from matches.stories.owing import named, stories_awaited
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

MOST_DAYS_AHEAD = 365


@action
def go_away(*, actor: Handler, away_from: date, away_until: date) -> None:
    """These dates take the place of any earlier ones."""
    if not actor.is_active:
        raise NotAllowed("This account is closed.")
    today, year = timezone.localdate(timezone=League.current().zone), timedelta(MOST_DAYS_AHEAD)
    if away_until < away_from:
        raise Refusal("The last day can't come before the first.", field="away_until")
    if away_until < today:
        raise Refusal("That day has passed. Give today, or a later one.", field="away_until")
    if away_until > today + year:
        raise Refusal(f"Give a day within the next {MOST_DAYS_AHEAD} days.", field="away_until")
    if away_from < today - year:
        raise Refusal(f"That is over {MOST_DAYS_AHEAD} days ago.", field="away_from")
    _store(actor, away_from, away_until)


@action
def come_back(*, actor: Handler) -> None:
    _store(actor, None, None)


def _store(handler: Handler, first: date | None, last: date | None) -> None:
    handler.away_from, handler.away_until = first, last
    handler.save(update_fields=["away_from", "away_until"])
    follow_everywhere()


def follow_everywhere() -> None:
    coming = Show.objects.filter(season__finished_at=None).exclude(state=Show.State.PUBLISHED)
    follow(list(coming))


def follow(shows: Sequence[Show]) -> None:
    """A step: bring their absences into line with who is away. A locked show keeps its own."""
    people = list(Handler.objects.filter(away_until__isnull=False))
    open_cards = [show for show in shows if show.card_is_open]
    wrestlers = Wrestler.objects.active().filter(handler__in=people).values_list("pk", "handler")
    wanted = set()
    for show in open_cards if people else ():
        days = show.wrestling_days
        away = {one.pk for one in people if one.is_away_on(days)}
        wanted |= {(show.pk, wrestler) for wrestler, handler in wrestlers if handler in away}
    kept = Absence.objects.filter(show__in=open_cards, is_away=True)
    spent = [one.pk for one in kept if (one.show_id, one.wrestler_id) not in wanted]
    Absence.objects.filter(pk__in=spent).delete()
    Absence.objects.bulk_create(
        (Absence(show_id=show, wrestler_id=wrestler, is_away=True) for show, wrestler in wanted),
        ignore_conflicts=True,
    )
    for show in shows:
        for one in people:
            if not show.is_published and one.time_away and one.is_away_on(show.writing_days):
                _tell_staff(one, show)


def _tell_staff(handler: Handler, show: Show) -> None:
    """With no username, as a notice can't be made to forget a closed account's."""
    places = Entrant.objects.filter(
        match__show=show, wrestler__handler=handler, wrestler__absences__show=show
    )
    booked = sorted(set(places.values_list("name", flat=True))) if show.card_is_open else []
    owed = list(stories_awaited(show).filter(writers=handler))
    lines = [f"On the card: {join_names(booked)}."] if booked else []
    lines += [f"Still theirs to write: {named(owed)}."] if owed else []
    if lines:
        who = f"The handler of {join_names(booked)}" if booked else "A writer"
        notify(
            Handler.objects.staff().exclude(pk=handler.pk),
            f"{who} is away for {show}",
            body="\n".join([f"They are away {handler.time_away}.", *lines]),
            link=reverse("show-card" if booked else "show-writers", args=[show.pk]),
            key=f"{show.key} without handler {handler.pk} until {handler.away_until}",
        )
