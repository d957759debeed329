"""MVP, Iron Man, Fourth Man and Top Falls: the site nominates, and the commissioner decides."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from league.awards.finish import awards_url, require_say_at_the_end
from league.awards.holding import Holding, decide, holdings_of
from league.awards.voted import Vote, overruling, require_counted, votes_in
from league.awards.weekly import favours_own
from league.standings.statistics import wrestler_table
from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH, checked_text
from legion.engine.phrases import join_names
from legion.engine.progression import Award
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

# For each award: the column of the wrestlers' table, its unit, and the rule in words.
_MEASURES = {
    Award.MVP: ("points", "point", "Most points"),
    Award.IRON_MAN: ("ring_time", "turn", "Most time in the ring"),
    Award.FOURTH_MAN: ("points", "point", "Most points among the teams' last draft picks"),
    Award.TOP_FALLS: ("falls", "fall", "Most pinfalls and submissions"),
}
SEASON_AWARDS = tuple(_MEASURES)
RUNNERS_UP_SHOWN = 3


@dataclass(frozen=True)
class Honour:
    award: Award
    hp: int
    rule: str
    unit: str
    eligible: list[tuple[Wrestler, int]]
    """Everyone in the running, with their figure, best first."""
    holding: Holding
    vote: Vote | None

    @property
    def ranking(self) -> list[tuple[Wrestler, int]]:
        """Those who have scored at all."""
        return [(wrestler, figure) for wrestler, figure in self.eligible if figure]

    @property
    def is_in_vote(self) -> bool:
        return self.vote is not None and not self.vote.is_counted

    @property
    def nominees(self) -> list[Wrestler]:
        """Whoever won the vote or, with no votes, has the best figure."""
        return (self.vote.leaders if self.vote else []) or self.top_scorers

    @property
    def top_scorers(self) -> list[Wrestler]:
        return [wrestler for wrestler, figure in self.ranking if figure == self.eligible[0][1]]

    @property
    def shortlist(self) -> list[tuple[Wrestler, int]]:
        return self.ranking[: len(self.top_scorers) + RUNNERS_UP_SHOWN]

    @property
    def is_in_doubt(self) -> bool:
        is_as_nominated = set(self.holding.holders) == set(self.nominees)
        return self.holding.has_other_leaders(self.nominees) and not is_as_nominated


def _last_picks(season: Season) -> set[int]:
    picks = season.memberships.filter(pick__isnull=False).order_by("pick")
    return set(dict(picks.values_list("team", "wrestler")).values())


def contenders_in(season: Season) -> QuerySet[Wrestler]:
    took_part = Q(status=Wrestler.Status.ACTIVE) | Q(ledger__season=season)
    return Wrestler.objects.competitors().filter(took_part).distinct()


def honours_of(season: Season) -> list[Honour]:
    rows, holdings, last_picks = wrestler_table(season), holdings_of(season), _last_picks(season)
    votes = {vote.award: vote for vote in votes_in.ask(season) if not vote.show}
    honours = []
    for award, (column, unit, rule) in _MEASURES.items():
        eligible = [
            (row.wrestler, getattr(row, column))
            for row in rows
            if row.matches and (award != Award.FOURTH_MAN or row.wrestler.pk in last_picks)
        ]
        eligible.sort(key=lambda place: (-place[1], place[0].name_key))
        hp, holding, vote = season.award_hp[award], holdings[award], votes.get(award)
        honours.append(Honour(award, hp, rule, unit, eligible, holding, vote))
    return honours


@action
def confirm_season_awards(
    *,
    actor: Handler | None,
    season: Season,
    winners: Mapping[Award, Collection[Wrestler]] | None = None,
    reason: str = "",
) -> None:
    """Decide the awards in `winners`. None gives each undecided award to its nominees.

    Naming the holders again clears a doubt. Naming others than the nominees needs the reason.
    """
    require_say_at_the_end(actor, season)
    reason = checked_text(reason, "A reason", limit=MAX_NOTE_LENGTH, field="reason")
    honours = {honour.award: honour for honour in honours_of(season)}
    if winners is None:
        undecided = [honour for honour in honours.values() if not honour.holding.is_decided]
        # Those still in a vote are passed over, unless they are all that is left.
        ready = [honour for honour in undecided if not honour.is_in_vote] or undecided
        winners = {honour.award: honour.nominees for honour in ready}
    for award, named in winners.items():
        if award not in honours:
            raise Refusal("That isn't one of the four season awards.")
        _confirm(actor, season, honours[award], list(dict.fromkeys(named)), reason)


def _confirm(
    actor: Handler | None, season: Season, honour: Honour, winners: list[Wrestler], reason: str
) -> None:
    require_counted(vote := honour.vote)
    label, holding = honour.award.label, honour.holding
    stays = holding.is_decided and set(winners) == set(holding.holders)
    if stays and not honour.is_in_doubt:
        return
    contenders = {*contenders_in(season), *dict(honour.eligible), *honour.nominees}
    for wrestler in winners:
        if not wrestler.wrestles:
            raise Refusal(f"{wrestler} doesn't wrestle, and so has no HP.", field="winners")
        if wrestler not in contenders:
            raise Refusal(f"{wrestler} isn't active, and had no part in {season}.", field="winners")
    if not reason and overruling(vote, winners):
        raise Refusal(f"Say why {label} doesn't go as the vote has it.", field="reason")
    if not reason and not (vote and vote.leaders) and set(winners) != set(honour.nominees):
        raise Refusal(f"Say why {label} doesn't go as the results have it.", field="reason")
    own = decide(actor, season, honour.award, winners, honour.nominees)
    names = join_names([wrestler.name for wrestler in winners]) if winners else "nobody"
    summary = f"{'kept' if stays else 'named'} {names} as {label} of {season}"
    if holding.holders and not stays:
        summary += f", in place of {join_names([holder.name for holder in holding.holders])}"
    summary += overruling(vote, winners)
    own = own or favours_own(actor, season, honour.nominees)
    record(actor, summary, reason=reason, link=awards_url(season), own_interest=own)
