"""Three teams of three with both rules on, and the free agents X and Y."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from league.market.actions import bids, rounds, trades
from league.market.models import BidRound
from legion.core.timeline import keep_time
from roster.teams.actions import captains_handler
from tests.support.leagues import Fed


def from_now(**span):
    return timezone.now() + timedelta(**span)


def subjects(person):
    return [notice.subject for notice in person.notices.all()]


def browser(person=None):
    client = Client()
    if person:
        client.force_login(person)
    return client


class Bazaar(Fed):
    def __init__(self, commissioner):
        super().__init__(teams=3, size=3, free_agents=("X", "Y"))
        self.commissioner = commissioner
        self.turn_on("trades", "bids")
        self.url = f"/seasons/{self.season.pk}/market/"

    def captain(self, letter):
        return captains_handler(self.teams[letter])

    def squad(self, letter):
        places = self.teams[letter].memberships.current()
        return " ".join(sorted(place.wrestler.name for place in places))

    def offer(self, giving, getting, by=None):
        return trades.offer_trade(
            actor=by or self.captain(giving[0]),
            team=self.teams[giving[0]],
            giving=[self[name] for name in giving.split()],
            getting=[self[name] for name in getting.split()],
        )

    def agree(self, giving, getting):
        trade = self.offer(giving, getting)
        trades.answer_offer(actor=self.captain(getting[0]), trade=trade, accept=True)
        return trade

    def trade(self, giving, getting):
        trade = self.agree(giving, getting)
        trades.approve_trade(actor=self.commissioner, trade=trade)
        return trade

    def open_round(self):
        self.round = rounds.open_round(
            actor=self.commissioner, season=self.season, deadline=from_now(days=1)
        )
        return self.round

    def bid(self, letter, name, amount, release=None, by=None):
        return bids.place_bid(
            actor=by or self.captain(letter),
            bid_round=self.round,
            team=self.teams[letter],
            wrestler=self[name],
            amount=amount,
            release=release and self[release],
        )

    def pass_the_deadline(self):
        BidRound.objects.filter(pk=self.round.pk).update(deadline=from_now(hours=-2))

    def settle(self):
        self.pass_the_deadline()
        keep_time()
        self.round.refresh_from_db()
        return [(bid.team.name[-1], bid.has_won, bid.why) for bid in self.round.bids.all()]
