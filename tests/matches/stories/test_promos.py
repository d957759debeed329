"""Promos for an announced match."""

import pytest
from django.test import Client
from django.urls import reverse

from league.awards.weekly import candidates_for
from legion.core.models import Notice
from legion.core.refusals import NotAllowed, Refusal
from matches.shows.actions import lock_show, publish_show
from matches.shows.card import change_match, remove_match
from matches.shows.schedule import call_off_show
from matches.stables.actions import found_stable
from matches.stables.members import accept
from matches.stories.models import MatchPromo, Piece
from matches.stories.promos.actions import start_promo
from matches.stories.prose import count_words
from matches.stories.withdrawing import take_back
from matches.stories.writing import MaySpoil, hand_in, save_draft, set_details
from roster.accounts.actions import trust
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler
from tests.support.api import Api, ok
from tests.support.leagues import roll_now
from tests.support.queries import queries_for
from tests.support.stories import cut_promo
from tests.wording import Says, lines_of


@pytest.fixture
def match(fed):
    return fed.show(1, "A1 v B1", until="announced").matches.get()


def edit(piece, text):
    piece.refresh_from_db()
    writer = piece.started_by
    save_draft(actor=writer, piece=piece, version=piece.version, title=piece.draft_title, text=text)
    hand_in(actor=writer, piece=piece)


def said(match):
    return [promo.piece.body for promo in MatchPromo.objects.published().filter(match=match)]


def told(wrestler):
    return list(Notice.objects.filter(recipient=wrestler.handler, link__startswith="/pieces/"))


def publish(fed, match):
    roll_now(actor=fed.booker, show=match.show)
    publish_show(actor=fed.booker, show=match.show)


def test_an_exchange_from_the_button_to_the_published_show(client, fed, match):
    button, card = reverse("match-promo", args=[match.pk]), match.show.get_absolute_url()
    trust(fed["A1"].handler)
    client.force_login(fed["A1"].handler)
    assert button in client.get(card).text
    assert button in client.get(match.get_absolute_url()).text
    editor = client.post(button, {"speaker": fed["A1"].pk}).url
    assert client.post(button, {"speaker": fed["A1"].pk}).url == editor
    client.post(editor, {"title": "<i>Hear me", "text": "Opener", "version": 0, "do": "hand-in"})
    first, answer = Piece.objects.get(), cut_promo(fed["B1"], match, "Retort")
    edit(first, "Opener, mended")

    reader = Client()
    page = reader.get(match.get_absolute_url()).text
    assert page.index("Opener, mended") < page.index("Retort")
    assert button not in page
    assert "2 promos" in reader.get(card).text
    assert [notice.subject for notice in told(fed["B1"])] == [Says("A1", "promo", "Hear me")]
    assert answer.get_absolute_url() in client.get(reverse("brief", args=[match.pk])).text

    publish(fed, match)
    assert "&lt;i&gt;Hear me" in reader.get(card).text
    for style in ("bbcode", "markdown"):
        copy = reader.get(reverse("show-export", args=[match.show_id, style])).text
        assert copy.index(first.get_absolute_url()) < copy.index(answer.get_absolute_url())
    assert button not in client.get(match.get_absolute_url()).text
    work = {one.wrestler.name: one.work for one in candidates_for(match.show)}
    assert work["B1"] == [(Says("A word"), f"match-{match.pk}")]
    with pytest.raises(Refusal, match="until"):
        start_promo(actor=fed["A1"].handler, match=match)


def test_a_shows_notice_counts_the_promos_and_drops_them_for_the_result(fed, match):
    def summary(name):
        return fed[name].handler.notices.get(about=match.show.key, is_replaced=False).summary

    for _ in range(3):
        cut_promo(fed["A1"], match)
    for name in ("A1", "B1"):
        assert summary(name).count("promo") == 1
        assert "3 promos" in summary(name)
    publish(fed, match)
    assert summary("B1") == Says("A1", "B1")
    assert "promo" not in summary("B1")


