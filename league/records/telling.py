"""Telling handlers that their wrestler has broken a record of all time."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from league.records.book import KINDS, best
from league.records.models import RecordsTold
from league.records.reading import lines_of
from league.standings.statistics import career_scores
from legion.core.actions import action
from legion.core.notices import notify
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

STILL_NEWS = timedelta(days=1)
"""So that turning the record book on doesn't tell of a whole season."""


def _untold() -> QuerySet[Show]:
    return Show.objects.filter(
        season__has_records=True,
        published_at__gte=timezone.now() - STILL_NEWS,
        records_told=None,
    )


def tell_of_records() -> None:
    """A sweeper."""
    for show in _untold().order_by("published_at"):
        _tell(show=show)


@action
def _tell(*, show: Show) -> None:
    if not RecordsTold.objects.get_or_create(show=show)[1]:
        return
    on_show = set(show.matches.values_list("pk", flat=True))
    lines = lines_of(
        career_scores().filter(outcome__match__show__published_at__lte=show.published_at)
    )
    earlier = [line for line in lines if line.match not in on_show]
    for kind in KINDS:
        now, before = best(kind, lines), best(kind, earlier)
        # The first mark breaks nothing, and neither does drawing level.
        if not (now and before) or now[0].feat.figure == before[0].feat.figure:
            continue
        for figure, line in (feat for place, feat in now if place == 1):
            if line.match in on_show:
                wrestler = Wrestler.objects.get(pk=line.wrestler)
                notify(
                    Handler.objects.filter(wrestlers=wrestler),
                    f"{wrestler} has set a league record",
                    body=f"{kind.name}: {kind.in_words(figure)}, on {show}.",
                    link=f"{reverse('records')}#{kind.key}",
                )
