import pytest

from roster.applications.filling import MOST_UNDOS, TYPED_FIELDS
from roster.applications.models import Application
from roster.seasons.models import Season
from tests.roster.applications.conftest import LIST, typed
from tests.support.bouts import AWKWARD_NAMES, sheet_text
from tests.support.people import make_wrestler
from tests.support.tabs import Tab
from tests.wording import Says, lines_of


def shown(reply):
    """What the page would send next."""
    form = reply.context["form"]
    values = {name: form[name].value() or "" for name in TYPED_FIELDS}
    return (
        values
        | {name: reply.context[name] for name in ("token", "earlier")}
        | {"shown": reply.context["edit"].record}
    )


def test_submitting_twice_makes_one_application(client):
    replies = [client.post("/apply/", typed()) for _ in range(2)]
    application = Application.objects.get()
    assert application.state == "submitted"
    assert {reply.url for reply in replies} == {application.get_absolute_url()}


def test_writing_in_a_form_that_was_already_sent_can_become_a_new_application(client):
    client.post("/apply/", typed())
    reply = client.post("/apply/", typed(name="Second"))
    assert "has been submitted" in reply.text
    client.post(reply.context["address"], shown(reply) | {"do": "submit"})
    assert [each.name for each in Application.objects.all()] == ["Second", "Hopeful"]


def test_every_broken_rule_is_beside_its_field_and_the_draft_is_kept(client):
    make_wrestler("HOPEFUL")
    reply = client.post("/apply/", typed(strength=9, finisher="", strategy_text="Jab\nJab"))
    errors = reply.context["form"].errors
    assert set(errors) == {"name", "strength", "points", "finisher", "strategy_text"}
    assert "twice in a row" in str(errors["strategy_text"])
    assert Application.objects.get().strength == 9


def test_a_draft_keeps_a_list_that_cannot_be_read_and_cannot_be_sent_with_it(client):
    text = f"{LIST}\n16. something off the ropes?"
    assert (
        shown(client.post("/apply/", typed(do="save", strategy_text=text), follow=True))[
            "strategy_text"
        ]
        == text
    )
    assert "not in the move catalogue" in client.post("/apply/", typed(strategy_text=text)).text
    assert Application.objects.get().state == "draft"


def test_one_field_that_cannot_be_stored_does_not_lose_the_rest(client):
    reply = client.post("/apply/", typed(do="autosave", strength="-1", persona="An hour's work"))
    assert list(reply.json()["unsaved"]) == ["strength"]
    assert Application.objects.get().persona == "An hour's work"


def test_a_manager_needs_no_sheet(client):
    client.post("/apply/", {"do": "submit", "kind": "manager", "name": "Mouthpiece"})
    assert Application.objects.get().state == "submitted"


def test_a_post_fills_what_it_has_and_leaves_the_rest(client):
    post = sheet_text("sheets/forum-post.txt")
    values = shown(client.post("/apply/", typed(do="paste", paste=post, persona="Mine")))
    client.post("/apply/", values | {"do": "submit"})
    made = Application.objects.get(state="submitted")
    assert (made.name, made.hometown, made.alignment) == ("Dutch Calloway", "Tulsa, OK", "heel")
    assert (made.strength, made.finisher, made.persona) == (6, "Last Call", "Mine")
    assert made.strategy_list[-1].name == "450 Splash"


def test_a_faulty_post_fills_the_form_and_says_what_it_could_not_use(client):
    post = sheet_text("sheets/forum-post.txt").replace("Heel", "Chaotic")
    post = post.replace("Spinebuster", "Spinebustre")
    reply = client.post("/apply/", typed(do="paste", paste=post))
    assert "\n7. Spinebustre\n8. Clothesline" in shown(reply)["strategy_text"]
    assert "Did you mean Spinebuster" in reply.text
    assert "Alignment: Chaotic" in reply.context["unused"]


