"""Every season's honours, from the ledger, the brackets and the belts' lineages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from league.awards.honours import SEASON_AWARDS
from league.signals import contests_in
from legion.core.cache import cached
from legion.core.names import award_name
from legion.engine.progression import Award
from matches.titles.histories import History, histories_of
from matches.titles.models import Belt
from roster.seasons.models import Season
from roster.teams.models import Membership, Team
from roster.wrestlers.models import LedgerEntry, Wrestler


@dataclass(frozen=True)
class Honour:
    name: str
    holders: Sequence[Wrestler]
    id: int | str
    """Of the cup or the belt; for an award, its value in `Award`."""
    url: str = ""


@dataclass(frozen=True)
class Honours:
    season: Season
    dunn_cup_team: Team | None
    dunn_cup_winners: Sequence[Wrestler]
    awards: Sequence[Honour]
    cups: Sequence[Honour]
    titles: Sequence[Honour]
    """As held when the season closed or, for one that is open, today."""


@cached
def hall_of_fame() -> list[Honours]:
    """Latest first."""
    given = LedgerEntry.objects.standing_awards().filter(kind__in=[Award.DUNN_CUP, *SEASON_AWARDS])
    winners: dict[tuple[int, str], list[Wrestler]] = defaultdict(list)
    named = given.select_related("wrestler").only("season", "kind", "wrestler__name")
    for entry in named.order_by("wrestler__name_key"):
        winners[entry.season_id, entry.kind].append(entry.wrestler)
    seasons, cups = list(Season.objects.reverse()), defaultdict(list)
    for cup in contests_in.ask(seasons):
        if cup.winner:
            cups[cup.season.pk].append(Honour(cup.name, [cup.winner], cup.id, cup.url))
    places = Membership.objects.current().filter(wrestler__in=given.values("wrestler"))
    teams = {(one.season_id, one.wrestler_id): one.team for one in places.select_related("team")}
    belts = histories_of(Belt.objects.all())

    def honours(season: Season) -> Honours:
        champions = winners[season.pk, Award.DUNN_CUP]
        team = next(filter(None, (teams.get((season.pk, one.pk)) for one in champions)), None)
        awards = [
            Honour(award_name(award), winners[season.pk, award], award.value)
            for award in SEASON_AWARDS
            if winners[season.pk, award]
        ]
        titles = list(_titles(season, belts))
        return Honours(season, team, champions, awards, cups[season.pk], titles)

    return [honours(season) for season in seasons]


def _titles(season: Season, belts: Sequence[History]) -> Iterator[Honour]:
    close = season.finished_at
    for history in belts:
        for reign in history.lineage.reigns:
            has_begun = close is None or reign.began.at <= close
            has_ended = reign.ended is not None and (close is None or reign.ended.at <= close)
            if has_begun and not has_ended:
                yield Honour(history.belt.name, history.named(reign.holders), history.belt.pk)
