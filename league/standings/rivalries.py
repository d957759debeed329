"""Head-to-head records: how wrestlers have fared on opposing sides of a match."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from league.standings.statistics import career_scores
from matches.results.models import Score, ScoreQuerySet
from roster.wrestlers.models import Wrestler

Verdict = Score.Verdict


@dataclass(frozen=True)
class Rivalry:
    opponent: Wrestler
    meetings: int
    """With those that neither won, such as a three-way that went to the third."""
    wins: int
    losses: int
    draws: int


def meetings(wrestler: Wrestler, opponent: Wrestler) -> ScoreQuerySet:
    """The first wrestler's scores from the matches in which the two were opponents."""
    opposed = Score.objects.filter(outcome=OuterRef("outcome"), entrant__wrestler=opponent).exclude(
        entrant__side=OuterRef("entrant__side")
    )
    return career_scores().filter(Exists(opposed), entrant__wrestler=wrestler)


def rivalries(wrestler: Wrestler) -> list[Rivalry]:
    """Against everyone that the wrestler has faced, the most often met first."""
    outcomes = career_scores().filter(entrant__wrestler=wrestler).values("outcome")
    rows = Score.objects.filter(outcome__in=outcomes).values_list(
        "entrant__wrestler", "outcome", "entrant__side", "verdict"
    )
    own = {outcome: (side, verdict) for pk, outcome, side, verdict in rows if pk == wrestler.pk}
    pairs: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    for pk, outcome, side, verdict in rows:
        own_side, own_verdict = own[outcome]
        if side != own_side:
            pairs[pk][own_verdict, verdict] += 1
    found = [
        Rivalry(
            opponent,
            meetings=pairs[opponent.pk].total(),
            wins=pairs[opponent.pk][Verdict.WON, Verdict.LOST],
            losses=pairs[opponent.pk][Verdict.LOST, Verdict.WON],
            draws=pairs[opponent.pk][Verdict.DRAWN, Verdict.DRAWN],
        )
        for opponent in Wrestler.objects.filter(pk__in=list(pairs)).only("name", "name_key")
    ]
    return sorted(found, key=lambda one: (-one.meetings, one.opponent.name_key))
