"""The awards and the Dunn Cup, and staff's forms for giving them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from league.awards import cup as awards_cup
from league.awards import finish, weekly
from league.awards.cup import award_cup, book_playoff, cup_of, cup_race
from league.awards.finish import end_season_early
from league.awards.honours import Honour, confirm_season_awards, contenders_in, honours_of
from league.awards.models import EarlyEnd
from league.awards.rope_views import RopesForm
from league.awards.ropes import are_decided, give_award_and_ropes
from legion.core import names
from legion.core.edits import Edit
from legion.core.forms import (
    OptionalReasonForm,
    ReasonForm,
    form_page,
    offer_choices,
    posted,
    press,
    refusals_flashed,
)
from legion.core.versions import Subject, version_of
from legion.engine.phrases import count_of, join_names
from legion.engine.progression import Award
from matches.shows.finding import show_at
from roster.accounts.decorators import HandlerRequest, commissioner_only, staff_only
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class WeeklyForm(RopesForm):
    wrestler = forms.ModelChoiceField(
        Wrestler.objects.competitors(),
        required=False,
        empty_label="Nobody",
        label="The award goes to",
        help_text="Changing it, or giving it to nobody, needs a reason.",
    )
    field_order = ("wrestler",)


@staff_only
def weekly_award(request: HandlerRequest, pk: int) -> HttpResponse:
    """The show page's buttons post here. Anything that needs more said comes back as a form."""
    show = show_at(pk)
    held = weekly.weekly_entry(show)

    def form_for(data: QueryDict | None) -> WeeklyForm:
        entry = weekly.weekly_entry(show)
        # What was sent with no ropes leaves them alone.
        form = WeeklyForm(data, show, asks=not are_decided(show) if data is None else "top" in data)
        form.initial["wrestler"] = entry and entry.wrestler_id
        return form

    edit = Edit(request, form_for)

    def save(data: dict[str, Any]) -> None:
        winner, ropes = data["wrestler"], edit.form.chosen() or None
        give_award_and_ropes(
            actor=request.user, show=show, wrestler=winner, ropes=ropes, reason=data["reason"]
        )
        said = f"{winner} has the" if winner else f"{show} has no"
        also = " The honours of the night are saved." if ropes else ""
        messages.success(request, f"{said} {Award.WEEKLY.label}.{also}")

    return form_page(
        request,
        edit,
        save,
        kicker=show.with_week,
        title=Award.WEEKLY.label,
        lead=f"{held.wrestler} has it now." if held else "Any wrestler, on a team or not.",
        button="Save the award",
        back=show.get_absolute_url(),
    )


def _nominees(honours: list[Honour]) -> list[list[Wrestler] | None]:
    return [None if honour.is_in_vote else honour.nominees for honour in honours]


@require_safe
def season_awards(request: HttpRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    honours, cup, is_over = honours_of(season), cup_of(season), finish.is_over(season)
    entries = {entry.source: entry for entry in weekly.weekly_entries(season)}
    weeks = filter(weekly.has_weekly_award, season.shows.all())
    is_in_charge = getattr(request.user, "is_commissioner", False) and not season.finished_at
    context = {
        "season": season,
        "seasons": Season.objects.only("name"),
        "honours": honours,
        "honours_version": version_of(_nominees(honours)),
        "cup": cup,
        "cup_version": version_of(cup.claim),
        "cup_hp": season.award_hp[Award.DUNN_CUP],
        "weeks": [(show, entries.get(weekly.weekly_source(show))) for show in weeks],
        "is_over": is_over,
        "undecided": finish.missing_from_the_tables(season) if not season.finished_at else (),
        "weeks_left": finish.weeks_left(season),
        "early_end": EarlyEnd.objects.filter(season=season).first(),
        "is_in_charge": is_in_charge,
        "may_decide": is_in_charge and is_over,
        "any_undecided": any(not honour.holding.is_decided for honour in honours),
        "any_to_confirm": any(not (one.holding.is_decided or one.is_in_vote) for one in honours),
    }
    return render(request, "awards/awards.html", context)


@require_POST
@commissioner_only
def confirm(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return press(
        request,
        lambda: confirm_season_awards(actor=request.user, season=season),
        back=finish.awards_url(season),
        done="The season's awards are confirmed.",
        about=Subject("The nominees", lambda: _nominees(honours_of(season)), season),
    )


class WinnersForm(OptionalReasonForm):
    winners = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick several to share it: each gets the full HP. Tick none to withhold it.",
    )
    field_order = ("winners",)

    def __init__(self, data: QueryDict | None, honour: Honour, season: Season) -> None:
        """Those in the running come first, with their figures."""
        super().__init__(data)
        figures = dict(honour.ranking)
        labels = {w: f"{w} ({count_of(n, honour.unit)})" for w, n in figures.items()}
        labels |= {other: other.name for other in contenders_in(season) if other not in figures}
        field = self.fields["winners"]
        offer_choices(field, [(wrestler.pk, label) for wrestler, label in labels.items()])
        field.initial = [wrestler.pk for wrestler in honour.holding.holders or honour.nominees]
        self.fields["reason"].help_text = "Needed unless it goes to the nominees. It is public."


def _honour(season: Season, award: str) -> Honour:
    honour = next((honour for honour in honours_of(season) if honour.award == award), None)
    if honour is None:
        raise Http404
    return honour


@commissioner_only
def name_winners(request: HandlerRequest, pk: int, award: str) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    honour = _honour(season, award)
    edit = Edit(request, lambda data: WinnersForm(data, _honour(season, award), season), season)
    return form_page(
        request,
        edit,
        lambda data: confirm_season_awards(
            actor=request.user,
            season=season,
            winners={honour.award: Wrestler.objects.filter(pk__in=data["winners"])},
            reason=data["reason"],
        ),
        kicker=season.name,
        title=honour.award.label,
        lead=f"{honour.rule}. It is worth {honour.hp} HP.",
        button="Confirm the award",
        back=finish.awards_url(season),
        done=f"{honour.award.label} is confirmed.",
        about=Subject("The nominees", lambda: _honour(season, award).nominees, season),
    )


@require_POST
@commissioner_only
def give_cup(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return press(
        request,
        lambda: award_cup(actor=request.user, season=season),
        back=finish.awards_url(season),
        done=f"{names.CUP.opening} is given.",
        about=cup_race(season),
    )


@commissioner_only
def keep_cup(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    leaders = join_names([team.name for team in cup_of(season).leaders]) or "nobody"
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: awards_cup.keep_cup(actor=request.user, season=season, **data),
        kicker=season.name,
        title=f"Leave {names.CUP.short.the} where it is",
        lead=f"The results favour {leaders}. Say why its holders keep it.",
        button="Confirm the holders",
        back=finish.awards_url(season),
        done=f"{names.CUP.short.opening} stays with its holders.",
        about=cup_race(season),
    )


@require_POST
@commissioner_only
def playoff(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    with refusals_flashed(request), cup_race(season).as_seen(request.POST.get("saw")):
        show = book_playoff(actor=request.user, season=season)
        messages.success(request, "The playoff is booked. Announce it when you are ready.")
        return redirect(show)
    return redirect(finish.awards_url(season))


@commissioner_only
def end_early(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: end_season_early(actor=request.user, season=season, **data),
        kicker=season.name,
        title="End the season early",
        lead=f"You can then give the awards and {names.CUP.short.the} "
        "on the results published so far.",
        button="End the season",
        back=finish.awards_url(season),
        done="The season is over. Its awards can be given.",
    )
