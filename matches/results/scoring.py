"""Storing and voiding outcomes, with all that follows from them. These are steps of actions."""

from collections.abc import Collection
from dataclasses import asdict

from django.utils import timezone

from legion.engine.progression import Award
from legion.engine.tally import tallies
from matches.results.models import Outcome, Score
from matches.shows.log import has_stake
from matches.shows.models import Entrant, Match
from matches.signals import result_corrected, result_set_aside
from roster.accounts.models import Handler
from roster.wrestlers.ledger import settle_award
from roster.wrestlers.models import Wrestler


def store_outcome(outcome: Outcome, *, no_shows: Collection[Entrant] = ()) -> Outcome:
    """Make an unsaved outcome the match's result. `no_shows` get neither a win nor a loss."""
    match = outcome.match
    outcome.number = match.outcomes.count() + 1
    if match.show is None or match.show.is_published:
        outcome.published_at = timezone.now()
    outcome.own_interest = has_stake(outcome.decided_by, match)
    outcome.save()
    Score.objects.bulk_create(s for s in scores_for(outcome) if s.entrant not in no_shows)
    Match.objects.filter(pk=match.pk).update(queued_at=None, failure="")
    _follow_through(match)
    return outcome


def scores_for(outcome: Outcome) -> list[Score]:
    match = outcome.match
    figures = tallies(outcome.transcript.bout, outcome.transcript.result) if outcome.is_roll else {}
    points = {Score.Verdict.WON: match.win_points, Score.Verdict.DRAWN: match.draw_points}
    scores = []
    for entrant in match.entrants.all():
        verdict = _verdict(outcome, entrant)
        tally = asdict(figures[entrant.name]) if entrant.name in figures else {}
        scores.append(
            Score(
                outcome=outcome,
                entrant=entrant,
                verdict=verdict,
                points=points.get(verdict, 0),
                **tally,
            )
        )
    return scores


def _verdict(outcome: Outcome, entrant: Entrant) -> Score.Verdict:
    if outcome.by == Outcome.By.NO_CONTEST:
        return Score.Verdict.NO_CONTEST
    if outcome.by == Outcome.By.DRAW and _lasted(outcome, entrant):
        return Score.Verdict.DRAWN
    return Score.Verdict.WON if entrant.side in outcome.winning_sides else Score.Verdict.LOST


def _lasted(outcome: Outcome, entrant: Entrant) -> bool:
    """Whether their side was still in the match when it was drawn."""
    if not outcome.is_roll:
        return not entrant.removed_by
    bout, result = outcome.transcript.bout, outcome.transcript.result
    return any(one.name == entrant.name for side in result.drawn_sides for one in bout.sides[side])


def replace_outcome(outcome: Outcome, *, no_shows: Collection[Entrant] = ()) -> None:
    """Store a decision over any result. The ledger moves once, so who wins both keeps their HP."""
    _set_aside(outcome.match, outcome.decided_by, outcome.reason)
    store_outcome(outcome, no_shows=no_shows)


def void_outcome(match: Match, *, actor: Handler, reason: str) -> bool:
    """Leave the match with no result, and say whether it had one."""
    had_one = _set_aside(match, actor, reason)
    _follow_through(match)
    return had_one


def _follow_through(match: Match) -> None:
    settle(match)
    if match.show and match.show.is_published:
        result_corrected.send(match)


def _set_aside(match: Match, actor: Handler | None, reason: str) -> bool:
    voided = match.outcomes.live().update(
        voided_at=timezone.now(),
        voided_by=actor,
        void_reason=reason,
        void_own_interest=has_stake(actor, match),
    )
    if voided:
        result_set_aside.send(match)
    return bool(voided)


def settle(match: Match) -> None:
    """Bring the ledger into line with the match's published result. Twice changes nothing."""
    if match.show is None or match.prize_hp is None:
        return
    wins = Score.objects.counted().filter(outcome__match=match, verdict=Score.Verdict.WON)
    winner_ids = list(wins.values_list("entrant__wrestler", flat=True))
    settle_award(
        list(Wrestler.objects.filter(pk__in=winner_ids)),
        match.show.season,
        Award.ZENITH,
        hp=match.prize_hp,
        source=f"match {match.pk}",
        note=str(match.show),
        about=match.show.key,
    )
