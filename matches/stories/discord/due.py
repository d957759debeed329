"""Noticing what should be posted. Announcing and publishing know nothing of Discord."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from legion.core.actions import action
from matches.shows.models import Show
from matches.stories.models.discord import Post, Webhook
from matches.stories.reminders import deadlines_near

NEWS_KEEPS = timedelta(days=3)


def fill_outbox() -> None:
    """The league's lock is taken only when there is something to do."""
    if any(_new_posts()) or _stale().exists() or _overtaken_cards().exists():
        _fill()


@action
def _fill() -> None:
    drop(_stale(), "It was out of date before it could be posted.")
    _overtaken_cards().delete()
    Post.objects.bulk_create(list(_new_posts()))


def drop(posts: QuerySet[Post], why: str) -> None:
    """A step of an action."""
    posts.update(state=Post.State.DROPPED, trouble=why, parts_left=[])


def _stale() -> QuerySet[Post]:
    """A failed card or result stays, for staff to decide about."""
    over = Post.objects.filter(stale_at__lte=timezone.now())
    failed_reminders = over.filter(state=Post.State.FAILED, kind=Post.Kind.REMINDER)
    return over.filter(state=Post.State.WAITING) | failed_reminders


def _overtaken_cards() -> QuerySet[Post]:
    """A show's card is news again each time that it is called off or announced afresh."""
    changed_at = Coalesce("show__announced_at", "show__called_off_at")
    return Post.objects.filter(kind=Post.Kind.CARD, created_at__lt=changed_at)


def _new_posts() -> Iterator[Post]:
    if webhook := Webhook.objects.first():
        yield from sorted(_news(webhook), key=lambda post: post.stale_at)
        yield from _reminders()


def _news(webhook: Webhook) -> Iterator[Post]:
    since = max(webhook.connected_at, timezone.now() - NEWS_KEEPS)
    cards = Show.objects.filter(
        state__in=(Show.State.ANNOUNCED, Show.State.LOCKED), announced_at__gte=since
    ) | Show.objects.filter(state=Show.State.DRAFT, called_off_at__gte=since)
    # A week that was typed in from a league's past was never announced here.
    results = Show.objects.filter(published_at__gte=since, announced_at__isnull=False)
    for kind, shows in ((Post.Kind.CARD, cards), (Post.Kind.RESULTS, results)):
        for show in shows.exclude(discord_posts__kind=kind):
            happened_at = show.published_at or show.announced_at or show.called_off_at or since
            yield Post(kind=kind, show=show, stale_at=happened_at + NEWS_KEEPS)


def _reminders() -> Iterator[Post]:
    """One for the channel, and another only for those whom it didn't ping, such as a stand-in."""
    for deadline in deadlines_near():
        earlier = Post.objects.filter(deadline=deadline.key).values_list("pinged", flat=True)
        pinged = {pk for pks in earlier for pk in pks}
        people = deadline.people().exclude(discord_id="").values_list("pk", flat=True)
        newcomers = [pk for pk in people if pk not in pinged]
        if newcomers or not earlier:
            yield Post(
                kind=Post.Kind.REMINDER,
                show=deadline.show,
                deadline=deadline.key,
                pinged=newcomers,
                stale_at=deadline.at,
            )