def test_a_promo_puts_up_its_speaker_for_the_award_or_a_managers_wrestlers(fed, match):
    manager = fed.sign("Mouthpiece")
    Wrestler.objects.filter(pk=manager.pk).update(kind="manager")
    Wrestler.objects.filter(name="B1").update(managed_by=manager)
    Wrestler.objects.filter(name="A2").update(handler=fed["A1"].handler)
    Wrestler.objects.filter(name="B2").update(handler=manager.handler)
    for speaker in (fed["A1"], manager):
        cut_promo(speaker, match)
    publish(fed, match)
    work = {one.wrestler.name: len(one.work) for one in candidates_for(match.show)}
    assert work == {"A1": 1, "B2": 1}


def test_managers_and_stablemates_may_speak_and_nobody_else(client, fed, match):
    manager = fed.sign("Mouthpiece")
    for outsider in (fed["A2"], manager):
        with pytest.raises(NotAllowed):
            start_promo(actor=outsider.handler, match=match)
    with pytest.raises(Refusal, match="Choose who speaks: A1"):
        start_promo(actor=fed["A1"].handler, match=match, speaker=fed["B1"])
    pair = [fed["A1"], fed["A2"]]
    stable = found_stable(actor=pair[0].handler, kind="tag-team", name="Anvils", members=pair)
    accept(actor=pair[1].handler, stable=stable, wrestler=pair[1])
    Wrestler.objects.filter(pk=manager.pk).update(kind="manager")
    Wrestler.objects.filter(name="B1").update(managed_by=manager)
    cut_promo(fed["A2"], match)
    cut_promo(manager, match)
    lines = lines_of(client.get(match.get_absolute_url()).text)
    assert Says("A2", "for", "A1") in lines
    assert Says("Mouthpiece", "for", "B1") in lines
    assert (len(told(fed["A1"])), len(told(fed["B1"]))) == (1, 1)


def test_a_held_promo_takes_a_turn_and_is_told_of_on_approval(fed, match, monkeypatch):
    fed.turn_on(promos_per_match=2)
    with monkeypatch.context() as patch:
        patch.setattr(Handler, "is_trusted", False)
        for text in ("One", "Two"):
            cut_promo(fed["A1"], match, text, new=True)
        with pytest.raises(Refusal, match="limit is 2"):
            start_promo(actor=fed["A1"].handler, match=match)
    assert (said(match), told(fed["B1"])) == ([], [])
    trust(fed["A1"].handler)
    assert (said(match), len(told(fed["B1"]))) == (["One", "Two"], 2)


def test_a_crowd_hears_only_of_the_first(fed):
    names = [fed.sign(f"X{n}").name for n in range(8)]
    match = fed.show(1, " v ".join(["A1", "B1", *names]), until="announced").matches.get()
    cut_promo(fed["X0"], match)
    cut_promo(fed["X1"], match)
    assert len(told(fed["A1"])) == 1


def test_the_limit_in_number_holds_at_posting(fed, match):
    first, second = cut_promo(fed["A1"], match, "One"), cut_promo(fed["A1"], match, "Two")
    third = cut_promo(fed["A1"], match, "Three", hand_in=False)
    fed.turn_on(promos_per_match=1)
    with pytest.raises(Refusal, match=r"2 promos.*limit is 1"):
        edit(third, "Three")
    edit(first, "One again")
    cut_promo(fed["B1"], match, "Mine")
    assert said(match) == ["One again", "Two", "Mine"]
    for piece in (first, second):
        take_back(actor=fed["A1"].handler, piece=piece)
    edit(third, "Three")
    with pytest.raises(Refusal, match="limit is 1"):
        edit(first, "One again")


