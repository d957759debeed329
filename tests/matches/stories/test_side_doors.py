"""Less obvious ways to an audience, and to losing words that are hidden."""

import pytest
from django.urls import reverse

from legion.core.refusals import Refusal
from matches.stories.writers import bring_in, claim_match
from roster.accounts.bans import bar_account, let_back_in
from roster.applications.models import Application
from roster.applications.review import approve_application, undo_approval
from roster.wrestlers.editing import edit_bio
from tests.support.people import make_handler, make_wrestler, sheet_fields


@pytest.fixture
def claimed(fed):
    match = fed.show(1, "A1 v B1").matches.get()
    claim_match(actor=make_handler("cheapwatches", came_uninvited=True), match=match)
    return match


def test_a_newcomer_brings_nobody_in_to_read_a_story(fed, claimed):
    stranger = claimed.writers.get()
    with pytest.raises(Refusal, match="add co-writers once"):
        bring_in(actor=stranger, match=claimed, co_writer=fed["A1"].handler)
    assert claimed.writers.get() == stranger


def test_a_brief_holds_back_a_newcomers_name(fed, claimed, client):
    client.force_login(fed["A1"].handler)
    for address in (reverse("brief", args=[claimed.pk]), f"/api/v1/matches/{claimed.pk}/brief/"):
        text = client.get(address).text
        assert "cheapwatches" not in text
        assert f"Newcomer {claimed.writers.get().pk}" in text


def test_no_new_bio_goes_up_while_its_handlers_writing_is_hidden(booker, handler):
    ann = make_wrestler("Ann", handler, persona="Rude words")
    bar_account(actor=booker, handler=handler, reason="Abuse", hide_writing=True)
    let_back_in(actor=booker, handler=handler, reason="Served", show_writing=False)
    with pytest.raises(Refusal, match="show your writing"):
        edit_bio(actor=handler, wrestler=ann, fields={"persona": "Ruder words"})
    edit_bio(actor=booker, wrestler=ann, fields={"hometown": "Leeds"}, reason="It was blank")
    ann.refresh_from_db()
    assert (ann.persona, ann.hometown) == ("", "Leeds")


def test_undoing_an_approval_keeps_a_hidden_bio_in_the_application(booker, handler):
    application = Application.objects.create(
        handler=handler, state="submitted", persona="Long labour", **sheet_fields("Ann")
    )
    approve_application(actor=booker, application=application)
    bar_account(actor=booker, handler=handler, reason="Abuse", hide_writing=True)
    undo_approval(actor=booker, application=application, reason="Banned")
    let_back_in(actor=booker, handler=handler, reason="The wrong person")
    application.refresh_from_db()
    assert application.persona == "Long labour"
