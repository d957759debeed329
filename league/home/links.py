"""The public page of each of the office's house rules, for the links that lead there."""

from typing import NamedTuple

from django.http import HttpRequest

from legion.core.features import features
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season


class Link(NamedTuple):
    label: str
    url: str
    routes: tuple[str, ...]

    def is_current(self, request: HttpRequest) -> bool:
        route = request.resolver_match.view_name if request.resolver_match else ""
        return request.path.startswith(self.url.partition("?")[0]) or route.startswith(self.routes)


def house_rule_pages(season: Season) -> dict[HouseRule, Link]:
    """For the rules that are on, in the order of `HouseRule`."""
    declared = {rule: link for feature in features() for rule, link in feature.switches.items()}
    return {
        rule: Link(link.label, link.address(season), link.routes)
        for rule in HouseRule
        if rule.is_on(season) and (link := declared.get(rule))
    }


def links_between_shows(season: Season) -> list[Link]:
    """Two rules may share a page."""
    return list(dict.fromkeys(house_rule_pages(season).values()))
