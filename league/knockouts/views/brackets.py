"""A season's cups, one cup's bracket, and what staff do with its ties."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.home.cache import cached_page
from league.knockouts.actions.running import give_walkover, withdraw_walkover
from league.knockouts.actions.ties import book_due_ties, book_tie, unbook_tie
from league.knockouts.boxes import overtaken_for, rounds_for
from league.knockouts.bracket import Tie, lot_of
from league.knockouts.models import Knockout
from league.knockouts.tournaments import (
    Tournament,
    has_cups_to_show,
    open_shows,
    shows_short,
    tournament_of,
    tournaments_of,
)
from legion.core.forms import ReasonForm, form_page, offer_rows, posted, refusals_flashed
from legion.core.refusals import Refusal
from matches.shows.models import Show
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


@cached_page
def cups(request: HttpRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if not has_cups_to_show(season):
        raise Http404
    context = {
        "season": season,
        "cups": tournaments_of(season.knockouts.reverse()),
        "may_start": request.user.is_staff and season.has_cups and not season.finished_at,
    }
    return render(request, "knockouts/cups.html", context)


@cached_page
def bracket(request: HttpRequest, pk: int) -> HttpResponse:
    cup = tournament_of(get_object_or_404(Knockout, pk=pk))
    knockout, season = cup.knockout, cup.knockout.season
    may_run = request.user.is_staff and season.has_cups and not season.finished_at
    context = {
        "cup": cup,
        "knockout": knockout,
        "rounds": rounds_for(cup, request.user),
        "overtaken": overtaken_for(cup, request.user),
        "lots": [(one, lot_of(knockout.draw_seed, pk)) for pk, one in cup.wrestlers.items()],
        "may_run": may_run and not knockout.called_off_for,
    }
    if may_run and cup.state == "running":
        context |= {"shows": open_shows(season), "shows_short": shows_short(cup)}
    return render(request, "knockouts/bracket.html", context)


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
    with refusals_flashed(request):
        for note in book_due_ties(actor=request.user, show=show):
            messages.warning(request, note)
    return redirect(reverse("show-card", args=[pk]))
