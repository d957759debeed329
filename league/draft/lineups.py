"""Teams outside the draft: entering them, naming them, and changing who is on them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils import timezone

from league.draft.models import Draft, RankedList
from league.draft.survival import drop_unannounced_survival
from league.draft.transfers import open_cards_with, transfer
from league.draft.turns import pick_number
from league.seasons.weeks import lay_out_weeks
from league.signals import teams_changed
from legion.core.actions import action
from legion.core.colours import COLOURS
from legion.core.emblems import replace_emblem
from legion.core.log import record
from legion.core.notices import notify
from legion.core.pictures import Picture
from legion.core.refusals import Refusal
from legion.core.text import checked_reason, name_key
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.permissions import has_interest
from roster.seasons.models import Season
from roster.signals import roster_changed
from roster.teams import actions as teams
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

MIN_TEAMS, MAX_TEAMS = 2, 32


@dataclass(frozen=True)
class Lineup:
    """One team, as the commissioner enters it. A blank name or colour gets a default."""

    name: str
    captain: Wrestler
    members: Sequence[Wrestler] = ()
    """The others, in the order that they were picked."""
    colour: str = ""

    @property
    def wrestlers(self) -> list[Wrestler]:
        return [self.captain, *self.members]


def lineups_of(season: Season) -> list[Lineup]:
    """The teams as they stand. One that has lost its captain is led by its first member."""
    sides: dict[Team, list[Wrestler]] = {}
    places = season.memberships.current().select_related("team", "wrestler")
    for place in places.order_by("team__number", "-is_captain", "pk"):
        sides.setdefault(place.team, []).append(place.wrestler)
    return [Lineup(team.name, side[0], side[1:], team.colour) for team, side in sides.items()]


def _faults(lineups: Sequence[Lineup]) -> Iterator[str]:
    if not MIN_TEAMS <= len(lineups) <= MAX_TEAMS:
        yield f"A season needs {MIN_TEAMS} to {MAX_TEAMS} teams; this is {len(lineups)}."
        return
    for wrestler, times in Counter(one for team in lineups for one in team.wrestlers).items():
        if times > 1:
            yield f"{wrestler} is entered {times} times."
    leaders: dict[int | None, Wrestler] = {}
    for captain in (team.captain for team in lineups if team.captain.handler_id):
        if (other := leaders.setdefault(captain.handler_id, captain)) != captain:
            yield f"{other} and {captain} have the same handler, so only one can be a captain."
    for colour, times in Counter(team.colour for team in lineups if team.colour).items():
        if colour not in COLOURS:
            yield f"{colour} isn't one of the teams' colours."
        elif times > 1 and len(lineups) <= len(COLOURS):
            yield f"{times} teams are {colour}. Give each its own colour."


@action
def enter_teams(
    *, actor: Handler, season: Season, lineups: Sequence[Lineup], captains_get_hp: bool = False
) -> None:
    """In place of a draft, and of any teams that there are. The number of teams follows."""
    teams.require_commissioner_during(actor, season)
    if faults := list(_faults(lineups)):
        raise Refusal(*faults)
    paid = [team.captain for team in lineups] if captains_get_hp else []
    if _stand_already(season, lineups) and set(paid) == set(teams.holders_of_captains_hp(season)):
        return
    own_interest = teams.plays_for(actor, season.teams.all())
    teams.disband_teams(season)
    Draft.objects.filter(season=season).delete()
    drop_unannounced_survival(season)
    season.team_count, season.resharing_open = len(lineups), False
    season.save(update_fields=["team_count", "resharing_open"])
    worn = [team.colour for team in lineups]
    for seat, lineup in enumerate(lineups):
        worn[seat] = worn[seat] or teams.open_colours(worn)[0]
        name = lineup.name.strip() or teams.unused_team_name(lineup.captain, season)
        team = teams.form_team(season, name, worn[seat])
        teams.join_team(lineup.captain, team, captain=True)
        for lap, member in enumerate(lineup.members):
            teams.join_team(member, team, pick=pick_number(lap, seat, len(lineups)))
        for one in lineup.wrestlers:
            notify([one.handler], f"{one} is on {team} in {season}", link=team.get_absolute_url())
    teams.settle_captains_hp(paid, season)
    lay_out_weeks(season)
    record(
        actor,
        f"entered the teams of {season}: {', '.join(map(str, season.teams.all()))}",
        link=reverse("draft", args=[season.pk]),
        own_interest=own_interest or teams.plays_for(actor, season.teams.all()),
    )
    teams_changed.send()


def _stand_already(season: Season, lineups: Sequence[Lineup]) -> bool:
    """So that a second click doesn't make the teams, and tell everyone, again."""
    standing = lineups_of(season)
    if len(standing) != len(lineups) or Draft.objects.filter(season=season).exists():
        return False
    if season.memberships.current().filter(is_captain=True).count() != len(lineups):
        return False
    return all(
        new.wrestlers == old.wrestlers
        and (new.name or teams.default_team_name(new.captain)) == old.name
        and new.colour in ("", old.colour)
        for new, old in zip(lineups, standing, strict=True)
    )


