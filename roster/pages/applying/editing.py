"""Editing a character who is on the roster, with the application's own parts."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from legion.core.pages.forms import get_or_post, posted, refusals_into
from legion.engine.legality import Finding, name_problem
from legion.engine.sheets import read_strategy
from legion.engine.sheets.unfinished import format_entries
from matches.counts_from import counts_from
from matches.standing_orders.notes import notes_on_saving
from roster.applications import typed_list_problems
from roster.editing import SHEET_FIELDS, ChangedElsewhere, edit_bio, set_strategy, version_of
from roster.models import Character, Season, Wrestler
from roster.pages.applying.figures import sheet_context
from roster.pages.applying.forms import BioForm, MovesForm
from roster.pages.gates import HandlerRequest, handlers_only
from roster.permissions import handles, require_handler_of
from roster.strategies import own_strategy


def _as_typed(viewer: object, wrestler: Wrestler, name: str) -> tuple[str, str]:
    """A stored field's name in the form, and its text there."""
    if name == "strategy":
        return "strategy_text", format_entries(own_strategy(viewer, wrestler))
    return name, getattr(wrestler, name)


@contextmanager
def _clashes_into(
    context: dict[str, Any], request: HandlerRequest, form: forms.Form, names: Iterable[str]
) -> Iterator[None]:
    """Put both versions on the page, after which the next save may go ahead."""
    try:
        yield
    except ChangedElsewhere as clash:
        wrestler = context["character"]
        saved = (_as_typed(request.user, wrestler, name) for name in clash.fields)
        context["theirs"] = [(form[name], text) for name, text in saved]
        context["version"] = version_of(wrestler, names)


def _version_seen(request: HandlerRequest, wrestler: Wrestler, names: Iterable[str]) -> str:
    if request.method == "POST":
        return request.POST.get("version", "")
    return version_of(wrestler, names)


@get_or_post
@handlers_only
def bio(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=pk)
    require_handler_of(request.user, wrestler, or_staff=True)
    names = [*Character.BIO_FIELDS, *(["name"] if request.user.is_staff else [])]
    initial = {name: getattr(wrestler, name) for name in names}
    form = BioForm(posted(request), request.FILES or None, initial=initial)
    if not request.user.is_staff:
        del form.fields["name"], form.fields["reason"]
    elif handles(request.user, wrestler):
        form.fields["reason"].help_text = "Only for a new ring name. This goes in the public log."
    version = _version_seen(request, wrestler, names)
    context = {"form": form, "character": wrestler, "version": version}
    if form.is_valid():
        with refusals_into(form), _clashes_into(context, request, form, names):
            edit_bio(
                actor=request.user,
                wrestler=wrestler,
                fields={name: form.cleaned_data[name] for name in names},
                reason=form.cleaned_data.get("reason", ""),
                version=version,
                **form.portrait_change,
            )
            messages.success(request, "The bio is saved.")
            return redirect(wrestler)
        # A refused action may have changed the copy in memory.
        wrestler.refresh_from_db()
    return render(request, "applying/bio.html", context)


@get_or_post
@handlers_only
def moves(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    require_handler_of(request.user, wrestler, or_staff=True)
    current = format_entries(own_strategy(request.user, wrestler))
    form = MovesForm(
        posted(request), initial={"finisher": wrestler.finisher, "strategy_text": current}
    )
    if is_own := handles(request.user, wrestler):
        del form.fields["reason"]
    version = _version_seen(request, wrestler, SHEET_FIELDS) if is_own else ""
    context = {"form": form, "character": wrestler, "is_own": is_own, "version": version}
    if form.is_valid():
        typed = form.cleaned_data.copy()
        form.show(typed_list_problems(typed["strategy_text"], Season.current()))
        if problem := name_problem(typed["finisher"], "The finisher"):
            form.show([Finding("finisher", problem)])
        if not form.errors and request.POST.get("do") != "check":
            strategy, _, warnings = read_strategy(typed["strategy_text"])
            with refusals_into(form), _clashes_into(context, request, form, SHEET_FIELDS):
                set_strategy(
                    actor=request.user,
                    wrestler=wrestler,
                    strategy=strategy,
                    finisher=typed["finisher"],
                    reason=typed.get("reason", ""),
                    version=version,
                )
                messages.success(request, f"The list is saved. {counts_from(wrestler)}")
                for warning in (*warnings, *notes_on_saving(request.user, wrestler)):
                    messages.warning(request, str(warning))
                return redirect(wrestler)
    context |= sheet_context(wrestler.attributes, form["strategy_text"].value())
    return render(request, "applying/moves.html", context)
