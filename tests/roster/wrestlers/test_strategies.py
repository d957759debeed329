import re

import pytest
from django.urls import reverse

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed
from roster.wrestlers.models import Wrestler
from roster.wrestlers.strategies import look_at_strategy
from tests.support.people import make_handler
from tests.wording import Says


def seen(client, wrestler):
    urls = [reverse(name) for name in ("roster", "api-wrestlers")]
    urls += [reverse(name, args=[wrestler.pk]) for name in ("wrestler", "api-wrestler")]
    replies = [client.get(url) for url in urls]
    assert all(wrestler.name in reply.text for reply in replies)
    return [re.sub(r"\b[a-zA-Z0-9]{64}\b", "csrf", reply.text) for reply in replies]


@pytest.mark.parametrize("role", ["reader", "handler", "booker", "commissioner", "owner"])
def test_reordering_the_list_shows_to_its_handler_alone(client, ann, role):
    if role != "reader":
        client.force_login(ann.handler if role == "owner" else make_handler("other", role))
    before = seen(client, ann)
    Wrestler.objects.update(strategy=[*reversed(ann.strategy), ann.strategy[3]])
    assert (seen(client, ann) != before) == (role == "owner")


def test_each_look_by_staff_is_logged_and_told(client, booker, ann):
    client.force_login(booker)
    reply = client.post(reverse("wrestler-strategy", args=[ann.pk]))
    assert reply.context["strategy"] == ann.strategy_list
    assert "no-store" in reply["Cache-Control"]
    assert LogEntry.objects.get().summary == Says("looked", "list", "Ann")
    assert ann.handler.notices.get().subject == Says("booker", "looked", "list", "Ann")


def test_another_handler_cannot_look(ann):
    with pytest.raises(NotAllowed):
        look_at_strategy(actor=make_handler("rival"), wrestler=ann)
