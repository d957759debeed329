"""Captains' private ranked lists."""

from collections.abc import Sequence

from django.urls import reverse

from league.draft.models import RankedChoice, RankedList
from league.draft.picks import move_on
from league.draft.placing import check_ranking
from league.draft.turns import draft_of, present_turn
from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from roster.accounts.models import Handler
from roster.teams import actions as teams
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


@action
def set_ranked_list(
    *, actor: Handler, team: Team, wrestlers: Sequence[Wrestler], at_once: bool = False
) -> None:
    """Best first. Those who have been picked by the time that it is used are skipped."""
    teams.require_captain(actor, team)
    teams.require_open(team.season)
    draft = draft_of(team.season)
    if draft is None or draft.finished_at:
        raise Refusal("The draft is over, so there is nobody to rank.")
    check_ranking(wrestlers)
    RankedList.objects.filter(team=team).delete()
    if wrestlers:
        ranked = RankedList.objects.create(team=team, filed_by=actor, at_once=at_once)
        RankedChoice.objects.bulk_create(
            RankedChoice(ranked_list=ranked, wrestler=wrestler, position=position)
            for position, wrestler in enumerate(wrestlers, start=1)
        )
    if not teams.is_captain(actor, team):
        own_interest = teams.plays_for(actor, [team])
        record(actor, f"filed a ranked list for {team}", own_interest=own_interest)
        subject = f"The commissioner has filed a ranked list for {team}"
        notify([teams.captains_handler(team)], subject, link=reverse("draft-list", args=[team.pk]))
    turn = present_turn(draft)
    if turn and turn.team == team:
        # A list that is saved after an undo is meant for the turn that came back.
        draft.after_undo = False
        move_on(draft)
