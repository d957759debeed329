"""Telling staff, before a show moves on, of those on its card who can't wrestle."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.booking.models import Absence
from legion.engine.phrases import join_names
from matches.shows.models import Entrant, Show
from roster.wrestlers.models import Wrestler


def who_is_missing(shows: Iterable[Show]) -> dict[int, str]:
    """In words, by the show's id. A match that is rolling or has had a result is past mending."""
    absences = Absence.objects.filter(show=OuterRef("match__show"), wrestler=OuterRef("wrestler"))
    places = (
        Entrant.objects.filter(match__show__in=shows, removed_by="")
        .filter(match__outcomes=None, match__queued_at=None)
        .annotate(is_absent=Exists(absences))
        .filter(Q(is_absent=True) | ~Q(wrestler__status=Wrestler.Status.ACTIVE))
        .order_by("wrestler__name_key")
    )
    missing: dict[int, dict[str, None]] = defaultdict(dict)
    for show, name, is_absent in places.values_list("match__show", "name", "is_absent"):
        missing[show][f"{name} ({'absent' if is_absent else 'no longer active'})"] = None
    return {show: f"Its card has {join_names(list(who))}." for show, who in missing.items()}


def ask_about_the_missing(request: HttpRequest, show: Show, button: str) -> HttpResponse | None:
    """A page that asks first, unless this press is its answer."""
    missing = who_is_missing([show]).get(show.pk)
    if not missing or request.POST.get("despite") == missing:
        return None
    context = {"show": show, "missing": missing, "button": button}
    return render(request, "booking/missing.html", context)
