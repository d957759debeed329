"""Results that staff enter, change or set aside. Each needs a reason, and stays on view."""

from collections.abc import Collection

from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH, checked_reason, checked_text
from matches.results.models import Outcome
from matches.results.scoring import replace_outcome, void_outcome
from matches.results.tasks import queue_roll
from matches.shows.card import show_of
from matches.shows.log import log_match
from matches.shows.models import ZENITH, Entrant, Match, Show
from matches.shows.sealing import seal_bout
from roster.accounts.models import Handler
from roster.permissions import require_staff
from roster.teams.actions import require_open

By = Outcome.By
AGAINST_A_SIDE = (By.FORFEIT, By.DISQUALIFICATION)
AGAINST_EVERY_SIDE = {
    By.DOUBLE_FORFEIT.value: By.FORFEIT,
    By.DOUBLE_DISQUALIFICATION.value: By.DISQUALIFICATION,
}
RULINGS = (*AGAINST_A_SIDE, *map(By, AGAINST_EVERY_SIDE), By.DRAW, By.NO_CONTEST)


def _require_correctable(actor: Handler, match: Match, seen: int | None) -> Show:
    """`seen` is the number of the result that the actor was looking at, or 0 for none."""
    require_staff(actor)
    show = show_of(match)
    require_open(show.season)
    if show.card_is_open:
        raise Refusal(f"Lock {show} first: until then, change the card instead.")
    live = match.outcomes.live().summaries().first()
    if seen is not None and seen != (live.number if live else 0):
        raise Refusal("This match's result has just changed. Look at it again first.")
    return show


def _report(actor: Handler, match: Match, summary: str, reason: str) -> None:
    log_match(actor, match, summary, reason=reason)
    notify(
        [*Handler.objects.filter(wrestlers__appearances__match=match), *match.writers.all()],
        f"There is a decision on {match}",
        link=match.get_absolute_url(),
        about=show_of(match).key,
    )


def _let_ruled_out_sides_back(match: Match) -> None:
    """For when a forfeit or disqualification that decided the match is about to be set aside."""
    if match.outcomes.live().filter(by__in=[*AGAINST_A_SIDE, *AGAINST_EVERY_SIDE]).exists():
        match.entrants.update(removed_by="")


@action
def void_match(
    *,
    actor: Handler,
    match: Match,
    reason: str,
    roll_again: bool,
    let_back: bool = False,
    seen: int | None = None,
) -> None:
    """`let_back` brings back any side that was ruled out while the others went on."""
    show = _require_correctable(actor, match, seen)
    reason = checked_reason(reason)
    _let_ruled_out_sides_back(match)
    if not void_outcome(match, actor=actor, reason=reason):
        raise Refusal(f"{match} has no result to void.")
    summary = f"voided the result of {match}"
    if let_back and match.entrants.exclude(removed_by="").update(removed_by=""):
        summary += " and let every side back in"
    _report(actor, match, summary, reason)
    seal_bout(show, match)
    if roll_again and not match.is_written:
        queue_roll(match)


@action
def roll_afresh(*, actor: Handler, match: Match) -> None:
    """Roll one match that has no result: it failed, or was voided."""
    show = _require_correctable(actor, match, None)
    if match.is_written:
        raise Refusal(f"{match} is a written match, so it has no dice.")
    if match.queued_at is None and not match.outcomes.live().exists():
        seal_bout(show, match)
        queue_roll(match)
        log_match(actor, match, f"rolled {match}")


@action
def enter_ruling(
    *,
    actor: Handler,
    match: Match,
    by: str,
    reason: str,
    against: int | None = None,
    seen: int | None = None,
) -> None:
    """A forfeit or disqualification is `against` one side. A double one is lost by them all."""
    show = _require_correctable(actor, match, seen)
    reason = checked_reason(reason)
    if by not in RULINGS:
        raise Refusal("That isn't a ruling.", field="by")
    summary = f"ruled {match} a {By(by).label.lower()}"
    _let_ruled_out_sides_back(match)
    winners: list[int] = []
    if by in AGAINST_A_SIDE:
        offenders = (
            match.entrants.filter(side=against, removed_by="") if against is not None else []
        )
        if not offenders:
            raise Refusal("Say which side, of those still in the match.", field="against")
        summary = f"ruled a {by} against {' & '.join(map(str, offenders))} in {match}"
        match.entrants.filter(pk__in=[entrant.pk for entrant in offenders]).update(removed_by=by)
        winners = sorted({entrant.side for entrant in match.entrants.filter(removed_by="")})
    elif by in AGAINST_EVERY_SIDE:
        match.entrants.filter(removed_by="").update(removed_by=AGAINST_EVERY_SIDE[by])
    _report(actor, match, summary, reason)
    if len(winners) > 1:
        _go_on_without_a_side(actor, show, match, winners, reason)
        return
    ruling = Outcome(match=match, kind=Outcome.Kind.RULING, by=by, winning_sides=winners)
    ruling.decided_by, ruling.reason = actor, reason
    replace_outcome(ruling)


def _go_on_without_a_side(
    actor: Handler, show: Show, match: Match, sides_left: list[int], reason: str
) -> None:
    """The others still have their match. Whoever of them has won it already keeps the win."""
    live = match.outcomes.live().summaries().first()
    if live and (winners := [side for side in live.winning_sides if side in sides_left]):
        if winners != live.winning_sides:
            result = Outcome(match=match, kind=live.kind, by=live.by, winning_sides=winners)
            result.decided_by, result.reason = actor, reason
            replace_outcome(result, no_shows=list(match.entrants.exclude(scores__outcome=live)))
        return
    void_outcome(match, actor=actor, reason=reason)
    seal_bout(show, match)
    if live and not match.is_written:
        queue_roll(match)


@action
def enter_written_result(
    *,
    actor: Handler,
    match: Match,
    winning_sides: Collection[int],
    note: str = "",
    no_shows: Collection[Entrant] = (),
    seen: int | None = None,
) -> None:
    """Name the winners of a written match. Naming others later corrects it, and needs the note."""
    _require_correctable(actor, match, seen)
    if not match.is_written:
        raise Refusal(f"The dice decide {match}. Enter a ruling to overrule them.")
    _let_ruled_out_sides_back(match)
    sides = {entrant.side for entrant in match.entrants.filter(removed_by="")}
    winners = sorted(set(winning_sides))
    if not winners or not sides.issuperset(winners):
        raise Refusal("Name the winners, from those in the match.", field="winning_sides")
    if match.type != ZENITH and len(winners) > 1:
        raise Refusal(
            "One side wins this match. For a draw, enter a ruling.", field="winning_sides"
        )
    is_correction = match.outcomes.exists()
    note = checked_text(note, "A note", limit=MAX_NOTE_LENGTH, field="note", required=is_correction)
    result = Outcome(match=match, kind=Outcome.Kind.WRITTEN, by=By.DECISION, winning_sides=winners)
    result.decided_by, result.reason = actor, note
    replace_outcome(
        result, no_shows=[entrant for entrant in no_shows if entrant.side not in winners]
    )
    verb = "corrected the result of" if is_correction else "named the winners of"
    _report(actor, match, f"{verb} {match}", note)
