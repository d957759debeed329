"""Each team's chance of the Cup, from published results and announced cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from league.awards.cup import CUP, cup_of
from league.awards.holding import holdings_of
from league.booking.week import MOST_MATCHES_EACH
from league.lab.models import CupForecast, MatchOdds
from league.lab.odds import has_odds, line_up_of, matches_to_come, season_with_odds
from league.lab.opponents import public_sheets, usual_rules
from league.lab.runs import answers_so_far
from league.lab.studies.cup import CUP_CHANCES
from league.lab.studies.match_odds import digest_of, nameless
from league.lab.studies.ring_rules import rules_as_inputs
from league.lab.studies.study import Json
from league.standings.table import TeamRow, team_table
from legion.core.actions import action
from legion.engine.bout_json import wrestler_to_json
from legion.engine.match_types import MatchType
from matches.shows.kinds import Kind, Plan
from matches.shows.models import ZENITH, Entrant, Match, Show
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Chance:
    team: Team
    chance: float
    is_certain: bool
    """It follows from the points on offer, and isn't just how the simulated seasons fell."""


@dataclass(frozen=True)
class Forecast:
    chances: Sequence[Chance] = ()
    """In the table's order. Empty while they are being worked out."""
    seasons: int = 0
    """How many were simulated: none, if there was no need."""


@dataclass
class Outlook:
    """What is left of a season, as `studies.cup` takes it. Teams are numbered in order of id."""

    season: Season
    teams: list[int]
    points: list[int]
    squads: list[list[int]]
    booked: list[object] = field(default_factory=list)
    unbooked: list[Json] = field(default_factory=list)
    reach: Counter[int] = field(default_factory=Counter)
    """The most that each team could still add."""
    has_all_odds: bool = True

    @property
    def facts(self) -> Json:
        return {name: getattr(self, name) for name in ("points", "booked", "unbooked")}

    @property
    def digest(self) -> str:
        return digest_of([self.teams, self.squads, self.facts])

    @property
    def contenders(self) -> list[int]:
        """Ids. Any match may end as no contest, so nobody is sure of another point."""
        most = max(self.points)
        return [pk for n, pk in enumerate(self.teams) if self.points[n] + self.reach[n] >= most]

    @property
    def is_open(self) -> bool:
        contenders = self.contenders
        return len(contenders) > 1 and any(self.reach[self.teams.index(pk)] for pk in contenders)

    def add_match(self, match: Match) -> None:
        is_open = match.show is not None and match.show.card_is_open
        win = self.season.win_points[match.type] if is_open else match.win_points
        draw = self.season.draw_points[match.type] if is_open else match.draw_points
        numbers = {pk: number for number, pk in enumerate(self.teams)}
        homes = {pk: number for number, squad in enumerate(self.squads) for pk in squad}

        def team_of(entrant: Entrant) -> int | None:
            billed = numbers.get(entrant.team_id or 0)
            # The lock will move anyone who has changed teams.
            return homes.get(entrant.wrestler_id or 0, billed) if is_open else billed

        sides = [
            Counter(team for entrant in side if (team := team_of(entrant)) is not None)
            for side in match.sides()
        ]
        self._add_lot(sides, self._odds(match), win, draw, all_may_win=match.type == ZENITH)

    def _odds(self, match: Match) -> MatchOdds | None:
        odds: MatchOdds | None = getattr(match, "odds", None)
        if not match.is_written:
            if odds is None or odds.line_up != line_up_of(match):
                self.has_all_odds = False
            elif odds.wins:
                return odds
            elif odds.is_possible:
                self.has_all_odds = False
        return None

    def _add_lot(
        self,
        sides: Sequence[Counter[int]],
        odds: MatchOdds | None,
        win: int,
        draw: int,
        *,
        all_may_win: bool,
    ) -> None:
        """With no odds, it is an even lot."""
        wins = odds.wins if odds and odds.wins else [1] * len(sides)
        endings = [([number], weight, win) for number, weight in enumerate(wins)]
        if odds and odds.draws:
            whole = odds.draws - sum(count for _, count in odds.partial_draws)
            draws = [*odds.partial_draws, (list(range(len(sides))), whole)]
            endings += [(left, weight, draw) for left, weight in draws]
        lot = []
        for paid, weight, points in endings:
            scorers = sum((sides[number] for number in paid), Counter[int]())
            lot.append(
                [weight, [[team, count * points] for team, count in sorted(scorers.items())]]
            )
        self.booked.append(lot)
        entered = sum(sides, Counter[int]())
        for team, count in entered.items():
            winners = count if all_may_win else max(side[team] for side in sides)
            self.reach[team] += max(winners * win, count * draw)

    def add_unbooked_week(self, plan: Plan) -> None:
        wins, draws = self.season.win_points, self.season.draw_points
        fielding = [team for team, squad in enumerate(self.squads) if squad]
        if len(fielding) < 2:
            return
        if plan.is_zenith:
            sides = [Counter([team]) for team in fielding for _ in self.squads[team]]
            self._add_lot(sides, None, wins[ZENITH], draws[ZENITH], all_may_win=True)
            return
        largest = max(map(len, self.squads))
        usual = plan.types[0] if largest >= plan.types[0].form.width else MatchType.SINGLES
        width = usual.form.width
        each = ceil(largest / width)
        # With an odd number of teams, one sits out each round.
        rounds = each * len(fielding) // (len(fielding) - len(fielding) % 2)
        self.unbooked.append(
            {"width": width, "points": wins[usual], "draw_points": draws[usual], "rounds": rounds}
        )
        types = plan.types if plan.is_drawn else (usual,)
        best = max(max(wins[one], draws[one]) for one in types)
        for team in fielding:
            self.reach[team] += MOST_MATCHES_EACH * each * width * best


