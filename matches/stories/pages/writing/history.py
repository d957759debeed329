"""A piece's revisions."""

from django import forms
from django.db.models.functions import Length
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.numbers import MAX_ID
from legion.core.pages.forms import press
from matches.stories.models import Revision
from matches.stories.pages.writing.differences import differences
from matches.stories.pages.writing.finding import editable, name_of
from matches.stories.revisions import MOST_REVISIONS
from matches.stories.writing import restore_revision
from roster.pages.gates import HandlerRequest, handlers_only


class SeenForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=MAX_ID)


@require_safe
@handlers_only
def revisions(request: HandlerRequest, pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    rows = piece.revisions.select_related("author").defer("text").annotate(length=Length("text"))
    context = {"piece": piece, "name": name_of(piece), "revisions": rows, "most": MOST_REVISIONS}
    return render(request, "writing/revisions.html", context)


@require_safe
@handlers_only
def revision(request: HandlerRequest, pk: int, revision_pk: int) -> HttpResponse:
    piece = editable(request.user, pk)
    shown = get_object_or_404(piece.revisions, pk=revision_pk)
    earlier = piece.revisions.filter(pk__lt=shown.pk).exclude(kind=Revision.Kind.CLASH).first()
    context = {
        "piece": piece,
        "name": name_of(piece),
        "revision": shown,
        "is_current": (shown.title, shown.text) == (piece.draft_title, piece.draft),
        "if_restored": differences(piece.draft, shown.text),
        "when_saved": differences(earlier.text, shown.text) if earlier else [],
    }
    return render(request, "writing/revision.html", context)


@require_POST
@handlers_only
def restore(request: HandlerRequest, pk: int, revision_pk: int) -> HttpResponse:
    chosen = get_object_or_404(editable(request.user, pk).revisions, pk=revision_pk)
    form = SeenForm(request.POST)
    version = form.cleaned_data["version"] if form.is_valid() else -1
    return press(
        request,
        lambda: restore_revision(actor=request.user, revision=chosen, version=version),
        back=reverse("piece-edit", args=[pk]),
        done="Restored. The draft that it replaced is kept as a revision.",
    )
