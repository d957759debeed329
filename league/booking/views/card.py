"""The card editor, and "Book this week"."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.booking.absences import who_is_missing
from league.booking.actions import EditedByHand, book_week, can_be_proposed, fingerprint
from league.booking.clashes import review_card
from league.booking.models import ProposedCard
from legion.core.forms import press, refusals_flashed
from legion.core.numbers import id_from, whole_number
from legion.core.refusals import Refusal
from matches.shows.billing import cards_for
from matches.shows.card import move_match, remove_match
from matches.shows.finding import show_at
from matches.shows.models import Show, type_names
from matches.shows.progress import open_card
from roster.accounts.decorators import HandlerRequest, staff_only


@require_POST
@staff_only
def book(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    try:
        book_week(
            actor=request.user,
            show=show,
            replacing=request.POST.get("replacing", ""),
            discard_edits="discard_edits" in request.POST,
        )
    except EditedByHand:
        context = {"show": show, "fingerprint": fingerprint(show)}
        return render(request, "booking/book_again.html", context)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("show-card", pk)


@staff_only
def editor(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    if request.method == "POST":
        return _rearrange(request, show)
    cards = cards_for(show.matches.visible_to(request.user), request.user)
    review = review_card(show, [card.match for card in cards])
    proposed = ProposedCard.objects.filter(show=show).first()
    current = fingerprint(show)
    is_open = show.card_is_open and not show.season.finished_at
    context = {
        "show": show,
        "rows": [(card, review.by_match[card.match.pk]) for card in cards],
        "review": review,
        "proposed": proposed,
        "fingerprint": current,
        "card_version": open_card(show).version,
        "is_edited": proposed and proposed.fingerprint != current,
        "is_open": is_open,
        "can_book": is_open and show.state == Show.State.DRAFT and can_be_proposed(show),
        "types": type_names().items(),
    }
    return render(request, "booking/editor.html", context)


def _rearrange(request: HandlerRequest, show: Show) -> HttpResponse:
    back = reverse("show-card", args=[show.pk])
    match = show.matches.filter(pk=id_from(request.POST.get("match"))).first()
    if match is None:
        messages.info(request, "That match is off the card.")
        return redirect(back)
    if "remove" in request.POST:
        if show.state == Show.State.ANNOUNCED:
            return redirect("match-remove", match.pk)
        done = f"{match} is off the card."
        return press(
            request, lambda: remove_match(actor=request.user, match=match), back=back, done=done
        )
    if not (position := whole_number(request.POST.get("position"))):
        messages.error(request, "Give a place in the running order, from 1.")
        return redirect(back)
    with refusals_flashed(request):
        move_match(actor=request.user, match=match, position=position)
        return redirect(f"{back}#match-{match.pk}")
    return redirect(back)


def ask_about_the_missing(request: HttpRequest, show: Show, button: str) -> HttpResponse | None:
    """Before a show moves on with someone who can't wrestle, unless this press is the answer."""
    missing = who_is_missing([show]).get(show.pk)
    if not missing or request.POST.get("despite") == missing:
        return None
    context = {"show": show, "missing": missing, "button": button}
    return render(request, "booking/missing.html", context)
