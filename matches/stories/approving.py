"""Staff's answer to what a newcomer has posted."""

from collections.abc import Collection

from django.urls import reverse

from legion.core.actions import action
from legion.core.log import record_about
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH, checked_text
from legion.engine.phrases import count_of
from matches.stories.comments import pass_comment
from matches.stories.models import Comment, Submission, Upload
from matches.stories.newcomers import WaitingPost, posts_waiting, with_posts_waiting
from matches.stories.writing import pass_submission
from roster.accounts.actions import trust
from roster.accounts.models import Handler
from roster.permissions import require_staff


def key_of(post: WaitingPost) -> str:
    """A piece that is handed in again gets a new one, so a key stands for the words."""
    return f"{post._meta.model_name}-{post.pk}"


@action
def approve_newcomer(*, actor: Handler, newcomer: Handler, seen: Collection[str]) -> None:
    """Trust them, and put out all that is waiting. `seen` has the keys of what the actor read."""
    require_staff(actor)
    posts = posts_waiting(newcomer)
    if not posts and newcomer.is_trusted:
        return
    if not with_posts_waiting().contains(newcomer):
        raise Refusal(f"Nothing from {newcomer} is waiting any more.")
    if any(key_of(post) not in seen for post in posts):
        raise Refusal(f"{newcomer} has posted something since you looked. Read it first.")
    trust(newcomer)
    record_about(actor, "approved the first posts of", newcomer)


def let_posts_through(author: Handler) -> None:
    """A step, once whatever a newcomer has waiting may go out."""
    if not (with_posts_waiting().contains(author) and author.is_trusted):
        return
    link = ""
    for post in reversed(posts_waiting(author)):
        match post:
            case Submission():
                pass_submission(post)
                link = post.piece.get_absolute_url()
            case Comment():
                pass_comment(post)
                link = post.get_absolute_url()
            case Upload():
                post.is_waiting = False
                post.save(update_fields=["is_waiting"])
    body = "From here on, what you post doesn't wait for staff."
    notify([author], "What you posted is approved", body=body, link=link)
    trust(author)  # For good, even if the character that earned it goes.


@action
def decline_posts(
    *, actor: Handler, newcomer: Handler, keys: Collection[str], reason: str = ""
) -> None:
    """Their author keeps the words: a piece is a draft again, and a comment is theirs to see."""
    require_staff(actor)
    reason = checked_text(reason, "The reason", limit=MAX_NOTE_LENGTH, field="reason")
    posts = [post for post in posts_waiting(newcomer) if key_of(post) in keys]
    if not posts:
        raise Refusal("That isn't waiting any more.")
    for post in posts:
        match post:
            case Submission():
                what, link = "a piece", post.piece.get_absolute_url()
                post.delete()
            case Comment():
                what, link = "a comment", post.get_absolute_url()
                post.review = Comment.Review.DECLINED
                post.save(update_fields=["review"])
            case Upload():
                what, link = "a picture", reverse("picture-upload")
                post.delete_with_file()
        notify([newcomer], f"Staff declined {what} of yours", body=reason, link=link)
    record_about(actor, f"declined {count_of(len(posts), 'post')} by", newcomer, reason=reason)
