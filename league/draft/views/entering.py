"""Entering teams instead of drafting them."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse

from league.draft.lineups import Lineup, enter_teams, lineups_of
from legion.core.colours import COLOURS
from legion.core.edits import Edit
from legion.core.forms import form_page
from legion.core.refusals import Refusal
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.models import Season
from roster.teams.actions import MAX_TEAM_NAME_LENGTH, holders_of_captains_hp, require_no_cards
from roster.wrestlers.models import Wrestler


class TeamsForm(forms.Form):
    captains_get_hp = forms.BooleanField(
        required=False,
        help_text="Leave this off if the HP that they moved in with has it already.",
    )

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        super().__init__(data)
        self.season = season
        # One list for every box, since a ModelChoiceField would ask the database for each.
        self.roster = {str(one.pk): one for one in Wrestler.objects.active()}
        hp = self.fields["captains_get_hp"]
        hp.label = f"Give each captain their {season.award_hp['captain']} HP now"
        hp.initial = bool(holders_of_captains_hp(season))
        standing = lineups_of(season)
        self.seats = range(1, max(season.team_count, len(standing)) + 1)
        for seat in self.seats:
            self._add_team(seat, standing[seat - 1] if seat <= len(standing) else None)

    def _add_team(self, seat: int, lineup: Lineup | None) -> None:
        self.fields[f"name-{seat}"] = forms.CharField(
            label="Name",
            required=False,
            max_length=MAX_TEAM_NAME_LENGTH,
            initial=lineup and lineup.name,
        )
        self.fields[f"colour-{seat}"] = forms.ChoiceField(
            label="Colour",
            required=False,
            choices=[("", "Any that is free"), *((name, name.title()) for name in COLOURS)],
            initial=lineup and lineup.colour,
        )
        choices = [("", "Nobody"), *((pk, one.name) for pk, one in self.roster.items())]
        standing = dict(enumerate(one.pk for one in lineup.wrestlers)) if lineup else {}
        for place, name in enumerate(self._places(seat)):
            self.fields[name] = forms.ChoiceField(
                label=f"Pick {place}" if place else "Captain",
                required=False,
                choices=choices,
                initial=standing.get(place),
                error_messages={"invalid_choice": "That wrestler is no longer active."},
            )

    def _places(self, seat: int) -> list[str]:
        return [f"captain-{seat}", *(f"member-{seat}-{n}" for n in range(1, self.season.team_size))]

    def teams(self) -> list[list[forms.BoundField]]:
        return [
            [self[name] for name in (f"name-{seat}", f"colour-{seat}", *self._places(seat))]
            for seat in self.seats
        ]

    def clean(self) -> dict[str, Any]:
        data, lineups = self.cleaned_data, []
        for seat in self.seats:
            captain, *others = (self.roster.get(data.get(name, "")) for name in self._places(seat))
            name, members = data.get(f"name-{seat}", ""), [one for one in others if one]
            if captain:
                lineups.append(Lineup(name, captain, members, data.get(f"colour-{seat}", "")))
            elif (name or members) and f"captain-{seat}" not in self.errors:
                self.add_error(f"captain-{seat}", "This team needs a captain.")
        return {"lineups": lineups, "captains_get_hp": data.get("captains_get_hp", False)}


def _seat_of(field: str) -> str:
    return field.split("-")[1] if "-" in field else field


@commissioner_only
def enter(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    has_teams, obstacle = season.teams.exists(), ""
    try:
        if has_teams:
            require_no_cards(season)
    except Refusal as refusal:
        obstacle = str(refusal)
    return form_page(
        request,
        Edit(request, lambda data: TeamsForm(data, season), season, part_of=_seat_of),
        lambda data: enter_teams(actor=request.user, season=season, **data),
        template="draft/enter.html",
        kicker=season.name,
        title="Enter the teams",
        lead="For a league that has had its draft elsewhere. Give members in the order that they "
        "were picked: the last of each team is in the running for Fourth Man.",
        button="Save the teams",
        back=reverse("draft", args=[pk]),
        done="The teams are in.",
        has_teams=has_teams,
        obstacle=obstacle,
    )
