"""Putting wrestlers in order, by buttons or by numbers: for the placing and for ranked lists."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from league.draft.models import RankedChoice, RankedList
from league.draft.picks import best_placed_first, set_ranked_list
from league.draft.placing import MAX_RANKED, placing_of
from league.draft.survival import enter_placing
from legion.core.edits import Edit
from legion.core.numbers import whole_number
from legion.core.refusals import Refusal
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.seasons.models import Season
from roster.teams.actions import free_agents, is_captain, require_captain
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

# With more boxes than this a browser would send more fields than Django accepts.
MAX_BOXES = 900
MAX_PLACE = 999_999


@dataclass
class Ranking:
    """The order on the page, which is kept in the form until it is saved."""

    candidates: Sequence[Wrestler]
    ranked: list[Wrestler]
    typed: dict[Wrestler, str] = field(default_factory=dict)
    """Kept only while the numbers can't be read as an order."""
    problems: list[str] = field(default_factory=list)

    def read(self, data: QueryDict) -> None:
        typed = {one: data.get(f"place-{one.pk}", "").strip() for one in self.candidates}
        typed = {one: text for one, text in typed.items() if text}
        holders: dict[int, Wrestler] = {}
        for one, text in typed.items():
            if not (place := whole_number(text, most=MAX_PLACE)):
                self.problems.append(f"The place of {one} must be a whole number, from 1.")
            elif (other := holders.setdefault(place, one)) != one:
                self.problems.append(f"{other} and {one} both have place {place}.")
        self.ranked = [holders[place] for place in sorted(holders)]
        if self.problems:
            self.typed = typed
            self.ranked += [one for one in typed if one not in holders.values()]

    def move(self, order: str) -> None:
        """`order` is a button's value, such as "up-12"."""
        verb, _, pk = order.partition("-")
        one = next((one for one in self.candidates if str(one.pk) == pk), None)
        if one is None or self.problems:
            return
        if one not in self.ranked:
            if verb == "add":
                self._add(one)
            return
        at = self.ranked.index(one)
        if verb in ("up", "down", "drop"):
            self.ranked.remove(one)
        if verb in ("up", "down"):
            self.ranked.insert(max(0, at - 1) if verb == "up" else at + 1, one)

    def _add(self, one: Wrestler) -> None:
        if len(self.ranked) >= MAX_RANKED:
            self.problems.append(f"No more than {MAX_RANKED} wrestlers can be ranked.")
        else:
            self.ranked.append(one)

    @property
    def rows(self) -> list[tuple[Wrestler, str]]:
        return [(one, self.typed.get(one, str(n))) for n, one in enumerate(self.ranked, start=1)]

    @property
    def unranked(self) -> list[Wrestler]:
        ranked = set(self.ranked)
        return [one for one in self.candidates if one not in ranked]

    @property
    def all_have_boxes(self) -> bool:
        return len(self.candidates) <= MAX_BOXES


class OrderForm(forms.Form):
    """The page's boxes and buttons come to one field: names, each on a line."""

    order = forms.CharField(label="The order", required=False)
    at_once = forms.BooleanField(label="Pick from the list at once", required=False)


def _names(wrestlers: Iterable[Wrestler]) -> str:
    return "\n".join(one.name for one in wrestlers)


def _ranking_page(
    request: HandlerRequest,
    candidates: Sequence[Wrestler],
    saved: Callable[[], dict[str, Any]],
    save: Callable[[list[Wrestler], bool], object],
    *,
    template: str,
    season: Season,
    done: str,
    **context: Any,
) -> HttpResponse:
    ranking, sent = Ranking(candidates, []), request.POST.copy()
    ranking.read(sent)
    ranking.move(sent.get("move", ""))
    sent["order"] = _names(ranking.ranked)
    edit = Edit(request, lambda data: OrderForm(data, initial=saved()), sent=sent)
    form, back = edit.form, reverse("draft", args=[season.pk])
    named = {one.name: one for one in candidates}

    def in_order() -> list[Wrestler]:
        return [named[name] for name in (form["order"].value() or "").split("\n") if name in named]

    if form.is_valid() and not ranking.problems and not sent.get("move"):
        try:
            with edit.saving():
                save(in_order(), form.cleaned_data["at_once"])
        except Refusal as refusal:
            ranking.problems += refusal.problems
        else:
            messages.success(request, done)
            return redirect(back)
    ranking.ranked = in_order()
    context |= {"ranking": ranking, "edit": edit, "at_once": form["at_once"].value()}
    return render(request, template, context | {"season": season, "back": back})


@staff_only
def placing(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return _ranking_page(
        request,
        list(Wrestler.objects.active()),
        lambda: {"order": _names(placing_of(season))},
        lambda order, _: enter_placing(actor=request.user, season=season, wrestlers=order),
        template="draft/placing.html",
        season=season,
        done="The placing is saved.",
    )


@handlers_only
def ranked_list(request: HandlerRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team.objects.select_related("season"), pk=pk)
    require_captain(request.user, team)
    own = RankedList.objects.visible_to(request.user).filter(team=team)
    choices = RankedChoice.objects.filter(ranked_list__in=own).select_related("wrestler")
    return _ranking_page(
        request,
        best_placed_first(list(free_agents(team.season)), placing_of(team.season)),
        lambda: {
            "order": _names(choice.wrestler for choice in choices.all()),
            "at_once": own.filter(at_once=True).exists(),
        },
        lambda order, at_once: set_ranked_list(
            actor=request.user, team=team, wrestlers=order, at_once=at_once
        ),
        template="draft/list.html",
        season=team.season,
        done="The ranked list is saved.",
        team=team,
        is_captain=is_captain(request.user, team),
    )
