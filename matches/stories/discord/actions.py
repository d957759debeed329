"""What staff can do about Discord."""

from datetime import timedelta

from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record
from legion.core.queue import send_on_commit
from legion.core.refusals import Refusal
from matches.stories.discord.address import read_address
from matches.stories.discord.delivery import address_of
from matches.stories.discord.due import NEWS_KEEPS, drop
from matches.stories.models.discord import Post, Webhook
from matches.stories.tasks import post_to_discord
from roster.accounts.models import Handler
from roster.permissions import require_commissioner, require_staff

BETWEEN_TESTS = timedelta(seconds=10)


@action
def connect(*, actor: Handler, address: str) -> None:
    """What was waiting for an earlier address goes to this one."""
    require_commissioner(actor)
    given = read_address(address)
    webhook = Webhook.objects.first() or Webhook(pk=1)
    if address_of(webhook) == given and not webhook.stopped_because:
        return
    webhook.number, webhook.token, webhook.thread = given
    webhook.stopped_because, webhook.quiet_until = "", None
    webhook.save()
    Post.objects.filter(state=Post.State.WAITING).update(tries=0, waits=0, trouble="")
    record(actor, "connected a Discord channel")
    send_on_commit(post_to_discord)


@action
def disconnect(*, actor: Handler) -> None:
    require_commissioner(actor)
    if Webhook.objects.exists():
        Webhook.objects.all().delete()
        unsent = Post.objects.filter(state__in=(Post.State.WAITING, Post.State.FAILED))
        drop(unsent, "Discord was disconnected.")
        record(actor, "disconnected the Discord channel")


def _require_working() -> None:
    webhook = Webhook.objects.first()
    if webhook is None or webhook.stopped_because:
        raise Refusal("The commissioner needs to give a working webhook address first.")


@action
def send_test(*, actor: Handler) -> None:
    require_staff(actor)
    _require_working()
    now, tests = timezone.now(), Post.objects.filter(kind=Post.Kind.TEST)
    just_sent = tests.filter(state=Post.State.SENT, created_at__gt=now - BETWEEN_TESTS)
    if not (just_sent | tests.filter(state=Post.State.WAITING)).exists():
        Post.objects.create(kind=Post.Kind.TEST, stale_at=now + NEWS_KEEPS)
        send_on_commit(post_to_discord)


@action
def retry_post(*, actor: Handler, post: Post) -> None:
    """It carries on from the part that failed."""
    require_staff(actor)
    if post.state == Post.State.DROPPED:
        raise Refusal(f"{post} has been left out. {post.trouble}")
    if post.state != Post.State.FAILED:
        return
    _require_working()
    post.state, post.tries, post.waits, post.trouble = Post.State.WAITING, 0, 0, ""
    if post.kind != Post.Kind.REMINDER:
        post.stale_at = timezone.now() + NEWS_KEEPS
    post.save()
    send_on_commit(post_to_discord)


@action
def leave_post_out(*, actor: Handler, post: Post) -> None:
    require_staff(actor)
    if post.state == Post.State.SENT:
        raise Refusal(f"{post} has been posted already.")
    if post.state != Post.State.DROPPED:
        drop(Post.objects.filter(pk=post.pk), "Staff left it out.")
