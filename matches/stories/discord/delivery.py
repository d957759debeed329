"""Emptying the outbox, one message at a time: claim it, send it with no lock held, settle it."""

import logging
from datetime import timedelta

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from legion.core.actions import action
from legion.core.notices import notify
from matches.stories.discord import wire
from matches.stories.discord.address import Address
from matches.stories.discord.due import drop
from matches.stories.discord.wire import Answer, Reply
from matches.stories.discord.wording import messages_for
from matches.stories.models.discord import Post, Webhook
from roster.accounts.models import Handler

logger = logging.getLogger(__name__)

RETRY_SECONDS = (30, 120, 600, 1_800)
MOST_WAITS = 20
CLAIM = timedelta(minutes=2)
"""After this long, the worker that took a message is taken to have died."""


def address_of(webhook: Webhook) -> Address:
    return Address(webhook.number, webhook.token, webhook.thread)


def _waiting() -> QuerySet[Post]:
    return Post.objects.filter(state=Post.State.WAITING, stale_at__gt=timezone.now())


def can_send() -> bool:
    now = timezone.now()
    rested = Q(quiet_until=None) | Q(quiet_until__lte=now)
    return (
        Webhook.objects.filter(rested, stopped_because="").exists()
        and _waiting().exists()
        and not Post.objects.filter(claimed_until__gt=now).exists()
    )


def send_next_message() -> None:
    if claimed := _claim():
        post, address = claimed
        _settle(post.pk, address, wire.send(address, post.parts_left[0]))


@action
def _claim() -> tuple[Post, Address] | None:
    post = _waiting().first()
    if post is None or not can_send():
        return None
    if post.tries > len(RETRY_SECONDS):
        _fail(post, "The site kept stopping while it sent this.")
        return None
    if not post.parts_sent or post.kind == Post.Kind.REMINDER:
        try:
            parts = messages_for(post)
        except DatabaseError:
            raise  # The post stays waiting, for the sweep.
        except Exception:
            logger.exception("Discord post %s could not be written.", post.pk)
            _fail(post, "Legion hit a fault; the server's log has it.")
            return None
        if not parts:
            drop(Post.objects.filter(pk=post.pk), "The show or its deadline had moved on.")
            return None
        if not post.parts_sent:
            post.parts_left = parts
    post.tries, post.claimed_until = post.tries + 1, timezone.now() + CLAIM
    post.save()
    return post, address_of(Webhook.objects.get())


@action
def _settle(post_id: int, address: Address, reply: Reply) -> None:
    Post.objects.filter(pk=post_id).update(claimed_until=None)
    post = Post.objects.filter(pk=post_id, state=Post.State.WAITING).first()
    webhook = Webhook.objects.first()
    if post is None or webhook is None:
        return
    is_current = address_of(webhook) == address
    if reply.answer != Answer.SENT and not is_current:
        return  # The new address gets a try of its own.
    post.trouble, pause = reply.trouble, reply.wait
    match reply.answer:
        case Answer.SENT:
            post.parts_sent, post.parts_left = post.parts_sent + 1, post.parts_left[1:]
            post.tries = post.waits = 0
            if not post.parts_left:
                post.state = Post.State.SENT
        case Answer.GONE:
            post.tries, webhook.stopped_because = 0, reply.trouble
            advice = "The commissioner needs to give a new address."
            _tell_staff("Posting to Discord has stopped", f"{reply.trouble} {advice}")
        case Answer.WAIT if post.waits < MOST_WAITS:
            post.tries, post.waits = max(post.tries - 1, 0), post.waits + 1
        case Answer.TRY_AGAIN if post.tries <= len(RETRY_SECONDS):
            pause = RETRY_SECONDS[max(post.tries - 1, 0)]
        case _:
            _fail(post, reply.trouble)
    post.save()
    if is_current:
        webhook.quiet_until = timezone.now() + timedelta(seconds=pause) if pause else None
        webhook.save()


def _fail(post: Post, why: str) -> None:
    post.state, post.trouble = Post.State.FAILED, why
    post.save()
    _tell_staff(f"{post} couldn't be posted to Discord", why)


def _tell_staff(subject: str, body: str) -> None:
    notify(Handler.objects.staff(), subject, body=body, link=reverse("discord"))
