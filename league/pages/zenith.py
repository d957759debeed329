"""Writing, reading and judging the entries to a Zenith."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league import zenith
from league.models.ending import ZenithEntry
from legion.core.pages.forms import LongTextField, get_or_post, posted, press, refusals_into
from legion.core.pages.paging import page_of
from legion.core.text import MAX_NOTE_LENGTH
from matches.card import show_of
from matches.models import ZENITH, Match, Outcome
from roster.models import Wrestler
from roster.pages.gates import HandlerRequest, handlers_only, staff_only
from roster.permissions import handles, require_handler_of

ENTRIES_TO_A_PAGE = 16


class EntryForm(forms.Form):
    # The action holds the limit: a `maxlength` would cut a long paste short without a word.
    text = LongTextField(
        rows=22,
        label="Your entry",
        help_text=f"Plain text, up to {zenith.MAX_ENTRY_LENGTH:,} characters.",
    )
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


def _zenith(request: HttpRequest, pk: int) -> Match:
    matches = Match.objects.visible_to(request.user).select_related("show__season")
    return get_object_or_404(matches, pk=pk, type=ZENITH, show__isnull=False)


def _wrestlers_in(match: Match) -> dict[int, Wrestler]:
    return {w.pk: w for w in Wrestler.objects.filter(appearances__match=match)}


def _look_again(form: forms.Form, seen: int) -> None:
    """Once somebody has been told of a newer version, sending the form again replaces it."""
    form.data = {**{name: form[name].data for name in form.fields}, "seen": seen}


def _verdict_form(match: Match, data: Any = None) -> VerdictForm:
    entered, live = zenith.entered_ids(match), match.outcomes.live().summaries().first()
    won = match.entrants.filter(side__in=live.winning_sides if live else [])
    initial = {"winners": [e.wrestler_id for e in won], "seen": live.number if live else 0}
    form = VerdictForm(data, initial=initial)
    field = form.fields["winners"]
    assert isinstance(field, forms.ChoiceField)
    field.choices = [
        (pk, wrestler.name + (" (no entry)" if entered and pk not in entered else ""))
        for pk, wrestler in _wrestlers_in(match).items()
    ]
    return form


def _page(request: HttpRequest, match: Match, form: VerdictForm | None = None) -> HttpResponse:
    show, viewer = show_of(match), request.user
    wrestlers, entered = _wrestlers_in(match), zenith.entered_ids(match)
    is_closed = zenith.entries_are_closed(show)
    outcome = Outcome.objects.visible_to(viewer).live().summaries().filter(match=match).first()
    winners = list(match.entrants.filter(side__in=outcome.winning_sides)) if outcome else []
    readable = ZenithEntry.objects.visible_to(viewer).filter(show=show, wrestler__in=wrestlers)
    entries = readable.select_related("wrestler").order_by("wrestler__name_key")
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
        "page": page_of(request, entries, ENTRIES_TO_A_PAGE),
        "may_close": may_run and not is_closed,
        "form": form or (_verdict_form(match) if may_judge else None),
    }
    return render(request, "ending/zenith.html", context)


@require_safe
def entries(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, _zenith(request, pk))


@get_or_post
@handlers_only
def write(request: HandlerRequest, pk: int, wrestler_pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=wrestler_pk)
    require_handler_of(request.user, wrestler)
    try:
        match = _zenith(request, pk)
    except Http404:
        if not request.POST.get("text"):
            raise
        # The match was taken off the card while they wrote: give them back their text.
        return render(request, "ending/entry.html", {"form": EntryForm(request.POST)}, status=404)
    own = ZenithEntry.objects.visible_to(request.user).filter(show=match.show, wrestler=wrestler)
    saved = own.first()
    initial = {"text": saved.text, "seen": saved.revision} if saved else {"seen": 0}
    form = EntryForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_into(form):
            zenith.save_entry(
                actor=request.user, match=match, wrestler=wrestler, **form.cleaned_data
            )
            messages.success(request, "Your entry is saved. You can change it until entries close.")
            return redirect(request.path)
    is_stale = bool(form.is_bound and saved and form["seen"].data != str(saved.revision))
    if saved and is_stale:
        _look_again(form, saved.revision)
    context = {
        "form": form,
        "match": match,
        "wrestler": wrestler,
        "saved": saved,
        "is_stale": is_stale,
        "is_closed": zenith.entries_are_closed(show_of(match)),
    }
    return render(request, "ending/entry.html", context)


@require_POST
@staff_only
def close(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _zenith(request, pk)
    return press(
        request,
        lambda: zenith.close_entries(actor=request.user, match=match),
        back=reverse("zenith", args=[pk]),
        done="The entries are closed, and staff can read them.",
    )


@require_POST
@staff_only
def name_winners(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _zenith(request, pk)
    wrestlers, form = _wrestlers_in(match), _verdict_form(match, request.POST)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_into(form):
            zenith.name_zenith_winners(
                actor=request.user,
                match=match,
                winners=[wrestlers[winner] for winner in data["winners"] if winner in wrestlers],
                note=data["note"],
                seen=data["seen"],
            )
            messages.success(request, "The Zenith's winners are named.")
            return redirect(show_of(match))
    _look_again(form, form.initial["seen"])
    return _page(request, match, form)
