"""Writing, reading and judging the entries to a Zenith or another written match."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.entries import actions
from league.entries.actions import match_of, restore_entry
from league.entries.models import WrittenEntry
from legion.core.forms import (
    LongTextField,
    OptionalReasonForm,
    form_page,
    offer_choices,
    posted,
    press,
    refusals_into,
)
from legion.core.paging import page_of
from legion.core.text import MAX_NOTE_LENGTH
from legion.core.views.held import sent_by_script
from legion.engine.phrases import join_names
from matches.results.models import Outcome
from matches.shows.card import show_of
from matches.shows.entry_closing import entries_are_closed, would_open_early
from matches.shows.models import ZENITH, Entrant, Match
from matches.stories.models.revisions import KeptDraft
from matches.stories.views.writing.history import revision_page, revisions_page, version_seen
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.permissions import handles, require_handler_of
from roster.wrestlers.models import Wrestler

ENTRIES_TO_A_PAGE = 16


class EntryForm(forms.Form):
    text = LongTextField(rows=22, label="Your entry")
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)


class VerdictForm(forms.Form):
    winners = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick one or more winners."},
    )
    note = LongTextField(
        max_length=MAX_NOTE_LENGTH,
        required=False,
        help_text="Published with the result. A correction needs one.",
    )
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)


def _written_match(request: HttpRequest, pk: int) -> Match:
    matches = Match.objects.visible_to(request.user).select_related("show__season")
    return get_object_or_404(matches, pk=pk, is_written=True, show__isnull=False)


def _wrestlers_in(match: Match) -> dict[int, Wrestler]:
    return {w.pk: w for w in Wrestler.objects.filter(appearances__match=match)}


def _look_again(form: forms.Form, seen: int) -> None:
    """Once somebody has been told of a newer version, sending the form again replaces it."""
    form.data = {**{name: form[name].data for name in form.fields}, "seen": seen}


def _label(side: list[Entrant], entered: set[int]) -> str:
    names = join_names([entrant.name for entrant in side])
    has_no_entry = entered and entered.isdisjoint(entrant.wrestler_id for entrant in side)
    return f"{names} (no entry)" if has_no_entry else names


def _verdict_form(match: Match, data: QueryDict | None = None) -> VerdictForm:
    entered, live = actions.entered_ids(match), match.outcomes.live().summaries().first()
    won = match.entrants.filter(side__in=live.winning_sides if live else [])
    initial = {"winners": [e.wrestler_id for e in won], "seen": live.number if live else 0}
    form = VerdictForm(data, initial=initial)
    field = form.fields["winners"]
    # A side is named by its first wrestler.
    offer_choices(field, [(side[0].wrestler_id, _label(side, entered)) for side in match.sides()])
    if match.type != ZENITH:
        field.label, field.error_messages["required"] = "The winning side", "Tick the winning side."
    return form


def _page(request: HttpRequest, match: Match, form: VerdictForm | None = None) -> HttpResponse:
    show, viewer = show_of(match), request.user
    wrestlers, entered = _wrestlers_in(match), actions.entered_ids(match)
    is_closed = entries_are_closed(show)
    outcome = Outcome.objects.visible_to(viewer).live().summaries().filter(match=match).first()
    winners = list(match.entrants.filter(side__in=outcome.winning_sides)) if outcome else []
    readable = actions.entries_to(match).visible_to(viewer)
    entries = readable.select_related("wrestler", "author").order_by("wrestler__name_key", "pk")
    may_run = viewer.is_staff and not show.season.finished_at and show.state != show.State.DRAFT
    may_judge = may_run and (is_closed or not entered)
    context = {
        "match": match,
        "show": show,
        "is_closed": is_closed,
        "outcome": outcome,
        "winners": winners,
        "winner_ids": [entrant.wrestler_id for entrant in winners],
        "wrestlers": wrestlers.values(),
        "own": [wrestler for wrestler in wrestlers.values() if handles(viewer, wrestler)],
        "may_write": not is_closed and not outcome and show.state != show.State.DRAFT,
        "entered": entered,
        "written_for": set(readable.filter(author=viewer.pk).values_list("wrestler", flat=True)),
        "page": page_of(request, entries, ENTRIES_TO_A_PAGE),
        "may_close": may_run and not is_closed,
        "form": form or (_verdict_form(match) if may_judge else None),
    }
    return render(request, "entries/entries.html", context)


@require_safe
def entries(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, _written_match(request, pk))


@handlers_only
def write(request: HandlerRequest, pk: int, wrestler_pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=wrestler_pk)
    require_handler_of(request.user, wrestler)
    try:
        match = _written_match(request, pk)
    except Http404:
        if not request.POST.get("text"):
            raise
        if sent_by_script(request):
            return JsonResponse({"problem": "This match is no longer on the card."}, status=404)
        # The match was taken off the card while they wrote: give them back their text.
        return render(request, "entries/entry.html", {"form": EntryForm(request.POST)}, status=404)
    saved = actions.entries_to(match).filter(wrestler=wrestler, author=request.user).first()
    initial = {"text": saved.text, "seen": saved.revision} if saved else {"seen": 0}
    form = EntryForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_into(form):
            kind = KeptDraft.Kind.AUTOSAVE if sent_by_script(request) else KeptDraft.Kind.SAVE
            entry = actions.save_entry(
                actor=request.user, match=match, wrestler=wrestler, kind=kind, **form.cleaned_data
            )
            if sent_by_script(request):
                return JsonResponse(
                    {"revision": entry.revision, "history": entry.get_absolute_url()}
                )
            messages.success(request, "Your entry is saved. You can change it until entries close.")
            return redirect(request.path)
    if form.is_bound and sent_by_script(request):
        problems = [str(problem) for errors in form.errors.values() for problem in errors]
        return JsonResponse({"problem": " ".join(problems)}, status=409)
    if not (saved or form.is_bound) and wrestler.pk in actions.entered_ids(match):
        messages.warning(
            request,
            f"An earlier handler wrote an entry for {wrestler}. It stays theirs, and is sealed "
            "from you too. If you write one here, both are judged.",
        )
    is_stale = bool(form.is_bound and saved and form["seen"].data != str(saved.revision))
    if saved and is_stale:
        _look_again(form, saved.revision)
    context = {
        "form": form,
        "match": match,
        "wrestler": wrestler,
        "saved": saved,
        "is_stale": is_stale,
        "is_closed": entries_are_closed(show_of(match)),
    }
    return render(request, "entries/entry.html", context)


@staff_only
def close(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _written_match(request, pk)
    form = OptionalReasonForm(posted(request))
    form.fields["reason"].required = would_open_early(show_of(match))
    return form_page(
        request,
        form,
        lambda data: actions.close_entries(actor=request.user, match=match, **data),
        title="Close the entries",
        kicker=f"{match.show} · {match}",
        lead=f"{len(actions.entered_ids(match))} of {match.entrants.count()} have entered. Closing "
        "lets staff read the entries to every written match on the show, and can't be undone. "
        "It goes in the public log at once, and the entrants are told.",
        button="Close the entries",
        back=reverse("entries", args=[pk]),
        done="The entries are closed, and staff can read them.",
    )


@require_POST
@staff_only
def name_winners(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _written_match(request, pk)
    wrestlers, form = _wrestlers_in(match), _verdict_form(match, request.POST)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_into(form):
            actions.name_winners(
                actor=request.user,
                match=match,
                winners=[wrestlers[winner] for winner in data["winners"] if winner in wrestlers],
                note=data["note"],
                seen=data["seen"],
            )
            messages.success(request, "The winners are named.")
            return redirect(show_of(match))
    _look_again(form, form.initial["seen"])
    return _page(request, match, form)


def _own(request: HandlerRequest, pk: int) -> WrittenEntry:
    """An entry's revisions are its author's alone."""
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
