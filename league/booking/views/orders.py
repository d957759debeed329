"""A captain's page for a week: challenges, or pairs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from league.booking import orders as captains
from league.booking.facts import roster_for
from league.booking.models import Challenge, Pair, teams_captained_by
from league.booking.proposal import order_problem
from league.booking.views.choices import by_team
from league.booking.week import Talent
from legion.core.edits import Edit
from legion.core.forms import posted, press, refusals_into
from legion.core.numbers import id_from, whole_number
from legion.core.refusals import NotAllowed, Refusal
from matches.shows.finding import show_at
from matches.shows.kinds import OrderType
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Desk:
    """One team's orders for one week."""

    show: Show
    team: Team
    teams: list[Team]
    roster: Mapping[int, Talent]
    here: str

    @property
    def squad(self) -> list[Talent]:
        return [one for one in self.roster.values() if one.team == self.team.pk]

    def picker(self, label: str, among: list[Talent], *, required: bool) -> forms.ChoiceField:
        choices: list[Any] = [("", "Choose a wrestler"), *by_team(among, self.teams)]
        errors = {"invalid_choice": "That wrestler is no longer there to choose."}
        return forms.ChoiceField(
            label=label, choices=choices, required=required, error_messages=errors
        )


@handlers_only
def orders(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    viewer, teams = request.user, list(show.season.teams.all())
    own = list(teams_captained_by(viewer).filter(season=show.season))
    if not (own or viewer.is_staff):
        raise NotAllowed("Only captains give orders. Ask yours to set up a match.")
    readable = teams if viewer.is_staff else own
    asked = whole_number(request.GET.get("team"))
    team = next(iter([one for one in readable if one.pk == asked] or own or readable), None)
    is_open = show.state == Show.State.DRAFT and not show.season.finished_at
    context: dict[str, Any] = {"show": show, "team": team, "teams": readable, "is_open": is_open}
    if team is None or not show.plan.orders:
        return render(request, "booking/orders.html", context)
    context["may_order"] = is_open and (viewer.is_commissioner or team in own)
    desk = Desk(show, team, teams, roster_for(show), f"{request.path}?team={team.pk}")
    page = _challenges if show.plan.orders is OrderType.CHALLENGE else _pairs
    return page(request, desk, context)


def _challenges(request: HandlerRequest, desk: Desk, context: dict[str, Any]) -> HttpResponse:
    visible = Challenge.objects.visible_to(request.user).filter(show=desk.show)
    if "challenge" in request.POST:
        challenge = visible.filter(pk=id_from(request.POST.get("challenge"))).first()
        return _reply(request, desk, challenge)
    rivals = [one for one in desk.roster.values() if one.team not in (None, desk.team.pk)]
    form = forms.Form(posted(request))
    form.fields["challenger"] = desk.picker("Your wrestler", desk.squad, required=True)
    form.fields["opponent"] = desk.picker("Calls out", rivals, required=True)
    if form.is_valid():
        with refusals_into(form):
            two = {name: _wrestler(pk) for name, pk in form.cleaned_data.items()}
            challenge = captains.issue_challenge(actor=request.user, show=desk.show, **two)
            messages.success(request, f"The challenge is out: {challenge}.")
            return redirect(desk.here)
    squad = {one.id for one in desk.squad}
    rows = [
        (one, one.challenger_id in squad, captains.challenge_problem(one, desk.roster))
        for one in visible.select_related("challenger", "opponent")
        if squad & {one.challenger_id, one.opponent_id}
    ]
    return render(request, "booking/challenges.html", context | {"form": form, "rows": rows})


def _reply(request: HandlerRequest, desk: Desk, challenge: Challenge | None) -> HttpResponse:
    reply = request.POST.get("reply")

    def act() -> None:
        if challenge is None:
            raise Refusal("That challenge is no longer there.")
        if reply == "withdrawn":
            captains.withdraw_challenge(actor=request.user, challenge=challenge)
        elif reply in ("accepted", "declined"):
            accept = reply == "accepted"
            captains.answer_challenge(actor=request.user, challenge=challenge, accept=accept)
        else:
            raise Refusal("Accept the challenge, decline it or withdraw it.")

    return press(request, act, back=desk.here, done=f"{challenge} is {reply}.")


def _pairs(request: HandlerRequest, desk: Desk, context: dict[str, Any]) -> HttpResponse:
    visible = Pair.objects.visible_to(request.user).filter(show=desk.show, team=desk.team)
    pairs = list(visible.select_related("starter", "partner"))
    places = [(f"starter_{n}", f"partner_{n}") for n in range(1, len(desk.squad) // 2 + 1)]

    def form_for(data: QueryDict | None) -> forms.Form:
        form = forms.Form(data)
        for number, (starter, partner) in enumerate(places, start=1):
            form.fields[starter] = desk.picker(f"Pair {number}: starts", desk.squad, required=False)
            form.fields[partner] = desk.picker(
                f"Pair {number}: partner", desk.squad, required=False
            )
        for (starter, partner), pair in zip(places, visible.all(), strict=False):
            form.fields[starter].initial = pair.starter_id
            form.fields[partner].initial = pair.partner_id
        return form

    edit = Edit(request, form_for, part_of=lambda field: field.partition("_")[2])
    form = edit.form
    if form.is_valid():
        with refusals_into(form), edit.saving():
            picks = [(form.cleaned_data[a], form.cleaned_data[b]) for a, b in places]
            if any(bool(a) != bool(b) for a, b in picks):
                raise Refusal("A pair needs two wrestlers. Choose both, or neither.")
            chosen = [(_wrestler(a), _wrestler(b)) for a, b in picks if a]
            captains.set_pairs(actor=request.user, show=desk.show, team=desk.team, pairs=chosen)
            messages.success(request, f"The pairs of {desk.team} are set.")
            return redirect(desk.here)
    find = desk.roster.get
    context |= {
        "form": form,
        "edit": edit,
        "places": [(form[starter], form[partner]) for starter, partner in places],
        "rows": [
            (pair, order_problem(OrderType.PAIR, find(pair.starter_id), find(pair.partner_id)))
            for pair in pairs
        ],
    }
    return render(request, "booking/pairs.html", context)


def _wrestler(pk: str) -> Wrestler:
    return get_object_or_404(Wrestler, pk=pk)
