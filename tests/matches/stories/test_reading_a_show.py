import re

import pytest
from django.urls import reverse

from league.awards.weekly import candidates_for
from league.entries.actions import save_entry
from matches.results.corrections import enter_ruling
from matches.shows.actions import publish_show
from matches.stories.comments import post_comment
from matches.stories.running_order import move_slot
from tests.support.queries import queries_for
from tests.support.stories import write

RESULT = re.compile(r'<details class="result".*?</p>', re.DOTALL)
PART = re.compile(r'<article class="part.*?</article>', re.DOTALL)


@pytest.fixture
def show(fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="rolled")
    write(fed["A1"].handler, "A **mighty** opener", match=show.matches.first())
    promo = write(fed["B1"].handler, "Hear me", title='Zoë "O\'Dea" <3 [b]', show=show)
    write(fed["B2"].handler, "Half a thought", show=show, hand_in=False)
    move_slot(actor=fed.booker, show=show, key=f"segment-{promo.pk}", place=2)
    return show


def read(client, show, query=""):
    return client.get(show.get_absolute_url() + query).text


def test_it_reads_in_order_with_every_result_hidden(fed, show, client):
    publish_show(actor=fed.booker, show=show)
    page = read(client, show)
    opener, promo, main_event = PART.findall(page)
    assert opener.index("<strong>mighty</strong>") < opener.index(" wins by ")
    assert ">Zoë &quot;O&#x27;Dea&quot; &lt;3 [b]</a></h2>" in promo
    assert f'href="{show.matches.last().get_absolute_url()}">The transcript' in main_event
    assert page.index('id="comments"') > page.rindex(" wins by ")
    for rest in (RESULT.sub("", page), client.get("/").text, client.get(reverse("shows")).text):
        assert re.findall(r'.*(?: wins by | won"|Half a thought)', rest) == []
    assert " open>" not in page
    assert read(client, show, "?results=shown").count(" open>") == 2


def test_the_preview_is_what_readers_get(fed, show, client):
    def words(page):
        return "".join(PART.findall(page)).split()

    client.force_login(fed.booker)
    preview = client.get(reverse("show-preview", args=[show.pk])).text
    publish_show(actor=fed.booker, show=show)
    client.logout()
    assert "mighty" in preview
    # A recap gains what its result meant.
    page, added = re.subn(r"<p>[^<]*Dunn Cup[^<]*</p>", "", read(client, show))
    assert (words(preview), added) == (words(page), 1)


def test_a_late_story_takes_its_place_and_an_outdated_one_says_so(fed, show, client):
    publish_show(actor=fed.booker, show=show)
    opener, main_event = show.matches.all()
    enter_ruling(actor=fed.booker, match=opener, by="draw", reason="Both pinned")
    write(fed["A2"].handler, "Better late", match=main_event)
    first, _, last = PART.findall(read(client, show))
    assert "corrected after this story" in first
    assert "Better late" in last
    assert "corrected" not in last


def test_the_card_offers_a_handler_their_own_part(fed, show, client):
    opener, main_event = show.matches.all()
    brief, claim = reverse("brief", args=[opener.pk]), reverse("match-claim", args=[main_event.pk])
    for name, expected in {"A1": [brief], "B1": [], "A2": [claim]}.items():
        client.force_login(fed[name].handler)
        assert re.findall(f"{brief}|{claim}", read(client, show)) == expected


def test_the_award_is_chosen_from_those_who_wrote_or_else_the_card(fed, show):
    publish_show(actor=fed.booker, show=show)
    work = {c.wrestler.name: [name for name, _ in c.work] for c in candidates_for(show)}
    assert work == {"A1": ["A1 vs. B1"], "B1": ['Zoë "O\'Dea" <3 [b]']}
    assert [c.wrestler.name for c in candidates_for(fed.show(2, "A2 v B2"))] == ["A2", "B2"]


def test_any_written_match_takes_entries_and_is_judged_from_them(fed, client):
    card = [fed.booking(one, is_written=True) for one in ("A1 A2 v B1 B2", "A1 v B1")]
    show = fed.show(1, *card, until="announced")
    tag, singles = show.matches.all()
    client.force_login(fed["A1"].handler)
    url, script = reverse("entry-write", args=[tag.pk, fed["A1"].pk]), {"X-Requested-With": "x"}
    assert client.post(url, {"text": "*Tag*", "seen": 0}, headers=script).json()["revision"] == 1
    stale = client.post(url, {"text": "Other", "seen": 0}, headers=script)
    assert "another window" in stale.json()["problem"]
    save_entry(actor=fed["A1"].handler, match=singles, wrestler=fed["A1"], text="*Alone*")

    client.force_login(fed.booker)
    judging = reverse("entries", args=[tag.pk])
    assert client.get(reverse("match-winners", args=[tag.pk])).url == judging
    assert "<em>" not in client.get(reverse("show-preview", args=[show.pk])).text
    client.post(reverse("entries-close", args=[tag.pk]))
    assert "B1 &amp; B2 (no entry)" in client.get(judging).text
    for match in (tag, singles):
        client.post(reverse("entries-winners", args=[match.pk]), {"winners": [fed["A1"].pk]})
    publish_show(actor=fed.booker, show=show)
    client.logout()
    parts = PART.findall(read(client, show))
    assert [re.findall("<em>(.*)</em>", part) for part in parts] == [["Tag"], ["Alone"]]
    verdicts = tag.outcomes.get().scores.values_list("verdict", flat=True)
    assert sorted(verdicts) == ["lost", "lost", "won", "won"]


@pytest.mark.slow
def test_queries_dont_grow_with_the_show(fed, client):
    def counts(week, *card):
        show = fed.show(week, *card, until="rolled")
        for match in show.matches.all():
            write(fed["A1"].handler, match=match)
            write(fed["A1"].handler, show=show, characters=[fed["A1"]])
        publish_show(actor=fed.booker, show=show)
        for number in range(len(card)):
            post_comment(actor=fed["B1"].handler, subject=show, text=f"Bravo {number}")
        for route in ("show", "show-order", "show-preview"):
            yield len(queries_for(client, reverse(route, args=[show.pk])))

    client.force_login(fed.booker)
    client.get("/")
    assert list(counts(1, "A1 v B1")) == list(counts(2, "A1 v B1", "A2 v B2", "A1 A2 v B1 B2"))
