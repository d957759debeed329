from datetime import timedelta
from urllib.robotparser import RobotFileParser

import feedparser
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from legion.core.models import League
from matches.shows.actions import publish_show, set_times
from matches.shows.models import Show
from matches.stories.exports import atom
from matches.stories.models import Piece
from tests.matches.stories.exports.reading import ODD
from tests.support.leagues import roll_now
from tests.support.stories import write


def entries(client):
    feed = feedparser.parse(client.get(reverse("feed")).content, sanitize_html=False)
    assert (feed.version, feed.bozo) == ("atom10", False)
    return feed.entries


def events(client):
    calendar = Calendar.from_ical(client.get(reverse("calendar")).content)
    return {str(event["uid"]): event for event in calendar.walk("VEVENT")}


def in_days(days):
    return timezone.now().replace(microsecond=0) + timedelta(days=days)


def set_deadline(fed, show, deadline):
    times = {"sheet_deadline": deadline, "writing_deadline": in_days(30), "publish_at": None}
    set_times(actor=fed.booker, show=show, rolls_on_lock=False, reason="Holidays", **times)


def test_the_feed_has_what_is_public_under_titles_that_spoil_nothing(client, fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    write(fed["A1"].handler, "A1 wins.", title="A1 wins", match=show.matches.get())
    write(fed["B1"].handler, "I lost.", title="I lost", show=show)
    publish_show(actor=fed.booker, show=show)
    fed.show(2, "A2 v B2", until="draft")
    write(fed["A2"].handler, "Not yet.", hand_in=False)
    write(fed.booker, "Doors open.", title=ODD, kind="news")

    found = entries(client)
    assert [entry.title for entry in found] == [
        f"News: {ODD}",
        f"{show} is out",
        f"Promo from {show}",
        "Match story: A1 vs. B1",
        f"The card for {show}",
    ]
    assert [entry.summary for entry in found[2:4]] == ["By b1", "By a1"]
    assert {entry.updated for entry in found[1:4]} == {show.published_at.isoformat()}
    assert len({entry.id for entry in found}) == len(found)


def test_an_edit_or_a_new_address_keeps_an_entrys_id(client, fed):
    promo = write(fed["A1"].handler)
    [before] = entries(client)
    League(pk=1, address="https://fed.example").save()
    Piece.objects.update(updated_at=(edited := in_days(1)))
    [after] = entries(client)
    assert (after.id, after.published) == (before.id, before.published)
    assert after.updated == edited.isoformat()
    assert after.link == f"https://fed.example{promo.get_absolute_url()}"


def test_any_text_gives_valid_xml_and_safe_html(client, fed):
    write(fed["A1"].handler)
    body = "Bell\x07\x0b\uffff ]]> <script>alert(1)</script> [rules](/rules/)"
    Piece.objects.update(title="Ding\x1b\ufffe!", body=body)
    League(pk=1, name="Fed\x01").save()
    [entry] = entries(client)
    assert entry.title == "Promo: Ding!"
    assert "<script" not in entry.content[0].value
    assert 'href="http://testserver/rules/"' in client.get(reverse("feed")).text


def test_the_feed_keeps_to_its_limits(client, fed, monkeypatch):
    monkeypatch.setattr(atom, "MOST_ENTRIES", 2)
    for title in "123":
        write(fed["A1"].handler, "word " * atom.LONGEST_IN_FULL, title=title)
    found = entries(client)
    assert [entry.title for entry in found] == ["Promo: 3", "Promo: 2"]
    assert found[0].content[0].value.endswith("Read on</a></p>")


def test_an_empty_feed_is_not_new_on_every_visit(client, db):
    tag = client.get(reverse("feed"))["ETag"]
    assert client.get(reverse("feed"), headers={"If-None-Match": tag}).status_code == 304
    assert entries(client) == []


def test_an_extension_moves_the_event(client, fed):
    show, title = fed.show(1, "A1 v B1", until="announced"), f"{ODD};a,b\\c"
    Show.objects.filter(pk=show.pk).update(title=title)
    set_deadline(fed, show, in_days(2))
    before = events(client)
    set_deadline(fed, show, later := in_days(4))
    after = events(client)
    assert after.keys() == before.keys()
    sheets, writing = after.values()
    assert (sheets["summary"], sheets.start) == (f"Sheets lock: {title} (week 1)", later)
    assert writing["url"] == f"http://testserver{show.get_absolute_url()}"


def test_both_are_the_same_for_everyone_and_across_a_roll(client, fed):
    set_deadline(fed, fed.week(1), in_days(2))
    show = fed.show(1, "A1 v B1", until="locked")

    def both():
        return [client.get(reverse(route)).content for route in ("feed", "calendar")]

    before = both()
    roll_now(actor=fed.booker, show=show)
    write(fed["A1"].handler, match=show.matches.get())
    fed.booker.time_zone = "Asia/Tokyo"
    fed.booker.save()
    client.force_login(fed.booker)
    assert both() == before
    publish_show(actor=fed.booker, show=show)
    assert all(now != then for now, then in zip(both(), before, strict=True))


def test_crawlers_are_kept_out_of_search_and_accounts(client, db):
    robots = RobotFileParser()
    robots.parse(lines := client.get("/robots.txt").text.splitlines())
    closed = ["search", "login", "signup", "account"]
    assert not any(robots.can_fetch("any", reverse(route)) for route in closed)
    opened = ["home", "shows", "standings", "feed", "calendar"]
    assert all(robots.can_fetch("any", reverse(route)) for route in opened)
    assert "Disallow: /*?" in lines
