"""The people in the league, and their roles."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import press
from legion.core.models import League, LogEntry
from legion.core.paging import page_of
from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.core.views.errors import dead_end
from roster.accounts.actions import give_role, vouch_for
from roster.accounts.bans import why_not_bar
from roster.accounts.decorators import HandlerRequest, commissioner_only, staff_only
from roster.accounts.models import Handler, Role
from roster.accounts.passwords import make_reset_link

LATEST_ENTRIES = 10


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        choices=Role.choices,
        help_text="A booker reviews applications and runs shows. "
        "A commissioner also has the settings, seasons and roles.",
    )


def link_to_share(request: HttpRequest, league: League, path: str) -> str:
    """For staff to copy from their own screen. Links in e-mail never fall back on the request."""
    return league.link_to(path) or request.build_absolute_uri(path)


@require_safe
@staff_only
def handlers(request: HandlerRequest) -> HttpResponse:
    search = name_key(request.GET.get("q", "")[:200])
    found = Handler.objects.filter(is_active=True, username_key__contains=search)
    context = {"page": page_of(request, found.prefetch_related("wrestlers")), "search": search}
    return render(request, "accounts/handlers.html", context)


@require_safe
def handler(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Handler.objects.in_public(), pk=pk)
    entries = LogEntry.objects.visible_to(request.user).filter(link=person.get_absolute_url())
    context = {
        "person": person,
        "name": person.username if request.user.is_staff or request.user == person else str(person),
        "may_bar": isinstance(request.user, Handler) and not why_not_bar(request.user, person),
        "form": RoleForm(initial={"role": person.role}),
        "entries": entries.select_related("actor")[:LATEST_ENTRIES],
    }
    return render(request, "accounts/handler.html", context)


@require_POST
@commissioner_only
def role(request: HandlerRequest, pk: int) -> HttpResponse:
    person, chosen = get_object_or_404(Handler, pk=pk), request.POST.get("role", "")
    return press(
        request,
        lambda: give_role(actor=request.user, handler=person, role=chosen),
        back=person.get_absolute_url(),
        done=f"{person.username} is now a {chosen}.",
    )


@require_POST
@staff_only
def vouch(request: HandlerRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Handler, pk=pk)
    return press(
        request,
        lambda: vouch_for(actor=request.user, handler=person),
        back=person.get_absolute_url(),
        done=f"{person} is trusted.",
    )


@require_POST
@commissioner_only
def reset_link(request: HandlerRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Handler, pk=pk)
    try:
        path = make_reset_link(actor=request.user, handler=person)
    except Refusal as refusal:
        return dead_end(request, "No link", refusal, 409)
    context = {"person": person, "link": link_to_share(request, League.current(), path)}
    return render(request, "accounts/reset_link.html", context)
