"""The section's front page, the archive and search. They are the same for staff as for readers."""

from typing import Any, cast

from django.contrib.auth.models import AnonymousUser
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from legion.core.forms import refusals_into
from legion.core.paging import page_of
from matches.shows.billing import cards_for
from matches.shows.models import Match, with_line_ups
from matches.stories.folding import terms_of
from matches.stories.models import Feud
from matches.stories.timeline import headlines, picked, pieces_out, with_openings
from matches.stories.views.filters import FilterForm, Filters
from matches.stories.views.results import hits_for, results_for

SHELVES = ("shows", "matches", "pieces")


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    context = {
        "pieces": headlines(news=3, others=5),
        "from_shows": with_openings(picked(pieces_out().exclude(show=None)[:6])),
        "feuds": Feud.objects.public().under_way().billed()[:4],
    }
    return render(request, "stories/finding/front.html", context)


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    shelf = request.GET.get("of")
    if shelf not in SHELVES:
        shelf = "pieces" if request.GET.get("kind") else "shows"
    if shelf != "pieces":
        del form.fields["kind"]
    context: dict[str, Any] = {"form": form, "shelf": shelf, "shelves": SHELVES}
    if form.is_valid():
        filters = Filters(**form.cleaned_data)
        if shelf == "shows":
            matches = Match.objects.defer("bout").prefetch_related(with_line_ups())
            shows = filters.shows().prefetch_related(Prefetch("matches", matches))
            context["page"] = page_of(request, shows, 12)
        elif shelf == "matches":
            page = page_of(request, filters.matches().select_related("show__season"), 24)
            context |= {"page": page, "cards": cards_for(page, AnonymousUser())}
        else:
            context["page"] = page = page_of(request, filters.pieces())
            page.object_list = with_openings(picked(cast(QuerySet[Any], page.object_list)))
    return _listing(request, "archive", form, context, is_indexed=not form.has_changed())


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "")
    form = FilterForm(request.GET)
    context: dict[str, Any] = {"form": form, "query": query}
    if form.is_valid():
        with refusals_into(form):
            if terms := terms_of(query):
                page = page_of(request, hits_for(Filters(**form.cleaned_data), terms), 20)
                context |= {"page": page, "results": results_for(list(page), terms)}
    return _listing(request, "search", form, context, is_indexed=False)


def _listing(
    request: HttpRequest, name: str, form: FilterForm, context: dict[str, Any], *, is_indexed: bool
) -> HttpResponse:
    status = 400 if form.errors else 200
    response = render(request, f"stories/finding/{name}.html", context, status=status)
    if not is_indexed:
        # Filters and pages multiply without end.
        response["X-Robots-Tag"] = "noindex, nofollow"
    return response
