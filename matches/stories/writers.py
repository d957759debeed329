"""Who writes a match. Its writers are told the result early, so this guards the embargo."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from legion.core import names
from legion.core.actions import action
from legion.core.log import record_about
from legion.core.notices import notify, sum_up_again
from legion.core.refusals import NotAllowed, Refusal
from matches.shows.card import show_of
from matches.shows.log import has_stake
from matches.shows.models import ZENITH, Match, Show
from matches.stories.models import Piece, Submission
from matches.stories.writing import MOST_WRITERS, require_may_share, start_piece
from roster.accounts.models import Handler
from roster.permissions import require_staff


def handlers_in(match: Match) -> QuerySet[Handler]:
    return Handler.objects.filter(wrestlers__appearances__match=match, is_active=True).distinct()


def require_brief_reader(viewer: Handler, match: Match) -> None:
    is_out = match.show is not None and match.show.is_published
    if not (is_out or match.is_confided_to(viewer)):
        raise NotAllowed("Until the show is out, a brief is for the match's handlers and writers.")


def _show_of(match: Match) -> Show:
    if match.show is None or match.show.state == Show.State.DRAFT:
        raise Refusal("Only a match on an announced card can have writers.")
    return match.show


def _set_writers(actor: Handler, match: Match, writers: set[Handler]) -> None:
    if len(writers) > MOST_WRITERS:
        raise Refusal(f"A match can have {MOST_WRITERS} writers.", field="writers")
    before = set(match.writers.all())
    match.writers.set(writers)
    Submission.objects.filter(match=match).exclude(author__in=writers).delete()
    if writers and (draft := Piece.objects.filter(match=match, handed_in_at=None).first()):
        draft.authors.set(writers)
    brief, about = reverse("brief", args=[match.pk]), show_of(match).key
    notify(
        writers - before - {actor},
        f"You are writing {match} for {match.show}",
        link=brief,
        about=about,
    )
    notify(before - writers - {actor}, f"You are no longer writing {match}", about=about)
    if actor in before ^ writers:
        sum_up_again(about, only_for=actor)


@action
def assign_writers(*, actor: Handler, match: Match, writers: Sequence[Handler]) -> None:
    """Make these the match's only writers."""
    require_staff(actor)
    show = _show_of(match)
    before, after = set(match.writers.all()), set(writers)
    if any(not writer.is_active for writer in after - before):
        raise Refusal("A closed account can't write a match.", field="writers")
    _set_writers(actor, match, after)
    for writer in sorted(before ^ after, key=lambda handler: handler.pk):
        record_about(
            actor,
            f"gave the writing of {match} ({show}) to"
            if writer in after
            else f"took the writing of {match} ({show}) from",
            writer,
            own_interest=writer == actor or has_stake(actor, match),
            held_for="" if show.is_published else show.key,
        )


@action
def assign_show(*, actor: Handler, show: Show, writers: Mapping[Match, Sequence[Handler]]) -> None:
    """All of these, or none. A match that isn't given keeps its writers."""
    require_staff(actor)
    for match, chosen in writers.items():
        if match.show_id != show.pk:
            raise Refusal(f"{match} isn't on {show}.")
        if set(chosen) != set(match.writers.all()):
            try:
                assign_writers(actor=actor, match=match, writers=chosen)
            except Refusal as refusal:
                raise Refusal(f"{match}: {refusal}") from None


def why_not_claim(handler: Handler, match: Match) -> str:
    """Empty if they may. For somebody outside the match, it says nothing that is secret."""
    show = match.show
    if show is None or show.state == Show.State.DRAFT:
        return "Only a match on an announced card can be claimed."
    if not show.is_published:
        if match.type == ZENITH:
            return f"The booker names who writes the story of {names.ZENITH.the}."
        if not handlers_in(match).filter(pk=handler.pk).exists():
            return "Until the show is out, only a handler in this match can claim it."
    story = Piece.objects.filter(match=match).first()
    if story and (story.handed_in_at or story.was_public or story.taken_down_for):
        return "This match has a story already."
    # Writers who let the show go out without a word don't hold the match for ever.
    is_neglected = show.published_at is not None and (
        story is None or (not story.draft and story.created_at < show.published_at)
    )
    if match.writers.filter(is_active=True, writing_hidden=False).exists() and not is_neglected:
        return "Somebody is writing this match already. Ask them, or the booker, to bring you in."
    return ""


@action
def claim_match(*, actor: Handler, match: Match) -> None:
    if not actor.is_active:
        raise NotAllowed("This account is closed.")
    if match.writers.filter(pk=actor.pk).exists():
        return
    if why_not := why_not_claim(actor, match):
        raise Refusal(why_not)
    _set_writers(actor, match, {actor})
    if _show_of(match).is_published:
        story = start_piece(actor=actor, match=match)
        Piece.objects.filter(pk=story.pk).update(created_at=timezone.now())


@action
def bring_in(*, actor: Handler, match: Match, co_writer: Handler) -> None:
    writers = set(match.writers.all())
    if actor not in writers:
        raise NotAllowed("Only a writer of this match can bring in a co-writer.")
    if co_writer not in handlers_in(match):
        raise Refusal("A writer can bring in only the handlers in the match. Ask the booker.")
    require_may_share(actor, "co_writer")
    _set_writers(actor, match, writers | {co_writer})


@action
def give_up(*, actor: Handler, match: Match) -> None:
    """Any draft stays with the match, for its next writer."""
    writers = set(match.writers.all())
    if writers == {actor} and Piece.objects.filter(match=match, handed_in_at__isnull=False):
        raise Refusal("Your story is handed in. Take it back before giving up the match.")
    if actor in writers:
        _set_writers(actor, match, writers - {actor})
