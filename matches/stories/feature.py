"""What writing, and posting to Discord, add to the league."""

from legion.core.backup_policy import AS_THE_SITE_SHOWS, LEFT_OUT, WHOLE, Mask, Policy
from legion.core.features import Feature
from legion.core.notices import sum_up_again
from legion.core.queue import send_on_commit
from legion.core.signals import league_restored, staff_needed, summing_up
from legion.core.tidying import SPENT_KEPT_FOR, forget
from matches.results.sealed import to_roll_again
from matches.shows.card import show_of
from matches.shows.models import Show, show_retimed
from matches.signals import (
    card_changed,
    result_corrected,
    result_set_aside,
    show_announced,
    show_called_off,
    show_described,
    show_leaving,
    show_published,
    terms_changed,
)
from matches.stories import to_dos
from matches.stories.approving import let_posts_through
from matches.stories.discord import due
from matches.stories.discord import to_dos as discord
from matches.stories.lateness import WRITING_FALLS_DUE, count_the_late, follow_extension
from matches.stories.models import Follow, Piece, Post
from matches.stories.newcomers import forget_unapproved
from matches.stories.owing import warn_before_publishing
from matches.stories.pictures import visible_or_in_print
from matches.stories.reminders import remind_of_deadlines
from matches.stories.search import keep_search_copies
from matches.stories.signals import piece_changed
from matches.stories.summary import (
    summarise,
    tell_followers_it_is_out,
    tell_of_bookings,
    tell_of_terms,
)
from matches.stories.tasks import keep_discord_posted, then_post
from matches.stories.telling import tell_of_correction, tell_of_pieces
from roster.accounts.models import Handler
from roster.signals import (
    handler_left,
    handler_trusted,
    wrestler_renamed,
    writing_shown,
    writing_was_hidden,
)

_settled_posts = Post.objects.filter(state__in=(Post.State.SENT, Post.State.DROPPED)).exclude(
    kind__in=Post.WRITING
)


def _writing_is_out(by: Show | Handler) -> None:
    tell_of_pieces(by)
    send_on_commit(keep_search_copies)


def _empty_outbox() -> None:
    """Whatever was waiting, or has fallen due since, may well have gone out already."""
    remind_of_deadlines()
    warn_before_publishing()
    due.fill_outbox()
    due.drop(
        Post.objects.filter(state=Post.State.WAITING), "The league was restored from a backup."
    )


FEATURE = Feature(
    to_dos=[to_dos.for_viewer, discord.for_viewer],
    fragments={"account": "stories/following/list.html"},
    reactions=[
        show_announced.then(then_post(due.add_news)),
        show_called_off.then(then_post(due.add_news)),
        show_published.then(then_post(due.add_news)),
        show_leaving.then(then_post(due.remove_card)),
        card_changed.then(then_post(due.revise_cards)),
        terms_changed.then(then_post(due.revise_cards)),
        show_retimed.then(then_post(due.revise_cards)),
        show_described.then(then_post(due.revise_cards)),
        wrestler_renamed.then(then_post(due.revise_cards)),
        show_described.then(then_post(due.revise_results)),
        result_corrected.then(then_post(lambda match: due.revise_results(show_of(match)))),
        piece_changed.then(then_post(due.follow_piece)),
        writing_was_hidden.then(then_post(due.follow_writer)),
        writing_shown.then(then_post(due.follow_writer)),
        handler_left.then(then_post(due.follow_writer)),
        staff_needed.then(then_post(due.call_staff)),
        show_published.then(_writing_is_out),
        show_published.then(tell_followers_it_is_out),
        summing_up.then(summarise),
        show_announced.then(tell_of_bookings),
        card_changed.then(tell_of_bookings),
        terms_changed.then(tell_of_terms),
        result_corrected.then(lambda match: sum_up_again(show_of(match).key)),
        handler_left.then(lambda handler: handler.follows.all().delete()),
        result_set_aside.then(tell_of_correction),
        handler_trusted.then(let_posts_through),
        writing_shown.then(let_posts_through),
        writing_shown.then(_writing_is_out),
        handler_left.then(forget_unapproved),
        handler_left.then(lambda handler: handler.missed_deadlines.clear()),
        show_published.then(lambda show: count_the_late(show.pk)),
        show_retimed.then(follow_extension),
        league_restored.then(_empty_outbox),
    ],
    deadlines=[WRITING_FALLS_DUE],
    sweepers=[warn_before_publishing, remind_of_deadlines, keep_discord_posted],
    pruning=[lambda: forget(_settled_posts, "stale_at", SPENT_KEPT_FOR), keep_search_copies],
    personal_data={
        "comments": lambda handler: handler.comments.filter(deleted_at=None).values(
            "text", "created_at", "hidden_at"
        ),
        "follows": lambda handler: Follow.objects.visible_to(handler).values(
            "wrestler", "wrestler__name", "feud", "feud__name"
        ),
        "feuds": lambda handler: handler.feuds_started.values(
            "name", "synopsis", "started_at", "ended_at"
        ),
        "missed_deadlines": lambda handler: handler.missed_deadlines.values(
            "show__season__name", "show__week", "show__title", "due"
        ),
        "pieces": lambda handler: Piece.objects.written_by(handler).values(
            "id", "kind", "title", "body", "draft_title", "draft", "handed_in_at", "taken_down_for"
        ),
        "revisions": lambda handler: handler.revisions.values(
            "piece", "kind", "title", "text", "saved_at"
        ),
        "pictures": lambda handler: (
            {"portrait": upload.path, "alt": upload.alt, "uploaded_at": upload.uploaded_at}
            for upload in handler.uploads.all()
        ),
    },
    backup={
        # No outcome has the number 0, so a story of a roll that is left out counts as overtaken.
        "stories.Piece": Policy(
            keep=AS_THE_SITE_SHOWS.keep, masks={"told_outcome": Mask(0, to_roll_again)}
        ),
        "stories.Upload": Policy(keep=visible_or_in_print, file=lambda upload: upload.path),
        "stories.SearchCopy": LEFT_OUT,
        "stories.Webhook": LEFT_OUT,
        "stories.Comment": WHOLE,
        "stories.Feud": WHOLE,
        "stories.MatchPromo": WHOLE,
        "stories.Follow": AS_THE_SITE_SHOWS,
        "stories.Post": WHOLE,
        "stories.Revision": WHOLE,
        "stories.Submission": WHOLE,
        "stories.Tally": WHOLE,
    },
)
