"""The Dunn Cup, and the playoff for teams that share first place."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.awards.finish import awards_url, require_say_at_the_end
from league.awards.holding import Holding, decide, holdings_of
from league.standings.statistics import wrestler_table
from league.standings.table import team_table
from legion.core import names
from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.text import checked_reason
from legion.core.versions import Subject
from legion.engine.match_types import MatchType
from legion.engine.phrases import join_names
from legion.engine.progression import Award
from matches.results.models import Score
from matches.shows.card import Booking, set_card
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import plays_for
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

CUP = Award.DUNN_CUP


@dataclass(frozen=True)
class Cup:
    top: list[Team]
    """First in the table: more than one if they are level."""
    winner: Team | None
    """As the results have it now, playoffs included."""
    members: dict[Team, list[Wrestler]]
    playoffs: list[Show]
    holding: Holding

    @property
    def leaders(self) -> list[Team]:
        return [self.winner] if self.winner else self.top

    @property
    def is_level(self) -> bool:
        return self.winner is None and len(self.top) > 1

    @property
    def is_given(self) -> bool:
        return bool(self.holding.holders)

    @property
    def is_with_winner(self) -> bool:
        due = self.members.get(self.winner, []) if self.winner else []
        return self.is_given and set(due) == set(self.holding.holders)

    @property
    def was_won_in_playoff(self) -> bool:
        return len(self.top) > 1 and self.winner in self.holding_teams

    @property
    def is_in_doubt(self) -> bool:
        return self.holding.has_other_leaders(self.leaders) and not self.is_with_winner

    @property
    def holding_teams(self) -> list[Team]:
        holders = set(self.holding.holders)
        return [team for team, members in self.members.items() if holders & set(members)]

    @property
    def pending_playoff(self) -> Show | None:
        return next((show for show in self.playoffs if not show.is_published), None)

    @property
    def claim(self) -> list[tuple[Team, list[Wrestler]]]:
        """Whom a decision on the Cup is for, or against."""
        return [(team, sorted(self.members.get(team, []), key=str)) for team in self.leaders]


def cup_race(season: Season) -> Subject:
    return Subject(f"The race for {names.CUP.short.the}", lambda: cup_of(season).claim, season)


def cup_of(season: Season) -> Cup:
    top = [row.team for row in team_table(season) if row.rank == 1]
    members: dict[Team, list[Wrestler]] = {}
    for place in season.memberships.current().select_related("team", "wrestler"):
        members.setdefault(place.team, []).append(place.wrestler)
    winner = top[0] if len(top) == 1 else _playoff_winner(season, top)
    playoffs = list(season.shows.filter(kind=Show.Kind.PLAYOFF))
    return Cup(top, winner, members, playoffs, holdings_of(season)[CUP])


def _playoff_winner(season: Season, level: Sequence[Team]) -> Team | None:
    """Of the latest published playoff match that had all these teams in it, and one winner."""
    scores = Score.objects.published().filter(
        outcome__match__show__season=season, outcome__match__show__kind=Show.Kind.PLAYOFF
    )
    order = ("-outcome__match__show", "-outcome__match__position")
    fields: dict[int, list[tuple[int, str]]] = {}
    for pk, team, verdict in scores.order_by(*order).values_list(
        "outcome", "entrant__team", "verdict"
    ):
        fields.setdefault(pk, []).append((team, verdict))
    teams = {team.pk: team for team in level}
    for field in fields.values():
        winners = {team for team, verdict in field if verdict == Score.Verdict.WON}
        had_them_all = teams.keys() <= {team for team, _ in field}
        if had_them_all and len(winners) == 1 and winners <= teams.keys():
            return teams[winners.pop()]
    return None


def _names(teams: Sequence[Team]) -> str:
    return join_names([team.name for team in teams])


@action
def award_cup(*, actor: Handler, season: Season) -> None:
    """To the members of the winning team, and from anyone else who had it."""
    require_say_at_the_end(actor, season)
    cup = cup_of(season)
    if cup.is_level:
        raise Refusal(
            f"{_names(cup.top)} share first place, so a playoff must decide {names.CUP.short.the}."
        )
    if cup.winner is None or cup.winner not in cup.members:
        raise Refusal(f"{season} has no team with members at the top of its table.")
    if cup.is_with_winner:
        return
    summary = f"gave {names.CUP.the} of {season} to {cup.winner}"
    if losers := [team for team in cup.holding_teams if team != cup.winner]:
        summary += f", in place of {_names(losers)}"
    own = decide(actor, season, CUP, cup.members[cup.winner], cup.leaders)
    record(actor, summary, link=awards_url(season), own_interest=own)


@action
def keep_cup(*, actor: Handler, season: Season, reason: str) -> None:
    """Leave the Cup where it is, though a correction has put it in doubt."""
    require_say_at_the_end(actor, season)
    reason, cup = checked_reason(reason), cup_of(season)
    if cup.is_in_doubt:
        own = decide(actor, season, CUP, cup.holding.holders, cup.leaders)
        own = own or plays_for(actor, cup.leaders)
        summary = f"kept {names.CUP.the} of {season} with its holders"
        record(actor, summary, reason=reason, link=awards_url(season), own_interest=own)


@action
def book_playoff(*, actor: Handler, season: Season) -> Show:
    """An extra show, with its card made. While one is still to be published, that is the one."""
    require_say_at_the_end(actor, season)
    cup = cup_of(season)
    if not cup.is_level:
        raise Refusal(f"No teams are level at the top, so {names.CUP.short.the} needs no playoff.")
    if cup.pending_playoff and cup.pending_playoff.matches.exists():
        return cup.pending_playoff
    title = f"{Show.Kind.PLAYOFF.label} {len(cup.playoffs) + 1}" if cup.playoffs else ""
    show = cup.pending_playoff or season.shows.create(
        kind=Show.Kind.PLAYOFF, title=title, rolls_on_lock=season.rolls_on_lock
    )
    set_card(actor=actor, show=show, bookings=[_playoff_match(season, cup)])
    summary = f"called a playoff for {names.CUP.the} between {_names(cup.top)}"
    record(actor, summary, link=awards_url(season), own_interest=plays_for(actor, cup.top))
    return show


def _playoff_match(season: Season, cup: Cup) -> Booking:
    """Two teams send their two top scorers for a tag match; more send one each."""
    points = {row.wrestler.pk: row.points for row in wrestler_table(season)}
    squads, bookable = [], set(Wrestler.objects.bookable().values_list("pk", flat=True))
    for team in cup.top:
        active = [one for one in cup.members.get(team, []) if one.pk in bookable]
        if not active:
            raise Refusal(f"{team} has no active wrestler with a sheet to send to a playoff.")
        squads.append(sorted(active, key=lambda wrestler: -points.get(wrestler.pk, 0)))
    each = min(2, *map(len, squads)) if len(squads) == 2 else 1
    kind = MatchType.natural_for([each] * len(squads))
    return Booking(kind, [squad[:each] for squad in squads], stipulation=f"For {names.CUP.the}")
