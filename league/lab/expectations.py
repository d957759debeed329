"""Wins above expectation: a wrestler's wins in rolled matches, less the chances that they had."""

from django.db.models import Count, Q, Sum

from league.lab.models import Expectation
from league.lab.runs import MOST_AT_ONCE, answers_so_far
from league.lab.studies.match_odds import MATCH_ODDS, match_odds_inputs
from league.standings.statistics import WRESTLER, counted_scores
from legion.core.actions import action
from legion.engine.odds import Odds
from matches.results.models import Outcome, Score, ScoreQuerySet
from roster.seasons.models import Season

MATCHES = 1_000


def _rolled_scores(season: Season | None = None) -> ScoreQuerySet:
    return counted_scores(season).filter(outcome__kind=Outcome.Kind.ROLL)


def wins_above_expectation(season: Season | None) -> dict[int, float]:
    """By wrestler, for a season or with None a career. Those with a chance still to be worked out
    are left out, and so are those with no rolled match.
    """
    rows = (
        _rolled_scores(season)
        .values_list(WRESTLER)
        .annotate(
            wins=Count("pk", filter=Q(verdict=Score.Verdict.WON)),
            expected=Sum("expectation__chance"),
            unknown=Count("pk", filter=Q(expectation=None)),
        )
    )
    return {pk: wins - expected for pk, wins, expected, unknown in rows if not unknown}


def update_expectations() -> bool:
    """For the newest few published rolls that have none. Says whether there were no such rolls."""
    unknown = _rolled_scores().filter(expectation=None).values("outcome")
    newest = Outcome.objects.filter(pk__in=unknown).order_by("-published_at", "-pk")
    # Twice as many as run at once, so that the sweep which collects one lot starts the next.
    outcomes = list(newest.only("bout")[: 2 * MOST_AT_ONCE])
    questions = [match_odds_inputs(outcome.bout or {}, MATCHES) for outcome in outcomes]
    for outcome, answer in zip(outcomes, answers_so_far(MATCH_ODDS, questions), strict=True):
        if answer:
            _store(outcome, Odds(tuple(answer["wins"]), answer["draws"]))
    return not outcomes


@action
def _store(outcome: Outcome, odds: Odds) -> None:
    # By name, since a side that was ruled out is on the card but not in the bout.
    chances = {
        sheet["name"]: chance
        for side, chance in zip((outcome.bout or {})["sides"], odds.chances, strict=True)
        for sheet in side
    }
    scores = outcome.scores.values_list("pk", "entrant__name")
    Expectation.objects.bulk_create(
        [Expectation(score_id=pk, chance=chances.get(name, 0)) for pk, name in scores],
        ignore_conflicts=True,
    )
