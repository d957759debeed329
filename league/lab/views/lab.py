"""The Strategy Lab: asking it a question, watching or stopping the run, and reading the answer."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from league.lab import asking
from league.lab.models import Run, RunQuerySet
from league.lab.opponents import next_opponent
from league.lab.quota import work_left
from league.lab.runs import stop_run
from league.lab.studies.search import SEARCH
from league.lab.studies.try_out import builds_in
from league.lab.views.lab_answers import ANSWERS, opponents_in, rules_in_words, title_of
from league.lab.views.lab_forms import AgainstForm, TryOutForm, WhatIfForm
from legion.core.forms import posted, refusals_flashed, refusals_into
from legion.core.numbers import whole_number
from legion.engine.sheets.unfinished import format_entries
from matches.shows.counts_from import counts_from
from matches.standing_orders.notes import notes_on_saving
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.accounts.models import Handler
from roster.applications.views.figures import sheet_context
from roster.permissions import handles
from roster.seasons.models import Season
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Wrestler

RECENT_RUNS = 10
MOST_WARNINGS_SHOWN = 10
_QUESTIONS = {"search": asking.search_lists, "points": asking.weigh_points}


def _open_season() -> Season:
    season = Season.current()
    if season.lab == Season.Lab.OFF:
        raise Http404
    return season


def _runs_of(handler: Handler, season: Season) -> RunQuerySet:
    runs = Run.objects.visible_to(handler).filter(study__in=ANSWERS)
    return runs if season.lab == Season.Lab.ON else runs.exclude(study=SEARCH.name)


@handlers_only
def lab(request: HandlerRequest) -> HttpResponse:
    season = _open_season()
    form = TryOutForm(posted(request), request.user)
    if form.is_valid():
        own = form.own.get(form.cleaned_data["build"])
        with refusals_into(form):
            run = asking.try_out(
                actor=request.user, builds=form.builds, against=form.opponent, wrestler=own
            )
            for warning in form.warnings[:MOST_WARNINGS_SHOWN]:
                messages.warning(request, warning)
            return redirect("lab-answer", run.pk)
    recent = _runs_of(request.user, season).order_by("-asked_at", "-pk").defer("result")
    context = {
        "form": form,
        "season": season,
        "allowance": f"{work_left(request.user):,}",
        "recent": [(run, ANSWERS[run.study][0], title_of(run)) for run in recent[:RECENT_RUNS]],
    }
    return render(request, "lab/lab.html", context)


@handlers_only
def corner(request: HandlerRequest, pk: int) -> HttpResponse:
    """The questions about one's own wrestler as they stand."""
    season = _open_season()
    wrestler = get_object_or_404(Wrestler.objects.with_sheets(), pk=pk)
    build = asking.own_build(request.user, wrestler)
    form = AgainstForm(posted(request), initial={"against": next_opponent(wrestler)})
    if form.is_valid():
        with refusals_into(form):
            if ask := _QUESTIONS.get(request.POST.get("do", "")):
                run = ask(actor=request.user, wrestler=wrestler, against=form.opponent)
            else:
                run = asking.try_out(
                    actor=request.user, builds=[build], against=form.opponent, wrestler=wrestler
                )
            return redirect("lab-answer", run.pk)
    context = {"form": form, "season": season, "wrestler": wrestler, "build": build}
    return render(
        request, "lab/corner.html", context | {"allowance": f"{work_left(request.user):,}"}
    )


@handlers_only
def what_if(request: HandlerRequest, pk: int) -> HttpResponse:
    """Changes that aren't saved. `?after=` names an earlier try-out to go on from."""
    season = _open_season()
    wrestler = get_object_or_404(Wrestler.objects.with_sheets(), pk=pk)
    start = build = asking.own_build(request.user, wrestler)
    against = next_opponent(wrestler)
    if after := whole_number(request.GET.get("after")):
        earlier = _runs_of(request.user, season).filter(pk=after).first()
        if earlier and earlier.inputs["wrestler"] == pk:
            start, against = builds_in(earlier.inputs)[0], earlier.inputs["against"]
    initial = {name: getattr(start, name) for name in ATTRIBUTE_FIELDS.values()}
    initial |= {"strategy_text": format_entries(start.strategy), "against": against}
    form = WhatIfForm(posted(request), initial=initial)
    if form.is_valid():
        builds = list(dict.fromkeys([form.changed(build), build]))
        with refusals_into(form):
            run = asking.try_out(
                actor=request.user, builds=builds, against=form.opponent, wrestler=wrestler
            )
            return redirect("lab-answer", run.pk)
    context = sheet_context(start.attributes, form["strategy_text"].value())
    return render(request, "lab/what_if.html", context | {"form": form, "wrestler": wrestler})


@require_safe
@handlers_only
def answer(request: HandlerRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(_runs_of(request.user, _open_season()), pk=pk)
    kind, template, lay_out = ANSWERS[run.study]
    wrestler = Wrestler.objects.filter(pk=run.inputs["wrestler"]).first()
    context = {
        "run": run,
        "kind": kind,
        "title": title_of(run),
        "house_rules": rules_in_words(run),
        "opponents": opponents_in(run.inputs),
        "wrestler": wrestler if wrestler and handles(request.user, wrestler) else None,
    }
    if run.result:
        context |= lay_out(run.inputs, run.result)
    return render(request, template, context)


@require_POST
@handlers_only
def adopt(request: HandlerRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(_runs_of(request.user, _open_season()), pk=pk)
    with refusals_flashed(request):
        wrestler = asking.adopt_list(actor=request.user, run=run)
        messages.success(request, f"The list is saved. {counts_from(wrestler)}")
        for note in notes_on_saving(request.user, wrestler):
            messages.warning(request, note)
    return redirect("lab-answer", pk)


# Most answers take a second or two, so the first looks come quickly.
_QUICK_LOOKS = 40


@require_safe
@handlers_only
def progress(request: HandlerRequest, pk: int) -> HttpResponse:
    runs = Run.objects.visible_to(request.user).defer("inputs", "result")
    run = get_object_or_404(runs, pk=pk)
    if not run.is_running:
        return HttpResponseClientRefresh()
    so_far = whole_number(request.GET.get("looks"))
    looks = _QUICK_LOOKS if so_far is None else so_far + 1
    context = {"run": run, "looks": min(looks, _QUICK_LOOKS), "is_slow": looks >= _QUICK_LOOKS}
    return render(request, "lab/progress_bar.html", context)


@require_POST
@handlers_only
def stop(request: HandlerRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(Run.objects.visible_to(request.user), pk=pk)
    stop_run(actor=request.user, run=run)
    if run.is_running:
        messages.info(request, "Someone else is waiting for the same answer, so it carries on.")
    elif run.is_done:
        messages.info(request, "It had already finished.")
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and back.isprintable()
    return redirect(back if is_ours and url_has_allowed_host_and_scheme(back, None) else "/")
