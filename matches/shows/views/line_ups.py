"""The forms for late changes to a match: substitutes, filed lists, lucky words and removal."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from league.booking.facts import roster_for
from league.booking.views.choices import by_team
from legion.core.forms import (
    LongTextField,
    ReasonForm,
    form_page,
    offer_choices,
    posted,
)
from legion.core.versions import Subject
from legion.engine.moves import Move
from legion.engine.sheets import MAX_SHEET_BYTES, read_strategy
from matches.exhibitions.actions import remove_exhibition
from matches.shows import line_ups
from matches.shows.card import remove_match, show_of
from matches.shows.finding import league_match
from matches.shows.models import Entrant, Match
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.wrestlers.models import Wrestler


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
        show = show_of(match)
        on_the_card = Entrant.objects.filter(match__show=show).values_list("wrestler", flat=True)
        inside = {wrestler.pk for wrestler in booked}
        outside = [one for one in roster_for(show).values() if one.id not in inside]
        groups = by_team(outside, show.season.teams.all(), dict.fromkeys(on_the_card, "booked"))
        offer_choices(self.fields["incoming"], [("", "Choose a wrestler"), *groups])
        self.order_fields(self.field_order)


@staff_only
def substitute(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    return match_form_page(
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


class FiledListForm(ReasonForm):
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
def file_list(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    return match_form_page(
        request,
        match,
        FiledListForm(request, match),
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
def lucky_word(request: HandlerRequest, pk: int, wrestler_pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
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
        about=Subject("Your lucky word", lambda: place.word, place),
    )


@staff_only
def remove(request: HandlerRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
    if show := match.show:
        back = reverse("show-card", args=[show.pk])
        loss = "Its handlers are told, and its lucky words and picks go. Writers keep their work."
    else:
        back = f"{reverse('matches')}?kind=exhibitions"
        loss = "Its address stops working."
    act = remove_match if show else remove_exhibition
    return form_page(
        request,
        forms.Form(posted(request)),
        lambda data: act(actor=request.user, match=match),
        title="Remove this match?",
        kicker=f"{show or 'Exhibition'} · {match}",
        lead=f"{loss} This can't be undone.",
        button="Remove it",
        back=back,
        done=f"{match} is off the card." if show else "The exhibition is removed.",
    )


def match_form_page(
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
