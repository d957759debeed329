"""The forms with which staff enter, change or set aside a result."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.entries.actions import entered_ids
from legion.core.forms import (
    LongTextField,
    ReasonForm,
    form_page,
    offer_choices,
    posted,
    press,
)
from legion.core.text import MAX_NOTE_LENGTH
from legion.engine.phrases import join_names
from matches.results import corrections
from matches.results.models import Outcome
from matches.shows.billing import cards_for
from matches.shows.card import show_of
from matches.shows.finding import league_match
from matches.shows.models import ZENITH, Match
from matches.shows.views.line_ups import match_form_page
from roster.accounts.decorators import HandlerRequest, staff_only


def _sides(match: Match) -> list[tuple[int, str]]:
    return [(side[0].side, join_names([e.name for e in side])) for side in match.sides()]


def _as_it_stands(request: HandlerRequest, match: Match) -> str:
    verdict = cards_for(Match.objects.filter(pk=match.pk).defer("bout"), request.user)[0].verdict
    return f"As it stands: {verdict}. " if verdict else ""


class CorrectionForm(forms.Form):
    """Remembers which result was on the page, so that nobody corrects one they haven't seen."""

    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, request: HandlerRequest, match: Match) -> None:
        live = match.outcomes.live().summaries().first()
        super().__init__(posted(request), initial={"seen": live.number if live else 0})


class RulingForm(CorrectionForm, ReasonForm):
    by = forms.ChoiceField(
        label="Ruling",
        widget=forms.RadioSelect,
        choices=[(by.value, by.label.capitalize()) for by in corrections.RULINGS],
        help_text="A double forfeit or disqualification is a loss for every side.",
    )
    against = forms.TypedChoiceField(
        coerce=int,
        empty_value=None,
        required=False,
        help_text="For a forfeit or disqualification of one side.",
    )
    field_order = ["by", "against", "reason"]


@staff_only
def ruling(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    form = RulingForm(request, match)
    offer_choices(form.fields["against"], [("", "Nobody"), *_sides(match)])
    return match_form_page(
        request,
        match,
        form,
        corrections.enter_ruling,
        title="Enter a ruling",
        lead=f"{_as_it_stands(request, match)}A ruling replaces any result, which stays on view. "
        "With three sides or more, a forfeit or disqualification removes that side alone.",
        button="Enter the ruling",
        done="The ruling is entered.",
    )


class VoidForm(CorrectionForm, ReasonForm):
    roll_again = forms.BooleanField(required=False, initial=True, label="Roll it afresh now")
    let_back = forms.BooleanField(required=False, label="Let sides that were ruled out back in")


@staff_only
def void(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    form = VoidForm(request, match)
    if match.is_written:
        form.fields["roll_again"].widget = forms.HiddenInput()
    if not any(entrant.removed_by for entrant in match.entrants.all()):
        del form.fields["let_back"]
    standing = _as_it_stands(request, match)
    return match_form_page(
        request,
        match,
        form,
        corrections.void_match,
        title="Void the result",
        lead=f"{standing}It stops counting at once, and stays on view with your reason.",
        button="Void it",
        done="The result is void.",
    )


@require_POST
@staff_only
def roll_afresh(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    return press(
        request,
        lambda: corrections.roll_afresh(actor=request.user, match=match),
        back=show_of(match).get_absolute_url(),
        done=f"The dice are cast for {match}.",
    )


class WinnersForm(CorrectionForm):
    winner = forms.TypedChoiceField(coerce=int, widget=forms.RadioSelect)
    note = LongTextField(
        required=False,
        max_length=MAX_NOTE_LENGTH,
        help_text="Shown with the result. A correction needs one.",
    )


@staff_only
def winners(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    if match.type == ZENITH or entered_ids(match):
        return redirect("entries", pk)
    form = WinnersForm(request, match)
    offer_choices(form.fields["winner"], _sides(match))
    is_correction = Outcome.objects.filter(match=match).exists()
    return form_page(
        request,
        form,
        lambda data: corrections.enter_written_result(
            actor=request.user, match=match, winning_sides=[data.pop("winner")], **data
        ),
        title="Correct the winners" if is_correction else "Name the winners",
        kicker=f"{match.show} · {match}",
        lead="For a draw or a no contest, enter a ruling instead.",
        button="Save the result",
        back=(match if is_correction else show_of(match)).get_absolute_url(),
        done="The result is saved.",
    )
