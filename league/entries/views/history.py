"""An entry's revisions, which are its author's alone."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.entries.actions import match_of, restore_entry
from league.entries.models import WrittenEntry
from legion.core.forms import press
from matches.shows.card import show_of
from matches.shows.entry_closing import entries_are_closed
from matches.stories.views.writing.history import revision_page, revisions_page, version_seen
from roster.accounts.decorators import HandlerRequest, handlers_only


def _own(request: HandlerRequest, pk: int) -> WrittenEntry:
    return get_object_or_404(request.user.written_entries, pk=pk)


def _editor(entry: WrittenEntry) -> str:
    """Its address, while the author can still change the entry."""
    match = match_of(entry)
    if not match or entry.wrestler.handler != entry.author or entries_are_closed(show_of(match)):
        return ""
    return reverse("entry-write", args=[match.pk, entry.wrestler_id])


@require_safe
@handlers_only
def revisions(request: HandlerRequest, pk: int) -> HttpResponse:
    entry = _own(request, pk)
    return revisions_page(request, entry, name=str(entry), editor=_editor(entry))


@require_safe
@handlers_only
def revision(request: HandlerRequest, pk: int, revision_pk: int) -> HttpResponse:
    entry = _own(request, pk)
    return revision_page(
        request,
        entry,
        revision_pk,
        name=str(entry),
        version=entry.revision,
        history=entry.get_absolute_url(),
        restore=_editor(entry) and reverse("entry-restore", args=[pk, revision_pk]),
    )


@require_POST
@handlers_only
def restore(request: HandlerRequest, pk: int, revision_pk: int) -> HttpResponse:
    entry = _own(request, pk)
    chosen = get_object_or_404(entry.revisions, pk=revision_pk)
    return press(
        request,
        lambda: restore_entry(actor=request.user, revision=chosen, seen=version_seen(request)),
        back=_editor(entry) or entry.get_absolute_url(),
        done="Restored. The text that it replaced is kept as a revision.",
    )
