from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from league.entries.models import WrittenEntry
from matches.results.corrections import enter_written_result
from matches.shows import actions as shows
from matches.stories import writing
from matches.stories.feuds import start_feud
from matches.stories.folding import fold, one_line, snippet, terms_of
from matches.stories.models import Piece, SearchCopy
from matches.stories.search import keep_search_copies
from matches.titles.actions import create_belt
from roster.accounts.models import Handler
from roster.seasons.models import Season
from tests.matches.stories.looking import read
from tests.support.people import make_handler, make_wrestler
from tests.support.queries import query_counts
from tests.support.stories import write


def found(client, query, **filters):
    response = client.get(reverse("search"), {"q": query, **filters})
    assert response.status_code == 200
    return [result.hit.title for result in response.context.get("results") or []]


@pytest.mark.parametrize("has_copies", [True, False])
def test_search_is_blind_to_case_and_accents_and_takes_signs_as_they_are(fed, client, has_copies):
    write(fed.booker, "ZOË met **Søren** in\nthe Straße. ПРИВЕТ, O\u2019Dea! 100%", title="One")
    write(fed.booker, "Soren met nobody, at 1000 to one.", title="Two")
    if not has_copies:
        SearchCopy.objects.all().delete()
    for query in ("zoe", "Zoe\u0308", "STRASSE", "привет", "o'dea", "100%", "%", "zo\0e"):
        assert found(client, query) == ["One"], query
    assert found(client, "met soren") == ["Two", "One"]
    for phrase in ('"met soren in the"', "“met  søren”", '"met soren'):
        assert found(client, phrase) == ["One"], phrase
    for query in ("z_e", "z%e", "\\", '""', "\0", "zoe nobody"):
        assert found(client, query) == [], query
    assert "<mark>ZOË</mark> met" in read(client, "search", q="zoe")


@given(st.text(max_size=30), st.integers(0, 400), st.text(min_size=1, max_size=8))
def test_a_snippet_is_the_text_as_written_with_the_words_marked(filler, times, word):
    line, terms = one_line(f"{filler * times} {word} {filler}"), terms_of(word)
    runs = snippet(line, terms)
    assert "".join(text for text, _ in runs).strip("…") in line
    if present := [term for term in terms if term in fold(line)]:
        assert any(term in fold(text) for text, is_hit in runs if is_hit for term in present)


def test_nothing_unpublished_is_found_or_listed_even_by_staff(fed, client):
    author = fed["A1"].handler
    show = fed.show(1, "A1 v B1", until="rolled")
    write(author, "secret", title="Secret draft", hand_in=False)
    write(author, "secret", title="Secret story", match=show.matches.get())
    hidden = write(author, "secret", title="Secret taken down")
    Piece.objects.filter(pk=hidden.pk).update(handed_in_at=None)
    edited = write(author, "plain", title="Plain")
    writing.save_draft(actor=author, piece=edited, version=edited.version, title="x", text="secret")
    WrittenEntry.objects.create(show=show, wrestler=fed["A1"], text="a secret entry")
    show.matches.update(is_written=True)
    client.force_login(fed.booker)
    assert found(client, "secret") == found(client, "challenge") == []
    for page in (
        read(client, "stories"),
        read(client, "home"),
        read(client, "archive", of="pieces"),
    ):
        assert "Plain" in page
        assert "Secret taken" not in page
        assert "Secret story" not in page
    keep_search_copies()
    assert not SearchCopy.objects.filter(folded__contains="secret").exists()
    shows.publish_show(actor=fed.booker, show=show)
    assert found(client, "secret") == ["Secret story", "The entry of A1"]


def test_copies_agree_with_a_rebuild_and_a_stale_one_is_ignored(
    fed, client, django_capture_on_commit_callbacks
):
    def copies():
        return set(SearchCopy.objects.values_list("source_id", "stamp", "folded", "plain"))

    piece = write(fed.booker, "First *words*", title="Émile")
    writing.save_draft(actor=fed.booker, piece=piece, version=piece.version, title="É", text="Next")
    with django_capture_on_commit_callbacks(execute=True):
        writing.hand_in(actor=fed.booker, piece=piece)
    kept = copies()
    SearchCopy.objects.all().delete()
    keep_search_copies()
    assert copies() == kept != set()
    Piece.objects.update(body="Third", updated_at=timezone.now())
    assert (found(client, "next"), found(client, "third")) == ([], ["É"])


def test_wrestlers_feuds_and_shows_are_found_with_names_first(fed, client):
    zoe = make_wrestler('Zoë "O\'Dea" <3 [b]', fed.booker)
    start_feud(actor=fed.booker, name="War", synopsis="Zoe's war", characters=[zoe, fed["A1"]])
    fed.show(1, fed.booking("A1 v B1", stipulation="Zoë rules"))
    assert found(client, "zoe") == [zoe.name, "Week 1: Challenge", "War"]
    assert found(client, "zoe", wrestler=fed["B1"].pk) == ["Week 1: Challenge"]
    assert found(client, "zoe", team=fed.teams["A"].pk, type="tag") == []
    assert "<3" not in client.get(reverse("search"), {"q": "<3"}).text