@pytest.mark.parametrize("post", ["", "hello", "a\0b", "x" * 300_000], ids=len)
def test_a_post_with_no_sheet_changes_nothing(client, post):
    reply = client.post("/apply/", typed(do="paste", paste=post))
    assert "Nothing was filled in" in reply.text
    assert (shown(reply)["name"], shown(reply)["strategy_text"]) == ("Hopeful", LIST)


def test_a_surprise_can_be_sent_in_as_it_is(client):
    Season.objects.filter(pk=Season.current().pk).update(move_caps={"1": 1, "5": 0})
    values = shown(client.post("/apply/", {"do": "surprise"}))
    client.post("/apply/", values | {"do": "submit"})
    assert "Their vice" in Application.objects.get(state="submitted").persona


def test_any_number_of_surprises_can_be_undone_back_to_the_handlers_own_words(client):
    values = typed(persona="An hour's work")
    for _ in range(MOST_UNDOS + 2):
        values = shown(client.post("/apply/", values | {"do": "surprise"}))
    while values["earlier"]:
        values = shown(client.post("/apply/", values | {"do": "undo"}))
    assert (values["persona"], values["strategy_text"]) == ("An hour's work", LIST)


def test_the_figures_follow_the_seasons_check(client):
    Season.objects.filter(pk=Season.current().pk).update(move_check="each")
    builds = client.get("/apply/").context["builds"]
    assert builds["6,5,3"] == ["4", "60%", "15%", "18%", "30%", "9%"]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text(client, name):
    reply = client.post("/apply/", typed(name=name), follow=True)
    assert Application.objects.get().name == name
    assert "<script>alert" not in reply.text + client.get("/mine/").text


def test_the_handler_sees_the_note_and_staff_are_sent_to_the_review(client, booker):
    address = client.post("/apply/", typed()).url
    Application.objects.update(state="changes", note="More persona, please")
    for page in (address, f"{address}edit/", "/mine/"):
        assert "More persona, please" in client.get(page).text
    client.force_login(booker)
    assert client.get(address).url.startswith("/review/")


def test_two_tabs_that_save_as_they_go_keep_each_others_fields(client):
    address = client.post("/apply/", typed(do="save")).url
    first, second = shown(client.get(address)), shown(client.get(address))

    def autosave(tab, **changes):
        tab |= changes
        reply = client.post(address, tab | {"do": "autosave"}).json()
        tab["shown"] = reply.get("shown", tab["shown"])
        return reply.get("refused")

    for persona, town in (("An hour's", "Hull  on"), ("An hour's work", "Hull  on  Sea")):
        assert not autosave(first, persona=persona)
        assert not autosave(second, hometown=town)
    assert not autosave(first, hometown="", attire="A cape")
    draft = Application.objects.get()
    assert (draft.persona, draft.hometown) == ("An hour's work", "Hull on Sea")
    assert Says("another tab", "Persona") in lines_of(autosave(second, persona="Mine"))
    assert Application.objects.get().persona == "An hour's work"


@pytest.mark.parametrize(("keep", "persona"), [("mine", "Mine"), ("what is saved", "Theirs")])
def test_either_answer_to_a_clash_keeps_the_other_fields(client, keep, persona):
    address = client.post("/apply/", typed(do="save")).url
    older, newer = Tab(client, address), Tab(client, address)
    newer.press("Check", attire="A cape")
    older.press("Pick the rest for me", hometown="Hull")
    newer.press("Check", promo="Hear me", persona="Theirs")
    assert older.press("Send it in", persona="Mine").asks
    assert "All legal" not in older.text
    older.press(f"Keep {keep}")
    draft = Application.objects.get()
    assert (draft.state, draft.persona) == ("draft", persona)
    assert (draft.attire, draft.hometown, draft.promo) == ("A cape", "Hull", "Hear me")


def test_a_form_whose_draft_was_deleted_elsewhere_saves_all_that_it_holds(client):
    tab = Tab(client, "/apply/").press("Check", name="Hopeful", persona="An hour's work")
    Application.objects.all().delete()
    tab.press("Save draft", hometown="Hull")
    assert Application.objects.get().persona == "An hour's work"
