"""Making an offer, and the buttons on a trade."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from league.market.actions import trades
from league.market.finding import trade_at, unless_off
from league.market.models import Trade
from league.market.terms import Squads, market_url
from league.standings.statistics import WRESTLER, Record, counted_scores, records_by
from legion.core.forms import ReasonForm, form_page, posted, press
from roster.accounts.decorators import HandlerRequest, commissioner_only, handlers_only
from roster.seasons.house_rules import HouseRule
from roster.teams.actions import is_captain, require_captain
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


class OfferForm(forms.Form):
    """Anyone on a team will do here: the action says what is wrong with the terms."""

    def __init__(self, squads: Squads, *args: Any) -> None:
        super().__init__(*args)
        for name in ("giving", "getting"):
            self.fields[name] = forms.TypedMultipleChoiceField(
                choices=[(pk, place.wrestler.name) for pk, place in squads.places.items()],
                coerce=lambda pk: squads.places[int(pk)].wrestler,
                required=False,
                error_messages={"invalid_choice": "One of those is no longer there to choose."},
            )


@handlers_only
def offer(request: HandlerRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team.objects.select_related("season"), pk=pk)
    season = unless_off(HouseRule.TRADES, team.season)
    require_captain(request.user, team)
    squads = Squads(season)
    records = records_by(WRESTLER, counted_scores(season))
    ticked = {*request.POST.getlist("giving"), *request.POST.getlist("getting")}

    def choices(of: Team) -> list[tuple[Wrestler, Record, bool]]:
        return [
            (one, records.get(one.pk, Record()), str(one.pk) in ticked)
            for one in squads.tradeable(of)
        ]

    return form_page(
        request,
        OfferForm(squads, posted(request)),
        lambda data: trades.offer_trade(actor=request.user, team=team, **data),
        title="Offer a trade",
        button="Make the offer",
        back=market_url(season),
        done="The offer is out. It is private until it is accepted.",
        template="market/offer.html",
        team=team,
        why_closed=squads.why_closed,
        stands_in=not is_captain(request.user, team),
        ours=choices(team),
        theirs=[(other, choices(other)) for other in season.teams.exclude(pk=team.pk)],
    )


def _trade_to_change(request: HandlerRequest, pk: int) -> Trade:
    trade = trade_at(request.user, pk)
    unless_off(HouseRule.TRADES, trade.season)
    return trade


def _press(
    request: HandlerRequest, pk: int, step: Callable[..., None], done: str, **more: Any
) -> HttpResponse:
    trade = _trade_to_change(request, pk)
    return press(
        request,
        lambda: step(actor=request.user, trade=trade, **more),
        back=market_url(trade.season),
        done=done,
    )


@require_POST
@handlers_only
def answer(request: HandlerRequest, pk: int, accept: bool) -> HttpResponse:
    done = "It's agreed, and awaits the commissioner." if accept else "The offer is declined."
    return _press(request, pk, trades.answer_offer, done, accept=accept)


@require_POST
@handlers_only
def withdraw(request: HandlerRequest, pk: int) -> HttpResponse:
    return _press(request, pk, trades.withdraw_trade, "The trade is withdrawn.")


@require_POST
@handlers_only
def refer(request: HandlerRequest, pk: int) -> HttpResponse:
    done = "The commissioner can now see the offer, and answer it."
    return _press(request, pk, trades.refer_offer, done)


@require_POST
@commissioner_only
def approve(request: HandlerRequest, pk: int) -> HttpResponse:
    done = "The trade is made. It counts from the next show to lock."
    return _press(request, pk, trades.approve_trade, done)


@commissioner_only
def veto(request: HandlerRequest, pk: int) -> HttpResponse:
    trade = _trade_to_change(request, pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: trades.veto_trade(actor=request.user, trade=trade, **data),
        title="Veto a trade",
        button="Veto it",
        back=market_url(trade.season),
        done="The trade is vetoed.",
        kicker=trade.season,
        lead=f"{trade}.",
    )
