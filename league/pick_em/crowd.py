"""Who picked whom, match by match, as far as a reader may know it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Prefetch, prefetch_related_objects

from league.pick_em.models import Prediction
from league.pick_em.table import ranks
from matches.results.models import Outcome
from matches.shows.models import Entrant, Match, name_in_full
from roster.accounts.models import Handler, Viewer


@dataclass(frozen=True)
class Side:
    entrants: list[Entrant]
    backers: list[Handler]
    """Until the lock, nobody but the reader."""
    won: bool

    @property
    def names(self) -> str:
        return name_in_full(self.entrants)

    @property
    def colour(self) -> str:
        team = self.entrants[0].team
        return team.colour if team else "silver"


@dataclass(frozen=True)
class Split:
    match: Match
    sides: list[Side]
    outcome: Outcome | None
    """Only one that is published, for staff too."""

    @property
    def picks(self) -> int:
        return sum(len(side.backers) for side in self.sides)

    def side_of(self, player: Viewer) -> Side | None:
        return next((side for side in self.sides if player in side.backers), None)


@dataclass(frozen=True)
class Placing:
    rank: int
    player: Handler
    picks: int
    points: int


def splits_of(matches: Iterable[Match], viewer: Viewer) -> list[Split]:
    """In the same few queries, however many matches and players there are."""
    listed = list(matches)
    entrants = Entrant.objects.select_related("team").defer("sheet", "word")
    prefetch_related_objects(listed, Prefetch("entrants", entrants))
    results = Outcome.objects.published().live().summaries().filter(match__in=listed)
    outcomes = {outcome.match_id: outcome for outcome in results}
    picks = Prediction.objects.visible_to(viewer).standing().filter(match__in=listed)
    players = (
        Handler.objects.in_public().filter(pk__in=picks.values("player")).only("username").in_bulk()
    )
    backers: dict[tuple[int, int], list[Handler]] = defaultdict(list)
    for match, side, player in picks.order_by("player__username_key").values_list(
        "match", "entrant__side", "player"
    ):
        # A pick that was made between the two queries waits for the next look.
        if player in players:
            backers[match, side].append(players[player])

    def split(match: Match) -> Split:
        outcome = outcomes.get(match.pk)
        winners = outcome.winning_sides if outcome else []
        sides = [Side(s, backers[match.pk, s[0].side], s[0].side in winners) for s in match.sides()]
        return Split(match, sides, outcome)

    return [split(match) for match in listed]


def placings(splits: list[Split]) -> list[Placing]:
    """One week's players, best first."""
    sides = [side for split in splits for side in split.sides]
    made = Counter(player for side in sides for player in side.backers)
    right = Counter(player for side in sides if side.won for player in side.backers)
    places = ranks([right[player] for player in made])
    rows = [Placing(places[right[player]], player, made[player], right[player]) for player in made]
    return sorted(rows, key=lambda row: (row.rank, str(row.player).casefold()))
