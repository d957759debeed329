"""A league that turns no house rule on never meets one, until its commissioner goes looking."""

import re
from html import unescape

import pytest
from django.urls import resolve

from matches.shows.schedule import add_special
from matches.titles.actions import create_belt, set_stakes
from tests.league.market.bazaar import browser
from tests.league.together.full_house import addresses_about, pages_at, sweep
from tests.support.leagues import Fed

pytestmark = pytest.mark.slow

TRACE = re.compile(
    r"house.rule|strategy.card|card.preference|\bdeck\b|\bdiscards?\b|conditional|standing.order"
    r"|referees|time.limit|stamina|\barena\b|\"billing\":|trying_out|in.advance|advance.list"
    r"|check.ins?\b|\btrad(?:e|ing)|\bbids?\b|\bmarket|pick.?em\b|prediction|\bvot(?:e|ing)|ballot"
    r"|knock.?out|cup.tie|record.book|/records/|hall.of.fame",
    re.IGNORECASE,
)
# The pages that turn rules on, and the only ones that may lead there.
SWITCHES = {
    *("season-house-rules", "season-deck", "season-card", "season-deck-restore"),
    *("season-referees", "season-try-out", "show-rules"),
}
WAYS_IN = {"office", "season-settings"}


@pytest.mark.parametrize("who", ["reader", "handler", "captain", "booker", "commissioner"])
def test_no_page_reply_or_download_names_one(commissioner, who):
    fed = Fed(weeks=["challenge", "synergy"])
    shows = [
        fed.show(1, "A1 A2 v B1 B2"),
        fed.show(2, "A1 v A2", until="announced"),
        add_special(actor=fed.booker, season=fed.season, title="Brawl"),
    ]
    belt = create_belt(actor=fed.booker, name="The Tin Belt", size=1)
    set_stakes(actor=fed.booker, match=shows[1].matches.get(), belts=[belt])
    sweep()
    wrestler = fed["A2" if who == "handler" else "A1"]
    people = {"reader": None, "booker": fed.booker, "commissioner": commissioner}
    client = browser(people.get(who, wrestler.handler))
    pages = pages_at(client, addresses_about(fed, shows, [wrestler]))

    allowed = {"commissioner": SWITCHES | WAYS_IN, "booker": {"show-rules"}}.get(who, ())
    traces = {
        address: found
        for address, (status, _, body) in pages.items()
        if status == 200
        and resolve(address).url_name not in allowed
        and (found := TRACE.findall(unescape(body)))
    }
    assert traces == {}
