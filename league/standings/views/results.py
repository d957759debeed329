"""Matches as a team or a wrestler sees them: those behind, and those to come."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q

from league.standings.statistics import LATEST_FIRST, OF_DISQUALIFICATION
from league.standings.table import best_verdict
from legion.engine.phrases import join_names
from matches.results.models import Outcome, Score, ScoreQuerySet
from matches.shows.billing import Card, cards_for
from matches.shows.dates import by_date
from matches.shows.faces import Cast, Face
from matches.shows.models import (
    MOST_SIDES_NAMED,
    ZENITH,
    Entrant,
    Match,
    Show,
    name_of,
    with_line_ups,
)

# These pages read the same to everyone, so that they can give nothing away.
READER = AnonymousUser()
_TOLD = ("verdict", "points", "outcome__match", "outcome__by")
_TOLD_OF_ENTRANT = ("entrant__name", "entrant__side", "entrant__on_loan")


@dataclass(frozen=True)
class Result:
    match: Match
    scores: Sequence[Score]
    """Those of the team or wrestler in question."""
    cast: Cast

    @property
    def verdict(self) -> str:
        return best_verdict(score.verdict for score in self.scores)

    @property
    def by(self) -> str:
        outcome = self.scores[0].outcome
        is_undecided = outcome.by in (Outcome.By.DRAW, Outcome.By.NO_CONTEST)
        return "" if is_undecided else f"by {self.match.won_by(outcome.get_by_display().lower())}"

    @property
    def points(self) -> int:
        return sum(score.points for score in self.scores)

    @property
    def loans(self) -> str:
        loaned = [score.entrant.name for score in self.scores if score.entrant.on_loan]
        return join_names(loaned) if loaned else ""

    @property
    def _sides(self) -> list[list[Entrant]]:
        """Ours first."""
        ours = {score.entrant.side for score in self.scores}
        return sorted(self.match.sides(), key=lambda side: side[0].side not in ours)

    @property
    def faces(self) -> list[list[Face]]:
        return [self.cast.faces(side) for side in self._sides]

    @property
    def title(self) -> str:
        sides = self._sides
        if self.match.type == ZENITH or len(sides) > MOST_SIDES_NAMED:
            return f"{self.match}: {join_names([score.entrant.name for score in self.scores])}"
        return " vs. ".join(name_of(side) for side in sides)


def latest_first(scores: ScoreQuerySet) -> ScoreQuerySet:
    in_order = scores.order_by(*LATEST_FIRST, "entrant__side", "entrant__place")
    return in_order.select_related("outcome", "entrant").only(
        *_TOLD, *_TOLD_OF_ENTRANT, *OF_DISQUALIFICATION
    )


def results_of(scores: Iterable[Score]) -> list[Result]:
    """One for each match, from scores that `latest_first` has prepared."""
    by_match = defaultdict(list)
    for score in scores:
        by_match[score.outcome.match_id].append(score)
    shows = Match.objects.visible_to(READER).select_related("show__season")
    of_show = ("title", "kind", "week", "published_at", "season__name")
    matches = shows.only("type", "finish", *(f"show__{field}" for field in of_show))
    found = matches.prefetch_related(with_line_ups()).in_bulk(list(by_match))
    cast = Cast(found.values())
    return [Result(found[pk], theirs, cast) for pk, theirs in by_match.items()]


def coming_cards(entrants: Q, most: int) -> list[Card]:
    """The next announced matches of these entrants. Who has entered the Zenith is sealed."""
    matches = (
        Match.objects.visible_to(READER)
        .filter(
            pk__in=Entrant.objects.filter(entrants).values("match"),
            show__state__in=[Show.State.ANNOUNCED, Show.State.LOCKED],
            show__season__finished_at=None,
        )
        .exclude(type=ZENITH)
        .select_related("show__season")
        .order_by(*by_date("show__"), "position", "pk")
    )
    return cards_for(matches[:most], READER)