def test_the_limit_in_words_keeps_the_text_and_strands_nothing(client, fed, match):
    old = cut_promo(fed["B1"], match, "word " * 15)
    fed.turn_on(promo_words=10)
    edit(old, "other " * 15)
    with pytest.raises(Refusal, match=r"16 words.*15"):
        edit(old, "other " * 16)

    piece = cut_promo(fed["A1"], match, hand_in=False)
    client.force_login(fed["A1"].handler)
    text = "[b] eleven [/b] " * 10 + "over"
    sent = {"title": "Long", "text": text, "version": piece.version, "do": "hand-in"}
    page = client.post(reverse("piece-edit", args=[piece.pk]), sent).text
    assert Says("11 words", "limit", 10) in lines_of(page)
    assert "11 of 10 words" in page
    assert text in page
    assert client.post(reverse("writing-preview"), {"text": text}).json()["words"] == 11
    edit(piece, text.removesuffix("over"))
    assert len(said(match)) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", 0),
        ("## Big **bo**ld\n\n> - one\n\n1. two\n\n---", 4),
        ("[color=red] I [/color] — won't [url=https://a.example/b]go[/url] ...\nhome", 4),
        ("![a long description](https://a.example/b.png) 100% `é`", 2),
        ("[quote=Big Al]no[/quote][spoiler]~~yes~~[/spoiler]", 4),
        ("[table][tr][td]a[/td][td]b[/td][/tr][/table]", 2),
    ],
)
def test_marks_are_not_words(db, text, words):
    assert count_words(text) == words


@pytest.mark.parametrize("change", ["replaced", "published", "removed", "called off"])
def test_no_change_to_the_card_loses_a_word(client, fed, match, change):
    posted = cut_promo(fed["A1"], match, "In time")
    draft = cut_promo(fed["A1"], match, hand_in=False)
    staff = {"actor": fed.booker}
    {
        "replaced": lambda: change_match(match=match, booking=fed.booking("A2 v B1"), **staff),
        "published": lambda: publish(fed, match),
        "removed": lambda: remove_match(match=match, **staff),
        "called off": lambda: call_off_show(show=match.show, reason="Snow", **staff),
    }[change]()
    edit(draft, "Too late")
    assert "In time" in client.get(posted.get_absolute_url()).text
    assert "Too late" in client.get(draft.get_absolute_url()).text
    stays = [posted] if change in ("replaced", "published") else []
    assert [promo.piece for promo in MatchPromo.objects.all()] == stays
    if stays:
        page = client.get(match.get_absolute_url()).text
        assert ("No longer in this match" in page) == (change == "replaced")


def test_a_draft_that_is_moved_to_a_show_leaves_its_match(fed, match):
    piece, writer = cut_promo(fed["A1"], match, hand_in=False), fed["A1"].handler
    set_details(actor=writer, piece=piece, show=match.show, characters=[], authors=[writer])
    assert not match.promos.exists()


def test_whoever_knows_the_result_is_warned(fed, match):
    lock_show(actor=fed.booker, show=match.show)
    before = cut_promo(fed["A1"], match, "Before", hand_in=False)
    hand_in(actor=fed["A1"].handler, piece=before, is_warned=False)
    roll_now(actor=fed.booker, show=match.show)
    after = cut_promo(fed["A1"], match, "After", hand_in=False)
    with pytest.raises(MaySpoil):
        hand_in(actor=fed["A1"].handler, piece=after, is_warned=False)
    hand_in(actor=fed["A1"].handler, piece=after)
    assert said(match) == ["Before", "After"]


def test_more_promos_cost_no_more_queries(client, fed, match):
    counts = []
    for speaker in ("A1", "B1"):
        cut_promo(fed[speaker], match)
        counts.append(
            [len(queries_for(client, one.get_absolute_url())) for one in (match, match.show)]
        )
    assert counts[0] == counts[1]


def test_by_the_api(fed, match):
    fed.turn_on(promo_words=10)
    trust(fed["A1"].handler)
    api, promos = Api(fed["A1"].handler), f"matches/{match.pk}/promos/"
    draft = ok(api.post(promos))
    assert (draft["promo_for"], draft["most_words"]) == (match.pk, 10)
    own = f"drafts/{draft['id']}/"
    ok(api.put(own, {"version": 0, "title": "Listen", "text": "word " * 11}))
    assert api.post(f"{own}hand-in/", {"version": 1}).json()["detail"] == Says("11 words", 10)
    assert ok(Api().get(promos))["results"] == []
    ok(api.put(own, {"version": 1, "text": "word " * 10}))
    ok(api.post(f"{own}hand-in/", {"version": 2}))
    [promo] = ok(Api().get(promos))["results"]
    assert (promo["id"], promo["speaker"]["name"]) == (draft["id"], "A1")
    assert ok(Api().get("pieces/"))["results"][0]["promo_for"] == match.pk
    assert ok(api.post("drafts/", {"kind": "promo"}))["promo_for"] is None
