"""Missed deadlines. They are counted at the instant, so that nothing done later can change them."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from legion.core.actions import private_action
from legion.core.timeline import Deadline
from matches.results.models import Outcome
from matches.shows.models import Show
from matches.stories.models import Piece, Tally
from matches.stories.owing import stories_awaited
from roster.accounts.models import Handler

_counted = Tally.objects.filter(show=OuterRef("pk"), due=OuterRef("writing_deadline"))
_uncounted = Show.objects.filter(~Exists(_counted), season__finished_at=None)


@private_action
def count_the_late(show_id: int) -> None:
    """Publishing calls it too, since a show may go out at the very instant of its deadline."""
    show = _uncounted.filter(pk=show_id, writing_deadline__lte=timezone.now()).first()
    if show is None or show.writing_deadline is None:
        return
    # Nobody can write up dice that haven't been rolled.
    decided = Outcome.objects.live().filter(match__show=show).values("match")
    owed = stories_awaited(show).filter(Q(is_written=True) | Q(pk__in=decided))
    writers = Handler.objects.filter(matches_to_write__in=owed, is_active=True)
    tally, _ = Tally.objects.update_or_create(show=show, defaults={"due": show.writing_deadline})
    tally.late.add(*(one for one in writers if not one.is_away_on(show.writing_days)))


WRITING_FALLS_DUE = Deadline(
    _uncounted.filter(state__in=(Show.State.ANNOUNCED, Show.State.LOCKED)),
    F("writing_deadline"),
    count_the_late,
)


def follow_extension(show: Show) -> None:
    """More time clears those who still write for the show, and calling it off clears everyone."""
    tally = Tally.objects.filter(show=show).first()
    if tally and show.state == Show.State.DRAFT:
        tally.delete()
    elif tally and tally.due != show.writing_deadline:
        tally.late.remove(*tally.late.filter(matches_to_write__show=show))


def with_activity(handlers: QuerySet[Handler]) -> QuerySet[Handler]:
    """Adds `last_piece`, `last_piece_at` and `deadlines_missed`, which are for staff only."""
    handed_in = Piece.objects.filter(authors=OuterRef("pk"), handed_in_at__isnull=False)
    latest = handed_in.order_by("-handed_in_at", "-pk")[:1]
    return handlers.annotate(
        last_piece=Subquery(latest.values("pk")),
        last_piece_at=Subquery(latest.values("handed_in_at")),
        deadlines_missed=Count("missed_deadlines"),
    ).order_by("username_key")
