"""Zenith entries to write, and to judge."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from league.entries.models import WrittenEntry
from legion.core.features import ToDo
from matches.results.models import Outcome
from matches.shows.models import ZENITH, Entrant, Match, Show
from roster.accounts.models import Handler
from roster.seasons.models import Season


def for_viewer(viewer: Handler, season: Season) -> Iterator[ToDo]:
    if not _zeniths_under_way(season).exists():
        return
    yield from _entries_to_write(viewer, season)
    if viewer.is_staff:
        yield from _zeniths_to_judge(season)


def _zeniths_under_way(season: Season) -> QuerySet[Match]:
    return Match.objects.filter(
        type=ZENITH, show__season=season, show__state__in=[Show.State.ANNOUNCED, Show.State.LOCKED]
    )


def _undecided_zeniths(season: Season) -> QuerySet[Match]:
    decided = Outcome.objects.live().filter(match=OuterRef("pk"))
    return _zeniths_under_way(season).exclude(Exists(decided))


def _closed() -> Q:
    return Q(show__writing_deadline__lte=timezone.now()) | Q(show__entry_closing__isnull=False)


def _entries_to_write(viewer: Handler, season: Season) -> Iterator[ToDo]:
    written = WrittenEntry.objects.filter(
        show=OuterRef("match__show"), wrestler=OuterRef("wrestler")
    )
    places = Entrant.objects.filter(
        ~Exists(written),
        wrestler__handler=viewer,
        match__in=_undecided_zeniths(season).exclude(_closed()),
    )
    for match, wrestler, name, due in places.values_list(
        "match", "wrestler", "name", "match__show__writing_deadline"
    ):
        url = reverse("entry-write", args=[match, wrestler])
        yield ToDo(f"{name} is in the Zenith, and has no entry yet.", url, "Write it", due=due)


def _zeniths_to_judge(season: Season) -> Iterator[ToDo]:
    ready = _undecided_zeniths(season).filter(_closed() | Q(show__writing_deadline=None))
    for match in ready.select_related("show").defer("bout"):
        url = reverse("entries", args=[match.pk])
        yield ToDo(f"{match.show} has no winners yet.", url, "Judge the Zenith")
