"""Where a handler's applications stand."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import press, refusals_flashed
from legion.core.paging import page_of
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.applications.actions import (
    application_problems,
    copy_application,
    delete_draft,
    take_back_application,
    withdraw_application,
)
from roster.applications.models import Application


@require_safe
@handlers_only
def my_wrestlers(request: HandlerRequest) -> HttpResponse:
    applications = request.user.applications.all()
    context = {
        "wrestlers": request.user.wrestlers.order_by("status", "name_key"),
        "open": applications.filter(state__in=Application.OPEN),
        "page": page_of(request, applications.exclude(state__in=Application.OPEN)),
    }
    return render(request, "applications/mine.html", context)


@require_safe
@handlers_only
def application(request: HandlerRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Application.objects.visible_to(request.user), pk=pk)
    if found.handler_id != request.user.pk:
        return redirect("review", pk)
    problems = application_problems(found) if found.is_editable else []
    return render(
        request, "applications/application.html", {"application": found, "problems": problems}
    )


@require_POST
@handlers_only
def take_back(request: HandlerRequest, pk: int) -> HttpResponse:
    done = "It is a draft again. Send it in when you are ready."
    return _press(request, pk, take_back_application, reverse("application-edit", args=[pk]), done)


@require_POST
@handlers_only
def withdraw(request: HandlerRequest, pk: int) -> HttpResponse:
    done = "Withdrawn. You can reopen it whenever you like."
    return _press(request, pk, withdraw_application, reverse("application", args=[pk]), done)


@require_POST
@handlers_only
def copy(request: HandlerRequest, pk: int) -> HttpResponse:
    declined = get_object_or_404(request.user.applications, pk=pk)
    with refusals_flashed(request):
        draft = copy_application(actor=request.user, application=declined)
        return redirect("application-edit", draft.pk)
    return redirect(declined)


@handlers_only
def delete(request: HandlerRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _press(request, pk, delete_draft, reverse("my-wrestlers"), "The draft is deleted.")
    found = get_object_or_404(request.user.applications, pk=pk)
    return render(request, "applications/delete.html", {"application": found})


def _press(
    request: HandlerRequest, pk: int, act: Callable[..., object], back: str, done: str
) -> HttpResponse:
    found = get_object_or_404(request.user.applications, pk=pk)
    return press(request, lambda: act(actor=request.user, application=found), back=back, done=done)
