"""What staff do with ties: put them on a show, take them off, and give walkovers."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.knockouts.actions.running import give_walkover, withdraw_walkover
from league.knockouts.actions.ties import book_due_ties, book_tie, unbook_tie
from league.knockouts.bracket import Tie
from league.knockouts.models import Knockout
from league.knockouts.tournaments import Tournament, open_shows, tournament_of
from legion.core.forms import ReasonForm, form_page, get_or_post, offer_rows, posted
from legion.core.refusals import Refusal
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.wrestlers.models import Wrestler


class ShowForm(forms.Form):
    show = forms.ModelChoiceField(Show.objects.none(), required=False, empty_label="No show yet")


class WalkoverForm(ReasonForm):
    winner = forms.ModelChoiceField(
        Wrestler.objects.none(), label="Who goes through", widget=forms.RadioSelect
    )
    field_order = ["winner", "reason"]


def _tie_at(pk: int, number: int) -> tuple[Tournament, Tie]:
    cup = tournament_of(get_object_or_404(Knockout, pk=pk))
    try:
        return cup, cup.tie(number)
    except Refusal:
        raise Http404 from None


def _versus(cup: Tournament, tie: Tie) -> str:
    return " vs. ".join(one.name for one in cup.wrestlers_in(tie))


@get_or_post
@staff_only
def choose_show(request: HandlerRequest, pk: int, number: int) -> HttpResponse:
    cup, tie = _tie_at(pk, number)
    booked, shows = cup.booking_for(tie), open_shows(cup.knockout.season)
    form = ShowForm(posted(request), initial={"show": booked.show if booked else shows.first()})
    offer_rows(form.fields["show"], shows)

    def save(show: Show | None) -> None:
        if show:
            book_tie(actor=request.user, knockout=cup.knockout, tie=number, show=show)
        else:
            unbook_tie(actor=request.user, knockout=cup.knockout, tie=number)

    return form_page(
        request,
        form,
        lambda data: save(data["show"]),
        kicker=cup.title(tie),
        title="Choose the tie's show",
        lead=f"{_versus(cup, tie)}. A tie that is on no show goes on the next week to be booked.",
        button="Save",
        back=f"{cup.knockout.get_absolute_url()}#tie-{number}",
    )


@get_or_post
@staff_only
def walkover(request: HandlerRequest, pk: int, number: int) -> HttpResponse:
    cup, tie = _tie_at(pk, number)
    gone = cup.inactive_in(tie)
    able = [one for one in cup.wrestlers_in(tie) if one not in gone]
    form = WalkoverForm(posted(request), initial={"winner": able[0] if gone and able else None})
    offer_rows(form.fields["winner"], Wrestler.objects.filter(pk__in=tie.pair))
    return form_page(
        request,
        form,
        lambda data: give_walkover(actor=request.user, knockout=cup.knockout, tie=number, **data),
        kicker=cup.title(tie),
        title="Give a walkover",
        lead=f"{_versus(cup, tie)}. One of them goes through with no match.",
        button="Give the walkover",
        back=f"{cup.knockout.get_absolute_url()}#tie-{number}",
    )


@get_or_post
@staff_only
def take_back(request: HandlerRequest, pk: int, number: int) -> HttpResponse:
    cup, tie = _tie_at(pk, number)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: withdraw_walkover(
            actor=request.user, knockout=cup.knockout, tie=number, **data
        ),
        kicker=cup.title(tie),
        title="Take back the walkover",
        lead=f"{_versus(cup, tie)} is due again, and the later ties wait for its winner.",
        button="Take it back",
        back=f"{cup.knockout.get_absolute_url()}#tie-{number}",
    )


@require_POST
@staff_only
def add_due(request: HandlerRequest, pk: int) -> HttpResponse:
    show = get_object_or_404(Show, pk=pk, season__has_cups=True)
    try:
        for note in book_due_ties(actor=request.user, show=show):
            messages.warning(request, note)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(reverse("show-card", args=[pk]))
