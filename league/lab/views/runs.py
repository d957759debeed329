"""Watching a run, and stopping it. lab/progress.html is the way in."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from league.lab.models import Run
from league.lab.runs import stop_run
from legion.core.numbers import whole_number
from roster.accounts.decorators import HandlerRequest, handlers_only

# Most answers take a second or two, so the first looks come quickly.
_QUICK_LOOKS = 40


@require_safe
@handlers_only
def progress(request: HandlerRequest, pk: int) -> HttpResponse:
    runs = Run.objects.visible_to(request.user).defer("inputs", "result")
    run = get_object_or_404(runs, pk=pk)
    if not run.is_running:
        return HttpResponseClientRefresh()
    so_far = whole_number(request.GET.get("looks"))
    looks = _QUICK_LOOKS if so_far is None else so_far + 1
    context = {"run": run, "looks": min(looks, _QUICK_LOOKS), "is_slow": looks >= _QUICK_LOOKS}
    return render(request, "lab/progress_bar.html", context)


@require_POST
@handlers_only
def stop(request: HandlerRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(Run.objects.visible_to(request.user), pk=pk)
    stop_run(actor=request.user, run=run)
    if run.is_running:
        messages.info(request, "Someone else is waiting for the same answer, so it carries on.")
    elif run.is_done:
        messages.info(request, "It had already finished.")
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and back.isprintable()
    return redirect(back if is_ours and url_has_allowed_host_and_scheme(back, None) else "/")
