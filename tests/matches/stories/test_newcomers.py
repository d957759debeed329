"""Who gets an audience: nobody before staff approve, and nobody whose writing is hidden."""

from html import unescape
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse

from legion.core.actions import action
from legion.core.models import LogEntry, Notice
from legion.core.refusals import NotAllowed, Refusal
from legion.ops.tasks import sweep
from matches.shows.actions import publish_show
from matches.shows.card import remove_match
from matches.stories import comments, feuds, pictures, writing
from matches.stories.approving import approve_newcomer, decline_posts, key_of
from matches.stories.models import Comment, Feud, Piece, Submission, Upload
from matches.stories.newcomers import MOST_WAITING, posts_waiting
from matches.stories.running_order import move_segment
from matches.stories.search import keep_search_copies
from matches.stories.withdrawing import take_back, take_down
from matches.stories.writers import claim_match
from roster.accounts.actions import close_account, trust
from roster.accounts.models import Handler
from roster.wrestlers.careers import hand_over
from tests.support.api import Api, ok
from tests.support.people import make_handler
from tests.support.pictures import picture_bytes, upload
from tests.support.stories import write
from tests.support.tabs import Tab
from tests.wording import Says, lines_of

SPAM = "Cheapwatches"


@pytest.fixture
def stranger(fed):
    return make_handler("stranger", came_uninvited=True)


def as_(person):
    client = Client()
    client.force_login(person)
    return client


def post_everything(fed, author):
    """One of each thing that an account with no character can post."""
    show = fed.show(1, "A1 v B1")
    match, theirs = show.matches.get(), write(fed["A1"].handler, characters=[fed["A1"]])
    file = upload(picture_bytes())
    picture = pictures.upload_picture(actor=author, file=file, alt=f"{SPAM} poster")
    claim_match(actor=author, match=match)
    words = {"text": f"{SPAM} {picture.markdown}", "title": f"Buy {SPAM}", "new": True}
    pieces = [write(author, match=match, **words), write(author, characters=[fed["B1"]], **words)]
    for subject in (show, theirs):
        comments.post_comment(actor=author, subject=subject, text=f"{SPAM} here")
    addresses = [
        "/",
        "/log/",
        *map(reverse, ("stories", "feed", "feuds")),
        reverse("archive") + "?of=pieces",
        reverse("search") + "?q=cheap",
        reverse("show-export", args=[show.pk, "bbcode"]),
        *(one.get_absolute_url() for one in (show, match, theirs, fed["B1"], author, *pieces)),
        *(reverse("piece-export", args=[piece.pk, "markdown"]) for piece in pieces),
        *(f"/api/v1/pieces/{piece.pk}/" for piece in pieces),
        "/api/v1/pieces/",
        f"/api/v1/shows/{show.pk}/running-order/",
    ]
    return SimpleNamespace(addresses=addresses, picture=picture, pieces=pieces, show=show)


def reached(posted, client):
    """The addresses at which this reader gets any of it."""
    found = [url for url in posted.addresses if SPAM[5:] in unescape(client.get(url).text)]
    picture = posted.picture.get_absolute_url()
    return found + [picture] * (client.get(picture).status_code == 200)


def approve(fed, newcomer):
    seen = [key_of(post) for post in posts_waiting(newcomer)]
    approve_newcomer(actor=fed.booker, newcomer=newcomer, seen=seen)


@action
def hide(handler, hidden=True):
    Handler.objects.filter(pk=handler.pk).update(writing_hidden=hidden)


def test_nothing_reaches_anybody_until_one_approval_puts_it_all_out(fed, client, stranger):
    told_before = set(Notice.objects.values_list("pk", flat=True))
    posted = post_everything(fed, stranger)
    sweep()
    assert reached(posted, client) == reached(posted, as_(fed["A1"].handler)) == []
    assert not [url for url in posted.addresses if "stranger" in client.get(url).text]
    told = Notice.objects.exclude(pk__in=told_before).values_list("subject", "body")
    assert not [words for words in told if SPAM in str(words) or "new comment" in words[0]]
    assert fed.booker.notices.filter(link=reverse("newcomers")).count() == 1

    booker = as_(fed.booker)
    assert Says("1 newcomer", "waiting") in lines_of(booker.get("/").text)
    page = Tab(booker, reverse("newcomer", args=[stranger.pk]))
    assert page.text.count('name="seen"') == 5
    assert "Nothing is waiting" in page.press("Approve, and trust them").text

    out = reached(posted, client)
    assert {"/", reverse("feed"), posted.picture.get_absolute_url(), "/api/v1/pieces/"} < set(out)
    assert fed["B1"].handler.notices.filter(subject__contains=SPAM).exists()
    assert fed["A1"].handler.notices.filter(subject__contains="new comment").exists()
    assert stranger.notices.filter(subject__contains="approved").count() == 1
    assert Says("approved", "posts", "stranger") in lines_of(client.get("/log/").text)
    assert write(stranger, new=True).is_public


