from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from legion.core.help import INDEX, files, page


@require_safe
def help_page(request: HttpRequest, name: str = INDEX) -> HttpResponse:
    if name not in files():
        raise Http404
    title, sections = page(name)
    context = {"title": title, "sections": sections, "is_index": name == INDEX}
    return render(request, "core/help.html", context)
