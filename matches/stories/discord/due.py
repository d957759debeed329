"""What should be posted: news as it happens, and reminders by the clock."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from legion.core.actions import action
from matches.shows.models import Show
from matches.stories.models.discord import Post, Webhook
from matches.stories.reminders import deadlines_near

NEWS_KEEPS = timedelta(days=3)


def fill_outbox() -> None:
    """The league's lock is taken only when there is something to do."""
    if any(_reminders()) or _stale().exists():
        _fill()


@action
def _fill() -> None:
    drop(_stale(), "It was out of date before it could be posted.")
    Post.objects.bulk_create(list(_reminders()))


def drop(posts: QuerySet[Post], why: str) -> None:
    """A step of an action."""
    posts.update(state=Post.State.DROPPED, trouble=why, parts_left=[])


def _stale() -> QuerySet[Post]:
    """A failed card or result stays, for staff to decide about."""
    over = Post.objects.filter(stale_at__lte=timezone.now())
    failed_reminders = over.filter(state=Post.State.FAILED, kind=Post.Kind.REMINDER)
    return over.filter(state=Post.State.WAITING) | failed_reminders


def add_news(show: Show) -> None:
    """A step. A show's card is news again each time that it is called off or announced afresh."""
    kind = Post.Kind.RESULTS if show.is_published else Post.Kind.CARD
    Post.objects.filter(show=show, kind=kind).delete()
    # A week that was typed in from a league's past was never announced here.
    is_past = show.is_published and not show.announced_at
    if Webhook.objects.exists() and not is_past:
        Post.objects.create(kind=kind, show=show, stale_at=timezone.now() + NEWS_KEEPS)


def _reminders() -> Iterator[Post]:
    """One for the channel, and another only for those whom it didn't ping, such as a stand-in."""
    for deadline in deadlines_near() if Webhook.objects.exists() else ():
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
