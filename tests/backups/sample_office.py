"""The house rules' share of the sample league: the demo has the league office turned off."""

from django.urls import reverse

from league.booking.absences import declare_absence
from league.booking.actions import book_week
from league.house_rules.actions import change_house_rules
from league.knockouts.actions.running import start_cup
from league.market.actions import bids, rounds, trades
from league.market.models import Bid, Trade
from league.pick_em.actions import make_picks, matches_to_pick
from league.votes.actions import cast_ballot
from league.votes.models import Vote
from legion.engine.house.corner import CardPreferences, Discard
from matches.shows.actions import publish_show
from matches.standing_orders.advance import file_in_advance
from matches.standing_orders.cards import set_card_preferences
from matches.standing_orders.check_ins import check_in
from roster.seasons.house_rules import IN_THE_OFFICE
from roster.seasons.models import Season
from tests.matches.standing_orders.orders import LINE, backwards, give_orders, own
from tests.support.people import make_handler, make_wrestler

PREFERENCES = CardPreferences(spare=("Low Blow",), discards=(Discard.SURE_THING,))


def fill(commissioner):
    boss, season = {"actor": commissioner}, Season.current()
    switches = {rule.column: True for rule in IN_THE_OFFICE}
    change_house_rules(season=season, last_trade_week=6, **switches, **boss)
    # Directly, since the demo's first roll has locked the rules in the ring.
    Season.objects.filter(pk=season.pk).update(has_cards=True, has_orders=True)
    rolled, announced, undrawn = season.shows.filter(week__range=(3, 5))
    ours, theirs = season.teams.all()[:2]
    (captain, second, third, _), (rival, their_second, *_) = (
        [place.wrestler for place in team.memberships.current()] for team in (ours, theirs)
    )

    publish_show(show=rolled, **boss)
    cast_ballot(actor=captain.handler, season=season, key="week-3", wrestler=rival)
    picks = {match.pk: match.sides()[0][0].wrestler_id for match in matches_to_pick(announced)}
    make_picks(actor=captain.handler, show=announced, picks=picks)
    check_in(actor=captain.handler, show=announced)
    give_orders(captain)
    set_card_preferences(**own(captain), preferences=PREFERENCES)
    file_in_advance(**own(captain), show=undrawn, strategy=backwards(captain))
    declare_absence(wrestler=third, show=undrawn, **boss)

    trade = trades.offer_trade(
        actor=captain.handler, team=ours, giving=[second], getting=[their_second]
    )
    trades.answer_offer(actor=rival.handler, trade=trade, accept=True)
    trades.approve_trade(trade=trade, **boss)
    start_cup(season=season, name="Iron Cup", entrants=[captain, rival], seeding="given", **boss)
    book_week(show=undrawn, **boss)
    bid_round = rounds.open_round(season=season, deadline=rounds.suggested_deadline(season), **boss)
    agent = make_wrestler("The Latecomer", make_handler("latecomer"))
    terms = {"wrestler": agent, "amount": 37, "release": third}
    bids.place_bid(actor=captain.handler, bid_round=bid_round, team=ours, **terms)


def prove_that_it_works(client):
    season, bid = Season.current(), Bid.objects.get()
    assert (bid.wrestler.name, bid.amount) == ("The Latecomer", 37)
    captain = bid.team.memberships.get(is_captain=True).wrestler
    assert (captain.orders.cases, captain.card_preferences) == ((LINE,), PREFERENCES)
    assert Vote.objects.get(show__week=3).ballots.get().wrestler != captain
    assert Trade.objects.get().state == Trade.State.APPROVED
    for page in ("market", "pick-em", "votes", "knockouts"):
        assert client.get(reverse(page, args=[season.pk])).status_code == 200, page
    assert "Iron Cup: Final" in client.get(season.shows.get(week=5).get_absolute_url()).text
