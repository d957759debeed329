"""A piece's revisions. Those of an entry use the same pages."""

from django.db.models.functions import Length
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import press
from legion.core.numbers import whole_number
from matches.stories.finding import editable, name_of
from matches.stories.models import Revision
from matches.stories.revisions import MOST_REVISIONS, Writing
from matches.stories.views.writing.differences import differences
from matches.stories.writing import restore_revision
from roster.accounts.decorators import HandlerRequest, handlers_only


def version_seen(request: HandlerRequest) -> int:
    version = whole_number(request.POST.get("version"))
    return -1 if version is None else version


def revisions_page(
    request: HandlerRequest, piece: Writing, *, name: str, editor: str
) -> HttpResponse:
    """With no address for an `editor`, the writing can't be changed."""
    rows = piece.revisions.select_related("author").defer("text").annotate(length=Length("text"))
    context = {"name": name, "editor": editor, "revisions": rows, "most": MOST_REVISIONS}
    return render(request, "stories/writing/revisions.html", context)


def revision_page(
    request: HandlerRequest,
    piece: Writing,
    revision_pk: int,
    *,
    name: str,
    version: int,
    history: str,
    restore: str,
) -> HttpResponse:
    """`history` and `restore` are addresses. With no `restore`, it can only be read."""
    shown = get_object_or_404(piece.revisions, pk=revision_pk)
    earlier = piece.revisions.filter(pk__lt=shown.pk).exclude(kind=Revision.Kind.CLASH).first()
    is_current = (shown.title, shown.text) == (piece.draft_title, piece.draft)
    context = {
        "piece": piece,
        "name": name,
        "version": version,
        "history": history,
        "restore": "" if is_current else restore,
        "revision": shown,
        "is_current": is_current,
        "if_restored": differences(piece.draft, shown.text),
        "when_saved": differences(earlier.text, shown.text) if earlier else [],
    }
    return render(request, "stories/writing/revision.html", context)


@require_safe
@handlers_only
def revisions(request: HandlerRequest, pk: int) -> HttpResponse:
    piece, editor = editable(request.user, pk), reverse("piece-edit", args=[pk])
    return revisions_page(request, piece, name=name_of(piece), editor=editor)


@require_safe
@handlers_only
def revision(request: HandlerRequest, pk: int, revision_pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    return revision_page(
        request,
        piece,
        revision_pk,
        name=name_of(piece),
        version=piece.version,
        history=reverse("piece-revisions", args=[pk]),
        restore=reverse("piece-restore", args=[pk, revision_pk]),
    )


@require_POST
@handlers_only
def restore(request: HandlerRequest, pk: int, revision_pk: int) -> HttpResponse:
    chosen = get_object_or_404(editable(request.user, pk).revisions, pk=revision_pk)
    version = version_seen(request)
    return press(
        request,
        lambda: restore_revision(actor=request.user, revision=chosen, version=version),
        back=reverse("piece-edit", args=[pk]),
        done="Restored. The draft that it replaced is kept as a revision.",
    )
