import pytest
from django.urls import reverse

from legion.core.refusals import NotAllowed, Refusal
from matches.stories import feuds
from matches.stories.models import Feud, Piece
from tests.matches.stories.looking import read
from tests.support.queries import query_counts
from tests.support.stories import write
from tests.support.tabs import Tab


def start(fed, name="Bad Blood", cast=("A1", "B1")):
    characters = [fed[one] for one in cast]
    return feuds.start_feud(actor=fed["A1"].handler, name=name, synopsis="", characters=characters)


def add(fed, feud, *chapters):
    for chapter in chapters:
        feuds.add_chapter(actor=fed["B1"].handler, feud=feud, chapter=chapter)


def test_a_feud_is_for_the_handlers_in_it(fed):
    feud = start(fed)
    assert start(fed) == feud
    assert fed["B1"].handler.notices.filter(link=feud.get_absolute_url()).count() == 1
    for name, cast, reason in [
        ("Theirs", ("A2", "B1"), "your own"),
        ("Alone", ("A1",), "2 to 32"),
        ("BAD BLOOD", ("A1", "B2"), "under way already"),
    ]:
        with pytest.raises(Refusal, match=reason):
            start(fed, name, cast)
    with pytest.raises(NotAllowed):
        feuds.end_feud(actor=fed["A2"].handler, feud=feud)
    feuds.end_feud(actor=fed["B1"].handler, feud=feud)
    assert start(fed) != feud
    with pytest.raises(Refusal, match="under way already"):
        feuds.rekindle_feud(actor=fed.booker, feud=feud)


def test_a_timeline_runs_in_order_and_is_linked_from_its_parts(fed, client):
    feud = start(fed)
    promo = write(fed["A1"].handler, title="Opening shot")
    match = fed.show(1, "A1 v B1").matches.get()
    story = write(fed["A1"].handler, title="The brawl", match=match)
    coming = fed.show(2, "A1 v B2", until="announced").matches.get()
    add(fed, feud, coming, match, promo, promo)
    page = read(client, "feud", feud.pk)
    places = [page.index(words) for words in ("Opening shot", "The brawl", "Coming up")]
    assert places == sorted(places)
    for part in (match, promo, story, fed["B1"]):
        assert "Bad Blood" in client.get(part.get_absolute_url()).text


def test_a_feud_shows_nothing_that_is_not_public_even_to_staff(fed, client):
    feud = start(fed)
    unannounced = fed.show(2, "A1 v B1", until="draft").matches.get()
    for secret in (unannounced, write(fed["A1"].handler, hand_in=False)):
        with pytest.raises(Refusal, match="announced"):
            feuds.add_chapter(actor=fed.booker, feud=feud, chapter=secret)
    match = fed.show(1, "A1 v B1", until="rolled").matches.get()
    withdrawn = write(fed["A1"].handler, title="Secret words")
    add(fed, feud, match, withdrawn)
    Piece.objects.filter(pk=withdrawn.pk).update(handed_in_at=None)
    write(fed["A1"].handler, title="Secret story", match=match)
    client.force_login(fed.booker)
    page = read(client, "feud", feud.pk) + read(client, "feud-chapters", feud.pk)
    assert "No result yet" in page
    assert "Secret" not in page
    assert "Week 2" not in page


def test_suggestions_put_meetings_first_and_can_be_added_and_removed(fed, client):
    feud = start(fed)
    one, neither, both = fed.show(1, "A1 v B2", "A2 v B2", "A1 v B1").matches.all()
    promo = write(fed["A1"].handler, characters=[fed["A1"]])
    client.force_login(fed["A1"].handler)
    address = reverse("feud-chapters", args=[feud.pk])
    assert list(client.get(address).context["page"]) == [both, one]
    assert list(client.get(address, {"of": "segments"}).context["page"]) == [promo]
    assert neither in client.get(address, {"from": "everyone"}).context["page"]
    client.post(address, {"match": both.pk})
    assert list(feud.matches.all()) == [both]
    client.post(address, {"match": both.pk, "remove": "on"})
    assert not feud.matches.exists()
    for bad in ("\0", "9" * 30, ""):
        assert "announced match" in client.post(address, {"match": bad}, follow=True).text


def test_one_handler_does_not_overwrite_another_unseen(fed, client):
    feud = start(fed)
    client.force_login(fed["A1"].handler)
    first, second, third = (Tab(client, reverse("feud-edit", args=[feud.pk])) for _ in range(3))
    first.press("Save", synopsis="Theirs")
    assert second.press("Save", name="Renamed").moved_on
    assert third.press("Save", synopsis="Mine").asks
    assert ("Theirs" in third.text, third["synopsis"]) == (True, "Mine")
    assert Feud.objects.values_list("name", "synopsis").get() == ("Renamed", "Theirs")
    third.press("Keep mine")
    assert Feud.objects.values_list("name", "synopsis").get() == ("Renamed", "Mine")


@pytest.mark.slow
def test_queries_do_not_grow_with_feuds(fed, client):
    def week(number):
        match, _ = fed.show(number, "A1 v B1", "A1 v B2").matches.all()
        write(fed["A1"].handler, match=match)
        add(fed, feud, match, write(fed["A1"].handler, characters=[fed["A1"]]))
        start(fed, f"Feud {number}")

    feud = start(fed)
    week(1)
    client.force_login(fed["A1"].handler)
    pages = [reverse(name, args=[feud.pk]) for name in ("feud", "feud-chapters", "feud-edit")]
    pages += [reverse("feuds"), reverse("stories"), fed["A1"].get_absolute_url()]
    before = query_counts(client, pages)
    week(2)
    week(3)
    assert query_counts(client, pages) == before
