"""The record book and the hall of fame."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.home.cache import cached_page
from league.records.hall_of_fame import hall_of_fame
from league.records.reading import has_record_book, record_book
from league.seasons.views.choosing import asked_number
from roster.seasons.models import Season


@cached_page
def records(request: HttpRequest) -> HttpResponse:
    pk = asked_number(request, "season")
    season = None if pk is None else get_object_or_404(Season, pk=pk)
    if not has_record_book(season):
        raise Http404
    is_kept_now = has_record_book(None)
    seasons = Season.objects.reverse()
    context = {
        "season": season,
        "seasons": seasons if is_kept_now else seasons.filter(has_records=True),
        "is_kept_now": is_kept_now,
        "records": [record for record in record_book(season) if record.marks],
    }
    return render(request, "records/records.html", context)


@cached_page
def hall(request: HttpRequest) -> HttpResponse:
    if not has_record_book(None):
        raise Http404
    return render(request, "records/hall_of_fame.html", {"hall": hall_of_fame()})
