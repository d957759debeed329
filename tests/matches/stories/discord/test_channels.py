"""Promos, messages for staff, whole shows, and keeping what was posted right."""

import re

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from django.utils import timezone

from legion.core.models import League, Notice
from legion.core.refusals import Refusal
from legion.ops.failures import note_failure
from matches.results.corrections import void_match
from matches.shows import schedule
from matches.signals import terms_changed
from matches.stories.discord import actions, whole_show
from matches.stories.discord.due import NEWS_KEEPS
from matches.stories.discord.messages import username
from matches.stories.exports.addresses import Site
from matches.stories.exports.document import Spoiler, Writing
from matches.stories.models.discord import Channel, Post, Webhook
from matches.stories.promos.actions import start_promo
from matches.stories.withdrawing import take_back, take_down
from matches.stories.writing import hand_in, save_draft, start_piece
from roster.accounts.bans import bar_account
from roster.accounts.models import Handler
from roster.applications.actions import save_application, submit_application
from tests.support.discord import ADDRESS, NUMBER, faults_in
from tests.support.leagues import roll_now
from tests.support.people import sheet_fields

OTHER = "9" * 18
OTHER_ADDRESS = ADDRESS.replace(NUMBER, OTHER)
SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)


def write(actor, text, piece=None, **details):
    piece = piece or start_piece(actor=actor, **details)
    piece.refresh_from_db()
    save_draft(actor=actor, piece=piece, version=piece.version, text=text, title="Listen")
    hand_in(actor=actor, piece=piece)
    return piece


def shown(channel, number=NUMBER):
    return list(channel.shown[number].values())


def said(channel, number=NUMBER):
    return [message["content"] for message in shown(channel, number)]


@pytest.fixture
def promos(connected, commissioner):
    actions.connect(actor=commissioner, address=OTHER_ADDRESS, channel=Channel.PROMOS)


def test_promos_go_only_from_when_the_commissioner_says(channel, connected, fed, commissioner):
    a1 = fed["A1"]
    old = write(a1.handler, "Before", kind="promo")
    actions.share_with_promos(actor=commissioner)
    write(a1.handler, "Before, edited", old)
    assert channel.paths == []
    text = "@everyone [spoiler]Secret[/spoiler] " + "and on " * 200
    piece = write(a1.handler, text, kind="promo", characters=[fed["B1"], a1])
    write(fed.booker, "Hear ye", kind="news")
    promo, news = shown(channel)
    assert (promo["username"], promo["avatar_url"]) == (
        "A1",
        f"https://league.example{a1.face_url}",
    )
    assert promo["content"].startswith("**Listen**\n\\@everyone and on")
    assert promo["content"].endswith(f"…\n<https://league.example{piece.get_absolute_url()}>")
    assert ("Hear ye" in news["content"], "username" in news) == (True, False)


def test_disconnecting_the_cards_takes_only_promos_that_share_them(channel, promos, commissioner):
    actions.disconnect(actor=commissioner)
    assert Webhook.objects.get().pk == Channel.PROMOS
    actions.connect(actor=commissioner, address=ADDRESS)
    actions.share_with_promos(actor=commissioner)
    actions.disconnect(actor=commissioner, channel=Channel.PROMOS)
    assert Webhook.objects.get().pk == Channel.SHOWS
    actions.share_with_promos(actor=commissioner)
    actions.disconnect(actor=commissioner)
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    "how", ["down", *(pytest.param(how, marks=pytest.mark.slow) for how in ("back", "hidden"))]
)
def test_a_promo_is_edited_and_then_removed(channel, promos, fed, how, wait):
    author = fed["A1"].handler
    piece = write(author, "First", kind="promo", characters=[fed["A1"]])
    write(author, "Second @here", piece)
    [message] = shown(channel, OTHER)
    assert "Second" in message["content"]
    assert message["allowed_mentions"] == {"parse": [], "users": []}
    channel.script = [(503, {}, {})]
    if how == "back":
        take_back(actor=author, piece=piece)
    elif how == "down":
        take_down(actor=fed.booker, piece=piece, reason="Too much")
    else:
        bar_account(actor=fed.booker, handler=author, reason="Spam", days=None, hide_writing=True)
    wait(10 * 86_400)
    assert (shown(channel, OTHER), channel.methods) == ([], ["POST", "PATCH", "DELETE", "DELETE"])


@pytest.mark.slow
def test_a_promo_taken_back_while_it_is_in_the_air_is_removed(channel, promos, fed):
    author = fed["A1"].handler
    piece = start_piece(actor=author, kind="promo")
    channel.meanwhile = lambda: take_back(actor=author, piece=piece)
    write(author, "Oops", piece)
    assert channel.methods == ["POST", "DELETE"]
    channel.meanwhile = lambda: None
    write(author, "Better", piece)
    [text] = said(channel, OTHER)
    assert "Better" in text


