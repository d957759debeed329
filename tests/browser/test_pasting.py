"""The writing box, with the browser's real clipboard."""

import re
from base64 import b64encode
from html import escape

import pytest
from playwright.sync_api import expect

from matches.stories.models import Upload
from tests.matches.stories.pasting import samples
from tests.support.accessibility import DESKTOP, assert_usable
from tests.support.browser import log_in_as
from tests.support.people import make_handler
from tests.support.pictures import picture_bytes
from tests.support.stories import write

COPY = """(kinds) => {
  const fill = (event) => {
    for (const [kind, text] of Object.entries(kinds)) event.clipboardData.setData(kind, text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
}"""
# A page can't put RTF on the real clipboard.
PASTE_WITH_RTF = """(area, kinds) => {
  const clipboardData = new DataTransfer();
  for (const [kind, text] of Object.entries(kinds)) clipboardData.setData(kind, text);
  area.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""
COPY_PICTURE = """async (encoded) => {
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt());
  const picture = new Blob([bytes], { type: "image/png" });
  await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
}"""


@pytest.fixture
def area(live_server, new_page, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    piece = write(make_handler("ann"), "", hand_in=False)
    page = new_page(viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{live_server.url}/login/?next=/pieces/{piece.pk}/edit/")
    log_in_as(page, "ann")
    return page.get_by_label("Your writing")


def paste(area, html, plain):
    area.focus()
    area.page.evaluate(COPY, {"text/html": html, "text/plain": plain})
    area.page.keyboard.press("Control+v")


def select(area, text, start=0, end=None):
    area.fill(text)
    ends = [start, len(text) if end is None else end]
    area.evaluate("(area, ends) => area.setSelectionRange(...ends)", ends)


def test_a_formatted_promo_arrives_whole_and_undo_takes_it_out(area):
    area.press_sequentially("Hi. ")
    area.evaluate("(area) => area.addEventListener('input', () => area.dataset.edits += '.')")
    paste(area, samples.long_promo(), "Only words")
    preview = area.page.locator("[data-preview]")
    for mark in ("strong", "em", ".colour-red"):
        expect(preview.locator(mark)).to_have_count(20)
    expect(preview.get_by_role("link")).to_have_attribute("href", "https://example.org/card")
    preview.get_by_role("img").scroll_into_view_if_needed()
    expect(preview.get_by_role("img")).to_have_js_property("naturalWidth", 80)
    assert area.get_attribute("data-edits").count(".") == 1  # not one for each line
    area.press("Control+z")
    expect(area).to_have_value("Hi. ")
    area.press("Control+Shift+v")
    expect(area).to_have_value("Hi. Only words")


def test_dropped_text_keeps_its_formatting_where_it_lands(area):
    select(area, "One\n\n\n\nTwo", 0, 0)
    box, session = area.bounding_box(), area.page.context.new_cdp_session(area.page)
    line = area.evaluate("(area) => parseFloat(getComputedStyle(area).lineHeight)")
    kinds = {"text/html": "<b>Loud</b> words", "text/plain": "Loud words"}
    items = [{"mimeType": kind, "data": text} for kind, text in kinds.items()]
    drag = {"x": box["x"] + 99, "y": box["y"] + line * 3}
    drag["data"] = {"items": items, "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, **drag})
    expect(area).to_have_value("One\n\n[b]Loud[/b] words\n\nTwo")


@pytest.mark.slow
def test_typing_and_saving_while_a_paste_is_on_its_way_lose_nothing(area):
    page, held = area.page, []
    page.route("**/convert/", lambda route: held.append(route))
    select(area, "a OLD z", 2, 5)
    with page.expect_request("**/convert/"):
        paste(area, "<b>one</b>", "one")
    page.keyboard.type("aa")
    with page.expect_request("**/convert/"):
        paste(area, "<i>two</i>", "two")
    area.press("Control+Home")
    page.keyboard.type("Go ")
    page.get_by_role("button", name="Save", exact=True).click()
    with page.expect_navigation():
        for route in reversed(held):
            route.continue_()
    expect(area).to_have_value("Go a [b]one[/b]aa[i]two[/i] z")


@pytest.mark.slow
def test_with_no_connection_the_words_go_in_and_the_preview_comes_back(area):
    page = area.page
    page.route("**/writing/*/", lambda route: route.abort())
    paste(area, "<b>Loud</b> words", "Loud words")
    expect(area).to_have_value("Loud words")
    expect(page.locator("[data-box-note]")).to_contain_text("plain text")
    expect(page.locator("[data-preview-notes]")).to_contain_text("paused")
    page.unroute("**/writing/*/")
    expect(page.locator("[data-preview]")).to_have_text("Loud words")
    expect(page.locator("[data-preview-notes]")).to_be_empty()


@pytest.mark.slow
def test_pictures_source_and_word_files(area):
    page, png = area.page, picture_bytes("PNG")
    source = "[b]Ann[/b]\n  *bows* <low> &amp;\n"
    paste(area, f"<pre>{escape(source)}</pre>", source)
    expect(area).to_have_value(source)

    area.fill("")
    rtf = (
        r"{\rtf1{\*\shppict{\pict{\*\picprop}\picw1\pngblip\bliptag-1{\*\blipuid 0a}"
        + f"{png[:40].hex()}\r\n{png[40:].hex()}"
        + r"}}{\nonshppict{\pict\wmetafile8 0100}}}"
    )
    html = (samples.CLIPBOARD / "word.html").read_text(encoding="utf-8")
    area.evaluate(PASTE_WITH_RTF, {"text/html": html, "text/plain": "Words", "text/rtf": rtf})
    expect(area).to_have_value(re.compile(r"^# Night.*!\[The belt]\(/media/", re.DOTALL))
    expect(page.locator("[data-box-note]")).to_contain_text("highlighting")

    area.fill("")
    page.evaluate(COPY_PICTURE, b64encode(picture_bytes("PNG", colour="blue")).decode())
    page.once("dialog", lambda dialog: dialog.accept("The ring"))
    area.press("Control+v")
    expect(page.locator("[data-preview] img")).to_have_attribute("alt", "The ring")
    assert Upload.objects.count() == 2

    area.fill("Mine.")
    chooser = page.get_by_label("Word file to add")
    content = samples.word_file(samples.paragraph(samples.run("Loud", "<w:b/>")))
    chooser.set_input_files({"name": "a.docx", "mimeType": "application/zip", "buffer": content})
    expect(area).to_have_value("Mine.\n\n[b]Loud[/b]\n\n")
    chooser.set_input_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-"})
    expect(page.locator("[data-box-note]")).to_contain_text("a PDF")

    paste(area, "<img src='https://example.org/belt.png'>", "")
    expect(page.locator("[data-preview-notes]")).to_contain_text("example.org")
    with page.expect_file_chooser():
        page.get_by_role("button", name="Upload a picture").click()
    page.get_by_role("button", name="Colour").click()
    assert_usable(page)


@pytest.mark.slow
def test_each_mark_spans_paragraphs_and_comes_off_again(area):
    page = area.page
    for text, ends, keys, once in [
        ("One.\n\nTwo.", (), "Control+i", "*One.*\n\n*Two.*"),
        ("## One\n- Two\n\n---", (), "Control+b", "## **One**\n- **Two**\n\n---"),
        ("a word b", (1, 7), "Control+b", "a **word** b"),
        ("**word**", (), "Control+i", "***word***"),
        ("unbelievable", (2, 8), "Control+i", "un[i]believ[/i]able"),
        ("*sighs* No.", (), "Control+b", "[b]*sighs* No.[/b]"),
        ("**a** and **b**", (), "Control+b", "[b]**a** and **b**[/b]"),
        ("[center]End[/center]", (), "Control+i", "[center]*End*[/center]"),
        ("a ", (2, 2), "Control+b", "a **bold**"),
        ("[color=red][b]x[/b][/color]", (), "Control+b", "[color=red]x[/color]"),
    ]:
        select(area, text, *ends)
        area.press(keys)
        expect(area).to_have_value(once)
        area.press(keys)
        expect(area).to_have_value(text)

    select(area, "One.\n\nTwo.")
    for name, line in ("Red", "[color=red]{}[/color]"), ("Teal", "[color=teal]{}[/color]"):
        page.get_by_role("button", name="Colour").click()
        page.get_by_role("button", name=name, exact=True).click()
        expect(area).to_have_value(f"{line.format('One.')}\n\n{line.format('Two.')}")
    expect(page.locator("[data-preview] .colour-teal")).to_have_count(2)
    page.get_by_role("button", name="Colour").click()
    page.get_by_role("button", name="No colour").click()
    expect(area).to_have_value("One.\n\nTwo.")
