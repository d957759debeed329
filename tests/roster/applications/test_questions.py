import json
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse

from legion.core.refusals import NotAllowed, Refusal
from roster.accounts.actions import close_account
from roster.accounts.bans import bar_account, let_back_in
from roster.applications.actions import save_application, submit_application
from roster.applications.models import Application
from roster.applications.questions import answers_in, set_questions
from roster.applications.review import approve_application, request_changes, undo_approval
from roster.wrestlers.answers import Question, questions
from roster.wrestlers.editing import edit_bio
from tests.roster.applications.conftest import typed
from tests.support.crawling import fetch
from tests.support.people import sheet_fields
from tests.support.tabs import Tab

SECRET, MOTTO = "Forty-one on Friday", "Never <say> die"


@pytest.fixture
def asked(commissioner):
    both = [Question("", "Your <u>motto?", is_public=True), Question("", "Age", is_required=True)]
    set_questions(actor=commissioner, asked=both)
    return questions()


@pytest.fixture
def application(asked, handler):
    answers = {asked[0].key: MOTTO, asked[1].key: SECRET}
    fields = sheet_fields("Hopeful")
    draft = save_application(actor=handler, application=None, fields=fields, answers=answers)
    return submit_application(actor=handler, application=draft)


@pytest.fixture
def wrestler(application, booker):
    return approve_application(actor=booker, application=application)


def box(question):
    return f"answer_{question.key}"


def in_public(wrestler):
    api = f"/api/v1/wrestlers/{wrestler.pk}/"
    return "".join(Client().get(a).text for a in (wrestler.get_absolute_url(), f"{api}profile/"))


def texts(character):
    character.refresh_from_db()
    return [answer.text for answer in character.all_answers]


def test_the_commissioner_adds_orders_and_removes(client, commissioner):
    client.force_login(commissioner)
    tab = Tab(client, reverse("application-questions"))
    tab.press("Save", text_new="Age", required_new=True)
    tab.press("Save", text_new="Motto", readers_new="public", place_new="1")
    motto, age = questions()
    assert (motto.text, motto.is_public, age.is_public, age.is_required) == (
        "Motto",
        True,
        False,
        True,
    )
    tab.press("Save", text_new="AGE")
    assert (tab["text_new"], len(questions())) == ("AGE", 2)
    tab.press("Save", text_new="", **{f"place_{motto.key}": "2"})
    assert questions() == [age, motto]
    tab.press("Save", **{f"remove_{age.key}": True})
    assert questions() == [motto]


def test_bad_questions_and_answers_are_refused(commissioner, booker, handler, asked):
    with pytest.raises(NotAllowed):
        set_questions(actor=booker, asked=[])
    for bad in (["x" * 201], ["\u200b"], list("abcdefghijk")):
        with pytest.raises(Refusal):
            set_questions(actor=commissioner, asked=[Question("", text) for text in bad])
    for bad in ({"unknown": "Yes"}, {asked[0].key: "x" * 2001}, {asked[0].key: "\0"}):
        with pytest.raises(Refusal):
            save_application(actor=handler, application=None, fields={}, answers=bad)


def test_the_form_autosaves_keeps_and_insists(client, asked, booker):
    motto, age = map(box, asked)
    reply = client.post(reverse("apply"), typed(do="autosave", **{motto: MOTTO, age: "x" * 2001}))
    assert list(reply.json()["unsaved"]) == [age]
    assert texts(application := Application.objects.get()) == [MOTTO]
    tab = Tab(client, reply.json()["address"])
    page = tab.press("Send it in").text
    assert "Your &lt;u&gt;motto?" in page
    assert "<u>" not in page
    assert (tab[motto], Application.objects.get().state) == (MOTTO, "draft")
    tab.press("Send it in", **{age: SECRET})
    client.force_login(booker)
    assert SECRET in client.get(reverse("review", args=[application.pk])).text


def test_only_public_answers_reach_the_wrestler(client, wrestler, asked):
    assert texts(wrestler) == [MOTTO]
    assert "Never &lt;say&gt; die" in in_public(wrestler)
    tab = Tab(client, reverse("wrestler-bio", args=[wrestler.pk]))
    assert box(asked[1]) not in tab.text
    tab.press("Save the bio", **{box(asked[0]): "Onwards"})
    assert in_public(wrestler).count("Onwards") == 2
    with pytest.raises(Refusal):
        edit_bio(actor=wrestler.handler, wrestler=wrestler, fields={}, answers={asked[1].key: "9"})


