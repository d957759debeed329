from dataclasses import replace

import pytest
from playwright.sync_api import expect

from legion.engine.bout import Rules
from legion.engine.house.rules import STARTER_REFEREES, Billing, CardRules, HouseRules
from legion.engine.rolling import roll
from matches.exhibitions.actions import book_exhibition
from tests.support.accessibility import PHONE, assert_usable
from tests.support.bouts import bout_of

HOUSE = HouseRules(
    CardRules(billing=Billing.MAIN_EVENT),
    referees=STARTER_REFEREES,
    stamina=True,
    conditions=True,
    arena=True,
)


def eventful_bout():
    wanted = {"CardPlayed", "Fouled", "Marked", "ArenaChanged", "Exerted"}
    for seed in range(500):
        bout = replace(bout_of("Ann", "Bo", seed=str(seed)), rules=Rules(house=HOUSE))
        if wanted <= {type(event).__name__ for event in roll(bout).events}:
            return bout
    raise AssertionError("No seed gives all of those.")


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
def test_hands_marks_and_the_arena_follow_the_playback(live_server, new_page, scheme):
    match = book_exhibition(bout=eventful_bout(), visitor="test", form_token="once")
    lines = match.outcomes.get().transcript.lines
    page = new_page(viewport=PHONE, color_scheme=scheme)
    page.goto(live_server.url + match.get_absolute_url())
    fates, marks = page.locator(".hand .chip:visible"), page.locator(".bar .chip:visible")
    spent = sum(line.text.startswith(("CARD", "DISCARD")) for line in lines)
    expect(fates).to_have_count(spent)
    assert_usable(page)

    step = page.get_by_role("button", name="Next move")
    step.click()
    expect(fates).to_have_count(0)
    expect(marks).to_have_count(0)
    expect(page.locator(".arena-tags dd > :visible")).to_contain_text(["Nothing yet"] * 3)
    for _ in range(next(n for n, line in enumerate(lines) if line.kind == "condition")):
        step.dispatch_event("click")
    expect(marks.filter(has_not_text="Warned")).to_have_count(1)
    page.get_by_role("button", name="Show all").click()
    expect(fates).to_have_count(spent)
