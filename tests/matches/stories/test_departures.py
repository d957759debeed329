"""What becomes of the writing when a handler, or a wrestler, goes."""

import pytest
from django.urls import reverse

from matches.stories.comments import post_comment
from matches.stories.feuds import add_chapter, start_feud
from matches.titles.actions import create_belt, crown
from matches.titles.histories import history_of
from matches.titles.models import Belt
from roster.accounts.actions import close_account
from roster.applications.review import approve_application, undo_approval
from roster.wrestlers.careers import hand_over
from tests.support.people import make_handler
from tests.support.review import submitted
from tests.support.stories import write


def read(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return response.text


def test_a_closed_account_leaves_its_writing_and_comments_but_not_its_name(fed, client):
    leaver = make_handler("quillfeather")
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=leaver, reason="New hands")
    show = fed.show(1, "A1 v B1")
    story = write(leaver, "A famous night.", match=show.matches.get())
    promo = write(leaver, "A famous boast.", characters=[fed["B1"]])
    draft = write(leaver, "A private thought.", hand_in=False)
    for subject in (show, promo):
        post_comment(actor=leaver, subject=subject, text="Well fought.")
    feud = start_feud(actor=leaver, name="Ink", synopsis="", characters=[fed["A1"], fed["B1"]])
    add_chapter(actor=leaver, feud=feud, chapter=promo)
    bylined = [
        *(one.get_absolute_url() for one in (show, story, promo, feud)),
        reverse("feed"),
        reverse("piece-export", args=[story.pk, "bbcode"]),
    ]
    assert [address for address in bylined if "quillfeather" not in read(client, address)] == []

    close_account(handler=leaver)

    for address in bylined:
        page = read(client, address)
        assert "quillfeather" not in page
        assert f"Former handler {leaver.pk}" in page
    assert "A famous night." in read(client, show.get_absolute_url())
    assert "Well fought." in read(client, promo.get_absolute_url())
    assert "A famous" not in read(client, reverse("search") + "?q=quillfeather")
    client.force_login(fed.booker)
    assert "quillfeather" not in read(client, "/log/")
    assert client.get(draft.get_absolute_url()).status_code == 404


@pytest.fixture
def application(fed):
    application = submitted("Hasty Harriet", make_handler("harriet"))
    approve_application(actor=fed.booker, application=application)
    return application


def test_undoing_an_approval_takes_the_wrestler_out_of_segments_and_feuds(fed, client, application):
    cast = [application.wrestler, fed["A1"]]
    promo = write(application.handler, "I have arrived.", characters=cast)
    feud = start_feud(actor=application.handler, name="Haste", synopsis="", characters=cast)
    add_chapter(actor=application.handler, feud=feud, chapter=promo)

    undo_approval(actor=fed.booker, application=application, reason="Too soon")

    assert list(promo.characters.all()) == list(feud.characters.all()) == [fed["A1"]]
    assert "I have arrived." in read(client, promo.get_absolute_url())
    for address in (promo.get_absolute_url(), feud.get_absolute_url(), reverse("feuds")):
        assert "Hasty Harriet" not in read(client, address)


@pytest.mark.parametrize("partners", [[], ["A1"]])
def test_undoing_a_champions_approval_leaves_the_belt_vacant(fed, client, application, partners):
    holders = [application.wrestler, *(fed[name] for name in partners)]
    belt = create_belt(actor=fed.booker, name="The Big Belt", size=Belt.Size(len(holders)))
    crown(actor=fed.booker, belt=belt, holders=holders, reason="Brought from the forum")

    undo_approval(actor=fed.booker, application=application, reason="Too soon")

    assert not history_of(belt).holders
    assert "Vacant" in read(client, belt.get_absolute_url())
