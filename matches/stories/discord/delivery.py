"""Emptying the outbox, one request at a time. No lock is held while it is written or sent."""

import logging
from datetime import timedelta

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from legion.core.actions import action, private_action
from legion.core.models import League
from legion.core.notices import notify
from legion.core.signals import Need, staff_needed
from matches.posters.files import poster_of
from matches.stories.discord import wire
from matches.stories.discord.address import Address
from matches.stories.discord.due import in_date
from matches.stories.discord.messages import Message, with_poster
from matches.stories.discord.steps import Step, give_up_on_others, next_step, note_done
from matches.stories.discord.wire import Answer, Reply
from matches.stories.discord.wording import messages_for
from matches.stories.models.discord import Channel, Post, Webhook
from roster.accounts.models import Handler

logger = logging.getLogger(__name__)

RETRY_SECONDS = (30, 120, 600, 1_800)
MOST_WAITS = 20
CLAIM = timedelta(minutes=2)
"""After this long, the worker that took a message is taken to have died."""
_BY_HAND = "An earlier webhook posted it, so it can only be deleted by hand."


def address_of(webhook: Webhook) -> Address:
    return Address(webhook.number, webhook.token, webhook.thread)


def _sendable() -> QuerySet[Post]:
    rested = Q(quiet_until=None) | Q(quiet_until__lte=timezone.now())
    working = Webhook.objects.filter(rested, stopped_because="").values("pk")
    return Post.objects.filter(in_date(), state=Post.State.WAITING, channel__in=working)


def can_send() -> bool:
    claimed = Post.objects.filter(claimed_until__gt=timezone.now())
    return _sendable().exists() and not claimed.exists()


def send_next_message() -> None:
    if not (post := _claim()):
        return
    try:
        parts = _written(post)
        poster = poster_of(post.show) if post.show and post.kind == Post.Kind.CARD else None
    except DatabaseError:
        raise  # The post stays waiting, for the sweep.
    except Exception:
        logger.exception("Discord post %s could not be written.", post.pk)
        _give_up(post.pk, "Legion hit a fault; the server's log has it.")
        return
    if poster and parts:
        parts[0] = with_poster(parts[0], poster.content)
    if planned := _plan(post.pk, post.changes, parts):
        step, address = planned
        picture = poster.content if poster and "attachments" in step.message else b""
        reply = wire.send(step, League.current().address, picture)
        _settle(post.pk, post.changes, step, address, reply)


def _written(post: Post) -> list[Message]:
    """A delayed post is brought up to date, but the parts of one that has begun must agree."""
    if post.kind == Post.Kind.STAFF:
        return list(post.parts)
    if not (post.parts and post.messages):
        return messages_for(post)
    is_overtaken = post.kind == Post.Kind.REMINDER and not messages_for(post)
    return [] if is_overtaken else list(post.parts)


@private_action
def _claim() -> Post | None:
    post = _sendable().first()
    if post is None or not can_send():
        return None
    if post.tries > len(RETRY_SECONDS):
        _give_up(post.pk, "The site kept stopping while it sent this.")
        return None
    post.tries, post.claimed_until = post.tries + 1, timezone.now() + CLAIM
    post.save(update_fields=["tries", "claimed_until"])
    return post


@private_action
def _plan(post_id: int, changes: int, parts: list[Message]) -> tuple[Step, Address] | None:
    posts = Post.objects.filter(pk=post_id)
    post = posts.filter(state=Post.State.WAITING, changes=changes).first()
    webhook = Webhook.objects.filter(pk=post.channel).first() if post else None
    if post is None or webhook is None:
        posts.update(claimed_until=None, tries=0)
        return None
    post.parts, address, step = parts, address_of(webhook), None
    if parts or post.kind in (*Post.WRITING, Post.Kind.OLD_CARD):
        if give_up_on_others(post, address) and post.kind in Post.WRITING:
            _tell_staff(post, f"{post} couldn't be changed in Discord", _BY_HAND)
        step = next_step(post, address)
    if step is None:
        _finish(post)
        post.claimed_until = None
    post.save()
    return (step, address) if step else None


def _finish(post: Post) -> None:
    post.state, post.trouble = Post.State.SENT, ""
    if not post.messages:
        post.state, post.trouble = Post.State.DROPPED, "It was withdrawn, or had been overtaken."
    post.parts, post.tries, post.waits = [], 0, 0


@action
def _settle(post_id: int, changes: int, step: Step, address: Address, reply: Reply) -> None:
    post = Post.objects.filter(pk=post_id).first()
    if post is None:
        return
    post.claimed_until, pause = None, reply.wait
    webhooks = Webhook.objects.filter(number=address.number, token=address.token)
    same = webhooks.filter(thread=address.thread)
    is_waiting = post.state == Post.State.WAITING
    if reply.answer == Answer.SENT:
        # Whatever has happened meanwhile, the message is there, and may have to be removed.
        note_done(post, step, reply.message_id)
        if is_waiting:
            post.tries, post.waits, post.trouble = 0, 0, ""
            if post.changes == changes and not next_step(post, address):
                _finish(post)
    elif is_waiting and same.filter(pk=post.channel).exists():  # A new address gets its own try.
        post.trouble = reply.trouble
        match reply.answer:
            case Answer.GONE:
                post.tries = 0
                same.update(stopped_because=reply.trouble)
                advice = f"{reply.trouble} The commissioner needs to give a new address."
                _tell_staff(post, "Posting to Discord has stopped", advice)
            case Answer.WAIT if post.waits < MOST_WAITS:
                post.tries, post.waits = max(post.tries - 1, 0), post.waits + 1
            case Answer.TRY_AGAIN if post.tries <= len(RETRY_SECONDS):
                pause = RETRY_SECONDS[max(post.tries - 1, 0)]
            case _:
                _fail(post, reply.trouble)
    post.save()
    webhooks.update(quiet_until=timezone.now() + timedelta(seconds=pause) if pause else None)


@action
def _give_up(post_id: int, why: str) -> None:
    Post.objects.filter(pk=post_id).update(claimed_until=None)
    if post := Post.objects.filter(pk=post_id, state=Post.State.WAITING).first():
        _fail(post, why)
        post.save()


def _fail(post: Post, why: str) -> None:
    post.state, post.trouble = Post.State.FAILED, why
    _tell_staff(post, f"{post} couldn't be posted to Discord", why)


@action
def _tell_staff(post: Post, subject: str, body: str) -> None:
    notify(Handler.objects.staff(), subject, body=body, link=reverse("discord"))
    if post.channel != Channel.STAFF:  # Or each failure would lead to another.
        staff_needed.send(Need.FAILURE, reverse("discord"), "Discord")