def test_a_newcomer_is_told_before_and_after_posting(fed, stranger):
    show, client = fed.show(1, "A1 v B1"), as_(stranger)
    for address in (reverse("piece-new"), reverse("picture-upload"), show.get_absolute_url()):
        assert "waits for staff" in client.get(address).text
        assert "waits for staff" not in as_(fed["A1"].handler).get(address).text
    tab = Tab(client, reverse("piece-new")).press("Start writing")
    assert "Sent to staff" in tab.press("Post", title="Hello", text="I am here.").text
    assert "Waiting for staff" in client.get(reverse("my-writing")).text
    tab = Tab(client, show.get_absolute_url()).press("Post the comment", text="Fine show")
    assert "Fine show" in tab.text
    assert "Waiting for staff" in tab.text
    [draft] = ok(Api(stranger).get("drafts/"))["results"]
    assert (draft["state"], draft["is_waiting"]) == ("draft", True)


def test_staff_approve_the_words_that_they_read(fed, stranger):
    piece = write(stranger, "Harmless.", new=True)
    page = Tab(as_(fed.booker), reverse("newcomer", args=[stranger.pk]))
    writing.save_draft(actor=stranger, piece=piece, version=piece.version, title="T", text=SPAM)
    writing.hand_in(actor=stranger, piece=piece)
    assert "since you looked" in page.press("Approve, and trust them").text
    assert not stranger.is_trusted
    writing.save_draft(actor=stranger, piece=piece, version=piece.version, text="Half a sente")
    page.press("Approve, and trust them")
    assert Piece.objects.published().get().body == SPAM


def test_declining_keeps_the_words_for_their_author_alone(fed, client, stranger):
    posted = post_everything(fed, stranger)
    page = Tab(as_(fed.booker), reverse("newcomer", args=[stranger.pk]))
    page.press("Decline this one, number 1", reason="Off topic")
    assert len(posts_waiting(stranger)) == 4
    page.press("Decline all 4")
    assert (posts_waiting(stranger), stranger.is_trusted, Upload.objects.count()) == ([], False, 0)
    assert stranger.notices.filter(subject__contains="declined", body="Off topic").count() == 1
    assert Says("declined", "4 posts", f"Newcomer {stranger.pk}") in [
        entry.summary for entry in LogEntry.objects.all()
    ]
    assert "Staff declined" in as_(stranger).get(posted.show.get_absolute_url()).text
    assert all(SPAM in piece.draft for piece in stranger.pieces.all())
    trust(stranger)
    sweep()
    assert reached(posted, client) == []


def test_getting_a_character_puts_out_what_was_waiting(fed, stranger):
    write(stranger, new=True)
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=stranger, reason="New hands")
    sweep()
    assert (Piece.objects.published().count(), Submission.objects.count()) == (1, 0)


def test_a_newcomer_reaches_nobody_through_a_co_writer_or_a_feud(fed, stranger):
    veteran = fed["A1"].handler
    with pytest.raises(Refusal, match="add co-writers once"):
        write(stranger, co_writers=[veteran], new=True)
    with pytest.raises(Refusal, match="your own characters"):
        feuds.start_feud(actor=stranger, name=SPAM, synopsis="", characters=[fed["A1"], fed["B1"]])
    piece = write(veteran, "Ours.", co_writers=[stranger])
    writing.save_draft(actor=stranger, piece=piece, version=piece.version, title="T", text=SPAM)
    writing.hand_in(actor=stranger, piece=piece)
    assert Piece.objects.published().get().body == "Ours."
    writing.set_details(actor=veteran, piece=piece, show=None, characters=[], authors=[veteran])
    approve(fed, stranger)
    assert Piece.objects.published().get().body == "Ours."


def test_what_waits_for_a_show_stays_under_its_embargo(fed, stranger):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    write(stranger, match=show.matches.first(), new=True)
    promo = write(stranger, show=show, new=True)
    with pytest.raises(Refusal, match="Take it back before moving"):
        writing.set_details(
            actor=stranger, piece=promo, show=None, characters=[], authors=[stranger]
        )
    move_segment(actor=fed.booker, piece=promo, to=fed.week(2))
    remove_match(actor=fed.booker, match=show.matches.first())
    approve(fed, stranger)
    assert (Piece.objects.published().count(), Piece.objects.ready().get()) == (0, promo)


def test_the_queue_is_bounded_and_a_double_click_counts_once(fed, stranger):
    pieces = [write(stranger, new=True) for _ in range(MOST_WAITING)]
    waiting = set(Submission.objects.all())
    writing.hand_in(actor=stranger, piece=pieces[0])
    assert set(Submission.objects.all()) == waiting
    with pytest.raises(Refusal, match="10 pieces waiting"):
        write(stranger, "Kept all the same.", new=True)
    take_back(actor=stranger, piece=pieces[0])
    writing.hand_in(actor=stranger, piece=Piece.objects.get(draft="Kept all the same."))