def outlook_of(season: Season, table: Sequence[TeamRow]) -> Outlook | None:
    """None where there is no race to speak of: odds off, teams not picked, or the Cup given."""
    if not (has_odds(season) and table) or holdings_of(season)[CUP].holders:
        return None
    points = dict(sorted((row.team.pk, row.points) for row in table))
    squads: dict[int, list[int]] = {pk: [] for pk in points}
    places = season.memberships.current().filter(wrestler__in=Wrestler.objects.bookable())
    for team, wrestler in places.order_by("wrestler_id").values_list("team", "wrestler"):
        squads[team].append(wrestler)
    # A team that moved in with no sheets isn't out of the race, but there is nothing to roll yet.
    empty = season.memberships.current().filter(team__in=[t for t in squads if not squads[t]])
    if empty.filter(wrestler__in=Wrestler.objects.active()).exists():
        return None
    weeks = list(season.shows.filter(week__gte=1).values_list("kind", "state"))
    unbooked = [kind for kind, state in weeks if state == Show.State.DRAFT]
    is_picked = all(len(squad) >= season.team_size for squad in squads.values())
    if not weeks or (len(unbooked) == len(weeks) and not is_picked):
        return None

    outlook = Outlook(season, list(points), list(points.values()), list(squads.values()))
    for match in matches_to_come(season):
        if not match.is_exhibition:
            outlook.add_match(match)
    for kind in unbooked:
        outlook.add_unbooked_week(Kind(kind).plan)
    return outlook


def forecast_of(season: Season, table: Sequence[TeamRow]) -> Forecast | None:
    """For pages: it only reads. `table` is the season's, as it stands."""
    outlook = outlook_of(season, table)
    if outlook is None:
        return None
    contenders, seasons = outlook.contenders, 0
    if outlook.is_open:
        stored = CupForecast.objects.filter(season=season, outlook=outlook.digest).first()
        if stored is None:
            return Forecast()
        chances, seasons = dict(zip(outlook.teams, stored.chances, strict=True)), stored.seasons
    else:
        if len(contenders) > 1:
            # Their results are all in, so the tie-breaks or a playoff have the last word.
            contenders = [team.pk for team in cup_of(season).leaders]
        chances = dict.fromkeys(contenders, 1 / len(contenders))
    return Forecast(
        [
            Chance(team, chances.get(team.pk, 0), team.pk not in contenders or not contenders[1:])
            for team in (row.team for row in table)
        ],
        seasons,
    )


def update_cup_chances() -> bool:
    """Says whether nothing is left to collect. It builds on the matches' odds, once they are in."""
    season = season_with_odds()
    outlook = outlook_of(season, team_table(season)) if season else None
    if not (season and outlook and outlook.is_open and outlook.has_all_odds):
        return True
    sheets = public_sheets(season) if outlook.unbooked else {}
    squads = [
        [nameless(wrestler_to_json(sheets[pk])) for pk in squad if pk in sheets]
        for squad in outlook.squads
    ]
    inputs = {**outlook.facts, "squads": squads, **rules_as_inputs(usual_rules(season))}
    digests = {"outlook": outlook.digest, "inputs": digest_of(inputs)}
    if CupForecast.objects.filter(season=season, **digests).exists():
        return True
    if answer := answers_so_far(CUP_CHANCES, [inputs])[0]:
        _store(CupForecast(season=season, **digests, **answer))
    return bool(answer)


@action
def _store(forecast: CupForecast) -> None:
    forecast.save()
