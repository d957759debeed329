"""The action log and the help, for all to read."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from legion.core.help import INDEX, files, page
from legion.core.models import LogEntry
from legion.core.paging import page_of


@require_safe
def log(request: HttpRequest) -> HttpResponse:
    entries = LogEntry.objects.visible_to(request.user).select_related("actor")
    if about := request.GET.get("about", ""):
        entries = entries.filter(link=about) if about.isprintable() else entries.none()
    return render(request, "core/log.html", {"page": page_of(request, entries), "about": about})


@require_safe
def help_page(request: HttpRequest, name: str = INDEX) -> HttpResponse:
    if name not in files():
        raise Http404
    title, sections = page(name)
    context = {"title": title, "sections": sections, "is_index": name == INDEX}
    return render(request, "core/help.html", context)
