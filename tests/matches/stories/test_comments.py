import pytest
from django.urls import reverse

from legion.core.models import LogEntry, Notice
from legion.core.refusals import NotAllowed, Refusal
from matches.stories.comments import delete_comment, post_comment, set_hidden
from matches.stories.models.comments import COMMENTS_TO_A_PAGE, MAX_COMMENT_LENGTH, Comment
from tests.support.stories import write


@pytest.fixture
def show(fed):
    return fed.show(1, "A1 v B1")


def test_a_double_click_posts_once_and_tells_the_authors_once(fed, client):
    piece = write(fed["A1"].handler)
    client.force_login(fed["B1"].handler)
    data = {"text": "**Bravo** <script>x</script>", "form_token": "t"}
    for _ in range(2):
        page = client.post(reverse("piece-comment", args=[piece.pk]), data, follow=True).text
    assert page.count("<strong>Bravo</strong>") == 1
    assert "<script>x" not in page
    assert Notice.objects.get(subject__contains="new comment").recipient == fed["A1"].handler


@pytest.mark.parametrize("mishap", ["too long", "too fast", "not out"])
def test_a_refused_comment_comes_back(fed, show, client, mishap):
    author = fed["A1"].handler
    if mishap == "too fast":
        for _ in range(6):
            # Deleting them makes no room.
            delete_comment(actor=author, comment=post_comment(actor=author, subject=show, text="!"))
    text = "My thoughts" + "!" * (MAX_COMMENT_LENGTH if mishap == "too long" else 1)
    subject = fed.show(2, "A1 v B1", until="rolled") if mishap == "not out" else show
    client.force_login(author)
    assert text in client.post(reverse("show-comment", args=[subject.pk]), {"text": text}).text
    assert not Comment.objects.exclude(text="").exists()


def test_nothing_that_readers_cannot_see_takes_a_comment(fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    for subject in (fed.week(2), write(fed["A1"].handler, show=show)):
        with pytest.raises(Refusal, match="isn't on view"):
            post_comment(actor=fed.booker, subject=subject, text="Psst")


def test_only_its_author_deletes_one(fed, show, client):
    comment = post_comment(actor=fed["A1"].handler, subject=show, text="Oops")
    with pytest.raises(NotAllowed):
        delete_comment(actor=fed.booker, comment=comment)
    client.force_login(comment.author)
    for _ in range(2):
        page = client.post(reverse("comment-delete", args=[comment.pk]), follow=True).text
        assert "Nobody has said anything" in page
    assert Comment.objects.get().text == ""


def test_readers_see_only_that_a_comment_was_hidden(fed, show, client):
    comment = post_comment(actor=fed["A1"].handler, subject=show, text="Rude words")
    asking = {"actor": fed.booker, "comment": comment}
    with pytest.raises(Refusal, match="reason"):
        set_hidden(hidden=True, reason="", **asking)
    for _ in range(2):
        set_hidden(hidden=True, reason="Abuse", **asking)
    page = client.get(show.get_absolute_url()).text
    assert "Staff hid this comment" in page
    assert "Rude words" not in page
    assert LogEntry.objects.get(summary__startswith="hid a comment").reason == "Abuse"
    set_hidden(hidden=False, reason="In character", **asking)
    assert "Rude words" in client.get(show.get_absolute_url()).text


def test_a_new_comment_is_shown_on_its_own_page(fed, show, client):
    earlier = (Comment(show=show, author=fed.booker, text="Old") for _ in range(COMMENTS_TO_A_PAGE))
    Comment.objects.bulk_create(earlier)
    client.force_login(fed["A1"].handler)
    reply = client.post(reverse("show-comment", args=[show.pk]), {"text": "Newest"}, follow=True)
    assert "<p>Newest" in reply.text
    assert "<p>Old" not in reply.text
    assert "<p>Old" in client.get(show.get_absolute_url(), {"comments": "\0"}).text