def test_only_staff_answer_and_a_closed_account_leaves_nothing_waiting(fed, stranger):
    post_everything(fed, stranger)
    keys = [key_of(post) for post in posts_waiting(stranger)]
    with pytest.raises(NotAllowed):
        approve_newcomer(actor=stranger, newcomer=stranger, seen=keys)
    with pytest.raises(NotAllowed):
        decline_posts(actor=fed["A1"].handler, newcomer=stranger, keys=keys)
    close_account(handler=stranger)
    assert [model.objects.count() for model in (Submission, Comment, Upload)] == [0, 0, 0]
    with pytest.raises(Refusal, match="any more"):
        approve_newcomer(actor=fed.booker, newcomer=stranger, seen=keys)


@pytest.mark.slow
def test_hidden_writing_goes_from_everywhere_and_comes_back(fed, client):
    author, cast = fed["A2"].handler, [fed["A2"], fed["B1"]]
    posted = post_everything(fed, author)
    feud = feuds.start_feud(actor=author, name=f"{SPAM} war", synopsis=SPAM, characters=cast)
    feuds.add_chapter(actor=author, feud=feud, chapter=posted.show.matches.get())
    posted.addresses.append(feud.get_absolute_url())
    keep_search_copies()
    before = reached(posted, client)
    assert len(before) > 15
    hide(author)
    assert reached(posted, client) == reached(posted, as_(fed["A1"].handler)) == []
    for one in (*posted.pieces, feud):
        assert "hidden" in as_(fed.booker).get(one.get_absolute_url()).text
    author.refresh_from_db()
    told = fed["A1"].handler.notices.count()
    comments.post_comment(actor=author, subject=fed["A1"].handler.pieces.get(), text="Still here")
    with pytest.raises(Refusal, match="show your writing again"):
        write(author, co_writers=[fed["A1"].handler])
    assert fed["A1"].handler.notices.count() == told
    sweep()
    hide(author, False)
    assert reached(posted, client) == before


def test_hiding_empties_the_queue_and_frees_a_claimed_match(fed, stranger):
    match = post_everything(fed, stranger).show.matches.get()
    hide(stranger)
    assert "Nothing is waiting" in as_(fed.booker).get(reverse("newcomers")).text
    claim_match(actor=fed["A1"].handler, match=match)
    assert not Submission.objects.filter(match=match).exists()


def test_words_left_under_another_name_are_hidden_until_they_are_replaced(fed):
    owner, vandal, cast = fed["A1"].handler, fed["B1"].handler, [fed["A1"], fed["B1"]]
    piece = write(owner, "Mine.", co_writers=[vandal])
    writing.save_draft(actor=vandal, piece=piece, version=piece.version, title="T", text=SPAM)
    writing.hand_in(actor=vandal, piece=piece)
    writing.set_details(actor=vandal, piece=piece, show=None, characters=[], authors=[owner])
    feud = feuds.start_feud(actor=owner, name="Ours", synopsis="", characters=cast)
    feuds.edit_feud(actor=vandal, feud=feud, name="Ours", synopsis=SPAM, characters=cast)
    hide(vandal)
    assert (Piece.objects.published().count(), Feud.objects.public().count()) == (0, 0)
    writing.restore_revision(actor=owner, revision=piece.revisions.last(), version=piece.version)
    writing.hand_in(actor=owner, piece=piece)
    feuds.edit_feud(actor=fed.booker, feud=feud, name="Ours", synopsis="", characters=cast)
    assert (Piece.objects.published().get().body, Feud.objects.public().get()) == ("Mine.", feud)


def test_an_upgrade_trusts_those_whose_writing_is_out(fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    names = "writer", "commenter", "drafter", "early", "removed", "heckler", "silent"
    people = {name: make_handler(name, vouched_for=True) for name in names}
    out = write(people["writer"])
    write(people["drafter"], hand_in=False)
    publish_show(actor=fed.booker, show=show)
    write(people["early"], show=fed.week(2))
    take_down(actor=fed.booker, piece=write(people["removed"]), reason="Spam")
    comments.post_comment(actor=people["commenter"], subject=show, text="Good.")
    heckle = comments.post_comment(actor=people["heckler"], subject=show, text="Bad.")
    comments.set_hidden(actor=fed.booker, comment=heckle, hidden=True, reason="Rude")
    Handler.objects.update(vouched_for=False)
    Piece.objects.update(handed_in_by=None)

    upgrade = import_module("matches.stories.migrations.0003_trust_published_writers")
    for operation in upgrade.Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))

    assert {name for name, one in people.items() if one.is_trusted} == {"writer", "commenter"}
    assert Piece.objects.get(pk=out.pk).handed_in_by == people["writer"]
