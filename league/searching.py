"""The writing that search keeps copies of."""

from django.contrib.auth.models import AnonymousUser

from league.entries.models import WrittenEntry
from matches.stories.search import PIECES, Shelf

WRITTEN_ENTRIES = Shelf(
    "written entry",
    lambda: WrittenEntry.objects.visible_to(AnonymousUser()),
    "saved_at",
    lambda entry: ("", entry.text),
)


def keep_search_copies() -> None:
    """A sweeper."""
    for shelf in (PIECES, WRITTEN_ENTRIES):
        shelf.catch_up()
