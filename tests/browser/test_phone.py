from playwright.sync_api import expect

from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler
from tests.support.accessibility import PHONE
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
