"""Teams and their members. These are steps of actions, which check who is asking and log."""

from collections.abc import Collection, Iterable

from django.db.models import Max, QuerySet

from legion.core.colours import COLOURS, colour_for
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_name, name_key
from legion.engine.progression import Award
from roster.accounts.models import Handler
from roster.permissions import require_commissioner, require_staff
from roster.seasons.models import Season
from roster.teams.models import Membership, Team
from roster.wrestlers.ledger import carry_over, settle_award
from roster.wrestlers.models import LedgerEntry, Wrestler

MAX_TEAM_NAME_LENGTH = 60


def require_open(season: Season) -> None:
    if season.finished_at:
        raise Refusal(f"{season} has been rolled over, so it can't be changed.")


def require_staff_during(actor: Handler | None, season: Season) -> None:
    """Staff, in a season that is still open. An `actor` of None is the clock."""
    if actor is not None:
        require_staff(actor)
    require_open(season)


def require_commissioner_during(actor: Handler | None, season: Season) -> None:
    if actor is not None:
        require_commissioner(actor)
    require_open(season)


def is_captain(viewer: object, team: Team) -> bool:
    if not isinstance(viewer, Handler):
        return False
    return team.memberships.current().filter(is_captain=True, wrestler__handler=viewer).exists()


def require_captain(actor: Handler, team: Team) -> None:
    """The commissioner may act for any captain."""
    if not (actor.is_commissioner or is_captain(actor, team)):
        raise NotAllowed(f"Only the captain of {team}, or the commissioner, can do that.")


def plays_for(actor: Handler | None, teams: Iterable[Team | None]) -> bool:
    """Whether a decision about these teams is to be marked as the actor's own interest."""
    places = Membership.objects.current().filter(team__in=[team for team in teams if team])
    return actor is not None and places.filter(wrestler__handler=actor).exists()


def checked_team_name(name: str, season: Season, team: Team | None = None) -> str:
    name = checked_name(name, "The team's name", limit=MAX_TEAM_NAME_LENGTH)
    if any(other != team for other in season.teams.filter(name_key=name_key(name))):
        raise Refusal(f"There is already a team called {name}.", field="name")
    return name


def form_team(season: Season, name: str, colour: str = "") -> Team:
    name = checked_team_name(name, season)
    number = (season.teams.aggregate(last=Max("number"))["last"] or 0) + 1
    return season.teams.create(
        number=number, name=name, name_key=name_key(name), colour=colour or colour_for(number - 1)
    )


def require_free_agent(wrestler: Wrestler, season: Season) -> None:
    if not Wrestler.objects.active().filter(pk=wrestler.pk).exists():
        raise Refusal(f"{wrestler} isn't an active wrestler.")
    if held := season.memberships.current().filter(wrestler=wrestler).first():
        raise Refusal(f"{wrestler} is already on {held.team}.")


def join_team(
    wrestler: Wrestler, team: Team, *, captain: bool = False, pick: int | None = None
) -> Membership:
    require_free_agent(wrestler, team.season)
    if team.memberships.current().count() >= team.season.team_size:
        raise Refusal(f"{team} is full: teams have {team.season.team_size} places this season.")
    carry_over(wrestler, team.season)
    return team.memberships.create(
        season=team.season, wrestler=wrestler, is_captain=captain, pick=pick
    )


def free_agents(season: Season) -> QuerySet[Wrestler]:
    on_teams = season.memberships.current().values("wrestler")
    return Wrestler.objects.active().exclude(pk__in=on_teams)


def captains_handler(team: Team) -> Handler | None:
    captain = team.memberships.current().filter(is_captain=True).values("wrestler")
    return Handler.objects.filter(wrestlers__in=captain).first()


def default_team_name(captain: Wrestler) -> str:
    return f"Team {captain.name}"[:MAX_TEAM_NAME_LENGTH].strip()


def unused_team_name(captain: Wrestler, season: Season) -> str:
    """Two long ring names can be cut down to the same default."""
    taken = set(season.teams.values_list("name_key", flat=True))
    names = [default_team_name(captain), *(f"Team {n}" for n in range(1, len(taken) + 2))]
    return next(name for name in names if name_key(name) not in taken)


def open_colours(others: Iterable[str]) -> list[str]:
    """Those that no other team has or, with more teams than colours, that the fewest have."""
    worn = list(others)
    fewest = min(map(worn.count, COLOURS))
    return [colour for colour in COLOURS if worn.count(colour) == fewest]


def _captains_source(season: Season) -> str:
    return f"captains of season {season.pk}"


def holders_of_captains_hp(season: Season) -> list[Wrestler]:
    awards = LedgerEntry.objects.standing_awards().filter(source=_captains_source(season))
    return [entry.wrestler for entry in awards.select_related("wrestler")]


def settle_captains_hp(captains: Collection[Wrestler], season: Season) -> None:
    """Make these, and nobody else, hold the season's captain's advantage."""
    hp = season.award_hp[Award.CAPTAIN.value]
    settle_award(captains, season, Award.CAPTAIN, hp=hp, source=_captains_source(season))


def require_no_cards(season: Season) -> None:
    booked = season.shows.exclude(week=0).filter(matches__isnull=False).first()
    if booked:
        raise Refusal(
            f"{booked} has a card, so the teams can't be made afresh. Replace members instead."
        )


def disband_teams(season: Season) -> None:
    """Remove teams that have had no match, as if they had never been."""
    teams = list(season.teams.all())
    if teams:
        require_no_cards(season)
    for team in teams:
        team.appearances.update(team=None)  # Only the Survival's, which is for no team.
        team.delete()
