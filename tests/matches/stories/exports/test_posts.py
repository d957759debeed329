import re

import pytest
from django.urls import resolve, reverse

from legion.core.models import League
from matches.results.corrections import enter_ruling
from matches.shows.actions import publish_show
from matches.stories.running_order import move_slot
from tests.matches.stories.exports.reading import ODD, rename, shown
from tests.support.queries import queries_for
from tests.support.stories import write

both_styles = pytest.mark.parametrize("style", ["bbcode", "markdown"])


def export(client, route, *args, **query):
    return client.get(reverse(f"{route}-export", args=args), query)


def read(client, route, *args, **query):
    return shown(export(client, route, *args, **query).text, args[-1])


@both_styles
def test_a_show_runs_in_order_with_its_official_results(client, fed, style):
    rename(fed["A1"], ODD)
    show = fed.show(1, "A1 v B1", "A2 v B2", until="rolled")
    opener, main_event = show.matches.all()
    enter_ruling(actor=fed.booker, match=opener, by="forfeit", against=1, reason="Late")
    write(fed["A2"].handler, "A **war**.", match=main_event)
    promo = write(fed["B1"].handler, "Hear me.", show=show)
    write(fed["B2"].handler, "Unfinished.", show=show, hand_in=False)
    move_slot(actor=fed.booker, show=show, key=f"segment-{promo.pk}", place=2)
    publish_show(actor=fed.booker, show=show)

    text = read(client, "show", show.pk, style)
    parts = [f"{ODD} vs. B1", f"Official result: {ODD} wins by forfeit.", "Hear me.", "A2 vs. B2"]
    places = [text.index(part) for part in [*parts, "By a2", "A war.", "The transcript"]]
    assert places == sorted(places)
    assert "Unfinished" not in text
    assert (
        f"http://testserver/matches/{main_event.pk}/" in export(client, "show", show.pk, style).text
    )


def test_only_staff_export_a_show_before_it_is_out_and_it_is_not_cached(client, fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    assert export(client, "show", show.pk, "bbcode").status_code == 404
    client.force_login(fed["A1"].handler)
    assert export(client, "show", show.pk, "bbcode").status_code == 404
    client.force_login(fed.booker)
    early = export(client, "show", show.pk, "bbcode")
    assert "no-store" in early["Cache-Control"]
    publish_show(actor=fed.booker, show=show)
    # The recap gains what the result meant.
    published = export(client, "show", show.pk, "bbcode").text
    assert re.subn(r".*Dunn Cup.*\n\n", "", published) == (early.text, 1)


@both_styles
def test_a_card_never_has_results(client, fed, style):
    fed.sign("Free")
    show = fed.show(1, "A1 A2 v B1 B2", "A1 v A2 v B1 v B2 v Free", until="rolled")
    locked = read(client, "card", show.pk, style)
    assert "A1 & A2 vs. B1 & B2\nTag\nTeam A vs. Team B" in locked
    assert "B1 (Team B), B2 (Team B), Free" in locked
    client.force_login(fed.booker)
    assert read(client, "card", show.pk, style) == locked
    publish_show(actor=fed.booker, show=show)
    assert read(client, "card", show.pk, style) == locked


def test_a_draft_card_is_for_staff(client, fed):
    show = fed.show(1, "A1 v B1", until="draft")
    assert export(client, "card", show.pk, "bbcode").status_code == 404
    client.force_login(fed.booker)
    assert "no-store" in export(client, "card", show.pk, "bbcode")["Cache-Control"]
    assert export(client, "card", show.pk, "html").status_code == 404


def test_a_story_is_its_writers_until_the_show_is_out(client, fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    story = write(fed["A1"].handler, "The tale.", match=show.matches.get())
    assert export(client, "piece", story.pk, "markdown").status_code == 404
    client.force_login(fed["A1"].handler)
    assert "no-store" in export(client, "piece", story.pk, "markdown")["Cache-Control"]
    client.logout()
    publish_show(actor=fed.booker, show=show)
    text = read(client, "piece", story.pk, "markdown")
    assert text.index("The tale.") < text.index("Official result: ")


@both_styles
def test_links_use_the_leagues_address(client, fed, style):
    League(pk=1, address="https://fed.example").save()
    promo = write(fed["A1"].handler, "See [the rules](/rules/).", title=ODD)
    text = export(client, "piece", promo.pk, style).text
    assert "https://fed.example/rules/" in text
    assert f"https://fed.example{promo.get_absolute_url()}" in text
    assert shown(text, style).startswith(ODD)


@both_styles
def test_the_tables_have_the_published_figures(client, fed, style):
    rename(fed.teams["A"], ODD)
    for week, until in [(1, "published"), (2, "published"), (3, "rolled")]:
        match = fed.show(week, "A1 v B1", until=until).matches.get()
        enter_ruling(actor=fed.booker, match=match, by="forfeit", against=1, reason="Late")
    client.force_login(fed.booker)

    def rows(*args, **query):
        return [" ".join(line.split()) for line in read(client, *args, style, **query).splitlines()]

    assert f"1 {ODD} 4 2 0 0 0" in rows("standings")
    assert f"1 {ODD} 2 1 0 0 0" in rows("standings", week=1)
    assert f"1 A1 {ODD} 4 2 0 0 0 0 0 0" in rows("statistics")
    assert "1 A1 4 2 0 0 0 100 0 0 0" in rows("statistics", season="all", sort="-percentage")


def test_queries_do_not_grow_with_the_league(client, fed):
    def counts(week, *card):
        show = fed.show(week, *card)
        for match in show.matches.all():
            write(fed.booker, match=match)
            write(fed.booker, show=show)
        addresses = [reverse(f"{r}-export", args=[show.pk, "bbcode"]) for r in ("show", "card")]
        addresses += [reverse(f"{r}-export", args=["bbcode"]) for r in ("standings", "statistics")]
        for address in [*addresses, reverse("feed"), reverse("calendar")]:
            yield len(queries_for(client, address))

    assert list(counts(1, "A1 v B1")) == list(counts(2, "A1 v B1", "A2 v B2", "A1 A2 v B1 B2"))


def test_each_page_offers_the_exports_that_its_reader_may_have(client, fed):
    out, locked = fed.show(1, "A1 v B1"), fed.show(2, "A1 v B1", until="rolled")

    def offered(address):
        links = re.findall(r'data-copy[^>]* href="([^"]*bbcode[^"]*)"', client.get(address).text)
        assert all(client.get(link).status_code == 200 for link in links)
        return [resolve(link.partition("?")[0]).url_name for link in links]

    assert offered(out.get_absolute_url()) == ["show-export", "card-export"]
    assert offered(locked.get_absolute_url()) == ["card-export"]
    assert offered(write(fed.booker).get_absolute_url()) == ["piece-export"]
    assert offered(reverse("standings") + "?week=1") == ["standings-export"]
    assert offered(reverse("statistics")) == ["statistics-export"]
    client.force_login(fed.booker)
    assert offered(locked.get_absolute_url()) == ["show-export", "card-export"]
