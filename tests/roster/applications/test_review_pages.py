import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from legion.core.models import LogEntry
from roster.applications.actions import take_back_application
from roster.applications.models import Application
from roster.applications.review import decline_application, version_of
from roster.wrestlers.models import Wrestler
from tests.support.bouts import AWKWARD_NAMES
from tests.support.people import make_handler, make_wrestler, sheet_fields
from tests.support.queries import queries_for
from tests.support.review import submitted


@pytest.fixture(autouse=True)
def _as_booker(client, booker):
    client.force_login(booker)


def decide(client, application, decision, note="", seen=None):
    data = {"decision": decision, "note": note, "seen": seen or version_of(application)}
    return client.post(reverse("review", args=[application.pk]), data)


def test_the_queue_is_oldest_first_with_the_rest_on_tabs(client, handler):
    submitted("New", handler)
    submitted("Old", handler, submitted_at=timezone.now() - timedelta(days=3, minutes=1))
    submitted("Returned", handler, state="changes")
    submitted("Declined", handler, state="declined")
    submitted("Private", handler, state="draft", submitted_at=None)
    shown = {
        tab: [a.name for a in client.get("/review/", {"tab": tab}).context["page"]]
        for tab in ("\0", "handler", "decided")
    }
    assert shown == {"\0": ["Old", "New"], "handler": ["Returned"], "decided": ["Declined"]}
    assert "Waiting 3\xa0days" in client.get("/review/").text


def test_a_longer_queue_takes_no_more_queries(client, handler):
    def queries():
        return len(queries_for(client, "/review/"))

    submitted("First", handler)
    few = queries()
    for number in range(5):
        submitted(f"Other {number}", make_handler(f"other{number}"))
    assert queries() == few


def test_a_double_click_approves_once_and_goes_on_to_the_next(client, handler):
    first, second = submitted("First", handler), submitted("Second", handler)
    replies = [decide(client, first, "approved") for _ in range(2)]
    assert [reply.url for reply in replies] == [reverse("review", args=[second.pk])] * 2
    assert Wrestler.objects.count() == LogEntry.objects.count() == 1
    assert decide(client, second, "declined", "No room").url == "/review/"


def test_a_note_survives_every_refusal(client, handler, commissioner):
    stale, beaten, gone = (submitted(name, handler) for name in "ABC")
    decline_application(actor=commissioner, application=beaten, note="No")
    take_back_application(actor=handler, application=gone)
    for reply, why in [
        (decide(client, stale, "approved", "Long thought", seen="older"), "has changed"),
        (decide(client, stale, "changes", "Long thought" * 200), "at most 2000"),
        (decide(client, beaten, "approved", "Long thought"), "decided already by commissioner"),
        (decide(client, gone, "approved", "Long thought"), "taken this application back"),
    ]:
        assert why in reply.text
        assert "Long thought" in reply.text
    assert not Wrestler.objects.exists()


def test_the_order_of_the_list_is_shown_only_after_a_logged_look(client, handler):
    application = submitted("Sly", handler)

    def moves_as_shown():
        page = client.get(reverse("review", args=[application.pk])).text
        return re.findall("|".join(re.escape(escape(m.name)) for m in application.moves), page)

    before = moves_as_shown()
    assert len(before) == 15
    Application.objects.update(strategy=sheet_fields("")["strategy"][::-1])
    assert moves_as_shown() == before
    assert not LogEntry.objects.exists()
    looked = decide(client, application, "look", "Half written")
    assert looked.context["strategy"] == application.strategy_list[::-1]
    assert "Half written" in looked.text
    assert "looked at the strategy list" in LogEntry.objects.get().summary


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_the_review_shows_the_handler_and_keeps_text_as_text(client, name):
    handler = make_handler("writer", email="writer@example.org", contact="<b>chat</b>")
    make_wrestler("Stablemate", handler)
    page = client.get(reverse("review", args=[submitted(name, handler).pk])).text
    for text in (name, "writer@example.org", "<b>chat</b>", "Stablemate"):
        assert escape(text) in page
