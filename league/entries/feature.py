"""What the Zenith's written entries add to the league."""

from collections.abc import Iterator

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from league.entries.models import WrittenEntry
from league.entries.searching import WRITTEN_ENTRIES
from legion.core import names
from legion.core.backup_policy import AS_THE_SITE_SHOWS, Policy
from legion.core.features import Feature, ToDo
from matches.results.models import Outcome
from matches.shows.models import ZENITH, Entrant, Match, Show
from matches.signals import in_print
from matches.stories.search import other_shelves
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.signals import handler_left


def to_dos(viewer: Handler, season: Season) -> Iterator[ToDo]:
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
        yield ToDo(
            f"{name} is in {names.ZENITH.the}, and has no entry yet.", url, "Write it", due=due
        )


def _zeniths_to_judge(season: Season) -> Iterator[ToDo]:
    ready = _undecided_zeniths(season).filter(_closed() | Q(show__writing_deadline=None))
    for match in ready.select_related("show").defer("bout"):
        url = reverse("entries", args=[match.pk])
        yield ToDo(f"{match.show} has no winners yet.", url, f"Judge {names.ZENITH.the}")


_published = WrittenEntry.objects.filter(show__published_at__isnull=False)


def _own_entries(context: Context) -> str:
    entries = context["user"].written_entries.select_related("wrestler", "show__season")
    listed = entries.defer("text").order_by("-saved_at")
    return render_to_string("entries/own_entries.html", {"entries": listed})


FEATURE = Feature(
    to_dos=[to_dos],
    fragments={"own writing": _own_entries},
    reactions=[
        handler_left.then(lambda handler: handler.entry_revisions.all().delete()),
        in_print.then(lambda: [_published.values_list("text").iterator(25)]),
        other_shelves.then(lambda: [WRITTEN_ENTRIES]),
    ],
    personal_data={
        "written_entries": lambda handler: handler.written_entries.values(
            "id", "wrestler__name", "show__season__name", "text", "saved_at"
        ),
        "entry_revisions": lambda handler: handler.entry_revisions.values(
            "entry", "kind", "text", "saved_at"
        ),
    },
    backup={
        "league.WrittenEntry": AS_THE_SITE_SHOWS,
        "league.EntryRevision": Policy(
            keep=lambda rows, me: rows.filter(Q(author=me) | Q(text=F("entry__text")))
        ),
    },
)
