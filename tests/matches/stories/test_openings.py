import pytest
from django.urls import reverse

from matches.stories.models import Piece
from matches.stories.search import keep_search_copies
from tests.support.stories import write

LISTS = ("/", "/stories/", "/stories/archive/?of=pieces")


@pytest.mark.parametrize("path", LISTS)
def test_a_list_has_first_lines_and_faces_but_nothing_hidden(client, fed, path):
    text = f"I <3 ~~cheating~~ you. [spoiler]A turn[/spoiler] {'Again. ' * 99} Goodbye."
    promo = write(fed["A1"].handler, text, title="Hello", characters=[fed["A1"]])
    keep_search_copies()
    page = client.get(path).text
    assert "I &lt;3 you. Again." in page
    assert fed["A1"].face_url in page
    assert [word for word in ("cheating", "A turn", "Goodbye") if word in page] == []

    Piece.objects.filter(pk=promo.pk).update(body="Sorry.", updated_at=promo.created_at)
    assert "Again." not in client.get(path).text


def test_a_shows_writing_has_no_first_lines_until_the_next_show_is_out(client, fed):
    match = fed.show(1, "A1 v B1").matches.get()
    write(fed["A1"].handler, "It was over at once.", title="Quick", match=match)
    keep_search_copies()
    page = client.get(reverse("stories")).text
    assert "Quick" in page
    assert "over at once" not in page
    fed.show(2, "A2 v B2")
    assert "over at once" in client.get(reverse("stories")).text
