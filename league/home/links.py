"""The public page of each of the office's house rules, for the links that lead there."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from legion.core.features import features
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season

Address = Callable[[Season], str]


class Page(NamedTuple):
    rule: HouseRule
    label: str
    """A word or two: a phone shows them all."""
    address: Address
    """It must ask the database nothing."""
    routes: tuple[str, ...] = ()
    """How the names begin of its other pages, where their addresses aren't below its own."""


class Link(NamedTuple):
    label: str
    url: str
    routes: tuple[str, ...]

    def is_current(self, request: HttpRequest) -> bool:
        route = request.resolver_match.view_name if request.resolver_match else ""
        return request.path.startswith(self.url.partition("?")[0]) or route.startswith(self.routes)


def by_id(route: str) -> Address:
    """For a route that takes the season's id."""
    return lambda season: reverse(route, args=[season.pk])


def _records(season: Season) -> str:
    return f"{reverse('records')}?season={season.pk}"


PAGES: list[Page] = [
    Page(HouseRule.CHECK_INS, "Check-ins", by_id("check-ins")),
    Page(HouseRule.TRADES, "Market", by_id("market"), ("trade-", "bid")),
    Page(HouseRule.BIDS, "Market", by_id("market"), ("trade-", "bid")),
    Page(HouseRule.CUPS, "Cups", by_id("knockouts"), ("knockout", "tie-")),
    Page(HouseRule.RECORDS, "Records", _records),
    Page(HouseRule.PICK_EM, "Pick'em", by_id("pick-em"), ("pick-em",)),
    Page(HouseRule.VOTES, "Votes", by_id("votes")),
    *(Page(rule, *link) for one in features() for rule, link in one.switches.items() if link),
]


def links_between_shows(season: Season) -> list[Link]:
    """For the rules that are on, in the order of `HouseRule`. Two may share a page."""
    links = [
        Link(page.label, page.address(season), page.routes)
        for rule in HouseRule
        for page in PAGES
        if page.rule == rule and rule.is_on(season)
    ]
    return list(dict.fromkeys(links))
