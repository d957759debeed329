import pytest
from playwright.sync_api import expect

from legion.core.models import League
from matches.titles.actions import create_belt, crown
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.stories import write

LONG_WORD = "Unhousetrained"
LINES_TAKEN = """(name, word) => {
  const text = document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode();
  const range = new Range();
  range.setStart(text, text.data.indexOf(word));
  range.setEnd(text, text.data.indexOf(word) + word.length);
  return range.getClientRects().length;
}"""


def test_a_long_word_in_a_name_stays_whole(new_page, live_server, fed):
    Wrestler.objects.filter(name="A1").update(name=f"Gnash the {LONG_WORD}")
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    page = new_page(viewport=PHONE, base_url=live_server.url)
    for path in ("/", "/matches/?kind=league", match.get_absolute_url()):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        names = page.locator(".name", has_text=LONG_WORD).all()
        assert {name.evaluate(LINES_TAKEN, LONG_WORD) for name in names} == {1}, path
    expect(page.locator(".measures .name").first).to_contain_text(LONG_WORD)


@pytest.mark.slow
def test_a_champion_in_a_crowd_is_announced_and_their_name_is_whole(new_page, live_server, fed):
    word = "Schwarzeneggerson"
    for name in ("C1", "C2", "C3"):
        fed.sign(name)
    belt = create_belt(actor=fed.booker, name="Gold", size=1)
    crown(actor=fed.booker, belt=belt, holders=[fed["A1"]], reason="Won.")
    Wrestler.objects.filter(name="A1").update(name=word)
    fed["A1"].refresh_from_db()
    crowd = fed.booking("A1 v A2 v B1 v B2 v C1 v C2 v C3", "battle-royal")
    show = fed.show(1, crowd, until="announced")
    page = new_page(viewport=PHONE, base_url=live_server.url)
    for path in (
        "/wrestlers/",
        fed["A1"].get_absolute_url(),
        "/stories/titles/",
        show.get_absolute_url(),
    ):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        names = (
            page.locator(".fitted").get_by_text(word, exact=True).all() or page.locator("h1").all()
        )
        assert {name.evaluate(LINES_TAKEN, word) for name in names} == {1}, path
    assert "Enters with the Gold" in page.locator(".crowd").aria_snapshot()


def test_every_section_is_in_one_row_of_the_masthead(new_page, live_server, fed):
    page = new_page(viewport=PHONE)
    page.goto(live_server.url)
    page.evaluate("document.fonts.ready")
    links = page.get_by_role("navigation", name="Sections").get_by_role("link")
    expect(links.last).to_have_text("Rules")
    assert len({link.bounding_box()["y"] for link in links.all()}) == 1


def test_the_leagues_pages_share_that_row(new_page, live_server, fed):
    for title in ("Welcome", LONG_WORD * 5):
        write(Handler.objects.staff().first(), kind="page", title=title)
    page = new_page(viewport=PHONE)
    page.goto(live_server.url)
    page.evaluate("document.fonts.ready")
    sections = page.get_by_role("navigation", name="Sections")
    about, links = sections.get_by_text("About"), sections.get_by_role("link")
    assert about.bounding_box()["y"] == links.first.bounding_box()["y"]
    about.click()
    box = links.last.bounding_box()
    assert 0 < box["x"] < box["x"] + box["width"] < PHONE["width"]
    expect(links.last).to_have_text(LONG_WORD * 5)
    page.keyboard.press("Escape")
    expect(sections.get_by_text("Welcome")).to_be_hidden()


@pytest.mark.slow
def test_a_handlers_to_dos_are_on_the_first_screen(new_page, live_server, fed):
    League.objects.update_or_create(
        pk=1,
        defaults={
            "name": f"The {LONG_WORD} Wrestling Federation of the Greater North",
            "tagline": f"{LONG_WORD} " * 6,
            "initials": "UWF",
            "banner": "league/wide.webp",
            "links": [{"label": "Our forum", "url": "https://forum.example"}],
        },
    )
    fed.show(1, "A1 v B1", until="announced")
    page = new_page(viewport={"width": 375, "height": 667})
    page.goto(f"{live_server.url}/login/?next=/")
    log_in_as(page, fed["A1"].handler.username)
    page.evaluate("document.fonts.ready")
    for to_do in (page.locator(".waiting li").nth(place) for place in (0, 1)):
        expect(to_do).to_be_in_viewport(ratio=1)
    # The badge has the initials already.
    expect(page.locator(".brand")).not_to_contain_text("UWF")
    assert_usable(page)
