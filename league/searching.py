"""The writing that search keeps copies of."""

from django.contrib.auth.models import AnonymousUser

from league.models.ending import ZenithEntry
from matches.stories.search import PIECES, Shelf

ZENITH_ENTRIES = Shelf(
    "zenith entry",
    lambda: ZenithEntry.objects.visible_to(AnonymousUser()),
    "saved_at",
    lambda entry: ("", entry.text),
)


def keep_search_copies() -> None:
    """A sweeper."""
    for shelf in (PIECES, ZENITH_ENTRIES):
        shelf.catch_up()
