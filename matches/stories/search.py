"""Searching long writing, through folded copies of it.

The copies only make it quick. Writing whose copy is missing or stale is folded on the spot, and
every search starts from the published originals, so a copy can neither hide nor reveal anything.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from celery import shared_task
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from legion.core.actions import action
from legion.core.queue import send_on_commit
from legion.core.signals import Question
from matches.stories.folding import fold, one_line
from matches.stories.models import Piece, SearchCopy
from matches.stories.prose import to_plain

COPIES_AT_A_TIME = 50


@dataclass(frozen=True)
class Shelf:
    """One kind of writing."""

    source: str
    published: Callable[[], QuerySet[Any]]
    stamp: str
    """The field that says when a row's words last changed."""
    words: Callable[[Any], tuple[str, str]]
    """A row's title and its text."""

    def copies(self) -> QuerySet[SearchCopy]:
        return SearchCopy.objects.filter(source=self.source)

    def _fresh_copy(self) -> QuerySet[SearchCopy]:
        return self.copies().filter(source_id=OuterRef("pk"), stamp=OuterRef(self.stamp))

    def _uncopied(self, rows: QuerySet[Any]) -> Iterator[SearchCopy]:
        waiting = self.published().filter(~Exists(self._fresh_copy()), pk__in=rows.values("pk"))
        return map(self.copy_of, waiting.order_by("pk").iterator(COPIES_AT_A_TIME))

    def copy_of(self, row: Any) -> SearchCopy:
        title, text = map(one_line, self.words(row))
        stamp: datetime = getattr(row, self.stamp)
        return SearchCopy(
            source=self.source,
            source_id=row.pk,
            stamp=stamp,
            folded_title=fold(title),
            folded=f"{fold(title)}\n{fold(text)}",
            plain=text,
        )

    def find(
        self, rows: QuerySet[Any], terms: Sequence[str], bylined: Mapping[str, QuerySet[Any]]
    ) -> dict[int, bool]:
        """The ids of the rows that have every term, and whether the title alone has them.

        `bylined` gives, for a term, the ids of rows that have it in an author's name.
        """

        def holding(term: str) -> Q:
            in_words = Q(folded__contains=term)
            return in_words | Q(source_id__in=bylined[term]) if term in bylined else in_words

        # Read first, so that a row which is copied in the meantime is found twice and not missed.
        titles = {
            copy.source_id: copy.folded_title
            for copy in self._uncopied(rows)
            if all(term in copy.folded or copy.source_id in bylined.get(term, ()) for term in terms)
        }
        originals = self.published().filter(pk__in=rows.values("pk"))
        original = originals.filter(pk=OuterRef("source_id"), **{self.stamp: OuterRef("stamp")})
        hits = self.copies().filter(Exists(original), *map(holding, terms))
        titles.update(hits.values_list("source_id", "folded_title"))
        return {pk: has_all(title, terms) for pk, title in titles.items()}

    def texts(self, ids: Collection[int]) -> dict[int, str]:
        """For the rows that a search has just found."""
        fresh = self.published().filter(Exists(self._fresh_copy()), pk__in=ids)
        copied = self.copies().filter(source_id__in=fresh.values("pk"))
        uncopied = self._uncopied(self.published().filter(pk__in=ids))
        texts = {copy.source_id: copy.plain for copy in uncopied}
        return texts | dict(copied.values_list("source_id", "plain"))

    def catch_up(self) -> bool:
        """Copy some of what is waiting, and drop the copies of what is no longer published.

        Says whether there may be more to copy.
        """
        orphans = self.copies().exclude(source_id__in=self.published().values("pk"))
        if orphans.exists():
            orphans.delete()
        if waiting := list(islice(self._uncopied(self.published()), COPIES_AT_A_TIME)):
            _store(waiting)
        return len(waiting) == COPIES_AT_A_TIME


def has_all(folded: str, terms: Sequence[str]) -> bool:
    return all(term in folded for term in terms)


@action
def _store(copies: Sequence[SearchCopy]) -> None:
    SearchCopy.objects.bulk_create(
        copies,
        update_conflicts=True,
        unique_fields=["source", "source_id"],
        update_fields=["stamp", "folded_title", "folded", "plain"],
    )


PIECES = Shelf(
    "piece",
    lambda: (
        Piece.objects.published()
        .defer("draft")
        .annotate(changed_at=Coalesce("updated_at", "handed_in_at"))
    ),
    "changed_at",
    lambda piece: (piece.title, to_plain(piece.body, spoilers=False)),
)


def copy_for_search(piece: Piece) -> None:
    """Not for inside an action, since it renders. Nothing unpublished is copied."""
    if row := PIECES.published().filter(pk=piece.pk).first():
        _store([PIECES.copy_of(row)])


other_shelves = Question[[], Shelf]()


@shared_task
def keep_search_copies() -> None:
    """A batch to a task, so that rolls get their turn."""
    has_more = [shelf.catch_up() for shelf in (PIECES, *other_shelves.ask())]
    if any(has_more):
        send_on_commit(keep_search_copies)