@pytest.mark.slow
def test_a_message_out_of_reach_is_not_posted_again(channel, promos, fed, commissioner):
    author = fed["A1"].handler
    deleted, stranded = (write(author, text, kind="promo") for text in ("One", "Two"))
    del channel.shown[OTHER][min(channel.shown[OTHER])]
    for text in ("Again", "And again"):
        write(author, text, deleted)
    assert not Webhook.objects.exclude(stopped_because="")
    actions.connect(actor=commissioner, address=ADDRESS, channel=Channel.PROMOS)
    take_back(actor=author, piece=stranded)
    assert channel.methods == ["POST", "POST", "PATCH"]
    assert fed.booker.notices.filter(body__contains="by hand").count() == 1


@pytest.mark.parametrize("name", ["Clyde DISCORDia", "here", "#1 @: ```Clyde", "🤼" * 60])
def test_any_name_can_be_a_sender(name):
    message = {"content": "x", "allowed_mentions": {"users": []}}
    assert faults_in(message | {"username": name}) == ["username"]
    assert faults_in(message | {"username": username(name)}) == []


def test_a_card_has_its_poster_and_follows_changes_but_not_the_dice(channel, promos, fed):
    show = fed.show(1, "A1 v B1", until="announced")
    [(name, picture)] = shown(channel)[0]["files"].items()
    assert (picture[:2], picture[-2:]) == (b"\xff\xd8", b"\xff\xd9")
    schedule.set_title(actor=fed.booker, show=show, title="Mayhem")
    [card] = shown(channel)
    assert "Mayhem" in card["content"]
    assert name not in card["files"]
    b1 = fed["B1"]
    write(b1.handler, "Soon", start_promo(actor=b1.handler, match=show.matches.get()))
    assert shown(channel, OTHER)[0]["username"] == "B1"
    roll_now(actor=fed.booker, show=show)
    write(fed.booker, "Embargoed", match=show.matches.get())
    terms_changed.send()
    with pytest.raises(Refusal, match="published"):
        actions.send_whole_show(actor=fed.booker, show=show)
    assert channel.methods == ["POST", "PATCH", "POST"]


@pytest.mark.slow
def test_the_card_of_a_show_that_is_called_off_is_removed(channel, connected, fed):
    show = fed.show(1, "A1 v B1", until="announced")
    schedule.call_off_show(actor=fed.booker, show=show, reason="Snow")
    [text] = said(channel)
    assert "called off" in text


def test_a_whole_show_goes_once_in_order_and_is_kept_right(
    channel, connected, fed, commissioner, client, wait
):
    show = fed.show(1, "A1 v B1", "A2 v B2")
    first, second = show.matches.all()
    text = "\n\n".join(f"Blow{n}x || " + "thud " * 60 for n in range(20))
    story = write(fed.booker, text, match=first)
    client.force_login(fed.booker)
    channel.script = [None, (429, {"retry_after": 5}, {}), None, (502, {}, {})]
    for _ in range(2):
        client.post(reverse("discord-send-show", args=[show.pk]))
    wait(6)
    wait(31)
    parts = said(channel)[2:]
    assert len(parts) > 3
    assert client.get(reverse("discord-parts", args=[show.pk])).context["posts"] == parts
    assert re.findall(r"Blow(\d+)x", "".join(parts)) == [str(n) for n in range(20)]
    in_the_open = "".join(SPOILER.sub("", part) for part in parts)
    assert "".join(parts).count("Official result") == 2
    assert not re.search(r"Blow|thud|Official result|\|", in_the_open)
    assert in_the_open.index("A1 vs") < in_the_open.index("A2 vs")

    page = reverse("discord-parts", args=[show.pk])
    assert page in client.get(show.get_absolute_url()).text

    take_down(actor=fed.booker, piece=story, reason="Copied")
    void_match(actor=fed.booker, match=second, reason="Wrong sheet", roll_again=False)
    _, results, *now = shown(channel)
    assert 0 < len(now) < len(parts)
    assert "Blow" not in str(now)
    assert "voided" in str(now)
    assert (str(results).count("Voided"), str(results).count("N.C.")) == (2, 0)
    actions.disconnect(actor=commissioner)
    assert page not in client.get(show.get_absolute_url()).text


