"""Entering a week that was played before the league moved here."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.seasons.past_results import PastResult, enter_past_results, why_not_past
from league.seasons.result_lines import MAX_LENGTH, read_results
from legion.core.forms import LongTextField, posted, refusals_into
from legion.core.refusals import Refusal
from legion.core.versions import version_of
from legion.engine.phrases import join_names
from matches.shows.card import MAX_MATCHES
from matches.shows.finding import show_at
from matches.shows.models import type_names
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.teams.models import Membership


class ResultsForm(forms.Form):
    results = LongTextField(
        rows=10,
        required=False,
        max_length=MAX_LENGTH,
        label="The week's results",
        help_text=f"Paste them as they were posted, or type them: up to {MAX_MATCHES} matches.",
    )


@staff_only
def past_results(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    if why_not := why_not_past(show):
        messages.info(request, why_not)
        return redirect(show)
    form, context = ResultsForm(posted(request)), dict[str, object]()
    if form.is_valid():
        with refusals_into(form):
            typed = form.cleaned_data["results"]
            reading = read_results(typed, show.season)
            results = reading.results
            if typed and "skip" in request.POST:
                raise Refusal("Clear the results first, to skip this week.", field="results")
            if not results and "skip" not in request.POST:
                why = "No result was found in this. " if typed else ""
                raise Refusal(f"{why}Type the results, or skip this week.", field="results")
            preview = [_as_read(result) for result in results]
            preview = [one | {"first": preview.index(one) + 1} for one in preview]
            version = version_of([preview, reading.unused])
            is_as_shown = request.POST.get("shown", version) == version
            if "skip" in request.POST or ("publish" in request.POST and is_as_shown):
                enter_past_results(actor=request.user, show=show, results=results)
                messages.success(request, f"{show} is {'published' if results else 'skipped'}.")
                return redirect("office")
            context = {"preview": preview, "reading": reading, "shown": version}
            context["has_changed"] = "publish" in request.POST
    members = Membership.objects.current().filter(season=show.season).order_by("team", "pk")
    context |= {
        "show": show,
        "form": form,
        "members": members.select_related("team", "wrestler"),
    }
    return render(request, "seasons/past_results.html", context)


def _as_read(result: PastResult) -> dict[str, object]:
    booking = result.booking
    sides = [join_names([wrestler.name for wrestler in side]) for side in booking.sides]
    return {
        "type": type_names()[booking.type] + (", no points" if booking.is_exhibition else ""),
        "by": result.by.label.lower(),
        "loans": [f"{wrestler} for {team}" for wrestler, team in booking.loans.items()],
        "winners": [side for n, side in enumerate(sides) if n in result.winning_sides],
        "others": [side for n, side in enumerate(sides) if n not in result.winning_sides],
    }
