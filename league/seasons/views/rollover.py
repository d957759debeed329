"""Saying who returns, and rolling a season over."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.awards.finish import matches_without_result
from league.awards.progress import progress_of
from league.awards.voted import uncounted_votes
from league.seasons import rollover
from league.signals import contests_in
from legion.core.forms import posted, press, refusals_into
from legion.core.paging import page_of
from legion.core.versions import Subject
from roster.accounts.decorators import HandlerRequest, commissioner_only, handlers_only
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

# Each tick is a field, and Django takes 1,000 to a form.
MOST_TICKS = 500


class RolloverForm(forms.Form):
    also_returning = forms.ModelMultipleChoiceField(
        Wrestler.objects.all(),
        required=False,
        error_messages={"invalid_choice": "Somebody that you ticked is no longer on the roster."},
    )


@require_safe
@handlers_only
def returning(request: HandlerRequest) -> HttpResponse:
    season = Season.current()
    prospects = rollover.prospects_of(season)
    own = [p for p in prospects if p.wrestler.handler_id == request.user.pk]
    others = [p for p in prospects if p not in own] if request.user.is_staff else []
    context = {"season": season, "own": own, "page": page_of(request, others, 100)}
    return render(request, "seasons/returning.html", context)


@require_POST
@handlers_only
def answer(request: HandlerRequest, pk: int, *, returns: bool) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=pk)
    return press(
        request,
        lambda: rollover.say_returning(actor=request.user, wrestler=wrestler, returning=returns),
        back=reverse("returning"),
        done=f"{wrestler} will {'be back' if returns else 'sit out'} next season.",
    )


def _leavers(season: Season) -> Subject:
    said_no = season.return_answers.filter(is_returning=False).order_by("wrestler")
    return Subject("Who is sitting out", lambda: list(said_no.values_list("wrestler")))


@commissioner_only
def preview(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    form, leavers = RolloverForm(posted(request)), _leavers(season)
    if form.is_valid():
        ticked = form.cleaned_data["also_returning"]
        with refusals_into(form), leavers.as_seen(request.POST.get("saw")):
            following = rollover.roll_over(actor=request.user, season=season, also_returning=ticked)
            messages.success(request, f"{following} has begun.")
            return redirect(request.path)
    if later := rollover.next_after(season):
        done = {"season": season, "following": later, "no": rollover.why_undo_is_refused(later)}
        return render(request, "seasons/rolled_over.html", done)
    prospects = rollover.prospects_of(season)
    not_returning = [one.wrestler.pk for one in prospects if not one.returns]
    context = {
        "season": season,
        "form": form,
        "leavers": leavers,
        "ticked": request.POST.getlist("also_returning"),
        "prospects": prospects,
        "tickable": set(not_returning[:MOST_TICKS]),
        "untickable": len(not_returning[MOST_TICKS:]),
        "under_way": rollover.shows_under_way(season),
        "undecided": matches_without_result(season),
        "voting": uncounted_votes(season),
        "unfinished": [one for one in contests_in.ask([season]) if one.is_running],
        "progress": progress_of(season),
        "first_deadline": rollover.next_first_deadline(season),
    }
    return render(request, "seasons/rollover.html", context)


@require_POST
@commissioner_only
def undo(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return press(
        request,
        lambda: rollover.undo_rollover(actor=request.user, season=season),
        back=reverse("rollover", args=[pk]),
        done=f"{season} is open again.",
    )
