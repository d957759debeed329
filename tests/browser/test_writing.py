"""Two handlers write a match together, and no writing is lost."""

import re
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from matches.stories.models import Piece
from tests.support.accessibility import DESKTOP, PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.leagues import Fed
from tests.support.pictures import picture_bytes


def log_in(page, base, name):
    page.goto(f"{base}/login/")
    log_in_as(page, name)
    return page


def press(page, name):
    main = page.locator("main")
    control = main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name))
    with page.expect_navigation():
        control.first.click()


def add(page, words, *, then="^Saved$"):
    page.get_by_label("Your writing").press("Control+End")
    page.keyboard.insert_text(words)
    expect(page.locator("[data-status]")).to_have_text(re.compile(then))


def draft():
    return Piece.objects.get().draft


def test_from_a_claim_to_handing_in_by_way_of_a_clash(live_server, new_page, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    match = Fed().show(1, "A1 v B1", until="rolled").matches.get()
    ann = log_in(new_page(viewport=DESKTOP), live_server.url, "a1")
    press(ann, "Claim it")
    expect(ann.locator(".official-result")).to_contain_text("wins by")
    press(ann, "Bring in b1")
    assert_usable(ann)
    press(ann, "Write the story")
    add(ann, "The lights go down.")
    press(ann, "Start from the recap")
    assert re.match(r"The lights go down\.\n\n.*B1", draft(), re.DOTALL)

    add(ann, "\n\n")
    ann.get_by_role("button", name="Bold").click()
    ann.keyboard.type("Uproar")
    expect(ann.locator("[data-preview] strong").last).to_have_text("Uproar")
    ann.once("dialog", lambda dialog: dialog.accept("The ring"))
    ann.get_by_label("Your writing").press("Control+End")
    upload = {"name": "ring.png", "mimeType": "image/png", "buffer": picture_bytes("PNG")}
    ann.get_by_label("Picture to upload").set_input_files(upload)
    expect(ann.locator("[data-preview] img")).to_have_attribute("alt", "The ring")
    add(ann, "The end.")
    assert_usable(ann)

    ben = log_in(new_page(viewport=PHONE, color_scheme="dark"), live_server.url, "b1")
    ben.goto(f"{live_server.url}/matches/{match.pk}/")
    press(ben, "Writer's brief")
    press(ben, "Carry on writing")
    add(ann, " Ann's ending.")
    add(ben, " Ben's ending.", then="saved first")
    assert draft().endswith("Ann's ending.")
    assert_usable(ben)
    press(ben, "See both and choose")
    expect(ben.locator(".differences ins")).to_have_text("Ben's")
    assert_usable(ben)
    press(ben, "Make this the draft")
    assert draft().endswith("Ben's ending.")
    expect(ben.locator("[data-offer]")).to_be_hidden()
    ben.get_by_role("button", name="Preview").click()
    expect(ben.locator("[data-preview]")).to_contain_text("Ben's ending.")

    press(ann, "Revisions")
    press(ann, "Saved while typing: a1")
    press(ann, "Restore this")
    press(ann, "Hand in")
    expect(ann.locator("article.reading")).to_contain_text("Ann's ending.")
    assert Piece.objects.get().body.endswith("Ann's ending.")


@pytest.mark.slow
def test_no_writing_is_lost_when_the_login_or_the_network_goes(live_server, page):
    Fed()
    log_in(page, live_server.url, "a1").goto(f"{live_server.url}/writing/new/")
    assert_usable(page)
    press(page, "Start writing")
    editor = page.url
    add(page, "One.")

    Session.objects.all().delete()
    add(page, " Two.", then="login has expired")
    log_in(page.context.new_page(), live_server.url, "a1").close()
    expect(page.locator("[data-status]")).to_have_text("Saved")
    assert draft() == "One. Two."

    page.context.route("**/autosave/", lambda route: route.abort())
    add(page, " Three.", then="can't be reached")
    later = page.context.new_page()
    # A closing tab tries once more, past the browser's block, so the site must be down too.
    with patch("matches.stories.views.writing.editor.save_draft", side_effect=OSError):
        page.close()
        later.goto(editor)
    assert draft() == "One. Two."
    later.context.unroute("**/autosave/")
    later.get_by_role("button", name="Put it back").click()
    expect(later.get_by_label("Your writing")).to_have_value("One. Two. Three.")
    expect(later.locator("[data-status]")).to_have_text("Saved")
    assert draft() == "One. Two. Three."

    Session.objects.all().delete()
    add(later, " Four.", then="login has expired")
    press(later, "Save")
    log_in_as(later, "a1")
    expect(later.get_by_label("Your writing")).to_have_value("One. Two. Three. Four.")
    assert draft() == "One. Two. Three. Four."
