"""A new league plays its first season on a real server, entirely through the pages.

The dice choose the captains and the winners, so the test reads them from the pages too.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import DESKTOP, PHONE
from tests.support.people import PASSWORD, sheet_fields

HANDLERS = {
    "Ada Anvil": "ada",
    "Bram Stroker": "bram",
    "Cora Coil": "cora",
    "Dex Voltage": "dex",
    "Edie Ember": "edie",
}
WEEKS = ("Challenge", "Synergy", "Roulette", "Zenith", "No show", "No show")
CAPTAINS_HP, WEEKLY_HP, ZENITH_HP, SEASON_AWARD_HP, CUP_HP = 10, 3, 5, 6, 8


class Player:
    """Somebody at their own browser, whose clicks are counted."""

    def __init__(self, page, wrestler=None):
        self.page, self.main, self.wrestler, self.clicks = page, page.locator("main"), wrestler, 0

    def control(self, name):
        return self.main.get_by_role("button", name=name).or_(
            self.main.get_by_role("link", name=name)
        )

    def click(self, name):
        control = self.control(re.compile(f"^{re.escape(name)}")).first
        expect(control).to_be_visible()
        with self.page.expect_navigation():
            control.click()
        self.clicks += 1

    def go(self, *names):
        """From the home page."""
        self.page.goto("/")
        for name in names:
            self.click(name)

    def fill(self, label, text):
        self.main.get_by_label(label).first.fill(text)

    def choose(self, label, option):
        self.main.get_by_label(label).first.select_option(label=option)

    def sees(self, text):
        expect(self.main.get_by_text(text).first).to_be_visible()

    def texts(self, selector):
        return [text.strip() for text in self.main.locator(selector).all_text_contents()]

    def waiting(self):
        """The buttons under "Waiting for you"."""
        self.go()
        return self.texts(".waiting .btn")


def found_league(server, new_page):
    boss = Player(new_page(base_url=server.url, viewport=DESKTOP))
    boss.page.goto(re.search(r"http://\S+/found/\S+", server.output)[0])
    boss.fill("League name", "Saturday Night Grapple")
    boss.fill("Your username", "boss")
    boss.fill("Password", PASSWORD)
    boss.click("Found the league")

    boss.go("The office", "Season settings")
    boss.fill(re.compile(r"^\s*Teams"), "2")
    boss.fill("Team size", "2")
    for week, kind in enumerate(WEEKS, start=1):
        boss.choose(f"Week {week}", kind)
    boss.click("Save the settings")
    return boss


def sign_the_roster(boss, server, new_page):
    boss.go("Invite handlers")
    boss.fill("Label", "The old forum")
    boss.click("Make a link")
    (invitation,) = boss.texts("code")
    players, rows = {}, ["Name\tHandler\tSTR\tSPD\tAGY\tFinisher\tStrategy"]
    moves = ", ".join(f"{m['name']} (Level {m['level']})" for m in sheet_fields("")["strategy"])
    for name, username in HANDLERS.items():
        player = players[name] = Player(new_page(base_url=server.url, viewport=PHONE), name)
        player.page.goto(invitation)
        player.fill("Username", username)
        player.fill("Password", PASSWORD)
        player.click("Sign up")
        rows.append(f"{name}\t{username}\t5\t5\t4\tThe End\t{moves}")
    boss.go("The office", "Move wrestlers in")
    boss.fill("Paste sheets", "\n".join(rows))
    boss.click("Preview")
    boss.click("Move in 5 characters")
    return players


def draft_weekend(boss, players):
    """Returns the two teams, captain first, and the free agent."""
    boss.go("Start draft weekend", "Roll the Survival", "Book the Survival")
    for step in ("Announce", "Roll", "Publish", "Confirm the honours", "On to the draft"):
        boss.click(step)
    placing = [players[name] for name in boss.texts(".survival-placing a")]
    boss.click("Name these captains")
    first, second, *picks, free_agent = placing
    teams = dict(zip(("The Night Shift", "Bad Weather"), ([first], [second]), strict=True))
    for name, (captain,) in teams.items():
        captain.go("Name your team")
        captain.fill("Team name", name)
        captain.click("Save")

    boss.go("Go to the draft board", "Start the draft")
    for team, pick in zip(teams.values(), picks, strict=True):
        team[0].go("Make your pick", f"Pick {pick.wrestler}")
        team.append(pick)
    second.sees("The draft is over")
    return teams, free_agent


def run_a_week(boss, writer, once_announced=lambda: None, once_rolled=lambda: None):
    boss.clicks = 0
    assert boss.waiting() == ["Book this week"]
    boss.click("Book this week")
    boss.click("Announce")
    once_announced()
    boss.click("Roll")
    expect(boss.control("Publish")).to_be_visible()
    once_rolled()
    boss.click("Publish")
    boss.click(writer.wrestler)
    boss.sees(f"{writer.wrestler} takes it, and {WEEKLY_HP} HP")
    boss.sees("The honours of the night are saved.")
    assert boss.clicks <= 5


def challenge_week(boss, caller, called, rival):
    caller.go("Issue a challenge")
    caller.choose("Your wrestler", caller.wrestler)
    caller.choose("Calls out", called.wrestler)
    caller.click("Issue the challenge")
    rival.go("Answer", "Accept")

    def give_a_word():
        called.go("Week 1")
        called.fill("Lucky word", "moonsault")
        called.main.locator(".lucky-word").first.get_by_role("button").click()
        expect(called.main.get_by_label("Lucky word").first).to_have_value("moonsault")

    def peek():
        called.go()
        challenge = called.main.locator(".waiting li", has_text=caller.wrestler)
        challenge.get_by_role("link", name="Read it").click()
        called.sees("Under embargo")

    run_a_week(boss, called, give_a_word, peek)
    called.page.reload()
    heading = called.page.get_by_role("heading", level=1)
    expect(heading).to_contain_text(caller.wrestler)
    expect(called.main).to_contain_text("moonsault")


def synergy_week(boss, captain, partner):
    captain.go("See the schedule", "Week 2", "Captains' orders")
    captain.choose("Pair 1: starts", partner.wrestler)
    captain.choose("Pair 1: partner", captain.wrestler)
    captain.click("Set the pairs")
    run_a_week(boss, captain)
    boss.sees(f"{partner.wrestler} & {captain.wrestler}")


def zenith_week(boss, winner, loser):
    boss.go("Book this week", "Announce")
    for writer in (winner, loser):
        writer.go("Write it")
        writer.fill("Your entry", f"{writer.wrestler} climbs the ladder.")
        writer.click("Save the entry")
    assert boss.waiting() == ["Roll", "Judge the Zenith"]  # The free agent has a match too.
    boss.click("Roll")
    boss.sees("The Zenith needs its winners")
    boss.go("Judge the Zenith")
    expect(boss.main).not_to_contain_text("climbs the ladder")
    boss.main.get_by_text("Close the entries now").click()
    boss.click("Close the entries")
    boss.sees(f"{loser.wrestler} climbs the ladder.")
    boss.main.get_by_role("checkbox", name=winner.wrestler).check()
    boss.click("Name the winners")
    boss.go("Publish", "Confirm the honours")


def awards_night(boss):
    """Returns the season awards' winners, and the team with the Cup."""
    boss.go("See the nominations", "Confirm the nominees")
    # A playoff can be drawn, and then there is another.
    while boss.control("Book a playoff").count():
        for step in ("Book a playoff", "Announce", "Roll", "Publish", "Confirm the honours"):
            boss.click(step)
        boss.click("On to the awards")
    boss.click("Give the Cup to")
    return boss.texts(".honour:not(.cup) .holder a"), *boss.texts(".cup .holder a")


