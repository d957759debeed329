"""The commissioner's balance report, and the estimates beside the house rules' switches."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.lab.asking import find_balance_report, start_balance_report
from league.lab.models import Run
from league.lab.studies.balance.findings import BuildRow, Finding, Report
from league.lab.templatetags.rule_effects import ALL_RULES, card_worth, rule_effect
from league.lab.views.charts import Bar, BarChart
from league.seasons.declared import settings_in_words
from league.seasons.settings import locked_settings
from legion.core.forms import press
from legion.engine.progression import STARTING_POINTS
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.house_rules import IN_THE_RING, HouseRule, deck_of
from roster.seasons.models import Season

BUILDS_AT_EACH_END = 5


@commissioner_only
def balance(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if request.method == "POST":
        return press(
            request,
            lambda: start_balance_report(actor=request.user, season=season),
            back=request.path,
            done="The report has been asked for. You can leave this page and come back.",
        )
    run = find_balance_report(season)
    context = {
        "season": season,
        "words": settings_in_words(season),
        "locked": locked_settings(season),
        "points": STARTING_POINTS,
        "ring_rules": [rule for rule in IN_THE_RING if rule.is_on(season)],
        "run": run,
        "asked": run and Run.objects.visible_to(request.user).filter(pk=run.pk).exists(),
    }
    if run and run.is_done:
        context |= _drawn(Report(run.inputs, run.result))
        context["deck"] = deck_of(season) if HouseRule.CARDS.is_on(season) else ()
    return render(request, "lab/balance.html", context)


def _drawn(report: Report) -> dict[str, Any]:
    now = Bar("As it is now", report.spread.value, report.spread.points, "gold")
    checks, caps = (
        [now, *(Bar(f.label, f.figure.value, f.figure.points, "blue") for f in findings)]
        for findings in (report.other_checks, report.tighter_caps)
    )
    widest = max(bar.value for bar in checks + caps) or 1
    return {
        "report": report,
        "best": _builds(report.rows[:BUILDS_AT_EACH_END], "green"),
        "worst": _builds(report.rows[-BUILDS_AT_EACH_END:], "red"),
        "edges": _chances(report.edges, "gold"),
        "levels": _chances(report.by_level, "purple"),
        "checks": BarChart(checks, most=widest),
        "caps": BarChart(caps, most=widest),
    }


def _builds(rows: Iterable[BuildRow], colour: str) -> BarChart:
    findings = (Finding(f"{row.build}, on level {row.level}", row.chance) for row in rows)
    return _chances(findings, colour)


def _chances(findings: Iterable[Finding], colour: str) -> BarChart:
    return BarChart([Bar(f.label, f.figure.value, str(f.figure), colour) for f in findings])


@require_safe
@commissioner_only
def estimate(request: HandlerRequest, pk: int) -> HttpResponse:
    """Each fetches itself again until it is ready."""
    season = get_object_or_404(Season, pk=pk)
    if name := request.GET.get("card"):
        # A card that has left the deck has no worth to wait for.
        card = next((card for card in deck_of(season) if card.name == name), None)
        return render(request, "lab/card_worth.html", card_worth(season, card) if card else {})
    if context := rule_effect(season, request.GET.get("rule", ALL_RULES)):
        return render(request, "lab/rule_effect.html", context)
    raise Http404
