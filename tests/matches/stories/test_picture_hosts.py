"""A picture on another host is shown only while the commissioner lists that host."""

import re

import pytest
from django.urls import reverse

from legion.core.models import League
from legion.core.picture_hosts import MOST_HOSTS, checked_hosts, leagues_hosts
from legion.core.refusals import Refusal
from matches.stories.prose import notes_on, to_html
from tests.matches.stories.exports.test_feeds import entries
from tests.support.stories import write
from tests.wording import Says, lines_of


def list_hosts(client, hosts):
    form = client.get(reverse("league-settings")).context["form"]
    saved = {field.name: field.value() or "" for field in form}
    return client.post(reverse("league-settings"), {**saved, "picture_hosts": hosts})


def test_pages_the_feed_and_the_policy_follow_the_list(client, commissioner):
    piece = write(commissioner, "[img]http://i.example.org/a.png[/img]", kind="news")
    client.force_login(commissioner)
    for hosts in ("", "i.example.org", ""):
        list_hosts(client, hosts)
        page = client.get(piece.get_absolute_url())
        (sources,) = re.findall("img-src ([^;]*)", page["Content-Security-Policy"])
        assert sources == "'self' data:" + (hosts and f" https://{hosts}")
        for html in (page.text, entries(client)[0].content[0].value):
            shown = re.findall('<img [^>]*src="https://i.example.org/a.png"[^>]*>', html)
            assert ['referrerpolicy="no-referrer"' in one for one in shown] == [True] * bool(hosts)
            assert ('href="http://i.example.org/a.png"' in html) != bool(hosts)
        assert ("on i.example.org" in client.get(reverse("formatting")).text) == bool(hosts)


@pytest.mark.parametrize(
    ("host", "is_shown"),
    [
        ("I.Example.org", True),
        ("example.org", False),
        ("a.i.example.org", False),
        ("i.example.org.b.example", False),
        ("i.example.org@b.example", False),
        ("i.example.org:8000", False),
    ],
)
def test_only_the_very_host_counts(db, host, is_shown):
    League(pk=1, picture_hosts="i.example.org").save()
    text = f"![A](https://{host}/a.png)"
    with leagues_hosts():
        assert ("<img" in to_html(text), not notes_on(text)) == (is_shown, is_shown)


def test_hosts_are_taken_from_names_or_addresses():
    typed = "I.example.org, https://b.example/a.png\ni.example.org"
    assert checked_hosts(typed) == "i.example.org b.example"
    with pytest.raises(Refusal, match=str(MOST_HOSTS)):
        checked_hosts(" ".join(f"h{n}.example" for n in range(MOST_HOSTS + 1)))


@pytest.mark.parametrize("word", ["*", "*.a.example", "a.example;", "a.example:80", "192.0.2.1"])
def test_what_is_no_hosts_name_is_refused_and_kept_in_the_form(client, commissioner, word):
    client.force_login(commissioner)
    page = list_hosts(client, f"i.example.org {word}").text
    assert Says(word, "host's name") in lines_of(page)
    assert f'value="i.example.org {word}"' in page
    assert League.current().picture_hosts == ""
