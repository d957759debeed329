"""Entering the weeks that a league played before it moved here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from league.awards.weekly import has_weekly_award, withdraw_weekly_award
from legion.core.actions import action
from legion.core.refusals import Refusal
from matches.results.models import Outcome
from matches.results.scoring import store_outcome
from matches.shows.actions import lock_card, open_results
from matches.shows.card import Booking, set_card
from matches.shows.log import has_stake, log_show
from matches.shows.models import ZENITH, Show
from matches.signals import show_published
from roster.accounts.models import Handler
from roster.permissions import require_staff
from roster.teams.actions import require_open

NOTE = "Played before the league moved here."


@dataclass(frozen=True)
class PastResult:
    booking: Booking
    winning_sides: Collection[int]
    """Empty where nobody won."""
    by: Outcome.By = Outcome.By.DECISION


def why_not_past(show: Show) -> str:
    """Why the show can't be entered as a past week, if it can't."""
    if not show.week:
        return f"{show} isn't one of the season's weeks."
    if show.state != Show.State.DRAFT:
        return f"{show} is {show.state} already."
    return ""


@action
def enter_past_results(*, actor: Handler, show: Show, results: Sequence[PastResult]) -> None:
    """Publish a week with these written results or, given none, as skipped. Nobody is told."""
    require_staff(actor)
    require_open(show.season)
    if why_not := why_not_past(show):
        raise Refusal(why_not)
    if results and not show.season.teams.exists():
        raise Refusal("Enter the teams first, so that these results score for them.")
    for number, result in enumerate(results, start=1):
        winners, sides = set(result.winning_sides), range(len(result.booking.sides))
        if not winners.issubset(sides) or (len(winners) > 1 and result.booking.type != ZENITH):
            raise Refusal(f"Match {number} needs one of its sides as the winner, or a draw.")

    bookings = [replace(result.booking, is_written=True, is_past=True) for result in results]
    matches = set_card(actor=actor, show=show, bookings=bookings)
    show.sheet_deadline = show.writing_deadline = show.publish_at = None
    lock_card(show)
    # The HP that wrestlers moved in with has the Zenith's in it.
    show.matches.update(prize_hp=None)
    for match, result in zip(matches, results, strict=True):
        match.refresh_from_db()
        store_outcome(
            Outcome(
                match=match,
                kind=Outcome.Kind.WRITTEN,
                by=result.by,
                winning_sides=sorted(set(result.winning_sides)),
                decided_by=actor,
                reason=NOTE,
            )
        )
    open_results(show)
    if has_weekly_award(show):
        withdraw_weekly_award(actor=actor, show=show, reason=NOTE if results else "Skipped.")
    log_show(
        actor,
        show,
        f"entered the past results of {show}" if results else f"skipped {show}",
        own_interest=any(has_stake(actor, match) for match in matches),
    )
    show_published.send(show)
