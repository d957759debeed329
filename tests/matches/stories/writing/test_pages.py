"""The writer's pages, as a browser with no JavaScript uses them."""

import pytest
from django.urls import reverse
from django.utils.html import escape

from legion.core.refusals import Refusal
from matches.shows.actions import publish_show
from matches.stories.models import Piece
from matches.stories.writing import hand_in, save_draft
from tests.support.queries import queries_for
from tests.support.stories import write
from tests.wording import Says, lines_of

ODD = 'Zoë "O\'Dea" <3 [b]'


@pytest.fixture
def piece(handler, client):
    client.force_login(handler)
    return write(handler, "First.", hand_in=False)


def send(client, piece, text, do="save", **more):
    data = {"title": "A word", "text": text, "version": piece.version, "do": do, **more}
    page = client.post(reverse("piece-edit", args=[piece.pk]), data, follow=True)
    piece.refresh_from_db()
    return page


def test_a_promo_is_started_previewed_converted_and_posted(fed, client):
    client.force_login(fed["A1"].handler)
    client.post(reverse("piece-new"), {"kind": "promo", "characters": [fed["B1"].pk]})
    piece = Piece.objects.get()
    assert "<strong>Loud</strong>" in send(client, piece, "[b]Loud[/b]", "preview").text
    send(client, piece, "[b]Loud[/b]", "convert")
    assert piece.draft == "**Loud**"
    send(client, piece, piece.draft, "hand-in", title=ODD)
    send(client, piece, "Second thoughts", title="Unseen")
    client.logout()
    page = client.get(piece.get_absolute_url()).text
    assert f"<h1>{escape(ODD)}</h1>" in page
    assert ">B1</a>" in page
    assert "Second thoughts" not in page
    assert "Unseen" not in page


def test_the_limit_counts_as_a_browser_does_and_a_refusal_keeps_the_text(client, piece):
    longest = "word word\r\n" * 19_999 + "0123456789"
    send(client, piece, longest)
    assert len(piece.draft) == 200_000
    page = send(client, piece, longest + "!")
    assert "the limit is 200,000" in page.text
    assert "0123456789!</textarea>" in page.text
    assert len(piece.draft) == 200_000


def test_a_refused_hand_in_saves_and_does_not_clash_with_itself(client, piece):
    page = send(client, piece, "Second.", "hand-in", title="")
    assert "Give it a title" in page.text
    assert (piece.draft, page.context["form"]["version"].value()) == ("Second.", piece.version)


def test_a_clash_shows_both_texts_and_hands_nothing_in(client, piece):
    send(client, piece, "The other tab.")
    page = send(client, piece, "The first tab.", "hand-in", version=1)
    assert "<del>other</del><ins>first</ins>" in page.text
    assert (piece.draft, piece.handed_in_at) == ("The other tab.", None)


def test_writing_for_a_piece_that_has_gone_is_handed_back(client, piece):
    url = reverse("piece-edit", args=[piece.pk])
    piece.delete()
    assert "An hour of work</textarea>" in client.post(url, {"text": "An hour of work"}).text


def test_the_outline_is_added_once_after_what_is_there(fed, client):
    match = fed.show(1, "A1 v B1", until="rolled").matches.get()
    story = write(fed["A1"].handler, "My opening.", match=match, hand_in=False)
    client.force_login(fed["A1"].handler)
    send(client, story, "My opening, longer.", "outline")
    first = story.draft
    assert first.startswith("My opening, longer.\n\n")
    assert "B1" in first
    send(client, story, first, "outline")
    assert story.draft == first


def test_a_recap_is_no_story_until_it_is_changed(fed, client):
    match, writer = fed.show(1, "A1 v B1", until="rolled").matches.get(), fed["A1"].handler
    story = write(writer, "", match=match, hand_in=False)
    client.force_login(writer)
    send(client, story, "", "outline")
    with pytest.raises(Refusal, match="recap"):
        hand_in(actor=writer, piece=story)
    send(client, story, f"{story.draft} Then the lights fail.", "save")
    hand_in(actor=writer, piece=story)
    assert story.body.endswith("the lights fail.")


