"""What staff can do about Discord."""

from datetime import timedelta

from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record
from legion.core.queue import send_on_commit
from legion.core.refusals import Refusal
from matches.shows.models import Show
from matches.stories.discord.address import Address, read_address
from matches.stories.discord.delivery import address_of
from matches.stories.discord.due import NEWS_KEEPS, add, drop
from matches.stories.models.discord import Channel, Post, Webhook
from matches.stories.tasks import post_to_discord
from roster.accounts.models import Handler
from roster.permissions import require_commissioner, require_staff

BETWEEN_TESTS = timedelta(seconds=10)


@action
def connect(*, actor: Handler, address: str, channel: Channel = Channel.SHOWS) -> None:
    """What was waiting for an earlier address goes to this one."""
    require_commissioner(actor)
    _connect(actor, read_address(address), channel)


@action
def share_with_promos(*, actor: Handler) -> None:
    require_commissioner(actor)
    _connect(actor, address_of(_working(Channel.SHOWS)), Channel.PROMOS)


def _connect(actor: Handler, given: Address, channel: Channel) -> None:
    users = Webhook.objects.filter(number=given.number).exclude(pk=channel)
    if users.exists() if channel == Channel.STAFF else users.filter(pk=Channel.STAFF).exists():
        raise Refusal("Messages for staff need a webhook of their own, in a private channel.")
    webhook = Webhook.objects.filter(pk=channel).first() or Webhook(pk=channel)
    if address_of(webhook) == given and not webhook.stopped_because:
        return
    for one in _with_any_sharer(webhook):
        one.number, one.token, one.thread = given
        one.stopped_because, one.quiet_until = "", None
        one.save()
        waiting = Post.objects.filter(state=Post.State.WAITING, channel=one.pk)
        waiting.update(tries=0, waits=0, trouble="")
    record(actor, f"connected a Discord channel: {channel.label.lower()}")
    send_on_commit(post_to_discord)


def _with_any_sharer(webhook: Webhook) -> list[Webhook]:
    """Promos that are posted with the cards go wherever those go."""
    sharing = Webhook.objects.filter(pk=Channel.PROMOS, **address_of(webhook)._asdict())
    return [webhook, *(sharing if webhook.pk == Channel.SHOWS else ())]


@action
def disconnect(*, actor: Handler, channel: Channel = Channel.SHOWS) -> None:
    require_commissioner(actor)
    if webhook := Webhook.objects.filter(pk=channel).first():
        channels = [one.pk for one in _with_any_sharer(webhook)]
        Webhook.objects.filter(pk__in=channels).delete()
        unsent = Post.objects.filter(state__in=(Post.State.WAITING, Post.State.FAILED))
        drop(unsent.filter(channel__in=channels), "Discord was disconnected.")
        record(actor, f"disconnected a Discord channel: {channel.label.lower()}")


def _working(channel: int) -> Webhook:
    if webhook := Webhook.objects.filter(pk=channel, stopped_because="").first():
        return webhook
    raise Refusal("The commissioner needs to give a working webhook address first.")


@action
def send_test(*, actor: Handler, channel: Channel = Channel.SHOWS) -> None:
    require_staff(actor)
    _working(channel)
    tests = Post.objects.filter(kind=Post.Kind.TEST, channel=channel)
    just_sent = tests.filter(state=Post.State.SENT, created_at__gt=timezone.now() - BETWEEN_TESTS)
    if not (just_sent | tests.filter(state=Post.State.WAITING)).exists():
        add(Post.Kind.TEST, channel)
        send_on_commit(post_to_discord)


@action
def send_whole_show(*, actor: Handler, show: Show) -> None:
    require_staff(actor)
    if not show.is_published:
        raise Refusal(f"{show} can be sent once it is published.")
    _working(Channel.SHOWS)
    if whole_show_is_sent(show):
        raise Refusal(f"{show} has been sent whole already.")
    show.discord_posts.filter(kind=Post.Kind.SHOW).delete()
    add(Post.Kind.SHOW, show=show)
    record(actor, f"sent the whole of {show} to Discord")
    send_on_commit(post_to_discord)


def whole_show_is_sent(show: Show) -> bool:
    """Or is on its way. One that was left out before any of it went doesn't count."""
    posts = show.discord_posts.filter(kind=Post.Kind.SHOW)
    return posts.exclude(state=Post.State.DROPPED, messages=[], claimed_until=None).exists()


@action
def retry_post(*, actor: Handler, post: Post) -> None:
    """It carries on from the part that failed."""
    require_staff(actor)
    if post.state == Post.State.DROPPED:
        raise Refusal(f"{post} has been left out. {post.trouble}")
    if post.state != Post.State.FAILED:
        return
    _working(post.channel)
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
