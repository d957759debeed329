"""Awards that are given once a season: who holds one, and the step that decides it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from league.awards.models import AwardDecision
from league.awards.weekly import favours_own
from legion.core.names import award_name
from legion.engine.progression import Award
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.ledger import enter_revocation, settle_award
from roster.wrestlers.models import LedgerEntry, Wrestler


@dataclass(frozen=True)
class Holding:
    holders: list[Wrestler]
    """From the ledger, so awards given or revoked by hand count too."""
    decision: AwardDecision | None

    @property
    def is_decided(self) -> bool:
        return bool(self.holders) or (self.decision is not None and self.decision.is_withheld)

    def has_other_leaders(self, leaders: Iterable[Wrestler | Team]) -> bool:
        """Whether the results favour others than they did when the award was decided."""
        return bool(self.is_decided and self.decision and self.decision.leaders != ids_of(leaders))


def ids_of(rows: Iterable[Wrestler | Team]) -> list[int]:
    return sorted(row.pk for row in rows)


def _source(season: Season, award: Award) -> str:
    return f"{award.value} season {season.pk}"


def holdings_of(season: Season) -> dict[Award, Holding]:
    entries = LedgerEntry.objects.standing_awards().filter(season=season)
    holders: dict[str, list[Wrestler]] = defaultdict(list)
    for entry in entries.select_related("wrestler").order_by("wrestler__name_key"):
        holders[entry.kind].append(entry.wrestler)
    decisions = {decision.source: decision for decision in season.award_decisions.all()}
    return {
        award: Holding(holders[award], decisions.get(_source(season, award))) for award in Award
    }


def decide(
    actor: Handler | None,
    season: Season,
    award: Award,
    winners: Collection[Wrestler],
    leaders: Iterable[Wrestler | Team],
) -> bool:
    """A step: make `winners` the only holders. Says whether that is the actor's own interest."""
    source = _source(season, award)
    held = LedgerEntry.objects.standing_awards().filter(season=season, kind=award)
    own = favours_own(actor, season, [*winners, *(entry.wrestler for entry in held)])
    # One that was given by hand is this same award, and mustn't be paid again.
    by_hand = {entry.wrestler: entry for entry in held.exclude(source=source)}
    for wrestler, entry in by_hand.items():
        if wrestler not in winners:
            enter_revocation(entry, note=f"{award_name(award)}: corrected")
    due = [wrestler for wrestler in winners if wrestler not in by_hand]
    settle_award(due, season, award, hp=season.award_hp[award], source=source, note=str(season))
    facts = {"leaders": ids_of(leaders), "is_withheld": not winners, "own_interest": own}
    AwardDecision.objects.update_or_create(season=season, source=source, defaults=facts)
    return own
