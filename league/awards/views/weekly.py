"""The Weekly Writer's Award, on a show's page and in a form of its own."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from league.awards import weekly
from league.awards.models import AwardDecision
from league.awards.weekly import give_weekly_award, withdraw_weekly_award
from legion.core.edits import Edit
from legion.core.forms import OptionalReasonForm, form_page, get_or_post
from legion.engine.progression import Award
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.accounts.models import Viewer
from roster.wrestlers.models import Wrestler


def weekly_award_context(show: Show, viewer: Viewer) -> dict[str, Any]:
    """For league/weekly_award.html."""
    if not weekly.has_weekly_award(show):
        return {"weekly_award": None}
    entry = weekly.weekly_entry(show)
    decision = AwardDecision.objects.filter(source=weekly.weekly_source(show)).first()
    vote = weekly.weekly_vote(show) if show.season.has_votes else None
    is_in_vote = vote is not None and not vote.is_counted
    may_give = viewer.is_staff and show.season.finished_at is None and not is_in_vote
    return {
        "weekly_award": {
            "show": show,
            "entry": entry,
            "decision": decision,
            "hp": show.season.award_hp[Award.WEEKLY],
            "may_give": may_give,
            "vote": vote,
            "candidates": weekly.shortlist_for(show, vote) if may_give and not entry else [],
        }
    }


class WeeklyForm(OptionalReasonForm):
    wrestler = forms.ModelChoiceField(
        Wrestler.objects.competitors(),
        required=False,
        empty_label="Nobody",
        label="The award goes to",
        help_text="Changing it, or giving it to nobody, needs a reason.",
    )
    field_order = ("wrestler",)


@get_or_post
@staff_only
def weekly_award(request: HandlerRequest, pk: int) -> HttpResponse:
    """The show page's buttons post here. Anything that needs more said comes back as a form."""
    show = get_object_or_404(Show, pk=pk)
    held = weekly.weekly_entry(show)

    def form_for(data: QueryDict | None) -> WeeklyForm:
        entry = weekly.weekly_entry(show)
        return WeeklyForm(data, initial={"wrestler": entry and entry.wrestler_id})

    def save(data: dict[str, Any]) -> None:
        if winner := data["wrestler"]:
            give_weekly_award(actor=request.user, show=show, wrestler=winner, reason=data["reason"])
            messages.success(request, f"{winner} has the {Award.WEEKLY.label}.")
        else:
            withdraw_weekly_award(actor=request.user, show=show, reason=data["reason"])
            messages.success(request, f"{show} has no {Award.WEEKLY.label}.")

    return form_page(
        request,
        Edit(request, form_for),
        save,
        kicker=str(show),
        title=Award.WEEKLY.label,
        lead=f"{held.wrestler} has it now." if held else "Any wrestler, on a team or not.",
        button="Save the award",
        back=show.get_absolute_url(),
    )