@pytest.mark.parametrize(
    "text",
    [
        "won|",
        "won\\",
        "a \\|\\| won ||",
        "```\n|| won\n```",
        "[spoiler=||]won[/spoiler] won",
        "# won\n\n> won\n\n- won\n- `||` won",
        "[won||](https://a.example/||won) ![||](https://a.example/a.png)",
        "[table][tr][td]won[/td][td]||[/td][/tr][/table]",
        "**" + "🤼won*|" * 900 + "**",
    ],
)
def test_no_writing_gets_out_of_its_spoiler(db, text):
    site = Site(League.current(), "")
    for part in whole_show.parts_for_discord(site, [Spoiler([Writing(text)])]):
        assert "won" in part
        assert not faults_in({"content": part, "allowed_mentions": {"users": []}})
        assert re.fullmatch(r"(\*\*Part \d+ of \d+\*\*)?\s*", SPOILER.sub("", part))


def test_a_show_too_long_says_where_the_rest_is(db, monkeypatch):
    monkeypatch.setattr(whole_show, "MOST_PARTS", 2)
    _, last = whole_show.parts_for_discord(Site(League.current(), ""), [Writing("word " * 2_000)])
    assert "on the site" in last


def test_staff_hear_only_in_their_own_channel_and_get_only_a_link(
    channel, connected, fed, commissioner
):
    note_failure("earlier", "No channel for it")
    with pytest.raises(Refusal, match="of their own"):
        actions.connect(
            actor=commissioner, address=f"{ADDRESS}?thread_id={OTHER}", channel=Channel.STAFF
        )
    actions.connect(actor=commissioner, address=OTHER_ADDRESS, channel=Channel.STAFF)
    with pytest.raises(Refusal, match="of their own"):
        actions.connect(actor=commissioner, address=OTHER_ADDRESS, channel=Channel.PROMOS)
    actions.share_with_promos(actor=commissioner)
    write(Handler.objects.create(username="stranger"), "Buy pills", kind="promo")
    application = save_application(actor=fed.booker, application=None, fields=sheet_fields("Zoë"))
    submit_application(actor=fed.booker, application=application)
    for _ in range(2):
        note_failure("job", "The disk is full.")
    links = [text.splitlines()[1] for text in said(channel, OTHER)]
    pages = [reverse("newcomers"), application.get_absolute_url(), reverse("health")]
    assert links == [f"<https://league.example{page}>" for page in pages]
    assert not re.search("pills|stranger|Listen|Zoë|disk", str(channel.messages))
    assert shown(channel) == []


@pytest.mark.slow
def test_a_failure_of_discord_does_not_loop(channel, connected, fed, commissioner, wait):
    actions.connect(actor=commissioner, address=OTHER_ADDRESS, channel=Channel.STAFF)
    channel.script = [(400, {"code": 220001}, {}), *[(400, {"code": 50035}, {})] * 9]
    actions.send_test(actor=fed.booker)
    wait(2 * 86_400)
    test, for_staff = Post.objects.all()
    assert ("forum" in test.trouble, "forum" in for_staff.trouble) == (True, False)
    assert (for_staff.channel, len(channel.paths)) == (Channel.STAFF, 2)


@pytest.mark.slow
def test_a_dead_channel_holds_up_no_other(channel, promos, fed):
    channel.script = [(404, {"code": 10015}, {})]
    actions.send_test(actor=fed.booker)
    actions.send_test(actor=fed.booker, channel=Channel.PROMOS)
    assert said(channel, OTHER) == ["A test from Ringside. Promos and news will appear here."]
    assert Notice.objects.filter(body__contains="no such webhook")


@pytest.mark.slow
def test_an_older_league_keeps_its_webhook_and_finishes_its_post(channel, settings, wait):
    settings.MIGRATION_MODULES = {}
    loader = MigrationExecutor(connection).loader
    state = loader.project_state(("stories", "0009_missed_deadlines"))
    old_post, old_webhook = (state.apps.get_model("stories", name) for name in ("Post", "Webhook"))
    with connection.schema_editor() as editor:
        for now, before in ((Post, old_post), (Webhook, old_webhook)):
            editor.delete_model(now)
            editor.create_model(before)
    old_webhook.objects.create(pk=1, number=NUMBER, token="token")
    unsent = [{"content": text, "allowed_mentions": {"users": []}} for text in ("Two", "Three")]
    later = timezone.now() + NEWS_KEEPS
    old_post.objects.create(kind="results", parts_sent=1, parts_left=unsent, stale_at=later)
    old_post.objects.create(kind="test", stale_at=later)
    for name in ("0010", "0011", "0012"):
        with connection.schema_editor() as editor:
            state = loader.get_migration_by_prefix("stories", name).apply(state, editor)
    wait(1)
    assert [text.split()[0] for text in said(channel)] == ["Two", "Three", "A"]
    assert [webhook.pk for webhook in Webhook.objects.all()] == [Channel.SHOWS]
