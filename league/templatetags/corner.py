from django import template

from matches.standing_orders.in_use import is_in_use
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season

register = template.Library()


@register.simple_tag
def corner_pages() -> list[tuple[str, str]]:
    """The route and label of each page where a handler gets a wrestler ready for a match."""
    season = Season.current()
    pages = [
        ("wrestler-moves", "Moves and list", True),
        ("wrestler-cards", "Card preferences", is_in_use(HouseRule.CARDS)),
        ("wrestler-orders", "Conditional orders", is_in_use(HouseRule.ORDERS)),
        ("wrestler-advance", "Orders in advance", season.has_advance_orders),
        ("lab-corner", "The Lab", season.lab != Season.Lab.OFF),
    ]
    return [(route, label) for route, label, is_offered in pages if is_offered]
