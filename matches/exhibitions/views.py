from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from legion.core.forms import get_or_post
from legion.core.refusals import Refusal, TooOften
from legion.core.throttle import visitor
from legion.engine.sheets import format_sheet
from matches.exhibitions import actions as exhibitions
from matches.exhibitions.examples import example_wrestlers
from matches.exhibitions.forms import ExhibitionForm
from matches.results.published_sheets import last_published_sheets
from roster.seasons.models import Season

MOST_WARNINGS_SHOWN = 10


@never_cache  # Going back must fetch a fresh form token, or Roll would reopen the last match.
@get_or_post
def exhibition(request: HttpRequest) -> HttpResponse:
    picks = example_wrestlers()
    make_form = partial(
        ExhibitionForm, picks=picks, roster=last_published_sheets(), season=Season.current()
    )
    slots = ExhibitionForm.slots_in(request.POST)
    status = 200
    if request.method != "POST":
        form = make_form(None)
    elif "add" in request.POST:
        typed = {**request.POST.dict(), "house_rules": request.POST.getlist("house_rules")}
        form = make_form(None, slots=slots + 1, initial=typed)
    else:
        form = make_form(request.POST, slots=slots)
        try:
            if form.is_valid():
                return _book(request, form)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, TooOften) else 200
    context = {
        "form": form,
        "can_add": len(form.slots) < exhibitions.MAX_WRESTLERS,
        "limits": exhibitions,
        "sample": format_sheet(picks["oph"]),
    }
    return render(request, "exhibitions/exhibition.html", context, status=status)


def _book(request: HttpRequest, form: ExhibitionForm) -> HttpResponse:
    match = exhibitions.book_exhibition(
        bout=form.bout, visitor=visitor(request), form_token=form.sending()
    )
    # Kept in the session, since a flashed message would vanish as the waiting page refreshes.
    if form.warnings:
        request.session["sheet_warnings"] = [match.pk, form.warnings[:MOST_WARNINGS_SHOWN]]
    return redirect(match)
