"""The editor for a season's pool of referees."""

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse

from league.house_rules.actions import ring_is_locked, set_referees
from legion.core.edits import Edit
from legion.core.forms import form_page
from legion.engine.house.referees import SIGHT_DIE
from legion.engine.house.rules import MAX_REFEREES, Referee, Strictness
from legion.engine.legality import MAX_NAME_LENGTH
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.house_rules import referees_of
from roster.seasons.models import Season

SPARE_ROWS_SHOWN = 2
_PLACES = range(1, MAX_REFEREES + 1)
_STRICTNESS = [
    (one.value, f"{one.capitalize()}: sees {one.sees_up_to} fouls in {SIGHT_DIE}")
    for one in Strictness
]


class RefereesForm(forms.Form):
    def __init__(self, data: QueryDict | None, pool: tuple[Referee, ...]) -> None:
        super().__init__(data)
        for place in _PLACES:
            referee = pool[place - 1] if place <= len(pool) else Referee("", Strictness.FAIR)
            self.fields[f"name-{place}"] = forms.CharField(
                label=f"Referee {place}",
                max_length=MAX_NAME_LENGTH,
                required=False,
                initial=referee.name,
            )
            self.fields[f"strictness-{place}"] = forms.ChoiceField(
                label=f"Strictness of referee {place}",
                choices=_STRICTNESS,
                required=False,
                initial=referee.strictness,
            )

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name-{place}"], self[f"strictness-{place}"]) for place in _PLACES]

    def rows_shown(self) -> int:
        used = (place for place in _PLACES if self[f"name-{place}"].value())
        return max(used, default=0) + SPARE_ROWS_SHOWN

    def pool(self) -> list[Referee]:
        chosen = self.cleaned_data
        return [
            Referee(name, Strictness(chosen[f"strictness-{place}"] or Strictness.FAIR))
            for place in _PLACES
            if (name := chosen[f"name-{place}"])
        ]


@commissioner_only
def referees(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    pool = referees_of(season)
    edit = Edit(
        request,
        lambda data: RefereesForm(data, referees_of(season)),
        season,
        part_of=lambda field: field.partition("-")[2],
    )
    return form_page(
        request,
        edit,
        lambda _: set_referees(actor=request.user, season=season, referees=edit.form.pool()),
        title="The referees",
        kicker=season.name,
        lead="One is drawn for each match, and each is as likely as the next.",
        button="Save the referees",
        back=reverse("season-house-rules", args=[season.pk]),
        done="The referees are saved.",
        template="house_rules/referees.html",
        pool=pool,
        sight_die=SIGHT_DIE,
        most=MAX_REFEREES,
        is_locked=bool(season.finished_at) or ring_is_locked(season),
    )
