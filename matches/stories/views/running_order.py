"""Putting a show together, for staff."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import form_page, offer_rows, posted, press, refusals_flashed
from legion.core.refusals import Refusal
from matches.shows.finding import show_at
from matches.shows.models import Show
from matches.shows.progress import progress_of
from matches.stories import owing
from matches.stories.models import Piece
from matches.stories.running_order import move_segment, move_slot, shows_to_move_to
from matches.stories.views.programme import programme_of
from roster.accounts.decorators import HandlerRequest, staff_only


class MoveForm(forms.Form):
    key = forms.CharField(max_length=40)
    place = forms.IntegerField(min_value=1, max_value=30_000)


class OtherShowForm(forms.Form):
    to = forms.ModelChoiceField(Show.objects.none(), label="Move it to", empty_label=None)


@require_safe
@staff_only
def order(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    debts = owing.debts_of(show)
    context = {
        "show": show,
        "debts": debts,
        "owed": sum(debt.is_owed for debt in debts),
        "progress": progress_of(Show.objects.filter(pk=pk))[0],
        "is_open": show.season.finished_at is None,
    }
    return render(request, "shows/order.html", context)


@require_safe
@staff_only
def preview(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    handed_in = Piece.objects.visible_to(request.user).ready()
    context = {
        "show": show,
        "is_preview": True,
        "progress": progress_of(Show.objects.filter(pk=pk))[0],
        **programme_of(request, show, handed_in),
    }
    return render(request, "shows/preview.html", context)


@require_POST
@staff_only
def move(request: HandlerRequest, pk: int) -> HttpResponse:
    show, form, back = show_at(pk), MoveForm(request.POST), reverse("show-order", args=[pk])
    with refusals_flashed(request):
        if not form.is_valid():
            raise Refusal("Say what to move, and to which place.")
        move_slot(actor=request.user, show=show, **form.cleaned_data)
        return redirect(f"{back}#{form.cleaned_data['key']}")
    return redirect(back)


@require_POST
@staff_only
def nudge(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    return press(
        request,
        lambda: owing.nudge(actor=request.user, show=show, key=request.POST.get("key", "")),
        back=reverse("show-order", args=[pk]),
        done="They have had today's reminder.",
    )


@staff_only
def to_another_show(request: HandlerRequest, pk: int, piece_pk: int) -> HttpResponse:
    show = show_at(pk)
    segments = Piece.objects.visible_to(request.user).filter(match=None, show__isnull=False)
    piece = get_object_or_404(segments, pk=piece_pk)
    form = OtherShowForm(posted(request))
    others = Show.objects.filter(pk__in=[other.pk for other in shows_to_move_to(show)])
    offer_rows(form.fields["to"], others)
    return form_page(
        request,
        form,
        lambda data: move_segment(actor=request.user, piece=piece, **data),
        kicker=str(show),
        title=f"Move “{piece.title or piece.draft_title or piece}”",
        lead="It goes to the end of the other show, and is on view only when that show is.",
        button="Move the segment",
        back=reverse("show-order", args=[pk]),
        done="The segment is moved.",
    )