@pytest.mark.parametrize(("name", "is_warned"), [("A1", True), ("A2", False)])
def test_whoever_knows_a_secret_is_warned_before_posting(fed, client, name, is_warned):
    fed.show(1, "A1 v B1", until="rolled")
    piece = write(fed[name].handler, hand_in=False)
    client.force_login(fed[name].handler)
    assert ("You know a result" in send(client, piece, "I won.", "hand-in").text) == is_warned
    assert piece.is_public != is_warned
    send(client, piece, "We shall see.", "hand-in-warned")
    assert piece.body == "We shall see."


def test_a_story_under_embargo_is_nowhere_for_outsiders(fed, client):
    match = fed.show(1, "A1 v B1", until="rolled").matches.get()
    story = write(fed["A1"].handler, match=match)
    client.force_login(fed["A2"].handler)
    assert client.get(story.get_absolute_url()).status_code == 404
    assert story.get_absolute_url() not in client.get(match.get_absolute_url()).text


@pytest.mark.parametrize("query", ["show=%00", "show=" + "9" * 40, "kind=%00", "kind=news"])
def test_a_bad_suggestion_in_the_address_is_passed_over(client, piece, query):
    page = client.get(f"{reverse('piece-new')}?{query}")
    assert (page.status_code, 'value="news"' in page.text) == (200, False)


@pytest.mark.slow
def test_no_page_makes_more_queries_as_the_history_grows(fed, client):
    writer = fed["A1"].handler
    fed.show(1, "A1 v B1")
    match = fed.show(2, "A1 v B1").matches.get()
    story, promo = write(writer, match=match), write(writer, characters=[fed["A1"]])
    client.force_login(writer)
    urls = [
        reverse("my-writing"),
        reverse("piece-new"),
        reverse("brief", args=[match.pk]),
        reverse("piece-details", args=[promo.pk]),
        story.revisions.first().get_absolute_url(),
        *(reverse(name, args=[story.pk]) for name in ("piece", "piece-edit", "piece-revisions")),
    ]

    def queries(url):
        return len(queries_for(client, url))

    before = {url: queries(url) for url in urls}
    for week in (3, 4):
        write(writer, match=fed.show(week, "A1 v B1").matches.get())
        write(writer, characters=[fed.sign(f"New{week}")])
        save_draft(actor=writer, piece=story, version=story.version, text=f"Take {week}")
    assert {url: queries(url) for url in urls} == before


def test_a_piece_offers_each_export_once(fed, client):
    piece = write(fed["A1"].handler)
    page = client.get(piece.get_absolute_url()).text
    for style in ("bbcode", "markdown"):
        assert page.count(f'href="{reverse("piece-export", args=[piece.pk, style])}"') == 1


def test_the_editor_links_to_help_whose_examples_are_rendered(fed, client):
    piece = write(fed["A1"].handler, hand_in=False)
    client.force_login(fed["A1"].handler)
    assert (
        f'href="{reverse("formatting")}"' in client.get(reverse("piece-edit", args=[piece.pk])).text
    )
    guide = client.get(reverse("formatting")).text
    assert "**Nobody** leaves" in guide
    assert "<strong>Nobody</strong> leaves" in guide


def test_bbcode_that_markdown_cannot_say_is_not_called_converted(client, piece):
    page = send(client, piece, "[color=red]Loud[/color]", "convert").text
    assert piece.draft == "[color=red]Loud[/color]"
    assert Says("not converted", "colour") in lines_of(page)
    assert "Converted to Markdown" not in page


def test_a_story_that_waited_for_its_show_is_dated_with_the_show(fed, client):
    show = fed.show(1, "A1 v B1", until="rolled")
    story = write(fed["A1"].handler, match=show.matches.get())
    publish_show(actor=fed.booker, show=show)
    assert client.get(story.get_absolute_url()).context["dated"] == show.published_at
