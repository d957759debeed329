"""Filing a list for a week to come."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.edits import Edit
from legion.core.forms import press, refusals_into
from legion.engine.sheets import read_strategy
from legion.engine.sheets.unfinished import format_entries
from matches.standing_orders import advance
from matches.standing_orders.in_use import own_wrestler, week_with
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.applications.actions import typed_list_problems
from roster.applications.views.figures import sheet_context
from roster.applications.views.forms import ListForm
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season

RULE = HouseRule.ADVANCE_ORDERS


@require_safe
@handlers_only
def weeks(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler, season = own_wrestler(request.user, pk, RULE), Season.current()
    own = advance.lists_to_come(season).visible_to(request.user).filter(wrestler=wrestler)
    lists = {filed.show_id: filed for filed in own}
    rows = [
        {
            "show": show,
            "filed": (filed := lists.get(show.pk)),
            "problem": filed and advance.why_unusable(filed),
            "has_other_moves": filed and set(filed.strategy_list) != set(wrestler.moves),
        }
        for show in advance.weeks_to_come(season)
    ]
    context = {"wrestler": wrestler, "season": season, "rows": rows}
    return render(request, "standing_orders/advance.html", context)


@handlers_only
def file(request: HandlerRequest, pk: int, show_pk: int) -> HttpResponse:
    wrestler, show = own_wrestler(request.user, pk, RULE), week_with(RULE, show_pk)
    back = reverse("wrestler-advance", args=[pk])
    if not show.card_is_open and request.method != "POST":
        messages.error(request, f"{show} is {show.state}, so its lists are fixed.")
        return redirect(back)

    def form_for(data: QueryDict | None) -> ListForm:
        filed = show.advance_lists.visible_to(request.user).filter(wrestler=wrestler).first()
        text = format_entries((filed or wrestler).strategy_list)
        return ListForm(data, initial={"strategy_text": text})

    edit = Edit(request, form_for, wrestler)
    form = edit.form
    context = {"wrestler": wrestler, "show": show, "form": form, "edit": edit, "back": back}
    if form.is_valid():
        typed = form.cleaned_data["strategy_text"]
        form.show(typed_list_problems(typed, show.season))
        if not form.errors and request.POST.get("do") != "check":
            with refusals_into(form), edit.saving():
                strategy, _, warnings = read_strategy(form.cleaned_data["strategy_text"])
                advance.file_in_advance(
                    actor=request.user, wrestler=wrestler, show=show, strategy=strategy
                )
                messages.success(request, f"The list for {show} is filed.")
                for warning in warnings:
                    messages.warning(request, str(warning))
                return redirect(back)
    context |= sheet_context(wrestler.attributes, form["strategy_text"].value())
    return render(request, "standing_orders/advance_list.html", context)


@require_POST
@handlers_only
def withdraw(request: HandlerRequest, pk: int, show_pk: int) -> HttpResponse:
    wrestler, show = own_wrestler(request.user, pk, RULE), week_with(RULE, show_pk)
    return press(
        request,
        lambda: advance.withdraw_advance_list(actor=request.user, wrestler=wrestler, show=show),
        back=reverse("wrestler-advance", args=[pk]),
        done=f"Withdrawn. {show} will use the usual list.",
    )
