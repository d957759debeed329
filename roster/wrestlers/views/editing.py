"""Editing a character who is on the roster, with the application's own parts."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from legion.core.edits import Edit
from legion.core.forms import refusals_into
from legion.engine.legality import Finding, name_problem
from legion.engine.sheets import read_strategy
from legion.engine.sheets.unfinished import format_entries
from matches.shows.counts_from import counts_from
from matches.standing_orders.notes import notes_on_saving
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.applications.actions import typed_list_problems
from roster.applications.views.figures import sheet_context
from roster.applications.views.forms import BioForm, MovesForm
from roster.permissions import handles, require_handler_of
from roster.seasons.models import Season
from roster.wrestlers.editing import edit_bio, set_strategy
from roster.wrestlers.models import Character, Wrestler
from roster.wrestlers.strategies import own_strategy


@handlers_only
def bio(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=pk)
    require_handler_of(request.user, wrestler, or_staff=True)
    names = [*Character.BIO_FIELDS, *(["name"] if request.user.is_staff else [])]

    def form_for(data: QueryDict | None) -> BioForm:
        initial = {name: getattr(wrestler, name) for name in names}
        initial["former_names"] = "\n".join(wrestler.former_names)
        files = None if data is None else request.FILES
        form = BioForm(data, files, initial=initial, uploader=request.user)
        form.ask(wrestler.answers, only_public=True)
        if not request.user.is_staff:
            for staff_only in ("name", "hide_old_name", "former_names", "reason"):
                del form.fields[staff_only]
        elif handles(request.user, wrestler):
            form.fields[
                "reason"
            ].help_text = "Only for a change of names. This goes in the public log."
        return form

    edit = Edit(request, form_for, wrestler)
    form = edit.form
    context = {"form": form, "edit": edit, "character": wrestler}
    if form.is_valid():
        with refusals_into(form), edit.saving():
            formers = form.cleaned_data.get("former_names")
            edit_bio(
                actor=request.user,
                wrestler=wrestler,
                fields={name: form.cleaned_data[name] for name in names},
                former_names=None if formers is None else formers.splitlines(),
                hide_old_name=form.cleaned_data.get("hide_old_name", False),
                answers=form.answers,
                reason=form.cleaned_data.get("reason", ""),
                **form.portrait_change,
            )
            messages.success(request, "The bio is saved.")
            if form.portrait_change["portrait"] and wrestler.handler_id == request.user.pk:
                return redirect("wrestler-crop", wrestler.pk)
            return redirect(wrestler)
        # A refused action may have changed the copy in memory.
        wrestler.refresh_from_db()
    return render(request, "applications/bio.html", context)


@handlers_only
def moves(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    require_handler_of(request.user, wrestler, or_staff=True)
    is_own = handles(request.user, wrestler)

    def form_for(data: QueryDict | None) -> MovesForm:
        current = format_entries(own_strategy(request.user, wrestler))
        form = MovesForm(data, initial={"finisher": wrestler.finisher, "strategy_text": current})
        if is_own:
            del form.fields["reason"]
        return form

    edit = Edit(request, form_for, wrestler)
    form = edit.form
    context = {"form": form, "edit": edit, "character": wrestler, "is_own": is_own}
    if form.is_valid():
        typed = form.cleaned_data.copy()
        form.show(typed_list_problems(typed["strategy_text"], Season.current()))
        if problem := name_problem(typed["finisher"], "The finisher"):
            form.show([Finding("finisher", problem)])
        if not form.errors and request.POST.get("do") != "check":
            with refusals_into(form), edit.saving():
                typed = form.cleaned_data
                strategy, _, warnings = read_strategy(typed["strategy_text"])
                set_strategy(
                    actor=request.user,
                    wrestler=wrestler,
                    strategy=strategy,
                    finisher=typed["finisher"],
                    reason=typed.get("reason", ""),
                )
                messages.success(request, f"The list is saved. {counts_from(wrestler)}")
                for warning in (*warnings, *notes_on_saving(request.user, wrestler)):
                    messages.warning(request, str(warning))
                return redirect(wrestler)
    context |= sheet_context(wrestler.attributes, form["strategy_text"].value())
    return render(request, "applications/moves.html", context)
