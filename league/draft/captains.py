"""Naming the best placed as captains."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse

from league.draft.models import Draft
from league.draft.placing import placing_of, standing_roll
from league.draft.stages import Stage, stage_of
from league.draft.turns import draft_of
from league.seasons.weeks import lay_out_weeks
from legion.core.actions import action
from legion.core.log import record
from legion.core.names import SURVIVAL
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_reason
from roster.accounts.models import Handler
from roster.permissions import has_interest
from roster.seasons.models import Season
from roster.teams import actions as teams
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Contender:
    place: int
    wrestler: Wrestler
    passed_over: str
    """Why they aren't a captain. Empty if they are."""


@dataclass(frozen=True)
class Shortlist:
    """The placing, down to the last captain."""

    contenders: Sequence[Contender]
    needed: int

    @property
    def captains(self) -> list[Wrestler]:
        return [one.wrestler for one in self.contenders if not one.passed_over]

    @property
    def problem(self) -> str:
        if len(self.captains) == self.needed:
            return ""
        return (
            f"{self.needed} teams need {self.needed} captains, each with a different handler, "
            f"and the placing gives {len(self.captains)}. Place more wrestlers, find handlers "
            "for those who have none, or have fewer teams in the season's settings."
        )


def shortlist(placing: Sequence[Wrestler], needed: int) -> Shortlist:
    contenders: list[Contender] = []
    chosen: dict[int, Wrestler] = {}
    for place, wrestler in enumerate(placing, start=1):
        if len(chosen) == needed:
            break
        handler, why = wrestler.handler, ""
        if wrestler.status != Wrestler.Status.ACTIVE:
            why = f"is {wrestler.status}"
        elif handler is None or not handler.is_active:
            why = "has no handler"
        elif handler.pk in chosen:
            why = f"has the same handler as {chosen[handler.pk]}"
        else:
            chosen[handler.pk] = wrestler
        contenders.append(Contender(place, wrestler, why))
    return Shortlist(contenders, needed)


@action
def name_captains(*, actor: Handler, season: Season, seen: Sequence[int] | None = None) -> None:
    """`seen` is the ids of the captains in the preview that the actor is confirming."""
    teams.require_staff_during(actor, season)
    stage = stage_of(season)
    if stage == Stage.CAPTAINS_NAMED:
        return
    if stage in (Stage.PICKING, Stage.DONE):
        raise Refusal(f"{season} has its teams already.")
    if stage != Stage.PLACED:
        raise Refusal(
            f"There is no placing yet. Enter one, or roll and publish {SURVIVAL.short.the}."
        )
    chosen = shortlist(placing_of(season), season.team_count)
    if chosen.problem:
        raise Refusal(chosen.problem)
    if seen is not None and list(seen) != [captain.pk for captain in chosen.captains]:
        raise Refusal("The captains would no longer be those that you saw. Look again first.")
    Draft.objects.create(season=season, named_from_id=standing_roll(season))
    link = reverse("draft", args=[season.pk])
    for captain in chosen.captains:
        team = teams.form_team(season, teams.unused_team_name(captain, season))
        teams.join_team(captain, team, captain=True)
        body = "Name your team, choose its colour, and leave a ranked list for the draft."
        notify([captain.handler], f"{captain} is a captain in {season}", body=body, link=link)
    teams.settle_captains_hp(chosen.captains, season)
    lay_out_weeks(season)
    passed_over = [one for one in chosen.contenders if one.passed_over]
    record(
        actor,
        f"named the captains of {season}: {', '.join(map(str, chosen.captains))}",
        reason=" ".join(f"Passed over: {one.wrestler} {one.passed_over}." for one in passed_over),
        link=link,
        own_interest=has_interest(actor, (one.wrestler for one in chosen.contenders)),
    )


@action
def unname_captains(*, actor: Handler, season: Season, reason: str) -> None:
    """Back to the placing: the teams, their lists and the captains' HP all go."""
    teams.require_staff_during(actor, season)
    reason, draft = checked_reason(reason), draft_of(season)
    if draft is None:
        raise Refusal("No captains have been named from a placing, so there is nothing to undo.")
    if season.memberships.current().filter(pick__isnull=False).exists():
        raise Refusal("The picks have begun. Undo them all first, or change one team's captain.")
    own_interest = teams.plays_for(actor, season.teams.all())
    teams.disband_teams(season)
    teams.settle_captains_hp([], season)
    draft.delete()
    record(
        actor,
        f"undid the naming of the captains of {season}",
        reason=reason,
        link=reverse("draft", args=[season.pk]),
        own_interest=own_interest,
    )
