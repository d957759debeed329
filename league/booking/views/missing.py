"""Telling staff, before a show moves on, of those on its card who can't wrestle."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.booking.absences import who_is_missing
from matches.shows.models import Show


def ask_about_the_missing(request: HttpRequest, show: Show, button: str) -> HttpResponse | None:
    """A page that asks first, unless this press is its answer."""
    missing = who_is_missing([show]).get(show.pk)
    if not missing or request.POST.get("despite") == missing:
        return None
    context = {"show": show, "missing": missing, "button": button}
    return render(request, "booking/missing.html", context)
