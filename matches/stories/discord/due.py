"""What should be posted or put right: news as it happens, and reminders by the clock.

But for `fill_outbox`, these are steps.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from legion.core.actions import action
from legion.core.signals import Need
from matches.shows.models import Show
from matches.stories.discord.wording import for_staff, standalone_pieces
from matches.stories.models import Piece
from matches.stories.models.discord import Channel, Post, Webhook
from matches.stories.promos.rules import promo_of
from matches.stories.reminders import deadlines_near

NEWS_KEEPS = timedelta(days=3)
STAFF_TOLD_EVERY = timedelta(days=1)
"""Of any one matter."""


def fill_outbox() -> None:
    """The league's lock is taken only when there is something to do."""
    if any(_reminders()) or _stale().exists():
        _fill()


@action
def _fill() -> None:
    drop(_stale(), "It was out of date before it could be posted.")
    Post.objects.bulk_create(list(_reminders()))


def in_date() -> Q:
    """It is never too late to put right, or to finish, writing that Discord already shows."""
    return Q(stale_at__gt=timezone.now()) | Q(~Q(messages=[]), kind__in=Post.WRITING)


def drop(posts: QuerySet[Post], why: str) -> None:
    posts.update(state=Post.State.DROPPED, trouble=why, parts=[], is_cut_short=True)


def _stale() -> QuerySet[Post]:
    """A failed card or result stays, for staff to decide about."""
    over = Post.objects.exclude(in_date())
    failed_reminders = over.filter(state=Post.State.FAILED, kind=Post.Kind.REMINDER)
    return over.filter(state=Post.State.WAITING) | failed_reminders


def add(kind: Post.Kind, channel: int = Channel.SHOWS, **about: Any) -> None:
    if Webhook.objects.filter(pk=channel).exists():
        stale_at = timezone.now() + NEWS_KEEPS
        Post.objects.create(kind=kind, channel=channel, stale_at=stale_at, **about)


def revise(posts: QuerySet[Post]) -> None:
    """They are written again, and Discord is sent only what differs."""
    posts.update(parts=[], changes=F("changes") + 1)
    reachable = posts.filter(channel__in=Webhook.objects.values("pk")).exclude(messages=[])
    reachable.exclude(state=Post.State.WAITING).update(
        state=Post.State.WAITING, tries=0, waits=0, trouble="", stale_at=timezone.now() + NEWS_KEEPS
    )


def add_news(show: Show) -> None:
    """A show's card is news again each time that it is called off or announced afresh."""
    if not show.is_published:
        remove_card(show)
        add(Post.Kind.CARD, show=show)
    elif show.announced_at:  # A week that was typed in from a league's past never was.
        add(Post.Kind.RESULTS, show=show)


def remove_card(show: Show) -> None:
    card = show.discord_posts.filter(kind=Post.Kind.CARD)
    card.filter(messages=[], claimed_until=None).delete()
    revise(card)
    card.update(kind=Post.Kind.OLD_CARD, show=None)


def revise_cards(*_: object) -> None:
    """Those of every coming show: they are few, and one title can be on several."""
    coming = (Show.State.ANNOUNCED, Show.State.LOCKED)
    revise(Post.objects.filter(kind=Post.Kind.CARD, show__state__in=coming))


def revise_results(show: Show) -> None:
    revise(show.discord_posts.filter(kind__in=(Post.Kind.RESULTS, Post.Kind.SHOW)))


def follow_piece(piece: Piece) -> None:
    posts = Post.objects.filter(piece=piece)
    promo = promo_of(piece)
    show_id = promo.match.show_id if promo else piece.show_id
    revise(posts | Post.objects.filter(kind=Post.Kind.SHOW, show=show_id))
    if (since := piece.handed_in_at) and standalone_pieces().contains(piece):
        was_connected = Webhook.objects.filter(pk=Channel.PROMOS, connected_at__lte=since).exists()
        if was_connected and not posts.filter(created_at__gte=since).exists():
            add(Post.Kind.PIECE, Channel.PROMOS, piece=piece)


def follow_writer(_: object) -> None:
    """Their stories, entries and byline can be in any whole show."""
    hidden = Q(kind=Post.Kind.PIECE) & ~Q(piece__in=standalone_pieces().values("pk"))
    revise(Post.objects.filter(hidden | Q(kind=Post.Kind.SHOW)))


def call_staff(need: Need, link: str, matter: str) -> None:
    key, lately = f"{need.name} {matter}"[:100], timezone.now() - STAFF_TOLD_EVERY
    told = Post.objects.filter(kind=Post.Kind.STAFF, key=key, created_at__gt=lately)
    if Webhook.objects.filter(pk=Channel.STAFF).exists() and not told.exists():
        add(Post.Kind.STAFF, Channel.STAFF, key=key, parts=[for_staff(need, link)])


def _reminders() -> Iterator[Post]:
    """One for the channel, and another only for those whom it didn't ping, such as a stand-in."""
    for deadline in deadlines_near() if Webhook.objects.filter(pk=Channel.SHOWS).exists() else ():
        earlier = Post.objects.filter(key=deadline.key).values_list("pinged", flat=True)
        pinged = {pk for pks in earlier for pk in pks}
        people = deadline.people().exclude(discord_id="").values_list("pk", flat=True)
        newcomers = [pk for pk in people if pk not in pinged]
        if newcomers or not earlier:
            yield Post(
                kind=Post.Kind.REMINDER,
                show=deadline.show,
                key=deadline.key,
                pinged=newcomers,
                stale_at=deadline.at,
            )
