"""Belts, their lineages, and staff's forms for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from legion.core.edits import Edit
from legion.core.emblems import BELT_SIDE
from legion.core.forms import ReasonForm, form_page, posted, refusals_into
from legion.core.paging import page_of
from legion.core.views.emblems import emblem_page
from matches.shows.faces import Cast
from matches.shows.finding import league_match
from matches.shows.models import Match, Show
from matches.titles import actions as belts
from matches.titles.champions import contenders, holdings
from matches.titles.histories import History, TitleMatch, history_of, sides_of
from matches.titles.lineage import Contest, Event, Reign
from matches.titles.models import MAX_BELT_NAME_LENGTH, Belt, BeltDecision
from matches.titles.past import OffRoster, as_reign, champions_of, past_reigns
from matches.titles.ranking import WIN_POINTS
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Chapter:
    event: Event
    match: Match | None = None
    title_match: TitleMatch | None = None
    decision: BeltDecision | None = None
    holders: Sequence[Wrestler] = ()

    @property
    def won_by(self) -> str:
        return (
            self.match.won_by(self.event.by)
            if self.match and isinstance(self.event, Contest)
            else ""
        )


def _chapter(history: History, event: Event) -> Chapter:
    if isinstance(event, Contest):
        match = history.matches[event.id]
        return Chapter(event, match, history.title_match(match))
    holders = history.named(event.holders) if len(event.holders) == history.belt.size else []
    return Chapter(event, decision=history.decisions[event.id], holders=holders)


def _reigns(history: History) -> list[dict[str, Any]]:
    """Latest first. A past one has no chapter that `began` it."""
    rows = [_reign(as_reign(one), champions_of(one)) for one in past_reigns(history.belt)]
    for reign in history.lineage.reigns:
        rows.append(_reign(reign, history.named(reign.holders), _chapter(history, reign.began)))
    return [row | {"number": number} for number, row in enumerate(rows, start=1)][::-1]


def _reign(
    reign: Reign, holders: Sequence[Wrestler | OffRoster], began: Chapter | None = None
) -> dict[str, Any]:
    last_day = timezone.localdate(reign.ended.at if reign.ended else None)
    days = (last_day - timezone.localdate(reign.began.at)).days
    return {"reign": reign, "holders": holders, "began": began, "days": days}


@require_safe
def titles(request: HttpRequest) -> HttpResponse:
    belts_today = sorted(holdings(), key=lambda one: not one.holders)
    context = {
        "in_use": [one for one in belts_today if not one.lineage.is_retired],
        "retired": [one for one in belts_today if one.lineage.is_retired],
        "contenders": contenders(),
        "win_points": WIN_POINTS,
    }
    return render(request, "titles/list.html", context)


@require_safe
def title(request: HttpRequest, pk: int) -> HttpResponse:
    history = history_of(get_object_or_404(Belt, pk=pk))
    lineage = history.lineage
    decided = {event.id for event, effect in lineage.steps if effect}
    waiting = [one for one in history.matches.values() if one.pk not in decided]
    public = [one for one in waiting if one.show and one.show.state != Show.State.DRAFT]
    cast = Cast(public)
    context = {
        "history": history,
        "belt": history.belt,
        "reigns": _reigns(history),
        "page": page_of(
            request, [_chapter(history, event) for event, _ in reversed(lineage.steps)]
        ),
        "undecided": [
            (one, history.title_match(one), [cast.faces(side) for side in one.sides()])
            for one in public
        ],
        "open_matches": _open_to(history) if request.user.is_staff else [],
    }
    return render(request, "titles/belt.html", context)


def _open_to(history: History) -> list[Match]:
    is_open = Match.objects.filter(show__state__in=[Show.State.DRAFT, Show.State.ANNOUNCED])
    matches = is_open.select_related("show").prefetch_related("entrants")
    return [
        match
        for match in matches.order_by("show", "position")
        if not history.lineage.obstacle(sides_of(match))
    ]


class NameForm(forms.Form):
    name = forms.CharField(max_length=MAX_BELT_NAME_LENGTH, help_text="Such as “World Title”.")


class BeltForm(NameForm):
    size = forms.TypedChoiceField(
        label="For", choices=Belt.Size.choices, coerce=int, initial=1, widget=forms.RadioSelect
    )


@staff_only
def new(request: HandlerRequest) -> HttpResponse:
    form = BeltForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            return redirect(belts.create_belt(actor=request.user, **form.cleaned_data))
    lead = "It starts vacant. Put it at stake in a match, or name its holders."
    context = {"form": form, "title": "A new belt", "button": "Create it", "lead": lead}
    return render(request, "form.html", context | {"back": reverse("titles")})


@staff_only
def rename(request: HandlerRequest, pk: int) -> HttpResponse:
    belt = get_object_or_404(Belt, pk=pk)
    return form_page(
        request,
        Edit(request, lambda data: NameForm(data, initial={"name": belt.name}), belt),
        lambda data: belts.rename_belt(actor=request.user, belt=belt, **data),
        title=f"Rename {belt.the_name}",
        button="Rename it",
        back=belt.get_absolute_url(),
    )


@staff_only
def picture(request: HandlerRequest, pk: int) -> HttpResponse:
    belt = get_object_or_404(Belt, pk=pk)
    return emblem_page(
        request,
        belt.picture,
        lambda chosen: belts.set_belt_picture(actor=request.user, belt=belt, picture=chosen),
        longest_side=BELT_SIDE,
        title=f"A picture of {belt.the_name}",
        lead="It takes the place of the drawn belt. Twice as wide as it is high is best.",
        back=belt.get_absolute_url(),
    )


class CrownForm(ReasonForm):
    holder = forms.ModelChoiceField(Wrestler.objects.competitors().only("name"))
    partner = forms.ModelChoiceField(Wrestler.objects.competitors().only("name"))
    since = forms.DateField(
        label="Held since",
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        help_text="Leave it empty for today. Earlier reigns go under Past champions.",
    )
    field_order = ["holder", "partner", "since", "reason"]


@staff_only
def crown(request: HandlerRequest, pk: int) -> HttpResponse:
    belt = get_object_or_404(Belt, pk=pk)
    form = CrownForm(posted(request))
    if belt.size == Belt.Size.SINGLES:
        del form.fields["partner"]

    def save(data: dict[str, Any]) -> None:
        holders = [data.pop(field) for field in ("holder", "partner") if field in data]
        belts.crown(actor=request.user, belt=belt, holders=holders, **data)

    return form_page(
        request,
        form,
        save,
        title=f"Hand over {belt.the_name}",
        lead="With no match: for a league that is moving in, or a decision of the office.",
        button="Hand it over",
        back=belt.get_absolute_url(),
    )


@staff_only
def vacate(request: HandlerRequest, pk: int) -> HttpResponse:
    belt = get_object_or_404(Belt, pk=pk)
    verb = "Bring back" if history_of(belt).lineage.is_retired else "Vacate"
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: belts.vacate(actor=request.user, belt=belt, **data),
        title=f"{verb} {belt.the_name}",
        lead="Nobody will hold it, and it can be put at stake in any match of its size.",
        button=f"{verb} the belt",
        back=belt.get_absolute_url(),
    )


@staff_only
def retire(request: HandlerRequest, pk: int) -> HttpResponse:
    belt = get_object_or_404(Belt, pk=pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: belts.retire(actor=request.user, belt=belt, **data),
        title=f"Retire {belt.the_name}",
        lead="The reign ends, and its history stays on view. You can bring it back later.",
        button="Retire the belt",
        back=belt.get_absolute_url(),
    )


class StakesForm(forms.Form):
    belts = forms.ModelMultipleChoiceField(
        Belt.objects.all(), label="At stake", required=False, widget=forms.CheckboxSelectMultiple
    )


@staff_only
def stakes(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)

    def form_for(data: QueryDict | None) -> StakesForm:
        ticked = {*map(str, match.stakes.values_list("belt", flat=True)), request.GET.get("belt")}
        return StakesForm(data, initial={"belts": list(filter(None, ticked))})

    return form_page(
        request,
        Edit(request, form_for, match),
        lambda data: belts.set_stakes(actor=request.user, match=match, **data),
        title=f"Belts for {match}",
        kicker=match.show,
        lead="A belt's holders must be one side of the match, unless it is vacant.",
        button="Save",
        back=match.get_absolute_url(),
        template="titles/stakes.html",
    )
