"""Putting a show together, for staff."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.programme.parts import programme_of
from legion.core.forms import form_page, offer_rows, posted, press, refusals_flashed
from legion.core.versions import version_of
from matches.shows.finding import show_at
from matches.shows.models import Show
from matches.shows.progress import progress_of
from matches.stories import owing
from matches.stories.models import Piece
from matches.stories.running_order import (
    arrange,
    move_segment,
    shows_to_move_to,
    slot_keys,
    the_order_of,
)
from roster.accounts.decorators import HandlerRequest, staff_only


class OrderForm(forms.Form):
    def __init__(self, data: QueryDict | None, keys: Sequence[str]) -> None:
        super().__init__(data, initial={key: place for place, key in enumerate(keys, start=1)})
        why = f"Give a place from 1 to {len(keys)}."
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), why)
        for key in keys:
            self.fields[key] = forms.IntegerField(
                min_value=1, max_value=len(keys), error_messages=errors
            )

    def in_order(self) -> list[str]:
        """What has a new number takes that place, and the rest close up round it."""
        changed, places, at = self.changed_data, self.cleaned_data, 0
        keys = [key for key in self.fields if key not in changed]
        for key in sorted(changed, key=places.__getitem__):
            at = max(places[key], at + 1)
            keys.insert(at - 1, key)
        return keys


class OtherShowForm(forms.Form):
    to = forms.ModelChoiceField(Show.objects.none(), label="Move it to", empty_label=None)


@require_safe
@staff_only
def order(request: HandlerRequest, pk: int) -> HttpResponse:
    return _order_page(request, show_at(pk))


def _order_page(
    request: HandlerRequest, show: Show, typed: QueryDict | None = None
) -> HttpResponse:
    debts = owing.debts_of(show)
    keys = [debt.slot.key for debt in debts]
    form = OrderForm(typed, keys)
    context = {
        "show": show,
        "debts": debts,
        "form": form,
        "rows": list(zip(debts, form, strict=True)),
        "acts_on": version_of(keys),
        "owed": sum(debt.is_owed for debt in debts),
        "progress": progress_of(Show.objects.filter(pk=show.pk))[0],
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
    show = show_at(pk)
    with refusals_flashed(request), the_order_of(show).as_seen(request.POST.get("saw")):
        form = OrderForm(request.POST, slot_keys(show))
        if not form.is_valid():
            return _order_page(request, show, request.POST)
        arrange(actor=request.user, show=show, keys=form.in_order())
        messages.success(request, "The running order is saved.")
    return redirect("show-order", pk)


@require_POST
@staff_only
def nudge(request: HandlerRequest, pk: int) -> HttpResponse:
    show, actor, key = show_at(pk), request.user, request.POST.get("key")
    return press(
        request,
        lambda: (
            owing.nudge(actor=actor, show=show, key=key)
            if key
            else owing.nudge_all(actor=actor, show=show)
        ),
        back=reverse("show-order" if key else "show-writers", args=[pk]),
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
