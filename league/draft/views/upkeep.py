"""A team's name and colour, and changes to who is on it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html

from league.draft.lineups import colours_for, edit_team, replace_member, set_team_picture
from league.draft.stages import first_announced_week
from league.draft.transfers import open_cards_with
from legion.core.colours import COLOURS
from legion.core.edits import Edit
from legion.core.emblems import TEAM_SIDE
from legion.core.forms import ReasonForm, form_page, posted
from legion.core.views.emblems import emblem_page
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.teams.actions import MAX_TEAM_NAME_LENGTH, free_agents, require_captain
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


class TeamForm(forms.Form):
    name = forms.CharField(label="Team name", max_length=MAX_TEAM_NAME_LENGTH)
    colour = forms.ChoiceField(choices=[(name, name.title()) for name in COLOURS])


def _one_of(wrestlers: QuerySet[Wrestler], label: str, nobody: str, hint: str = "") -> forms.Field:
    gone = "That wrestler can't be chosen any more: the teams have just changed."
    return forms.ModelChoiceField(
        wrestlers,
        label=label,
        empty_label=nobody,
        required=False,
        help_text=hint,
        error_messages={"invalid_choice": gone},
    )


class ReplaceForm(ReasonForm):
    move_captains_hp = forms.BooleanField(
        label="With a new captain, move the captain's HP from the old one to the new",
        required=False,
    )

    def __init__(self, data: QueryDict | None, team: Team) -> None:
        super().__init__(data)
        members = Wrestler.objects.filter(pk__in=team.memberships.current().values("wrestler"))
        self.fields |= {
            "leaving": _one_of(members, "Who leaves", "Nobody"),
            "joining": _one_of(free_agents(team.season), "Which free agent joins", "Nobody"),
            "captain": _one_of(
                members,
                "New captain",
                "No change",
                "Whoever replaces the captain takes over, unless you name somebody here.",
            ),
        }
        self.order_fields(["leaving", "joining", "captain", "move_captains_hp"])


def _back_from(team: Team) -> str:
    if first_announced_week(team.season):
        return team.get_absolute_url()
    return reverse("draft", args=[team.season_id])


@handlers_only
def picture(request: HandlerRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team, pk=pk)
    require_captain(request.user, team)
    return emblem_page(
        request,
        team.picture,
        lambda chosen: set_team_picture(actor=request.user, team=team, picture=chosen),
        longest_side=TEAM_SIDE,
        kicker=team.name,
        title="The team's picture",
        lead="For its page and the standings. Square is best.",
        back=team.get_absolute_url(),
    )


@handlers_only
def edit(request: HandlerRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team, pk=pk)
    require_captain(request.user, team)
    return form_page(
        request,
        Edit(
            request,
            lambda data: TeamForm(data, initial=model_to_dict(team, ["name", "colour"])),
            team,
        ),
        lambda data: edit_team(actor=request.user, team=team, **data),
        template="draft/team.html",
        kicker=team.name,
        title="Name and colour",
        button="Save",
        back=_back_from(team),
        done="The team's name and colour are saved.",
        colours=colours_for(team),
    )


@staff_only
def replace(request: HandlerRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team, pk=pk)

    def save(data: dict[str, Any]) -> None:
        for show in replace_member(actor=request.user, team=team, **data):
            warning = format_html(
                '{} is still booked on {}. <a href="{}">Change the card</a>.',
                data["leaving"],
                show,
                reverse("show-card", args=[show.pk]),
            )
            messages.warning(request, warning)

    members = team.memberships.current().select_related("wrestler__handler")
    return form_page(
        request,
        ReplaceForm(posted(request), team),
        save,
        template="draft/replace.html",
        kicker=team.name,
        title="Change the line-up",
        lead="Replace a member, fill an empty place, release somebody or change the captain. "
        "Past results stay with the team that earned them.",
        button="Change the line-up",
        back=_back_from(team),
        done="The line-up is changed.",
        team=team,
        members=members,
        cards=open_cards_with(team.season, [place.wrestler for place in members]),
    )
