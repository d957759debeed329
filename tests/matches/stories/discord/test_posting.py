from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.seasons.past_results import enter_past_results
from legion.core import discord
from legion.core.models import League, Notice
from legion.ops.tasks import sweep
from matches.shows import actions as shows
from matches.shows.models import Show
from matches.stories.discord import actions, messages
from matches.stories.discord.delivery import MOST_WAITS, RETRY_SECONDS
from matches.stories.models import Post, Webhook
from matches.stories.tasks import post_to_discord
from roster.accounts.models import Handler
from tests.support.discord import ADDRESS, NUMBER, TOKEN
from tests.support.leagues import roll_now

HOUR = timedelta(hours=1)


def titles(channel):
    return [embed["title"] for m in channel.messages for embed in m.get("embeds", [])]


def test_a_card_and_its_results_are_posted_once_and_the_past_is_not(
    channel, fed, commissioner, client
):
    League(pk=1, address="https://league.example").save()
    fed.show(1, "A1 v B1")
    client.force_login(commissioner)
    client.post("/discord/connect/", {"webhook_password": f"{ADDRESS}?thread_id={NUMBER}"})
    show = fed.show(2, "A2 v B2", until="announced")
    channel.meanwhile = post_to_discord  # A second worker, while each request is in the air.
    for step in (roll_now, shows.publish_show):
        sweep()
        assert titles(channel) == ["The card"]
        step(actor=fed.booker, show=show)
    for again in (sweep, post_to_discord, sweep):
        again()
    assert titles(channel) == ["The card", "Results"]
    assert f"<https://league.example/shows/{show.pk}/>" in channel.messages[1]["content"]
    path = f"/api/v10/webhooks/{NUMBER}/{TOKEN}?wait=true&thread_id={NUMBER}"
    assert channel.paths == [path] * 2


def test_the_address_is_never_shown_again(channel, connected, commissioner, client, caplog):
    client.force_login(commissioner)
    channel.script = [(400, {"message": ADDRESS}, {})]
    refused = client.post("/discord/connect/", {"webhook_password": f"{ADDRESS}/github"})
    assert "a whole webhook address" in refused.text
    pages = [refused, client.post("/discord/test/", follow=True)]
    pages += map(client.get, ("/discord/connect/", "/log/", "/notices/", "/"))
    client.logout()
    pages.append(
        client.post(
            "/discord/connect/", {"webhook_password": ADDRESS}, HTTP_ORIGIN="http://testserver"
        )
    )
    assert "(400)" in pages[1].text
    assert TOKEN not in "".join(page.text for page in pages) + caplog.text


def test_a_double_click_sends_one_test(channel, connected, fed):
    for _ in range(2):
        actions.send_test(actor=fed.booker)
    [message] = channel.messages
    assert "A test from Ringside" in message["content"]


def test_parts_keep_their_order_through_a_429_and_a_retry(
    channel, connected, fed, wait, monkeypatch, client
):
    monkeypatch.setattr(messages, "MAX_DESCRIPTION", 14)
    channel.script = [None, (429, {"retry_after": 90.5}, {}), None, (400, {}, {})]
    fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    wait(85)
    assert len(channel.paths) == 2
    wait(10)
    assert len(channel.messages) == 2
    client.force_login(fed.booker)
    assert "1 post couldn" in client.get("/").text
    for _ in range(2):
        client.post(f"/discord/posts/{Post.objects.get().pk}/retry/")
    assert titles(channel) == [f"The card ({n} of 4)" for n in range(1, 5)]
    assert "1 post couldn" not in client.get("/").text


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        ((429, "Slow down", {"Retry-After": "7"}), 7),
        ((429, {"retry_after": float("nan")}, {}), 60),
        ((429, {"retry_after": 1e300}, {}), 86_400),
        ((200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2.5"}), 2.5),
    ],
)
def test_a_pause_is_read_however_it_is_asked_for(channel, connected, fed, wait, reply, seconds):
    wait(0)
    channel.script = [reply]
    actions.send_test(actor=fed.booker)
    assert Webhook.objects.get().quiet_until == timezone.now() + timedelta(seconds=seconds)


