from datetime import timedelta

from django.utils import timezone

from league.market.actions.rounds import open_round
from league.market.actions.trades import answer_offer, offer_trade
from league.seasons.weeks import lay_out_weeks
from roster.seasons.models import Season
from roster.teams.actions import form_team, join_team
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler
from tests.routes.route import BUTTON, CAPTAIN, COMMISSIONER, EVERYONE, FORM, OWNER, Route
from tests.support.people import make_wrestler

LEADERS = CAPTAIN | COMMISSIONER
REASON = {"reason": "Lopsided"}


def named(name):
    return Wrestler.objects.get(name=name)


def season(world):
    """The captain leads the Reds, and the owner the Blues."""
    Season.current()
    Season.objects.update(has_trades=True, has_bids=True)
    season = Season.current()
    lay_out_weeks(season)
    for name, leader in (("Red", world.captain), ("Blue", world.owner)):
        team = form_team(season, f"{name}s")
        join_team(make_wrestler(f"Big {name}", leader), team, captain=True)
        join_team(make_wrestler(name), team)
    return [season.pk]


def reds(world):
    season(world)
    return [Team.objects.get(name="Reds").pk]


def offer(world, *, agreed=False):
    team = Team.objects.get(pk=reds(world)[0])
    terms = {"giving": [named("Red")], "getting": [named("Blue")]}
    trade = offer_trade(actor=world.captain, team=team, **terms)
    if agreed:
        answer_offer(actor=world.owner, trade=trade, accept=True)
    return [trade.pk]


def agreed(world):
    return offer(world, agreed=True)


def in_days(days):
    return timezone.now() + timedelta(days=days)


def bid_round(world):
    season(world)
    return [open_round(actor=world.commissioner, season=Season.current(), deadline=in_days(1)).pk]


def lot(world):
    return [*bid_round(world), Team.objects.get(name="Reds").pk, make_wrestler("Drifter").pk]


def terms(world):
    return {"giving": [named("Red").pk], "getting": [named("Blue").pk]}


def deadline(world):
    return {"deadline": in_days(2).isoformat()}


ROUTES = [
    Route("market", EVERYONE, season),
    Route("trade-offer", LEADERS, reds, FORM),
    Route("trade-accept", OWNER, offer, BUTTON),
    Route("trade-decline", OWNER, offer, BUTTON),
    Route("trade-withdraw", LEADERS | OWNER, agreed, BUTTON),
    Route("trade-refer", CAPTAIN, offer, BUTTON),
    Route("trade-approve", COMMISSIONER, agreed, BUTTON),
    Route("trade-veto", COMMISSIONER, agreed, FORM),
    Route("bid-round-open", COMMISSIONER, season, FORM),
    Route("bid-round", EVERYONE, bid_round),
    Route("bid-round-extend", COMMISSIONER, bid_round, FORM),
    Route("bid-round-call-off", COMMISSIONER, bid_round, FORM),
    Route("bid", CAPTAIN, lot, FORM),
    Route("bid-withdraw", CAPTAIN, lot, BUTTON),
    Route("api-trades", EVERYONE, season),
    Route("api-trade-offer", LEADERS, reds, BUTTON, terms),
    Route("api-trade", CAPTAIN | OWNER, offer),
    Route("api-trade-answer", OWNER, offer, BUTTON, lambda world: {"accept": True}),
    Route("api-trade-withdraw", CAPTAIN, offer, BUTTON),
    Route("api-trade-refer", CAPTAIN, offer, BUTTON),
    Route("api-trade-approve", COMMISSIONER, agreed, BUTTON),
    Route("api-trade-veto", COMMISSIONER, agreed, BUTTON, lambda world: REASON),
    Route("api-free-agents", EVERYONE, season),
    Route("api-bid-rounds", EVERYONE, season),
    Route("api-bid-rounds", COMMISSIONER, season, BUTTON, deadline),
    Route("api-bid-round-extend", COMMISSIONER, bid_round, BUTTON, deadline),
    Route("api-bid-round-call-off", COMMISSIONER, bid_round, BUTTON, lambda world: REASON),
    Route("api-bids", EVERYONE, bid_round),
    Route("api-bid", CAPTAIN, lot, ("PUT",), lambda world: {"amount": 5}),
    Route("api-bid", CAPTAIN, lot, ("DELETE",)),
]
