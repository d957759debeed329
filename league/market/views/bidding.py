"""A round of bids: its public page, the commissioner's forms, and a captain's bid."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from league.market.actions import bids, rounds
from league.market.budgets import purse_of
from league.market.finding import round_at, unless_off
from league.market.models import Bid, BidRound
from league.market.terms import market_url
from legion.core.edits import Edit
from legion.core.fields import DeadlineField
from legion.core.forms import ReasonForm, form_page, posted, press
from roster.accounts.decorators import HandlerRequest, commissioner_only, handlers_only
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


class DeadlineForm(forms.Form):
    deadline = DeadlineField(help_text="The bids are opened and settled then.")


class BidForm(forms.Form):
    amount = forms.IntegerField(label="Your bid", min_value=1)
    release = forms.ModelChoiceField(
        Wrestler.objects.none(),
        label="If it wins, release",
        required=False,
        help_text="Name the same wrestler in several bids to sign only the best that you can get.",
        error_messages={"invalid_choice": "That wrestler is no longer there to release."},
    )

    def __init__(self, team: Team, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        buyer = purse_of(team).buyer
        self.fields["amount"].help_text = f"{team} has {buyer.budget} to spend."
        release = self.fields["release"]
        assert isinstance(release, forms.ModelChoiceField)
        release.queryset = Wrestler.objects.filter(name__in=buyer.releasable)
        has_room = buyer.empty_places > 0
        release.empty_label = "Nobody: fill an empty place" if has_room else "Choose a wrestler"


@require_safe
def bid_round(request: HttpRequest, pk: int) -> HttpResponse:
    bid_round = round_at(pk)
    visible = Bid.objects.visible_to(request.user).filter(round=bid_round)
    context = {"round": bid_round, "season": bid_round.season, "bids": list(visible.in_full())}
    return render(request, "market/round.html", context)


@commissioner_only
def open_round(request: HandlerRequest, pk: int) -> HttpResponse:
    season = unless_off(HouseRule.BIDS, get_object_or_404(Season, pk=pk))
    return form_page(
        request,
        DeadlineForm(posted(request), initial={"deadline": rounds.suggested_deadline(season)}),
        lambda data: rounds.open_round(actor=request.user, season=season, **data),
        title="Open a round of bids",
        button="Open the round",
        back=market_url(season),
        done="The round is open, and the captains have been told.",
        kicker=season,
        lead="Until the deadline, nobody sees a bid but the captain who made it. Nor do you.",
    )


@commissioner_only
def extend(request: HandlerRequest, pk: int) -> HttpResponse:
    bid_round = round_at(pk)
    season = unless_off(HouseRule.BIDS, bid_round.season)
    return form_page(
        request,
        DeadlineForm(posted(request), initial={"deadline": bid_round.deadline}),
        lambda data: rounds.extend_round(actor=request.user, bid_round=bid_round, **data),
        title=f"Extend {bid_round}",
        button="Set the deadline",
        back=market_url(season),
        done="The deadline is set.",
        kicker=season,
        lead="A deadline can be put back until it passes, but never brought forward.",
    )


@commissioner_only
def call_off(request: HandlerRequest, pk: int) -> HttpResponse:
    bid_round = round_at(pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: rounds.call_off_round(actor=request.user, bid_round=bid_round, **data),
        title=f"Call off {bid_round}",
        button="Call it off",
        back=market_url(bid_round.season),
        done="The round is called off.",
        kicker=bid_round.season,
        lead="Nobody is signed, nothing is spent, and the bids stay sealed for good.",
    )


def _lot(
    request: HandlerRequest, pk: int, team_pk: int, wrestler_pk: int
) -> tuple[BidRound, Team, Wrestler]:
    bid_round = round_at(pk)
    team = get_object_or_404(unless_off(HouseRule.BIDS, bid_round.season).teams, pk=team_pk)
    bids.require_bidder(request.user, team)
    return bid_round, team, get_object_or_404(Wrestler, pk=wrestler_pk)


@handlers_only
def bid(request: HandlerRequest, **address: int) -> HttpResponse:
    bid_round, team, wrestler = _lot(request, **address)
    lot: dict[str, Any] = {"team": team, "wrestler": wrestler}
    own = bid_round.bids.filter(bidder=request.user, **lot).values("amount", "release")
    return form_page(
        request,
        Edit(request, lambda data: BidForm(team, data, initial=own.first())),
        lambda data: bids.place_bid(actor=request.user, bid_round=bid_round, **lot, **data),
        title=f"Bid for {wrestler}",
        button="Seal the bid",
        back=market_url(team.season),
        done=f"Your bid for {wrestler} is sealed. You can change it until the deadline.",
        template="market/bid.html",
        round=bid_round,
        **lot,
    )


@require_POST
@handlers_only
def withdraw(request: HandlerRequest, **address: int) -> HttpResponse:
    bid_round, team, wrestler = _lot(request, **address)
    return press(
        request,
        lambda: bids.withdraw_bid(
            actor=request.user, bid_round=bid_round, team=team, wrestler=wrestler
        ),
        back=market_url(team.season),
        done=f"Your bid for {wrestler} is withdrawn.",
    )