@pytest.mark.slow
def test_a_league_plays_a_season_and_starts_the_next(serve, new_page):
    server = serve()
    boss = found_league(server, new_page)
    players = sign_the_roster(boss, server, new_page)
    teams, free_agent = draft_weekend(boss, players)
    (captain, partner), (rival, rivals_partner) = teams.values()

    challenge_week(boss, captain, rivals_partner, rival)
    synergy_week(boss, captain, partner)
    run_a_week(boss, partner)
    zenith_week(boss, captain, rival)
    honoured, champions = awards_night(boss)

    won = {name: SEASON_AWARD_HP * honoured.count(name) for name in players}
    for hp, winners in {
        CAPTAINS_HP: [captain, rival],
        WEEKLY_HP: [rivals_partner, captain, partner],
        ZENITH_HP: [captain],
        CUP_HP: teams[champions],
    }.items():
        for winner in winners:
            won[winner.wrestler] += hp
    for player in (captain, partner, rival, rivals_partner):
        player.go("Answer", "Return")
    free_agent.go("Answer", "Sit out")

    assert boss.waiting() == ["Preview the rollover"]
    boss.click("Preview the rollover")
    for name, hp in won.items():
        kept = min(hp, 40)
        row = boss.main.locator(".prospects li", has_text=name)
        expect(row).to_contain_text(f"{60 + kept} → {60 + (kept + 1) // 2} HP")
    boss.click("Roll over into season 2")

    levels_gained = min(won[captain.wrestler] // 10, 3)
    captain.go("Share them out")
    captain.sees(f"Share out {14 + 2 * levels_gained} points")
    captain.fill("Strength", "8")
    captain.fill("Speed", str(3 + levels_gained))
    captain.fill("Agility", str(3 + levels_gained))
    captain.click("Save")
    captain.sees("The points are shared out.")
    assert free_agent.waiting() == ["Bring them back"]

    reader = Player(new_page(base_url=server.url, viewport=PHONE, color_scheme="dark"))
    reader.go()
    expect(reader.main.locator(".cup-winners")).to_contain_text(champions)
    reader.page.goto("/standings/")
    reader.choose("Season", "Season 1")
    reader.click("Show")
    reader.sees(f"{champions} took the Cup")

    boss.go("Start draft weekend", "Roll the Survival")
    expect(boss.main.get_by_role("checkbox", checked=True)).to_have_count(4)
    boss.click("Book the Survival")
    boss.click("Announce")
    assert "Check the list" in partner.waiting()
    assert "Traceback" not in server.output
