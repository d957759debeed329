"""Conditional orders: the lines, their builder, and the editor of the other lists."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.utils.text import capfirst
from django.views.decorators.http import require_POST

from legion.core.edits import Edit
from legion.core.forms import LongTextField, press, refusals_into
from legion.engine.house.cases import CHOICES, MAX_CASE_LENGTH
from legion.engine.house.corner import MAX_CASES, MAX_LIST_NAME_LENGTH, MAX_OTHER_LISTS
from legion.engine.legality import Finding
from legion.engine.sheets import read_strategy
from legion.engine.sheets.unfinished import format_entries
from matches.shows.counts_from import counts_from
from matches.standing_orders import conditional
from matches.standing_orders.conditional import list_names
from matches.standing_orders.in_use import own_wrestler
from matches.standing_orders.reading_back import SIGN_WORDS, SUBJECTS, read_back
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.applications.views.figures import sheet_context, verdict_on
from roster.applications.views.forms import ListForm
from roster.seasons.house_rules import HouseRule
from roster.wrestlers.details import MAX_LIST_TEXT
from roster.wrestlers.models import Wrestler

BUILDER_ROWS = 3
MAX_LINES_TEXT = 2 * MAX_CASES * MAX_CASE_LENGTH
_FIGURES_ON_OFFER = (*range(10), *range(10, 101, 5))
_VALUES = [
    ("", "…"),
    ("Numbers", [(str(figure), str(figure)) for figure in _FIGURES_ON_OFFER]),
    *((SUBJECTS[name].capitalize(), [(v, v) for v in values]) for name, values in CHOICES.items()),
]


def _menu(label: str, choices: Any) -> forms.ChoiceField:
    widget = forms.Select({"class": "form-select", "aria-label": label})
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=widget)


class LinesForm(forms.Form):
    cases = LongTextField(
        rows=5,
        label="The lines",
        max_length=MAX_LINES_TEXT,
        required=False,
        help_text=escape(
            f"Type, paste or edit up to {MAX_CASES}, such as: case: HP<=30 FOE>20 use Desperation"
        ),
    )

    def __init__(self, data: QueryDict | None, lines: Sequence[str], names: Sequence[str]) -> None:
        super().__init__(data, initial={"cases": "\n".join(lines), "use": names[-1]})
        self.fields["cases"].widget.attrs |= {"spellcheck": "false", "autocapitalize": "off"}
        subjects = [("", "…"), *((name, capfirst(words)) for name, words in SUBJECTS.items())]
        for row in range(1, BUILDER_ROWS + 1):
            self.fields[f"subject_{row}"] = _menu(f"Condition {row}", subjects)
            self.fields[f"sign_{row}"] = _menu(f"Sign {row}", SIGN_WORDS.items())
            self.fields[f"value_{row}"] = _menu(f"Value {row}", _VALUES)
        self.fields["use"] = _menu("List to use", [(name, name) for name in names])

    def rows(self) -> list[list[forms.BoundField]]:
        return [
            [self[f"{part}_{row}"] for part in ("subject", "sign", "value")]
            for row in range(1, BUILDER_ROWS + 1)
        ]

    def clean(self) -> dict[str, Any]:
        for subject, _, value in self.rows():
            if bool(subject.data) != bool(value.data):
                self.add_error((value if subject.data else subject).name, "Choose one.")
        return self.cleaned_data

    def lines(self) -> list[str]:
        """Those in the box, and then the one in the builder, so that no button loses it."""
        lines = [line.strip() for line in self.cleaned_data["cases"].splitlines() if line.strip()]
        tests = ["".join(part.data or "" for part in row) for row in self.rows() if row[0].data]
        if tests:
            lines.append(f"case: {' '.join(tests)} use {self.cleaned_data['use']}")
        return lines


@handlers_only
def orders(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = own_wrestler(request.user, pk, HouseRule.ORDERS)
    edit = Edit(
        request,
        lambda data: LinesForm(data, wrestler.orders.cases, list_names(wrestler.orders)),
        wrestler,
        only=["cases"],
    )
    form, shown = edit.form, wrestler.orders
    if form.is_valid():
        shown, use = replace(shown, cases=tuple(form.lines())), form.cleaned_data["use"]
        if request.POST.get("do") == "check":
            for problem in conditional.line_problems(shown.cases, wrestler):
                form.add_error("cases", problem)
        else:
            with refusals_into(form), edit.saving():
                conditional.set_lines(actor=request.user, wrestler=wrestler, lines=form.lines())
                messages.success(request, f"Saved. {counts_from(wrestler)}")
                return redirect(f"{request.path}#top")
        # The box is filled afresh, so that its lines are the ones that the messages count.
        form.data = {"cases": "\n".join(shown.cases), "use": use}
    context = {
        "wrestler": wrestler,
        "edit": edit,
        "form": form,
        "orders": shown,
        "read_back": read_back(shown, wrestler.hp),
        "stand_ins": conditional.stand_in_notes(wrestler),
        "next_list": len(shown.lists) < MAX_OTHER_LISTS and len(shown.lists) + 1,
        "choices": CHOICES,
    }
    return render(request, "standing_orders/orders.html", context)


class OtherListForm(ListForm):
    name = forms.CharField(
        label="The list's name",
        max_length=MAX_LIST_NAME_LENGTH,
        help_text="Your lines call for it by this, and the transcript names it.",
        widget=forms.TextInput({"placeholder": "e.g. Desperation"}),
    )


def _typed_problems(text: str, wrestler: Wrestler) -> list[str]:
    moves, unread, _ = read_strategy(text)
    has_other_moves = set(moves) != set(wrestler.moves)
    unfit = conditional.list_problems(moves, wrestler) if has_other_moves or not unread else []
    return [*map(str, unread), *unfit]


@handlers_only
def other_list(request: HandlerRequest, pk: int, number: int) -> HttpResponse:
    """A list that doesn't exist yet starts as a copy of the main one."""
    wrestler, place = own_wrestler(request.user, pk, HouseRule.ORDERS), number - 1
    if place not in range(MAX_OTHER_LISTS):
        raise Http404

    def form_for(data: QueryDict | None) -> OtherListForm:
        existing = wrestler.orders.lists[place : place + 1]
        name = existing[0].name if existing else ""
        text = format_entries(existing[0].strategy if existing else wrestler.strategy_list)
        return OtherListForm(data, initial={"name": name, "strategy_text": text})

    edit, back = Edit(request, form_for, wrestler), reverse("wrestler-orders", args=[pk])
    form, name = edit.form, edit.form.initial["name"]
    context = {"wrestler": wrestler, "form": form, "name": name, "edit": edit, "back": back}
    if form.is_valid():
        typed = form.cleaned_data.copy()
        problems = _typed_problems(typed["strategy_text"], wrestler)
        form.show(Finding("strategy", problem) for problem in problems)
        if not form.errors and request.POST.get("do") != "check":
            with refusals_into(form), edit.saving():
                typed = form.cleaned_data
                conditional.save_list(
                    actor=request.user,
                    wrestler=wrestler,
                    place=place,
                    name=typed["name"],
                    strategy=read_strategy(typed["strategy_text"])[0],
                )
                messages.success(request, f"The list is saved. {counts_from(wrestler)}")
                return redirect(back)
    typed_text = (form["strategy_text"].value() or "")[:MAX_LIST_TEXT]
    verdict = verdict_on(typed_text, _typed_problems(typed_text, wrestler))
    context |= sheet_context(wrestler.attributes, typed_text, only=wrestler.moves, verdict=verdict)
    context["check_url"] = reverse("other-list-check", args=[pk])
    return render(request, "standing_orders/other_list.html", context)


@require_POST
@handlers_only
def check_other_list(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = own_wrestler(request.user, pk, HouseRule.ORDERS)
    form = ListForm(request.POST)
    if not form.is_valid():
        return JsonResponse(verdict_on("", map(str, form["strategy_text"].errors)))
    text = form.cleaned_data["strategy_text"]
    return JsonResponse(verdict_on(text, _typed_problems(text, wrestler)))


@require_POST
@handlers_only
def remove_list(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler, name = own_wrestler(request.user, pk, HouseRule.ORDERS), request.POST.get("name", "")
    return press(
        request,
        lambda: conditional.remove_list(actor=request.user, wrestler=wrestler, name=name),
        back=reverse("wrestler-orders", args=[pk]),
        done="The list is removed.",
    )
