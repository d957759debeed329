"""Talking about what is published, and about a card that is announced."""

from datetime import timedelta

from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record_about
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_reason, checked_text
from matches.shows.models import Show
from matches.stories.mentions import mentioned_in
from matches.stories.models import Piece
from matches.stories.models.comments import MAX_COMMENT_LENGTH, Comment
from matches.stories.newcomers import join_the_queue, waiting_comments
from matches.stories.writing import MaySpoil, knows_a_secret
from roster.accounts.models import Handler
from roster.permissions import require_staff

RATES = ((6, "a minute", timedelta(minutes=1)), (200, "a day", timedelta(days=1)))


def is_open_to_comments(subject: Show | Piece) -> bool:
    if isinstance(subject, Show):
        return subject.state != Show.State.DRAFT
    return not subject.is_page and Piece.objects.published().filter(pk=subject.pk).exists()


def _is_build_up(subject: Show | Piece) -> bool:
    """A card, or a piece between shows: where the talk is of matches to come."""
    return not subject.is_published if isinstance(subject, Show) else subject.show is None


@action
def post_comment(
    *,
    actor: Handler,
    subject: Show | Piece,
    text: str,
    form_token: str = "",
    is_warned: bool = True,
) -> Comment:
    """Unless its author `is_warned`, it raises `MaySpoil` where there could be a spoiler."""
    if not actor.is_active:
        raise NotAllowed("A closed account can't comment.")
    if not is_open_to_comments(subject):
        raise Refusal("This isn't on view, so it takes no comments.")
    text = checked_text(text, "A comment", limit=MAX_COMMENT_LENGTH, field="text", required=True)
    # The text is compared too: after Back, the same form may be sent with something new in it.
    sent = Comment.objects.on(subject).filter(author=actor, form_token=form_token, text=text)
    if form_token and (repeated := sent.first()):
        return repeated
    for most, period, length in RATES:
        if actor.comments.filter(created_at__gt=timezone.now() - length).count() >= most:
            raise Refusal(f"You can post {most} comments {period}. Wait, then send this again.")
    if not is_warned and _is_build_up(subject) and knows_a_secret(actor):
        raise MaySpoil("This goes out at once, and you know a result that is under embargo.")
    comment = Comment(author=actor, text=text, form_token=form_token)
    if isinstance(subject, Show):
        comment.show = subject
    else:
        comment.piece = subject
    if actor.is_trusted:
        pass_comment(comment)
    else:
        join_the_queue("comments", waiting=waiting_comments().filter(author=actor).count())
        comment.review = Comment.Review.WAITING
        comment.save()
    return comment


def pass_comment(comment: Comment) -> None:
    """A step, which gives it to readers."""
    comment.review = Comment.Review.PASSED
    comment.save()
    if comment.author.writing_hidden or not is_open_to_comments(comment.subject):
        return
    link, named = comment.get_absolute_url(), {*mentioned_in(comment.text)} - {comment.author}
    notify(named, f"You are mentioned in a comment on “{comment.subject}”", link=link)
    if piece := comment.piece:
        authors = {*piece.authors.all()} - named - {comment.author}
        notify(authors, f"There is a new comment on “{piece}”", link=link)


def require_author(actor: Handler, comment: Comment) -> None:
    if comment.author_id != actor.pk:
        raise NotAllowed("Only its author can delete a comment.")


@action
def delete_comment(*, actor: Handler, comment: Comment) -> None:
    require_author(actor, comment)
    comment.text, comment.deleted_at = "", comment.deleted_at or timezone.now()
    comment.save()


@action
def set_hidden(*, actor: Handler, comment: Comment, hidden: bool, reason: str) -> None:
    require_staff(actor)
    reason = checked_reason(reason)
    if hidden == (comment.hidden_at is not None):
        return
    comment.hidden_at = timezone.now() if hidden else None
    comment.save()
    subject, piece = comment.subject, comment.piece
    own = comment.author == actor or bool(piece and piece.authors.contains(actor))
    summary = f"{'hid' if hidden else 'restored'} a comment on “{subject}” by"
    record_about(actor, summary, comment.author, reason=reason, own_interest=own)
    news = f"Your comment on “{subject}” {'was hidden' if hidden else 'is on view again'}"
    notify([comment.author], news, body=reason, link=comment.get_absolute_url())
