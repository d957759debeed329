"""The site serves docs/help/, and each form leads to its topic there."""

import re

import pytest
from django.urls import reverse

from legion.core.help import files, topics
from tests.routes.test_every_route import ROUTES

pytestmark = pytest.mark.django_db


def leads_nowhere(client, address):
    path, _, anchor = address.partition("#")
    reply = client.get(path)
    return reply.status_code != 200 or (anchor and f' id="{anchor}"' not in reply.text)


def test_every_form_has_a_topic_and_every_topic_a_route():
    pages = [route for route in ROUTES if not route.name.startswith("api-")]
    forms = {route.name for route in pages if {"GET", "POST"} <= set(route.methods)}
    assert forms - topics().keys() == set()
    assert topics().keys() - {route.name for route in pages} == set()


def test_every_topic_is_a_page_and_an_anchor(client):
    assert [one for one in set(topics().values()) if leads_nowhere(client, one)] == []


def test_a_form_links_to_its_topic_and_every_page_to_the_help(fed, client):
    client.force_login(fed.booker)
    assert 'href="/help/booking/#absences"' in client.get(reverse("absences")).text
    assert 'href="/help/"' in client.get(reverse("home")).text


def test_every_link_in_the_help_leads_somewhere(client):
    links = set()
    for name in files():
        here = reverse("help-page", args=[name])
        text = re.search(r"(?s)<main.*</main>", client.get(here).text)[0]
        assert "forms:" not in text
        assert "|---" not in text
        for link in re.findall(r'<a href="(?!https?:)(.*?)"', text):
            links.add(here + link if link.startswith("#") else link)
    assert "/help/shows/#the-embargo" in links
    assert [link for link in links if leads_nowhere(client, link)] == []


def test_a_page_that_the_site_lacks_is_named_and_not_linked(client):
    text = client.get("/help/commissioners/").text
    assert "<code>docs/hosting/README.md</code>" in text


@pytest.mark.parametrize("name", ["nothing", "handlers.md", "..%2Farchitecture"])
def test_only_the_help_is_served(client, name):
    assert client.get(f"/help/{name}/").status_code == 404