def colours_for(team: Team) -> list[str]:
    """What a team may wear: its own colour, or one that doesn't clash."""
    others = team.season.teams.exclude(pk=team.pk).values_list("colour", flat=True)
    allowed = {team.colour, *teams.open_colours(others)}
    return [colour for colour in COLOURS if colour in allowed]


@action
def edit_team(*, actor: Handler, team: Team, name: str, colour: str) -> None:
    teams.require_captain(actor, team)
    teams.require_open(team.season)
    name = teams.checked_team_name(name, team.season, team)
    if colour not in COLOURS:
        raise Refusal("That isn't one of the teams' colours.", field="colour")
    if colour not in colours_for(team):
        raise Refusal(f"Another team is {colour}. Choose one that is free.", field="colour")
    changes = [f"renamed {team} as {name}"] if name != team.name else []
    changes += [f"made {name} {colour}"] if colour != team.colour else []
    if changes:
        team.name, team.name_key, team.colour = name, name_key(name), colour
        team.save()
        own_interest = actor.is_staff and teams.plays_for(actor, [team])
        record(
            actor, " and ".join(changes), link=team.get_absolute_url(), own_interest=own_interest
        )


@action
def set_team_picture(*, actor: Handler, team: Team, picture: Picture | None) -> None:
    """The commissioner can change that of a past season's team too."""
    teams.require_captain(actor, team)
    if not actor.is_commissioner:
        teams.require_open(team.season)
    if picture and actor.writing_hidden:
        raise Refusal("You can add a picture once staff show your writing again.")
    if verb := replace_emblem(team.picture, picture):
        link, own = team.get_absolute_url(), actor.is_staff and teams.plays_for(actor, [team])
        record(actor, f"{verb} the picture of {team}", link=link, own_interest=own)


@action
def replace_member(
    *,
    actor: Handler,
    team: Team,
    reason: str,
    leaving: Wrestler | None = None,
    joining: Wrestler | None = None,
    captain: Wrestler | None = None,
    move_captains_hp: bool = False,
) -> list[Show]:
    """Release, sign, name a captain, or any of those together. Past results stay with the team.

    Whoever replaces a captain is the captain, unless another is named. Returns the open
    cards that the leaver is still booked on.
    """
    teams.require_staff_during(actor, team.season)
    reason, places = checked_reason(reason), team.memberships.current()
    former = Wrestler.objects.filter(memberships__in=places.filter(is_captain=True)).first()
    own_interest = teams.plays_for(actor, [team])
    changes = []
    moves: dict[Wrestler, Team | None] = {}
    if leaving:
        if not places.filter(wrestler=leaving).exists():
            raise Refusal(f"{leaving} isn't on {team}.", field="leaving")
        moves[leaving] = None
        changes.append(f"released {leaving} from {team}")
        notify([leaving.handler], f"{leaving} has left {team}", body=reason)
    if joining:
        if joining == leaving:
            raise Refusal(f"{joining} can't both leave and join.", field="joining")
        teams.require_free_agent(joining, team.season)
        moves[joining] = team
        changes.append(f"signed {joining} to {team}")
    transfer(team.season, moves, timezone.now())
    if former and former == leaving and captain is None:
        captain = joining
        if captain is None and places.exists():
            raise Refusal(f"{former} is the captain. Say who takes over.", field="captain")
    if captain and (captain != former or captain == leaving):
        _hand_captaincy(team, captain)
        changes.append(f"made {captain} the captain of {team}")
        if move_captains_hp:
            others = [one for one in teams.holders_of_captains_hp(team.season) if one != former]
            teams.settle_captains_hp([*others, captain], team.season)
    if not changes:
        raise Refusal("Nothing would change. Choose who leaves, who joins or a new captain.")
    summary, link = " and ".join(changes), team.get_absolute_url()
    own_interest = own_interest or has_interest(actor, filter(None, [joining]))
    record(actor, summary, reason=reason, link=link, own_interest=own_interest)
    squad = Handler.objects.filter(wrestlers__memberships__in=places)
    notify(squad, f"Staff have {summary}", body=reason, link=link)
    roster_changed.send()
    return list(open_cards_with(team.season, [leaving])) if leaving else []


def _hand_captaincy(team: Team, captain: Wrestler) -> None:
    places = team.memberships.current()
    if not places.filter(wrestler=captain).exists():
        raise Refusal(f"{captain} wouldn't be on {team}, so can't lead it.", field="captain")
    rivals = team.season.memberships.current().filter(is_captain=True).exclude(team=team)
    if captain.handler_id and (rival := rivals.filter(wrestler__handler=captain.handler).first()):
        raise Refusal(f"The handler of {captain} leads {rival.team} already.", field="captain")
    places.update(is_captain=False)
    places.filter(wrestler=captain).update(is_captain=True)
    # The last captain's list was their own.
    RankedList.objects.filter(team=team).delete()
