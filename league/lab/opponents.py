"""Wrestlers as the public knows them, so that the Lab and the odds give nothing away."""

from dataclasses import replace

from league.lab.studies.orders import neutral_order
from legion.engine import wrestler as engine
from legion.engine.bout import Rules
from legion.engine.checks import Check
from legion.engine.house.rules import HouseRules
from matches.results.published_sheets import last_published_sheets
from matches.shows.dates import by_date
from matches.shows.models import Entrant, Match, Show
from roster.seasons.house_rules import for_the_engine, ring_rules_of
from roster.seasons.models import Season
from roster.wrestlers.ledger import champion_ids
from roster.wrestlers.models import Wrestler
from roster.wrestlers.refitting import refitted, stand_ins


def usual_rules(season: Season) -> Rules:
    """For a singles match in the middle of the card."""
    return Rules(Check(season.move_check), house=for_the_engine(season, ring_rules_of(season)))


class PublicRoster:
    """Every bookable wrestler, with this season's champion's advantage.

    Each has the HP, attributes and moves on their page. What is secret, the order of the moves and
    the standing orders, is as in their last published match or, with none, neutral.
    """

    def __init__(self, season: Season) -> None:
        self._published, self._champions = last_published_sheets(), champion_ids(season)
        bookable = Wrestler.objects.bookable().select_related("managed_by")
        self.wrestlers = {wrestler.pk: wrestler for wrestler in bookable}

    def sheet(self, pk: int, house: HouseRules, *, defending: bool = False) -> engine.Wrestler:
        wrestler, last = self.wrestlers[pk], self._published.get(pk)
        corner = wrestler.corner(house, defending=defending, public=True)
        strategy = neutral_order(wrestler.moves)
        if last:
            swaps = stand_ins(last.strategy, wrestler.moves)
            strategy = tuple(swaps.get(move, move) for move in last.strategy)
            if house.cards:
                corner = replace(corner, cards=last.corner.cards)
            if house.orders:
                corner = replace(corner, orders=refitted(last.corner.orders, strategy))
        sheet = wrestler.sheet(champion=pk in self._champions)
        return replace(sheet, strategy=strategy, corner=corner)


def public_sheets(season: Season) -> dict[int, engine.Wrestler]:
    """By id, in name order, under the season's usual rules."""
    roster, house = PublicRoster(season), usual_rules(season).house
    return {pk: roster.sheet(pk, house) for pk in roster.wrestlers}


def next_opponent(wrestler: Wrestler) -> int | None:
    """The first whom they face in their next dice match for which a list can still change."""
    coming = Match.objects.filter(
        show__state=Show.State.ANNOUNCED, show__season__finished_at=None, is_written=False
    )
    own = Entrant.objects.filter(wrestler=wrestler, match__in=coming).only("match", "side")
    place = own.order_by(
        *by_date("match__show__"), "match__is_exhibition", "match__position"
    ).first()
    if place is None:
        return None
    facing = Entrant.objects.filter(match=place.match_id, wrestler__in=Wrestler.objects.bookable())
    return facing.exclude(side=place.side).values_list("wrestler", flat=True).first()
