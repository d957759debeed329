"""Wrestlers as the public knows them, so that the Lab and the odds give nothing away."""

from dataclasses import replace

from league.lab.studies.orders import neutral_order
from legion.engine import wrestler as engine
from legion.engine.bout import Rules
from legion.engine.checks import Check
from legion.engine.house.rules import HouseRules
from matches.published_sheets import last_published_sheets
from roster.house_rules import for_the_engine, ring_rules_of
from roster.ledger import champion_ids
from roster.models import Season, Wrestler


def usual_rules(season: Season) -> Rules:
    """For a singles match in the middle of the card."""
    return Rules(Check(season.move_check), house=for_the_engine(season, ring_rules_of(season)))


class PublicRoster:
    """Every bookable wrestler, with this season's champion's advantage.

    Each has the list, HP, attributes and standing orders of their last published match. One who
    has had none is as their page shows them, with their moves in a neutral order.
    """

    def __init__(self, season: Season) -> None:
        self._published, self._champions = last_published_sheets(), champion_ids(season)
        bookable = Wrestler.objects.bookable().select_related("managed_by")
        self.wrestlers = {wrestler.pk: wrestler for wrestler in bookable}

    def sheet(self, pk: int, house: HouseRules, *, defending: bool = False) -> engine.Wrestler:
        wrestler, sheet = self.wrestlers[pk], self._published.get(pk)
        sheet = sheet or replace(wrestler.sheet(), strategy=neutral_order(wrestler.moves))
        corner = wrestler.corner(house, defending=defending, public=True)
        if house.cards:
            corner = replace(corner, cards=sheet.corner.cards)
        if house.orders:
            corner = replace(corner, orders=sheet.corner.orders)
        return replace(sheet, champion=pk in self._champions, corner=corner)


def public_sheets(season: Season) -> dict[int, engine.Wrestler]:
    """By id, in name order, under the season's usual rules."""
    roster, house = PublicRoster(season), usual_rules(season).house
    return {pk: roster.sheet(pk, house) for pk in roster.wrestlers}
