"""The league's lasting pages, and pinned news."""

import pytest
from django.urls import reverse

from legion.core.refusals import NotAllowed, Refusal
from matches.stories import writing
from matches.stories.comments import is_open_to_comments
from matches.stories.models import Piece
from matches.stories.pages import public_pages, required_reading, set_required_reading
from matches.stories.pinning import MOST_PINNED, set_pinned
from matches.stories.withdrawing import delete_piece, take_back
from roster.accounts.models import Handler
from tests.support.stories import write


def page(author, title, **options):
    return write(author, "Put the chairs back.", kind="page", title=title, **options)


def test_the_menu_has_the_pages_that_are_out_in_the_order_chosen(client, booker):
    page(booker, "Welcome in")
    page(booker, "Unfinished", hand_in=False)
    last = page(booker, "Our <past>")
    client.force_login(booker)
    for _ in range(2):  # A double click moves it once.
        client.post(reverse("page-move", args=[last.pk, 1]))
    assert "Unfinished" in client.get(reverse("league-pages")).text
    client.logout()
    text = client.get(reverse("rules")).text
    assert text.index("Our &lt;past&gt;") < text.index("Welcome in")
    assert "Unfinished" not in text
    assert "Put the chairs back." in client.get(last.get_absolute_url()).text


def test_a_page_is_no_news(client, booker):
    lasting, news = page(booker, "Lasting"), write(booker, kind="news", title="Passing")
    for route in ("home", "stories", "feed"):
        text = client.get(reverse(route)).text.split("</header>", 1)[-1]
        assert "Passing" in text
        assert "Lasting" not in text
    assert is_open_to_comments(news)
    assert not is_open_to_comments(lasting)


def test_a_page_belongs_to_whoever_is_staff_now(booker, commissioner, handler):
    with pytest.raises(NotAllowed):
        page(handler, "Mine")
    rules = page(booker, "Rules")
    Handler.objects.filter(pk=booker.pk).update(role=handler.role)
    with pytest.raises(NotAllowed):
        writing.save_draft(actor=booker, piece=rules, version=rules.version, text="No rules.")
    with pytest.raises(NotAllowed):
        take_back(actor=booker, piece=rules)
    take_back(actor=commissioner, piece=rules)
    assert not public_pages()
    delete_piece(actor=commissioner, piece=rules)
    assert not Piece.objects.exists()


def test_pages_are_limited_and_have_no_byline(booker, handler):
    with pytest.raises(Refusal, match="byline"):
        page(booker, "Ours", co_writers=[handler])
    for _ in range(writing.MOST_PAGES):
        writing.start_piece(actor=booker, kind="page")
    with pytest.raises(Refusal, match=str(writing.MOST_PAGES)):
        writing.start_piece(actor=booker, kind="page")
    assert Piece.objects.count() == writing.MOST_PAGES


def test_one_page_that_is_out_is_required_reading(booker):
    first, second = page(booker, "First"), page(booker, "Second")
    for one in (first, second):
        set_required_reading(actor=booker, page=one, is_required=True)
        assert required_reading() == one
    take_back(actor=booker, piece=second)
    assert required_reading() is None
    with pytest.raises(Refusal, match="is out"):
        set_required_reading(actor=booker, page=second, is_required=True)


@pytest.mark.parametrize("route", ["home", "stories"])
def test_pinned_news_stays_ahead_of_later_news(client, booker, route):
    oldest, *_ = [write(booker, kind="news", title=f"Bulletin {n}") for n in range(5)]
    client.force_login(booker)
    client.post(reverse("piece-pin", args=[oldest.pk]))
    text = client.get(reverse(route)).text
    assert text.index("Bulletin 0") < text.index("Bulletin 4") < text.index("Bulletin 3")
    client.post(reverse("piece-unpin", args=[oldest.pk]))
    assert "Bulletin 0" not in client.get(reverse(route)).text


def test_only_a_little_news_is_pinned(booker):
    with pytest.raises(Refusal, match="Only news"):
        set_pinned(actor=booker, piece=write(booker), is_pinned=True)
    *pinned, extra = [write(booker, kind="news") for _ in range(MOST_PINNED + 1)]
    for news in pinned:
        set_pinned(actor=booker, piece=news, is_pinned=True)
    with pytest.raises(Refusal, match="Unpin"):
        set_pinned(actor=booker, piece=extra, is_pinned=True)
    take_back(actor=booker, piece=pinned[0])
    set_pinned(actor=booker, piece=extra, is_pinned=True)
    assert set(Piece.objects.filter(is_pinned=True)) == {*pinned[1:], extra}
