"""Keeping the earlier drafts of a piece or an entry. These are steps."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Protocol

from django.utils import timezone

from matches.stories.models import Piece, Revision
from roster.accounts.models import Handler

MOST_REVISIONS = 100
FOLD_WITHIN = timedelta(minutes=10)
BIG_DELETION = 200
SMALLEST_WIPE = 20


class Writing(Protocol):
    @property
    def draft_title(self) -> str: ...
    @property
    def draft(self) -> str: ...
    @property
    def revisions(self) -> Any:
        """The manager of its `KeptDraft` rows, each of which has an `author`."""


def keep_revision(piece: Writing, author: Handler, kind: Revision.Kind) -> None:
    """Keep the draft as it now stands."""
    revision = piece.revisions.first()
    if not (revision and kind == Revision.Kind.AUTOSAVE and _folds(revision, author, piece.draft)):
        revision = piece.revisions.create(author=author, kind=kind)
    revision.title, revision.text = piece.draft_title, piece.draft
    revision.longest = max(revision.longest, len(piece.draft))
    revision.saved_at = timezone.now()
    revision.save()
    _prune(piece)


def stop_folding(piece: Writing, author: Handler, kind: Revision.Kind) -> bool:
    """Relabel the author's autosave of the draft as it stands, if that is the last revision."""
    last = list(piece.revisions.values_list("pk", flat=True)[:1])
    autosave = piece.revisions.filter(pk__in=last, author=author, kind=Revision.Kind.AUTOSAVE)
    return bool(autosave.update(kind=kind))


def set_aside(piece: Piece, author: Handler, title: str, text: str) -> Revision:
    """Keep the text that lost a clash, once however often it is sent."""
    same = {"author": author, "kind": Revision.Kind.CLASH, "title": title, "text": text}
    revision = piece.revisions.filter(**same).first() or piece.revisions.create(**same)
    _prune(piece)
    return revision


def _folds(last: Revision, author: Handler, text: str) -> bool:
    if last.kind != Revision.Kind.AUTOSAVE or last.author_id != author.pk:
        return False
    lost = max(_characters_replaced(last.text, text), last.longest - len(text))
    is_big = lost >= min(BIG_DELETION, max(SMALLEST_WIPE, last.longest // 2))
    return not is_big and timezone.now() - last.begun_at < FOLD_WITHIN


def _characters_replaced(old: str, new: str) -> int:
    """Pasting over everything is a deletion too, though the length may not fall."""
    return len(old) - sum(shared_ends(old, new))


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How much the two have in common at the start and, beyond that, at the end."""
    start = _shared_start(old, new)
    return start, _shared_start(old[start:][::-1], new[start:][::-1])


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    unlike = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(unlike, min(len(old), len(new)))


def _prune(piece: Writing) -> None:
    """The newer half always stays. Of the rest, autosaves go first, the oldest first."""
    kept = list(piece.revisions.values_list("pk", "kind"))
    if (spare := len(kept) - MOST_REVISIONS) > 0:
        older = kept[MOST_REVISIONS // 2 :]
        older.sort(key=lambda row: (row[1] != Revision.Kind.AUTOSAVE, row[0]))
        piece.revisions.filter(pk__in=[pk for pk, _ in older[:spare]]).delete()
