"""Every word of a pasted application is in a field, or is shown back to its handler."""

import json
from pathlib import Path

import pytest
from django.urls import reverse

from roster.applications.filling import MOST_UNUSED, TYPED_FIELDS, gathered
from roster.applications.models import Application
from tests.roster.applications.conftest import LIST
from tests.support.api import Api, ok
from tests.support.tabs import Tab
from tests.wording import Says, lines_of

SAMPLES = Path(__file__).parents[2] / "data" / "pastes" / "applications"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
SHEET = f"Name: Tin Lantern\nSTR: 6\nSPD: 5\nAGY: 3\nFinisher: Lights Out\n\nStrategy List:\n{LIST}"
OWN, SIDE = "Discord: sam_example", "Alignment: Chaotic"
POST = f"{OWN}\n{SIDE}\nPersona: Kept a light.\n{SHEET}"


def pasted(client, post=POST):
    return Tab(client, "/apply/").press("Fill in the form", paste=post)


def left_over(tab):
    return next((f["fields"]["unused"] for f in tab.forms if "unused" in f["fields"]), [])


def assert_as_expected(application, expected):
    stored = {name: str(getattr(application, name)) for name in TYPED_FIELDS}
    assert {name: stored[name] for name in expected["fields"]} == expected["fields"]
    everything = "\n".join(stored.values())
    assert [words for words in expected["kept"] if words not in everything] == []
    assert [words for words in expected.get("never", []) if words in everything] == []


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples_arrive_by_the_form_and_by_the_api(client, handler, name):
    post, private = (SAMPLES / name).read_text(encoding="utf-8"), EXPECTED[name].get("never", [])
    tab = pasted(client, post.replace("\n", "\r\n"))
    shown = left_over(tab)
    tab.press("Send it in")
    assert_as_expected(Application.objects.get(state="submitted"), EXPECTED[name])
    draft = ok(Api(handler).post("applications/", {"sheet": post}), 201)
    assert_as_expected(Application.objects.get(pk=draft["id"]), EXPECTED[name])
    assert draft["unused"] == shown
    assert all(words in "".join(shown) for words in private)


def test_it_is_a_success_only_when_nothing_is_left_over(client):
    whole, partial = pasted(client, SHEET), pasted(client)
    assert ("alert-success" in whole.text, left_over(whole)) == (True, [])
    assert ("alert-success" in partial.text, left_over(partial)) == (False, [OWN, SIDE])
    assert Says("Bios are public") in lines_of(partial.text)


def test_one_press_puts_a_part_after_what_a_field_holds_and_can_be_undone(client):
    tab = pasted(client).press("Put part 2 in Persona")
    assert (tab["persona"], left_over(tab)) == (f"Kept a light.\r\n\r\n{SIDE}", [OWN])
    tab.press("Discard part 1")
    assert left_over(tab) == []
    tab.press("Undo").press("Undo")
    assert (tab["persona"], left_over(tab)) == ("Kept a light.", [OWN, SIDE])
    tab.press("Put part 2 in Style", style="Brawler", unused=[OWN, "and\r\nchaotic"])
    assert (tab["style"], left_over(tab)) == ("Brawler, and chaotic", [OWN])


def test_it_outlasts_undo_another_paste_and_saves_good_or_bad(client):
    tab = pasted(client).press("Undo")
    assert (tab["name"], left_over(tab)) == ("", [OWN, SIDE])
    for button, typed in (
        ("Fill in the form", {}),
        ("Surprise me", {}),
        ("Send it in", {"strength": "lots"}),
        ("Check", {"strength": 1}),
        ("Save draft", {}),
    ):
        assert left_over(tab.press(button, **typed)) == [OWN, SIDE], button
    assert Application.objects.get().strength == 1


def test_what_is_left_over_is_never_stored(client, booker):
    tab = pasted(client)
    assert "sam_example" in tab.text
    assert Says("left over", "wasn't sent") in lines_of(tab.press("Send it in").text)
    assert "sam_example" not in str(Application.objects.values().get(state="submitted"))
    client.force_login(booker)
    assert "sam_example" not in client.get(reverse("review", args=[tab.address.split("/")[2]])).text


def test_a_value_that_its_field_cannot_take_is_left_over_whole(client):
    town = "far " * 60 + "</textarea>away"
    tab = pasted(client, f"Hometown: {town}\nHP: 75\nCups: 2\n{SHEET}".replace("6\n", "600\n", 1))
    assert left_over(tab) == [f"Hometown: {town}", "Strength: 600", "75 HP\r\n2 Cups"]
    assert Says("hometown", "limit", 200) in lines_of(tab.text)
    tab.press("Put part 1 in Height")
    assert Says("height", "limit", 200) in lines_of(tab.text)
    assert (tab["height"], len(left_over(tab))) == ("", 3)


@pytest.mark.parametrize(
    "button", ["put 9 persona", "put 1 kind", "put x", "put 2 persona", "discard 0"]
)
def test_a_button_that_names_nothing_changes_nothing(client, button):
    reply = client.post("/apply/", {"do": button, "unused": ["Words", " "], "persona": "Mine"})
    form = reply.context["form"]
    assert (reply.context["unused"], form["persona"].value()) == (["Words"], "Mine")


def test_a_great_many_parts_share_the_last_box():
    parts = [f"part{n}" for n in range(MOST_UNUSED + 5)]
    assert len(gathered(parts)) == MOST_UNUSED
    assert " ".join(gathered(parts)).split() == parts


def test_the_api_gives_what_is_unused_only_to_the_request_that_sent_it(handler):
    api = Api(handler)
    draft = ok(api.post("applications/", {"sheet": POST}), 201)
    address, long = f"applications/{draft['id']}/", "word " * 5_000 + "end"
    assert draft["unused"] == [OWN, SIDE]
    assert ok(api.get(address))["unused"] == []
    changed = ok(api.patch(address, {"sheet": f"Attire: {long}\n{SHEET}"}))
    assert (changed["unused"], changed["attire"]) == ([long], "")


def test_a_mark_that_a_bio_will_not_show_is_named(client, handler):
    post = f"Persona: [font=Impact]Loud[/font]\n{SHEET}"
    assert (
        Says("Persona", "font")
        in ok(Api(handler).post("applications/", {"sheet": post}))["warnings"]
    )
    assert Says("Persona", "font") in lines_of(pasted(client, post).text)