def test_making_a_question_public_tells_no_secret(application, asked, commissioner):
    set_questions(actor=commissioner, asked=[replace(one, is_public=True) for one in asked])
    wrestler = approve_application(actor=commissioner, application=application)
    assert MOTTO in in_public(wrestler)
    assert SECRET not in in_public(wrestler)
    assert texts(application) == [MOTTO, SECRET]


def test_no_change_of_question_loses_an_answer(wrestler, asked, commissioner):
    reworded = replace(asked[0], text="Worst fear")
    set_questions(actor=commissioner, asked=[reworded])
    assert [one.question for one in wrestler.public_answers] == [asked[0].text]
    for then in ([replace(reworded, is_public=False)], [reworded], []):
        set_questions(actor=commissioner, asked=then)
        assert "Never" not in in_public(wrestler)
        assert texts(wrestler) == [MOTTO]


def test_an_answer_to_a_removed_question_can_be_cleared(client, asked, commissioner):
    reply = client.post(reverse("apply"), typed(do="autosave", **{box(asked[1]): SECRET}))
    set_questions(actor=commissioner, asked=[])
    tab = Tab(client, address := reply.json()["address"])
    assert tab[box(asked[1])] == SECRET
    cleared = typed(do="autosave", shown=tab["shown"], **{box(asked[1]): ""})
    assert client.post(address, cleared).json()["unsaved"] == {}
    assert Application.objects.get().answers == {}


def test_a_handlers_download_has_their_answers(client, application):
    assert SECRET in fetch(client, reverse("download-data"))[2]


def test_staff_read_what_was_sent(application, asked, booker, handler):
    request_changes(actor=booker, application=application, note="More")
    save_application(actor=handler, application=application, fields={}, answers={asked[1].key: "9"})
    assert application.as_read_by(booker).all_answers[1].text == SECRET


def test_answers_follow_a_ban_an_undoing_and_a_closed_account(wrestler, application, booker):
    handler = wrestler.handler
    bar_account(actor=booker, handler=handler, reason="Spam", hide_writing=True)
    assert texts(wrestler) == []
    let_back_in(actor=booker, handler=handler, reason="A slip")
    assert texts(wrestler) == [MOTTO]
    undo_approval(actor=booker, application=application, reason="Early")
    assert texts(application) == [MOTTO, SECRET]
    close_account(handler=handler)
    assert texts(application) == []


@pytest.mark.parametrize(
    "written",
    ["Age: 41", "[b]AGE:[/b] 41\r", "**Age**: 41", "2. Age - 41", "Age?\n\n41", "Age:\n41\n"],
)
def test_an_answer_is_taken_out_of_a_post(asked, written):
    answers, rest = answers_in(f"Persona: Agent of chaos.\n{written}\nSTR: 5")
    assert answers == {asked[1].key: "41"}
    assert rest.split() == ["Persona:", "Agent", "of", "chaos.", "STR:", "5"]


def test_a_question_takes_no_field_from_the_sheet(commissioner):
    set_questions(actor=commissioner, asked=[Question("", "Name"), Question("", "Hometown?")])
    assert answers_in("Name: Jo\nHometown: Hull")[0] == {}


def test_a_paste_fills_answers_and_can_be_undone(client, asked):
    tab = Tab(client, reverse("apply"))
    tab.press("Fill in the form", paste=f"Name: Jo\nPersona: Loud.\nAge: {SECRET}")
    assert (tab["persona"], tab[box(asked[1])]) == ("Loud.", SECRET)
    tab.press("Undo")
    assert tab[box(asked[1])] == ""


def test_a_program_may_answer_and_need_not(client, asked):
    def post(address, **body):
        return client.post(address, json.dumps(body), content_type="application/json").json()

    motto, age = client.get("/api/v1/applications/questions/").json()["questions"]
    draft = post("/api/v1/applications/", **sheet_fields("Old Hand"))
    assert (draft["problems"], "Age" in draft["warnings"][0]) == ([], True)
    assert post(f"/api/v1/applications/{draft['id']}/submit/")["state"] == "submitted"
    new = post("/api/v1/applications/", sheet="Name: Jo\nAge: 41", answers={motto["key"]: "Hi"})
    assert new["answers"][0]["text"] == "Hi"
    assert new["answers"][1] == {
        "key": age["key"],
        "question": "Age",
        "text": "41",
        "is_public": False,
    }
