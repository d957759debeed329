"""A league with every house rule on, and every address that it has."""

import re
from itertools import product

from django.urls import get_resolver, reverse

from league.knockouts.models import Knockout
from league.market.models import BidRound, Trade
from legion.ops.tasks import SWEEPERS
from matches.titles.models import Belt
from roster.seasons.house_rules import HouseRule
from tests.league.market.bazaar import Bazaar
from tests.support.crawling import fetch, patterns_under
from tests.support.house import turn_heel

PARAMETER = re.compile(r"(?:([\w-]+)/)?<\w+:(\w+)>")
# These are about the program and its server, and are the same in any league.
NOT_THE_LEAGUES = {"api-schema", "api-docs", "help", "health", "healthz-all"}
SHUT = {302, 401, 403, 405}


class FullHouse(Bazaar):
    """Three teams of three, and the free agents X and Y. Team B are heels."""

    def __init__(self, commissioner, **settings):
        super().__init__(commissioner)
        self.staff = {"actor": self.booker}
        self.turn_on(*HouseRule, **settings)
        turn_heel(self["B1"], self["B2"], self["B3"])


def sweep():
    """Without backups and the Lab, which are slow. Unlike the real one, it lets an error out."""
    for sweeper in SWEEPERS:
        if not sweeper.__module__.startswith(("league.lab", "legion.ops.backups")):
            sweeper()


def addresses_about(fed, shows, wrestlers):
    """Every route, filled in with these rows, their matches and teams, and the season's own."""
    teams = {fed.teams[one.name[0]] for one in wrestlers}
    rows = {
        "seasons": [fed.season],
        "shows": shows,
        "matches": [match for show in shows for match in show.matches.all()],
        "wrestlers": wrestlers,
        "teams": teams,
        "handlers": [one.handler for one in wrestlers],
        "titles": Belt.objects.all(),
        "knockouts": Knockout.objects.all(),
        "bid-rounds": BidRound.objects.all(),
        "trades": Trade.objects.all(),
    }
    ids = {name: sorted(row.pk for row in of_kind) for name, of_kind in rows.items()}
    # The next one too, which a private offer would take.
    ids["trades"].append(max(ids["trades"], default=0) + 1)
    by_name = {
        **{f"{one}_pk": ids[f"{one}s"] for one in ("show", "team", "wrestler", "handler")},
        "player_pk": ids["handlers"],
        "number": [1],
        "style": ["bbcode"],
        "key": ["week-1", "mvp"],
        "award": ["mvp"],
    }
    for pattern in patterns_under(get_resolver()):
        if pattern.name in NOT_THE_LEAGUES:
            continue
        choices = [
            ids.get(after, []) if name == "pk" else by_name.get(name, [])
            for after, name in PARAMETER.findall(str(pattern.pattern))
        ]
        yield from (reverse(pattern.name, args=values) for values in product(*choices))


def pages_at(client, addresses):
    """Those that aren't shut to this visitor. A missing page is kept, since it may appear."""
    pages = {}
    for address in addresses:
        pages[address] = fetch(client, address)
        # A redirect's message would otherwise appear on the next page.
        client.cookies.pop("messages", None)
    assert [address for address, page in pages.items() if page[0] >= 500] == []
    return {address: page for address, page in pages.items() if page[0] not in SHUT}


def changed(client, pages):
    return [address for address, before in pages.items() if fetch(client, address) != before]
