"""The people in the league: their roles, showing one the door, and letting them back in."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from legion.core.forms import ReasonForm, form_page, posted, press
from legion.core.models import League, LogEntry
from legion.core.paging import page_of
from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.core.views.errors import dead_end
from matches.stories.lateness import with_activity
from roster.accounts.actions import give_role, vouch_for
from roster.accounts.bans import (
    MAX_DAYS_SUSPENDED,
    bar_account,
    let_back_in,
    require_say_over,
    why_not_bar,
)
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
    found = with_activity(Handler.objects.filter(is_active=True, username_key__contains=search))
    context = {"page": page_of(request, found.prefetch_related("wrestlers")), "search": search}
    return render(request, "accounts/handlers.html", context)


@require_safe
def handler(request: HttpRequest, pk: int) -> HttpResponse:
    people = Handler.objects.in_public()
    person = get_object_or_404(with_activity(people) if request.user.is_staff else people, pk=pk)
    entries = LogEntry.objects.visible_to(request.user).filter(link=person.get_absolute_url())
    context = {
        "person": person,
        "name": person.username if request.user.is_staff or request.user == person else str(person),
        "may_bar": isinstance(request.user, Handler) and not why_not_bar(request.user, person),
        "missed": person.missed_deadlines.select_related("show__season").order_by("-due"),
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


class BarForm(ReasonForm):
    kind = forms.ChoiceField(
        label="What to do",
        choices=[("suspend", "Suspend them for some days"), ("ban", "Ban them, with no end")],
        initial="suspend",
        widget=forms.RadioSelect,
    )
    days = forms.IntegerField(
        label="Days, for a suspension",
        initial=7,
        required=False,
        min_value=1,
        max_value=MAX_DAYS_SUSPENDED,
    )
    hide_writing = forms.BooleanField(
        label="Hide all that they wrote",
        required=False,
        help_text="Their posts, comments and characters' bios, until staff show them again.",
    )

    field_order = ["kind", "days", "hide_writing", "reason"]


class LetBackForm(ReasonForm):
    show_writing = forms.BooleanField(
        label="Show their writing again", required=False, initial=True
    )


def _person(request: HandlerRequest, pk: int) -> Handler:
    person = get_object_or_404(Handler, pk=pk)
    require_say_over(request.user, person)
    return person


@staff_only
def bar(request: HandlerRequest, pk: int) -> HttpResponse:
    person = _person(request, pk)

    def save(data: dict[str, Any]) -> None:
        if data.pop("kind") == "ban":
            data["days"] = None
        elif data["days"] is None:
            raise Refusal("Say for how many days.", field="days")
        bar_account(actor=request.user, handler=person, **data)

    form = BarForm(posted(request))
    if person.writing_hidden:
        del form.fields["hide_writing"]
    return form_page(
        request,
        form,
        save,
        title=f"Suspend or ban {person}",
        lead="They are logged out everywhere, lose their API tokens, and are told why. "
        "Their characters stay on the roster. You can let them back in at any time.",
        button="Show them the door",
        back=person.get_absolute_url(),
        done=f"{person} is out.",
    )


@staff_only
def let_back(request: HandlerRequest, pk: int) -> HttpResponse:
    person = _person(request, pk)
    has_choice = person.is_barred and person.writing_hidden
    return form_page(
        request,
        (LetBackForm if has_choice else ReasonForm)(posted(request)),
        lambda data: let_back_in(actor=request.user, handler=person, **data),
        title=f"Let {person} back in" if person.is_barred else f"Show the writing of {person}",
        button="Let them back in" if person.is_barred else "Show it",
        back=person.get_absolute_url(),
        done=f"That is done, and {person} has been told.",
    )
