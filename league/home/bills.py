"""Which shows the home page bills, and in what order."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import F
from django.utils import timezone

from matches.shows.billing import Card, cards_for
from matches.shows.dates import latest_published
from matches.shows.models import Match, Show
from roster.seasons.models import Season

FRESH_FOR = timedelta(days=3)
"""So long, a show that has come out stays ahead of the next one."""
MOST_TO_COME = 3


@dataclass(frozen=True)
class Bill:
    show: Show
    main_event: Card | None


def _shows() -> list[Show]:
    under_way = Show.objects.filter(state__in=[Show.State.ANNOUNCED, Show.State.LOCKED])
    soonest_first = under_way.order_by(F("sheet_deadline").asc(nulls_last=True), "week", "pk")
    shows = list(soonest_first[:MOST_TO_COME])
    if (latest := latest_published().first()) and latest.published_at:
        shows.insert(0 if timezone.now() < latest.published_at + FRESH_FOR else 1, latest)
    return shows


def bills(season: Season) -> list[Bill]:
    """The one to lead with is first. Staff get what a reader does."""
    shows, reader = {show.pk: show for show in _shows()}, AnonymousUser()
    on_cards = Match.objects.visible_to(reader).filter(show__in=shows).defer("bout")
    main_events = {one.show_id: one for one in on_cards.order_by("-is_exhibition", "position")}
    for show in shows.values():
        if show.season_id == season.pk:
            show.season = season
        if match := main_events.get(show.pk):
            match.show = show
    cards = {card.match.show_id: card for card in cards_for(main_events.values(), reader)}
    return [Bill(show, cards.get(pk)) for pk, show in shows.items()]
