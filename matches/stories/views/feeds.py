"""What programs subscribe to. None of it depends on who is asking."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import conditional_page, require_safe

from matches.stories.exports.addresses import Site
from matches.stories.exports.atom import atom_feed
from matches.stories.exports.deadlines import deadline_calendar


@require_safe
@conditional_page
def feed(request: HttpRequest) -> HttpResponse:
    xml = atom_feed(Site.reached_by(request))
    return HttpResponse(xml, content_type="application/atom+xml; charset=utf-8")


@require_safe
@conditional_page
def calendar(request: HttpRequest) -> HttpResponse:
    events = deadline_calendar(Site.reached_by(request))
    return HttpResponse(events, content_type="text/calendar; charset=utf-8")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "stories/robots.txt", content_type="text/plain; charset=utf-8")
