"""The forms that change one match: corrections, late changes and lucky words."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.entries import entered_ids
from legion.core.pages.forms import (
    LongTextField,
    ReasonForm,
    form_page,
    get_or_post,
    offer_choices,
    posted,
    press,
)
from legion.core.text import MAX_NOTE_LENGTH
from legion.engine.moves import Move
from legion.engine.phrases import join_names
from legion.engine.sheets import MAX_SHEET_BYTES, read_strategy
from matches import corrections, line_ups
from matches.card import show_of
from matches.models import ZENITH, Entrant, Match, Outcome
from matches.pages.cards import cards_for
from roster.models import Wrestler
from roster.pages.gates import HandlerRequest, handlers_only, staff_only


def _league_match(request: HandlerRequest, pk: int) -> Match:
    matches = Match.objects.visible_to(request.user).filter(show__isnull=False)
    return get_object_or_404(matches.select_related("show").prefetch_related("entrants"), pk=pk)


def _sides(match: Match) -> list[tuple[int, str]]:
    return [(side[0].side, join_names([e.name for e in side])) for side in match.sides()]


def _decide(
    request: HandlerRequest, match: Match, form: forms.Form, act: Callable[..., None], **words: Any
) -> HttpResponse:
    return form_page(
        request,
        form,
        lambda data: act(actor=request.user, match=match, **data),
        kicker=f"{match.show} · {match}",
        back=match.get_absolute_url(),
        **words,
    )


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
    )
    against = forms.TypedChoiceField(
        coerce=int, empty_value=None, required=False, help_text="For a forfeit or disqualification."
    )
    field_order = ["by", "against", "reason"]


@staff_only
@get_or_post
def ruling(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _league_match(request, pk)
    form = RulingForm(request, match)
    offer_choices(form.fields["against"], [("", "Nobody"), *_sides(match)])
    return _decide(
        request,
        match,
        form,
        corrections.enter_ruling,
        title="Enter a ruling",
        lead="Any result that it replaces stays on view. With three sides or more, a forfeit or "
        "disqualification removes that side alone.",
        button="Enter the ruling",
        done="The ruling is entered.",
    )


class VoidForm(CorrectionForm, ReasonForm):
    roll_again = forms.BooleanField(required=False, initial=True, label="Roll it afresh now")
    let_back = forms.BooleanField(required=False, label="Let sides that were ruled out back in")


@staff_only
@get_or_post
def void(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _league_match(request, pk)
    form = VoidForm(request, match)
    if match.is_written:
        form.fields["roll_again"].widget = forms.HiddenInput()
    if not any(entrant.removed_by for entrant in match.entrants.all()):
        del form.fields["let_back"]
    verdict = cards_for(Match.objects.filter(pk=pk).defer("bout"), request.user)[0].verdict
    standing = f"As it stands: {verdict}. " if verdict else ""
    return _decide(
        request,
        match,
        form,
        corrections.void_match,
        title="Void the result",
        lead=f"{standing}It stops counting at once, and stays on view with your reason.",
        button="Void it",
        done="The result is void.",
    )


@staff_only
@require_POST
def roll_afresh(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _league_match(request, pk)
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


def _name_winner(*, winner: int, **others: Any) -> None:
    corrections.enter_written_result(winning_sides=[winner], **others)


@staff_only
@get_or_post
def winners(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _league_match(request, pk)
    if match.type == ZENITH or entered_ids(match):
        return redirect("entries", pk)
    form = WinnersForm(request, match)
    offer_choices(form.fields["winner"], _sides(match))
    is_correction = Outcome.objects.filter(match=match).exists()
    return form_page(
        request,
        form,
        lambda data: _name_winner(actor=request.user, match=match, **data),
        title="Correct the winners" if is_correction else "Name the winners",
        kicker=f"{match.show} · {match}",
        lead="For a draw or a no contest, enter a ruling instead.",
        button="Save the result",
        back=(match if is_correction else show_of(match)).get_absolute_url(),
        done="The result is saved.",
    )


def _picker(wrestlers: QuerySet[Wrestler], label: str) -> forms.Field:
    return forms.ModelChoiceField(wrestlers, label=label, empty_label="Choose a wrestler")


class SubstituteForm(ReasonForm):
    field_order = ["outgoing", "incoming", "reason"]

    def __init__(self, request: HandlerRequest, match: Match) -> None:
        super().__init__(posted(request))
        booked = Wrestler.objects.filter(appearances__match=match).only("name")
        others = Wrestler.objects.bookable().exclude(pk__in=booked.values("pk")).only("name")
        self.fields["outgoing"] = _picker(booked, "Who comes out")
        self.fields["incoming"] = _picker(others, "Who goes in")
        self.order_fields(self.field_order)


@staff_only
@get_or_post
def substitute(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _league_match(request, pk)
    return _decide(
        request,
        match,
        SubstituteForm(request, match),
        line_ups.substitute,
        title="Substitute a wrestler",
        lead="A free agent scores for the team of whoever they replace. Anyone else scores for "
        "their own.",
        button="Make the change",
        done="The line-up is changed.",
    )


class ListForm(ReasonForm):
    strategy = LongTextField(
        label="Strategy list", rows=16, max_length=MAX_SHEET_BYTES, help_text="A move to a line."
    )
    field_order = ["wrestler", "strategy", "reason"]

    def __init__(self, request: HandlerRequest, match: Match) -> None:
        super().__init__(posted(request))
        booked = Wrestler.objects.filter(appearances__match=match).only("name")
        self.fields["wrestler"] = _picker(booked, "Wrestler")
        self.order_fields(self.field_order)

    def clean_strategy(self) -> tuple[Move, ...]:
        read = read_strategy(self.cleaned_data["strategy"])
        if read.problems:
            raise forms.ValidationError([str(problem) for problem in read.problems])
        return read.moves


@staff_only
@get_or_post
def file_list(request: HandlerRequest, pk: int) -> HttpResponse:
    match = _league_match(request, pk)
    return _decide(
        request,
        match,
        ListForm(request, match),
        line_ups.file_list,
        title="File a list",
        lead="It replaces the locked list in this match alone. The log says that you did it, but "
        "not what is in it.",
        button="File the list",
        done="The list is filed, and the match is sealed again.",
    )


class WordForm(forms.Form):
    word = forms.CharField(label="Lucky word", required=False, max_length=line_ups.MAX_WORD_LENGTH)


@handlers_only
@get_or_post
def lucky_word(request: HandlerRequest, pk: int, wrestler_pk: int) -> HttpResponse:
    match = _league_match(request, pk)
    own = Entrant.objects.filter(match=match, wrestler__handler=request.user)
    place = get_object_or_404(own, wrestler=wrestler_pk)
    wrestler = Wrestler.objects.get(pk=wrestler_pk)
    return form_page(
        request,
        WordForm(posted(request), initial={"word": place.word}),
        lambda data: line_ups.give_lucky_word(
            actor=request.user, match=match, wrestler=wrestler, **data
        ),
        title=f"A lucky word for {place}",
        kicker=f"{match.show} · {match}",
        lead="It is optional, and secret until the show is out.",
        button="Save",
        back=(show_of(match) if request.GET.get("from") == "show" else match).get_absolute_url(),
        done="Your lucky word is saved.",
    )
