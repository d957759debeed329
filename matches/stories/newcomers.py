"""Somebody who isn't trusted yet posts to staff alone. `approving` has what staff do about it."""

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.signals import Need, staff_needed
from matches.stories.models import Comment, Submission, Upload
from roster.accounts.models import Handler

MOST_WAITING = 10
"""Of each kind, from one newcomer."""

WaitingPost = Submission | Comment | Upload


def waiting_comments() -> QuerySet[Comment]:
    return Comment.objects.filter(review=Comment.Review.WAITING, deleted_at=None)


def posts_waiting(author: Handler) -> list[WaitingPost]:
    return [
        *author.submissions.select_related("piece", "show", "match").defer(
            "piece__body", "piece__draft", "match__bout"
        ),
        *waiting_comments().filter(author=author).select_related("show", "piece"),
        *author.uploads.filter(is_waiting=True),
    ]


def with_posts_waiting() -> QuerySet[Handler]:
    """Hiding all that somebody wrote takes them out of the queue too."""
    has_posts = (
        Q(pk__in=Submission.objects.values("author"))
        | Q(pk__in=waiting_comments().values("author"))
        | Q(pk__in=Upload.objects.filter(is_waiting=True).values("handler"))
    )
    return Handler.objects.filter(has_posts, is_active=True, writing_hidden=False)


def join_the_queue(what: str, *, waiting: int) -> None:
    """A step, for one more of `what`, of which the newcomer has so many `waiting` already."""
    if waiting >= MOST_WAITING:
        raise Refusal(
            f"You have {MOST_WAITING} {what} waiting for staff, which is the limit. "
            "Send this again once they have looked."
        )
    # With no name and none of the words, and once a day, or the notice would be an audience.
    notify(
        Handler.objects.staff(),
        "A newcomer's post is waiting for approval",
        link=reverse("newcomers"),
        key=f"posts waiting on {timezone.now().date()}",
    )
    staff_needed.send(Need.POST, reverse("newcomers"), "")


def forget_unapproved(author: Handler) -> None:
    """A step, for an account that is closing."""
    author.submissions.all().delete()
    author.comments.exclude(review=Comment.Review.PASSED).delete()
    for upload in author.uploads.filter(is_waiting=True):
        upload.delete_with_file()
