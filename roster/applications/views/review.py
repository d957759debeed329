"""The queue of applications, deciding one, and taking a decision back."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from legion.core.forms import LongTextField, ReasonForm, posted, refusals_into
from legion.core.paging import page_of
from legion.core.text import MAX_NOTE_LENGTH
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.accounts.models import Handler
from roster.applications import review
from roster.applications.models import Application
from roster.applications.scrutiny import custom_moves, review_warnings
from roster.wrestlers.models import Wrestler

State = Application.State
# The states on each tab, and their order.
_TABS = {
    "waiting": ([State.SUBMITTED], "submitted_at"),
    "handler": ([State.CHANGES_REQUESTED], "reviewed_at"),
    "decided": ([State.APPROVED, State.DECLINED], "-reviewed_at"),
}
_DECISIONS: dict[str, tuple[Any, str]] = {
    State.APPROVED: (review.approve_application, "{} is on the roster."),
    State.CHANGES_REQUESTED: (review.request_changes, "{} has gone back for changes."),
    State.DECLINED: (review.decline_application, "{} has been declined."),
}
_LOOK = "look"


class DecisionForm(forms.Form):
    note = LongTextField(
        label="Note to the handler",
        required=False,
        max_length=MAX_NOTE_LENGTH,
        help_text="Needed to ask for changes or to decline. Only the handler and staff see it.",
    )


def _on_tab(viewer: Handler, tab: str) -> QuerySet[Application]:
    states, order = _TABS[tab]
    return Application.objects.visible_to(viewer).filter(state__in=states).order_by(order, "pk")


@require_safe
@staff_only
def queue(request: HandlerRequest) -> HttpResponse:
    asked = request.GET.get("tab", "")
    tab = asked if asked in _TABS else "waiting"
    counts = Application.objects.visible_to(request.user).aggregate(
        **{f"on_{name}": Count("pk", filter=Q(state__in=_TABS[name][0])) for name in _TABS}
    )
    page = page_of(request, _on_tab(request.user, tab).select_related("handler", "reviewer"))
    page.object_list = [application.as_read_by(request.user) for application in page]
    return render(
        request, "applications/review/queue.html", {"tab": tab, "counts": counts, "page": page}
    )


@staff_only
def decide(request: HandlerRequest, pk: int) -> HttpResponse:
    application = Application.objects.visible_to(request.user).filter(pk=pk).first()
    form = DecisionForm(posted(request))
    if application is None or application.state == State.DRAFT:
        if application is None or not application.submitted_at:
            raise Http404
        return render(request, "applications/review/taken_back.html", {"form": form})
    choice, seen = request.POST.get("decision", ""), request.POST.get("seen", "")
    context: dict[str, Any] = {}
    if choice == _LOOK:
        with refusals_into(form):
            context["strategy"] = review.look_at_application_list(
                actor=request.user, application=application
            )
    elif form.is_valid() and choice in _DECISIONS:
        act, done = _DECISIONS[choice]
        note = form.cleaned_data["note"]
        with refusals_into(form):
            act(actor=request.user, application=application, note=note, seen=seen)
        # The second half of a double click is refused, but finds what it asked for.
        decided = (application.state, application.reviewer, application.note)
        if decided == (choice, request.user, note):
            messages.success(request, done.format(application.name))
            following = _next_after(request.user, application)
            return redirect("review", following.pk) if following else redirect("review-queue")
    elif form.is_bound and choice not in _DECISIONS:
        form.add_error(None, "Choose whether to approve, ask for changes or decline.")

    application = application.as_read_by(request.user)
    is_waiting, version = application.state == State.SUBMITTED, review.version_of(application)
    custom = custom_moves(application)
    context |= {
        "application": application,
        "form": form,
        "version": version,
        "is_waiting": is_waiting,
        "has_changed": is_waiting and form.is_bound and seen != version,
        "problems": review.approval_problems(application) if is_waiting else [],
        "warnings": review_warnings(application) if is_waiting else [],
        "custom_moves": custom,
        "own_moves": [own.move for own in custom],
        "stable": application.handler.wrestlers.exclude(application=application),
        "following": _next_after(request.user, application),
    }
    return render(request, "applications/review/application.html", context)


def _next_after(viewer: Handler, application: Application) -> Application | None:
    """The next in line, so that one that was skipped doesn't come straight back."""
    others = _on_tab(viewer, "waiting").exclude(pk=application.pk)
    sent = application.submitted_at or application.created_at
    later = Q(submitted_at__gt=sent) | Q(submitted_at=sent, pk__gt=application.pk)
    return others.filter(later).first() or others.first()


@staff_only
def remove(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler, pk=pk)
    if Application.objects.filter(wrestler=wrestler).exists():
        title, button = f"Undo the approval of {wrestler.name}", "Undo the approval"
        then = "The application goes back in the queue."
    else:
        title, button = f"Take {wrestler.name} off the roster", "Take off the roster"
        then = "They can be moved in again."
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            reason = form.cleaned_data["reason"]
            review.remove_wrestler(actor=request.user, wrestler=wrestler, reason=reason)
            messages.success(request, f"{wrestler.name} is off the roster. {then}")
            return redirect("review-queue")
    lead = f"For a mistake, before any match. Their HP ledger and team place go too. {then}"
    context = {"form": form, "title": title, "button": button, "kicker": "Review", "lead": lead}
    return render(request, "form.html", context | {"back": wrestler.get_absolute_url()})
