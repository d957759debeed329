"""What the Zenith's written entries add to the league."""

from django.db.models import F, Q

from league.entries import to_dos
from league.entries.models import WrittenEntry
from league.entries.searching import WRITTEN_ENTRIES
from legion.core.backup_policy import AS_THE_SITE_SHOWS, Policy
from legion.core.features import Feature
from matches.signals import in_print
from matches.stories.search import other_shelves
from roster.signals import handler_left

_published = WrittenEntry.objects.filter(show__published_at__isnull=False)

FEATURE = Feature(
    to_dos=[to_dos.for_viewer],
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
