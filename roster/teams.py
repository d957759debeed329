"""Teams and their members. These are steps of actions, which check who is asking and log."""

from collections.abc import Iterable

from django.db.models import Max

from legion.core.colours import colour_for
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_name, name_key
from roster.ledger import carry_over
from roster.models import Handler, Membership, Season, Team, Wrestler

MAX_TEAM_NAME_LENGTH = 60


def require_open(season: Season) -> None:
    if season.finished_at:
        raise Refusal(f"{season} has been rolled over, so it can't be changed.")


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


def join_team(
    wrestler: Wrestler, team: Team, *, captain: bool = False, pick: int | None = None
) -> Membership:
    if not Wrestler.objects.bookable().filter(pk=wrestler.pk).exists():
        raise Refusal(f"{wrestler} isn't an active wrestler.")
    places = Membership.objects.current().filter(season=team.season)
    if held := places.filter(wrestler=wrestler).first():
        raise Refusal(f"{wrestler} is already on {held.team}.")
    if places.filter(team=team).count() >= team.season.team_size:
        raise Refusal(f"{team} is full: teams have {team.season.team_size} places this season.")
    carry_over(wrestler, team.season)
    return team.memberships.create(
        season=team.season, wrestler=wrestler, is_captain=captain, pick=pick
    )
