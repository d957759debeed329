"""Comments on a card, `@name`, news, following, and the notice that sums up a show."""

import pytest
from django.urls import reverse

from legion.core.models import Notice
from legion.core.refusals import Refusal
from legion.engine.progression import Award
from matches.results.corrections import void_match
from matches.shows.actions import announce_show, publish_show
from matches.shows.card import add_match
from matches.shows.schedule import call_off_show
from matches.stories import following
from matches.stories.comments import post_comment
from matches.stories.feuds import add_chapter, start_feud
from matches.stories.mentions import MOST_MENTIONED, mentioned_in
from matches.stories.models import Comment, Follow
from matches.stories.writers import assign_writers
from matches.stories.writing import hand_in, save_draft
from roster.accounts.actions import close_account
from roster.accounts.models import Handler, News
from roster.wrestlers.ledger import settle_award
from tests.support.leagues import roll_now
from tests.support.stories import write
from tests.wording import Says


def notices(handler, **filters):
    return list(Notice.objects.visible_to(handler).filter(**filters))


def follow(handler, subject):
    following.set_following(actor=handler, subject=subject, is_following=True)


def account(name, **fields):
    return Handler.objects.create_user(name, **fields)


@pytest.fixture
def fan(db):
    return account("fan")


def test_one_notice_follows_a_show_and_no_mail_gives_its_result(
    fed, client, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.EMAIL_HOST = "mail.invalid"
    Handler.objects.filter(username="a1").update(email="a1@example.org")
    me = Handler.objects.get(username="a1")
    client.force_login(me)
    with django_capture_on_commit_callbacks(execute=True):
        show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
        (first,) = notices(me, about=show.key)
        assert "A1 vs. B1" in first.summary
        assert "A2" not in first.summary
        client.post(reverse("notice-open", args=[first.pk]))
        assign_writers(actor=fed.booker, match=show.matches.last(), writers=[me])
        roll_now(actor=fed.booker, show=show)
        (rolled,) = notices(me, about=show.key, read_at=None)
        assert rolled.summary == Says("You write: A2 vs. B2", "embargo")
        assert "wins" not in rolled.text
        publish_show(actor=fed.booker, show=show)
        for source in ("one", "two"):
            prize = {"hp": 1, "source": source, "note": "Gala", "about": show.key}
            settle_award([fed["A1"]], fed.season, Award.ZENITH, **prize)
    (out,) = notices(me, about=show.key)
    assert out.text.count("HP goes from") == 2
    assert "Gala. HP goes from" in out.summary
    assert "wins by" in client.get(reverse("api-notices")).json()["results"][0]["body"]
    assert "is out" in mailoutbox[-1].subject
    assert not any("wins" in letter.body or "HP" in letter.body for letter in mailoutbox)
    # From a page that was drawn before it was rewritten.
    assert client.post(reverse("notices-read", args=[first.pk])).status_code == 302
    assert notices(me, about=show.key, read_at=None) == [out]


def test_a_follower_hears_once_and_only_what_is_public(fed, fan):
    follow(fan, fed["A1"])
    follow(fan, fed["B1"])
    show = fed.show(1, "A1 v B1", until="draft")
    assert notices(fan) == []
    announce_show(actor=fed.booker, show=show)
    add_match(actor=fed.booker, show=show, booking=fed.booking("A2 v B2"))
    roll_now(actor=fed.booker, show=show)
    write(fed["A1"].handler, "Hello", title="Gloating", show=show, characters=[fed["A1"]])
    (booked,) = fan.notices.all()
    assert booked.summary == "You follow: A1 vs. B1."
    publish_show(actor=fed.booker, show=show)
    assert fan.notices.count() == 2
    assert notices(fan)[0].summary.splitlines() == [Says("wins by"), Says("Gloating")]
    void_match(actor=fed.booker, match=show.matches.first(), reason="Oops", roll_again=False)
    assert "voided" in notices(fan)[0].summary


def test_a_feuds_followers_hear_of_its_chapters(fed, fan):
    cast, both = [fed["A1"], fed["B1"]], account("both")
    feud = start_feud(actor=fed.booker, name="Bad Blood", synopsis="", characters=cast)
    for who, subject in ((fan, feud), (both, feud), (both, fed["A1"])):
        follow(who, subject)
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    promo = write(fed["A1"].handler, characters=cast)
    assert (fan.notices.count(), both.notices.count()) == (0, 2)
    for chapter in (match, promo, match, promo):
        add_chapter(actor=fed.booker, feud=feud, chapter=chapter)
    assert (fan.notices.count(), both.notices.count()) == (2, 2)


def test_follows_are_listed_limited_and_go_with_the_account(fed, fan, client, monkeypatch):
    client.force_login(fan)
    page = client.post(reverse("wrestler-follow", args=[fed["A1"].pk]), follow=True)
    assert "Stop following" in page.text
    assert fed["A1"].get_absolute_url() in client.get(reverse("account")).text
    (row,) = client.get(reverse("api-follows")).json()["results"]
    assert row == {"wrestler": {"id": fed["A1"].pk, "name": "A1"}, "feud": None}
    assert not Follow.objects.visible_to(fed.booker)
    monkeypatch.setattr(following, "MOST_FOLLOWED", 1)
    with pytest.raises(Refusal, match="follow 1"):
        follow(fan, fed["B1"])
    close_account(handler=fan)
    assert not Follow.objects.all()


def test_names_are_found_as_they_are_written(db):
    for name in ("Ann", "ann lee", "hot-tag", "hot", "Zoë!", "a_b", "example.org"):
        account(name)
    account("ann lee jr", came_uninvited=True)
    account("hidden", writing_hidden=True)
    for text, names in {
        "@ANN, (@hot-tag) and @ann's": ["Ann", "hot-tag"],
        "@Ann  Lee. _@hot_ **@ZOË!**": ["ann lee", "hot", "Zoë!"],
        r"[b]@a\_b[/b]": ["a_b"],
        "@ann lee jr, @hidden": ["ann lee"],
        "me@example.org me_@ann @anne @hot-dog @ ann https://x.org/@ann @": [],
    }.items():
        assert [one.username for one in mentioned_in(text)] == names, text
    crowd = [account(f"fan{n}") for n in range(MOST_MENTIONED + 1)]
    assert mentioned_in(" ".join(f"@{one}" for one in crowd)) == crowd[:-1]


def test_a_mention_waits_until_it_is_public_and_tells_once(fed, fan):
    show, author = fed.show(1, "A1 v B1", until="rolled"), fed["A1"].handler
    piece = write(author, "Beat that, @fan", show=show)
    post_comment(actor=account("stranger"), subject=show, text="@fan")
    assert notices(fan) == []
    publish_show(actor=fed.booker, show=show)
    late = account("late")
    piece.refresh_from_db()
    save_draft(actor=author, piece=piece, version=piece.version, title="T", text="@fan @late")
    hand_in(actor=author, piece=piece)
    for told in (fan, late):
        assert [one.link for one in notices(told)] == [piece.get_absolute_url()]


def test_news_is_mailed_only_to_those_who_ask(fed, settings):
    settings.EMAIL_HOST = "mail.invalid"
    usual = account("usual", email="u@example.org")
    keen = account("keen", email="k@example.org", hears_news=News.BY_MAIL)
    deaf = account("deaf", hears_news=News.NEVER)
    write(fed.booker, kind="news", title="Chairs")
    mailed = [[bool(one.mail_due_at) for one in notices(who)] for who in (usual, keen, deaf)]
    assert mailed == [[False], [True], []]


def test_a_card_takes_comments_and_warns_whoever_knows(fed, fan, client):
    show = fed.show(1, "A1 v B1", until="rolled")
    address, text = reverse("show-comment", args=[show.pk]), "Good luck, @Fan!"
    client.force_login(fed["A1"].handler)
    warned = client.post(address, {"text": text})
    assert "under embargo" in warned.text
    assert text in warned.text
    api = reverse("api-show-comments", args=[show.pk])
    assert "spoiler_free" in client.post(api, {"text": text}, "application/json").text
    assert not Comment.objects.all()
    client.post(address, warned.context["form"].initial)
    client.force_login(fed["A2"].handler)
    assert client.post(api, {"text": "Unwarned"}, "application/json").status_code == 201
    assert len(notices(fan)) == 1
    client.logout()
    assert text in client.get(show.get_absolute_url()).text
    publish_show(actor=fed.booker, show=show)
    assert [one["text"] for one in client.get(api).json()["results"]] == [text, "Unwarned"]


def test_calling_off_hides_the_comments_and_tells_followers(fed, fan):
    follow(fan, fed["A1"])
    show = fed.show(1, "A1 v B1", until="announced")
    post_comment(actor=fed["A1"].handler, subject=show, text="Soon")
    assert Comment.objects.visible_to(fan)
    call_off_show(actor=fed.booker, show=show, reason="Snow")
    assert not Comment.objects.visible_to(fan)
    (notice,) = notices(fan)
    assert (notice.subject, notice.summary) == (Says("called off"), "")