def test_an_entry_leads_to_its_match_and_obeys_the_filters(fed, client):
    show = fed.show(1, fed.booking("A1 v B1", "zenith"), until="locked")
    match = show.matches.get()
    WrittenEntry.objects.create(show=show, wrestler=fed["A1"], text="My FINEST hour")
    enter_written_result(actor=fed.booker, match=match, winning_sides=[0])
    shows.publish_show(actor=fed.booker, show=show)
    assert reverse("entries", args=[match.pk]) in read(client, "search", q="finest", type="zenith")
    for filters in ({"type": "tag"}, {"team": fed.teams["B"].pk}, {"kind": "promo"}):
        assert found(client, "finest", **filters) == []


def test_the_archive_filters_by_season_wrestler_team_type_and_kind(fed, client):
    def listed(of, **filters):
        return list(client.get(reverse("archive"), {"of": of, **filters}).context["page"])

    first, second = fed.show(1, "A1 v A2"), fed.show(2, "A1 A2 v B1 B2")
    fed.show(3, "A1 v B1", until="rolled")
    singles, tag = first.matches.get(), second.matches.get()
    story = write(fed["A1"].handler, match=singles)
    promo = write(fed["B1"].handler, characters=[fed["B1"]])
    Season.objects.update(finished_at=timezone.now())
    later = Season.objects.create(number=2, name="Season 2")
    news = write(fed.booker, kind="news")
    assert listed("shows") == [second, first]
    assert listed("shows", wrestler=fed["B1"].pk) == [second]
    assert listed("matches", team=fed.teams["B"].pk) == [tag]
    assert listed("matches", type="singles") == [singles]
    assert listed("matches", season=later.pk) == []
    assert listed("pieces", season=fed.season.pk) == [promo, story]
    assert listed("pieces", season=later.pk) == listed("pieces", kind="news") == [news]
    assert listed("pieces", team=fed.teams["B"].pk) == [promo]
    assert listed("pieces", wrestler=fed["A2"].pk) == listed("pieces", type="singles") == [story]


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ({"q": "x" * 201}, "200 characters"),
        ({"q": " ".join("abcdefghijklm")}, "12 words"),
        ({"wrestler": "9" * 30}, "one of the choices"),
        ({"type": "\0"}, "one of the choices"),
        ({"team": "\0"}, "Null characters"),
    ],
)
def test_a_bad_search_is_told_why_and_crawlers_are_turned_away(db, client, query, says):
    response = client.get(reverse("search"), query)
    assert (response.status_code, response["X-Robots-Tag"]) == (400, "noindex, nofollow")
    assert says in response.text


@pytest.mark.slow
def test_queries_do_not_grow_with_what_there_is_to_find(fed, client):
    def week(number):
        show = fed.show(number, "A1 v B1")
        write(fed["A1"].handler, "A1 won", match=show.matches.get())
        write(fed["A1"].handler, "A1 spoke", characters=[fed["A1"]])
        WrittenEntry.objects.create(show=show, wrestler=fed["A1"], text="A1 wrote")
        keep_search_copies()

    week(1)
    pages = [f"{reverse('archive')}?of={of}" for of in ("shows", "matches", "pieces")]
    pages += [f"{reverse('search')}?q=a1", reverse("stories")]
    before = query_counts(client, pages)
    week(2)
    week(3)
    assert query_counts(client, pages) == before


def test_upgrading_forgets_only_the_copies_that_would_now_differ(fed, client):
    for title, text in {
        "Struck": "I ~~respect~~ hate",
        "Tagged": "[S]respect[/S]",
        "Plain": "respect",
    }.items():
        write(fed.booker, text, title=title)
    keep_search_copies()
    SearchCopy.objects.update(folded="respect", plain="respect")
    upgrade = import_module("matches.stories.migrations.0005_copy_again_for_search")
    upgrade.forget_copies(apps, None)
    assert SearchCopy.objects.count() == 1
    assert found(client, "respect") == ["Plain"]


@pytest.mark.parametrize("has_copies", [True, False])
def test_search_finds_published_pieces_by_their_authors(fed, client, has_copies):
    author = make_handler("Renée")
    make_wrestler("Nova", author)
    write(author, "In the cage.", title="One")
    write(author, "On a ladder.", title="Two")
    write(fed.booker, "Another cage.", title="Three")
    writing.start_piece(actor=author, kind=Piece.Kind.PROMO)
    if not has_copies:
        SearchCopy.objects.all().delete()
    assert found(client, "renee") == ["Two", "One"]
    assert found(client, "cage RENÉE") == ["One"]
    Handler.objects.filter(pk=author.pk).update(writing_hidden=True)
    assert found(client, "renee") == []


def test_search_finds_a_belt_by_its_name(fed, client):
    create_belt(actor=fed.booker, name="Título Mundial", size=1)
    assert found(client, "titulo") == ["Título Mundial"]
    assert found(client, "titulo", kind="promo") == []
