"""Written entries, as search knows them."""

from django.contrib.auth.models import AnonymousUser

from league.entries.models import WrittenEntry
from matches.stories.prose import to_plain
from matches.stories.search import Shelf

WRITTEN_ENTRIES = Shelf(
    "written entry",
    lambda: WrittenEntry.objects.visible_to(AnonymousUser()),
    "saved_at",
    lambda entry: ("", to_plain(entry.text, spoilers=False)),
)
