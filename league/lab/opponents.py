"""Wrestlers as the public knows them, so that the Lab and the odds give nothing away."""

from dataclasses import replace

from league.lab.studies.orders import neutral_order
from legion.engine import wrestler as engine
from matches.published_sheets import last_published_sheets
from roster.ledger import champion_ids
from roster.models import Season, Wrestler


def public_sheets(season: Season) -> dict[int, engine.Wrestler]:
    """Every bookable wrestler by id, in name order, with this season's champion's advantage.

    Each has the list, HP and attributes of their last published match. One who has had none is
    as their page shows them, with their moves in a neutral order.
    """
    published, champions = last_published_sheets(), champion_ids(season)
    sheets = {}
    for wrestler in Wrestler.objects.bookable():
        sheet = published.get(wrestler.pk)
        sheet = sheet or replace(wrestler.sheet(), strategy=neutral_order(wrestler.moves))
        sheets[wrestler.pk] = replace(sheet, champion=wrestler.pk in champions)
    return sheets