@pytest.mark.parametrize(
    ("reply", "requests"),
    [
        ((502, {}, {}), len(RETRY_SECONDS) + 1),
        ("silence", len(RETRY_SECONDS) + 1),
        ((429, {"retry_after": 1}, {}), MOST_WAITS + 1),
        ((307, {}, {"Location": "/elsewhere"}), 1),
    ],
)
def test_tries_run_out_and_staff_are_told_once(
    channel, connected, fed, wait, monkeypatch, reply, requests
):
    if reply == "silence":
        monkeypatch.setattr(discord, "TIMEOUT_SECONDS", 0.2)
    channel.script = [reply] * 30
    wait(0)
    show = fed.show(1, "A1 v B1", until="announced")
    sweep()
    sweep()
    assert len(channel.paths) == 1
    for _ in range(requests + 1):
        wait(max(RETRY_SECONDS))
    assert len(channel.paths) == requests
    assert Post.objects.get().state == "failed"
    assert fed.booker.notices.filter(subject__contains="Discord").count() == 1
    roll_now(actor=fed.booker, show=show)
    shows.publish_show(actor=fed.booker, show=show)
    assert Show.objects.get(pk=show.pk).is_published


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_dead_webhook_is_left_alone_until_there_is_a_new_one(
    channel, connected, fed, commissioner, wait, client, status
):
    channel.script = [(status, {}, {})]
    fed.show(1, "A1 v B1")
    sweep()
    fed.show(2, "A2 v B2", until="announced")
    wait(3_600)
    client.force_login(fed.booker)
    assert "working webhook" in client.post("/discord/test/", follow=True).text
    assert "Discord has stopped" in client.get("/").text
    assert len(channel.paths) == 1
    assert Notice.objects.filter(subject="Posting to Discord has stopped").count() == 2
    actions.connect(actor=commissioner, address=f"{ADDRESS}new")
    assert titles(channel) == ["Results", "The card"]
    assert f"{TOKEN}new" in channel.paths[-1]


def test_a_late_404_does_not_stop_the_address_that_replaced_it(channel, connected, commissioner):
    channel.script = [(404, {}, {})]
    channel.meanwhile = lambda: actions.connect(actor=commissioner, address=f"{ADDRESS}new")
    actions.send_test(actor=commissioner)
    assert (len(channel.messages), Webhook.objects.get().stopped_because) == (1, "")


def test_old_news_is_left_out_and_disconnecting_empties_the_outbox(
    channel, connected, fed, commissioner, wait
):
    channel.script = [(503, {}, {})] * 2
    fed.show(1, "A1 v B1", until="announced")
    wait(4 * 86_400)
    fed.show(2, "A1 v B1", until="announced")
    actions.disconnect(actor=commissioner)
    wait(60)
    actions.connect(actor=commissioner, address=ADDRESS)
    wait(60)
    assert [post.state for post in Post.objects.all()] == ["dropped", "dropped"]
    assert channel.messages == []


def test_a_reminder_pings_exactly_those_it_is_for(channel, connected, fed, wait):
    ids = {name: str(10**17 + n) for n, name in enumerate(("a1", "b1", "a2"))}
    for name in ("a1", "a2"):
        Handler.objects.filter(username=name).update(discord_id=ids[name])
    show = fed.show(1, "A1 v B1", until="announced")
    Show.objects.filter(pk=show.pk).update(sheet_deadline=timezone.now() + 25 * HOUR)
    sweep()
    assert len(channel.messages) == 1
    wait(7_200)
    Handler.objects.filter(username="b1").update(discord_id=ids["b1"])
    wait(15)
    wait(15)
    for message, name in zip(channel.messages[1:], ("a1", "b1"), strict=True):
        assert message["content"].endswith(f"/>\n<@{ids[name]}>")
        assert message["allowed_mentions"] == {"parse": [], "users": [ids[name]]}


@pytest.mark.parametrize("moved", [False, True])
def test_a_delayed_reminder_is_not_posted_once_it_is_wrong(channel, connected, fed, wait, moved):
    show = fed.show(1, "A1 v B1", until="announced")
    sweep()
    channel.script = [(503, {}, {})]
    Show.objects.filter(pk=show.pk).update(sheet_deadline=timezone.now() + HOUR)
    sweep()
    if moved:
        Show.objects.filter(pk=show.pk).update(sheet_deadline=timezone.now() + 99 * HOUR)
    wait(60 if moved else 3_601)
    assert Post.objects.get(kind="reminder").state == "dropped"
    assert len(channel.messages) == 1


def test_the_page_asks_no_more_as_the_outbox_grows(fed, client):
    client.force_login(fed.booker)
    counts = []
    for weeks in ([1], [2, 3, 4]):
        for week in weeks:
            for kind, state in (("card", "sent"), ("results", "failed")):
                Post.objects.create(
                    kind=kind, state=state, show=fed.week(week), stale_at=timezone.now()
                )
        with CaptureQueriesContext(connection) as queries:
            assert f"The results of Week {weeks[-1]}" in client.get("/discord/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_week_typed_in_from_the_past_is_not_posted(channel, connected, fed):
    enter_past_results(actor=fed.booker, show=fed.week(1), results=[])
    sweep()
    assert fed.week(1).is_published
    assert channel.paths == []


def test_a_message_is_taken_up_again_after_its_worker_dies(channel, connected, fed, wait):
    channel.meanwhile = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        actions.send_test(actor=fed.booker)
    channel.meanwhile = lambda: None
    wait(60)
    assert channel.messages == []
    wait(61)
    assert len(channel.messages) == 1
