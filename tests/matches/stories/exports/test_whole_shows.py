"""A copy holds all that its page does."""

import re
from collections import Counter
from html import unescape

import nh3
import pytest
from django.urls import reverse

from league.awards.ropes import contenders_on, give_ropes, proposal_from
from league.awards.weekly import give_weekly_award
from league.entries.actions import close_entries, save_entry
from league.programme import parts as programme
from legion.core.forums import FORUMS
from legion.core.models import League
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.shows.actions import lock_show, publish_show
from matches.shows.line_ups import substitute
from matches.stories.prose import to_plain
from matches.titles.actions import create_belt, set_stakes
from roster.accounts.actions import trust
from roster.accounts.models import Handler
from tests.support.leagues import roll_now
from tests.support.stories import write


def words(text):
    return Counter(re.findall(r"[^\W_]+", text.lower()))


def on_page(html, *patterns):
    """What can be read in the parts of a page that match, less the ways to other pages."""
    html = " ".join(part for one in patterns for part in re.findall(one, html, re.DOTALL))
    for furniture in (
        r'<span class="visually-hidden">.*?</span>',
        r'<div class="actions after-match">.*?</div>',
        r"<summary>(The official result|Fair dice)</summary>",
        r"<p>A roll's own page has.*?</p>",
    ):
        html = re.sub(furniture, " ", html, flags=re.DOTALL)
    return words(unescape(nh3.clean(html.replace("<", " <"), tags=set())))


def copy_of(client, route, subject, style="bbcode", **query):
    return client.get(reverse(f"{route}-export", args=[subject.pk, style]), query).text


def enter(fed, match, name, text):
    trust(fed[name].handler)
    save_entry(actor=fed[name].handler, match=match, wrestler=fed[name], text=text, seen=0)


@pytest.fixture
def everything(fed):
    booker, spare = fed.booker, fed.sign("Spare")
    written = fed.booking("A1 v B2", is_written=True, stipulation="Loser buys lunch")
    show = fed.show(1, "A1 v B1", "A2 v B2", written, "A2 v B1", until="announced")
    overturned, voided, written, for_the_belt = show.matches.all()
    substitute(actor=booker, match=voided, outgoing=fed["B2"], incoming=spare, reason="Missed bus")
    belt = create_belt(actor=booker, name="Harbour Title", size=1)
    set_stakes(actor=booker, match=for_the_belt, belts=[belt])
    enter(fed, written, "A1", "I ~~respect~~ loathe **herring**.")
    enter(fed, written, "B2", "[spoiler=Ending]Mackerel[/spoiler] [center]forever[/center]")
    lock_show(actor=booker, show=show)
    roll_now(actor=booker, show=show)
    close_entries(actor=booker, match=written, reason="Everyone is in")
    enter_written_result(actor=booker, match=written, winning_sides=[1], note="Sharper jokes")
    write(fed["A1"].handler, "A *famous* victory.", title="Thunder", match=overturned)
    write(fed["B1"].handler, "Hear me.", title="Sermon", show=show, characters=[fed["B1"], spare])
    publish_show(actor=booker, show=show)
    Handler.objects.filter(pk=fed["A1"].handler_id).update(role=booker.role)
    judge = Handler.objects.get(pk=fed["A1"].handler_id)
    enter_ruling(actor=judge, match=overturned, by="forfeit", against=1, reason="Brass\nknuckles")
    void_match(actor=booker, match=voided, reason="Wrong sheet", roll_again=False)
    give_weekly_award(actor=booker, show=show, wrestler=fed["B1"])
    give_ropes(
        actor=booker,
        show=show,
        wrestlers=[rope.wrestler for rope in proposal_from(contenders_on(show))],
    )
    return show


def test_a_copy_of_a_show_has_every_word_of_its_page(client, everything):
    html = client.get(everything.get_absolute_url()).text
    page = on_page(
        html,
        r'<article class="part.*?</article>',
        r'<details class="fold seals">.*?</details>',
        r'<section class="panel" id="weekly-award".*?</section>',
        r'<ol id="honours">.*?</ol>',
        r'<li(?: class="marked")?>\s*<p><strong>(?:(?!</li>).)*Why:.*?</li>',
    )
    has_everything = (
        "herring mackerel lunch sharper famous sermon loan harbour vacant knuckles interest "
        "corrected voided wrong bus award rope commitment"
    )
    assert words(has_everything).keys() <= page.keys()
    assert page - words(copy_of(client, "show", everything, "markdown")) == {}
    for forum in FORUMS:
        League(pk=1, forum=forum, longest_post=2_000).save()
        copy = copy_of(client, "show", everything)
        assert page - words(to_plain(copy)) == {}
        assert "No official result" not in copy
        posts = re.findall(
            r"readonly>(.*?)</textarea>", copy_of(client, "show", everything, posts=""), re.DOTALL
        )
        assert len(posts) > 1
        assert page - words(to_plain(unescape("\n\n".join(posts)))) == {}


def test_a_copy_of_a_piece_has_every_word_of_its_page(client, everything):
    void_match(
        actor=Handler.objects.staff().first(),
        match=everything.matches.first(),
        reason="Never happened",
        roll_again=False,
    )
    seen = Counter()
    for piece in everything.pieces.all():
        page = on_page(
            client.get(piece.get_absolute_url()).text,
            r'<p class="(?:kicker|lead)">.*?</p>(?=.*<article)',
            r'<h1.*?</h1>|<article.*?</article>|<div class="official-result">.*?</div>',
            r'<ul class="cast".*?</ul>',
        )
        seen += page
        for style in ("bbcode", "markdown"):
            assert page - words(copy_of(client, "piece", piece, style).replace("[", " [")) == {}
    assert words("thunder famous corrected voided sermon spare by promo").keys() <= seen.keys()


def test_a_copy_has_all_the_entries_that_its_reader_may_see(client, fed, monkeypatch):
    monkeypatch.setattr(programme, "MOST_ENTRIES_SHOWN", 1)
    names = ["A1", "A2", "B1", "B2"]
    show = fed.show(1, fed.booking(" v ".join(names), is_written=True), until="announced")
    match = show.matches.get()
    for name in names:
        enter(fed, match, name, f"Words of {name}.")
    lock_show(actor=fed.booker, show=show)

    def entries():
        return re.findall(r"Words of (\w+)", copy_of(client, "show", show))

    client.force_login(fed.booker)
    assert entries() == []
    assert "still sealed: 4" in copy_of(client, "show", show)
    close_entries(actor=fed.booker, match=match, reason="All in")
    assert entries() == names
    enter_written_result(actor=fed.booker, match=match, winning_sides=[0])
    client.force_login(fed["A1"].handler)
    address = reverse("show-export", args=[show.pk, "bbcode"])
    assert {client.get(address + query).status_code for query in ("", "?posts", "?post=1")} == {404}
    publish_show(actor=fed.booker, show=show)
    client.logout()
    assert entries() == names
    Handler.objects.filter(pk=fed["B1"].handler_id).update(writing_hidden=True)
    assert entries() == ["A1", "A2", "B2"]
