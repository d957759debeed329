"""The booking form's pages: for one match, or for a whole show."""

import secrets

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from league.booking.facts import roster_for
from league.booking.views.card_form import CardForm, Part, Slot, eliminates
from league.booking.views.choices import Groups, by_team
from league.booking.whole_card import add_event, save_card
from legion.core.edits import Edit
from legion.core.forms import refusals_into
from legion.core.numbers import whole_number
from legion.core.refusals import Refusal
from matches.shows.card import require_open_card, show_of
from matches.shows.finding import league_match, show_at
from matches.shows.models import TYPES, ZENITH, Entrant, Show, with_line_ups
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.seasons.models import Season

MOST_ON_A_PAGE = 20
"""Each place lists the whole roster, so a longer card is changed a match at a time."""
USUAL_CARD = 3


@staff_only
def add(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    asked = request.GET.get("type", "")
    usual = ZENITH if show.plan.is_zenith else show.plan.types[0].value
    return _one_match(request, show, Slot("", type=asked if asked in TYPES else usual))


@staff_only
def change(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    return _one_match(request, show_of(match), Slot("", match))


def _one_match(request: HandlerRequest, show: Show, slot: Slot) -> HttpResponse:
    if request.method != "POST":
        try:
            require_open_card(request.user, show)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("show-card", show.pk)
    title = "Change the match" if slot.match else "Add a match"
    return _page(request, show, [slot], has_bill=False, is_open=True, title=title)


@staff_only
def add_show(request: HandlerRequest) -> HttpResponse:
    return _whole_show(request, Show(season=Season.current(), kind=Show.Kind.SPECIAL))


@staff_only
def change_show(request: HandlerRequest, pk: int) -> HttpResponse:
    return _whole_show(request, show_at(pk))


def _whole_show(request: HandlerRequest, show: Show) -> HttpResponse:
    card = show.matches.defer("bout").prefetch_related(with_line_ups(), "stakes") if show.pk else []
    slots = [Slot(f"match{match.pk}-", match, n) for n, match in enumerate(card, start=1)]
    is_open = show.card_is_open and len(slots) <= MOST_ON_A_PAGE
    room = max(0, MOST_ON_A_PAGE - len(slots))
    spare = min(room, max(0, USUAL_CARD - len(slots))) if is_open else 0
    if request.method == "POST":
        # As the page was, even if the show has locked since: the action then says why not.
        is_open = "spare" in request.POST or not show.pk
        spare = whole_number(request.POST.get("spare"), most=MOST_ON_A_PAGE) or 0
        spare += "another" in request.POST and spare < room
    slots += [Slot(f"new{n}-", number=len(slots) + n) for n in range(1, spare * is_open + 1)]
    title = "Edit the show" if show.pk else "Add an extra show"
    more = {"spare": spare, "has_room": spare < room}
    return _page(request, show, slots, has_bill=True, is_open=is_open, title=title, **more)


def _page(
    request: HandlerRequest,
    show: Show,
    slots: list[Slot],
    *,
    has_bill: bool,
    is_open: bool,
    **context: object,
) -> HttpResponse:
    def form_for(data: QueryDict | None) -> CardForm:
        return CardForm(data, show, slots, has_bill=has_bill, is_open=is_open)

    edit = Edit(
        request,
        form_for,
        *([show] if show.pk else []),
        *(slot.match for slot in slots if slot.match),
        part_of=lambda name: name.replace("type", "line_up"),
        only=form_for(None).saved_fields,
    )
    form = edit.form
    form.initial["token"] = secrets.token_hex(16)
    if form.is_bound:
        with refusals_into(form):
            if not _rearranged(request, form) and not form.errors:
                with edit.saving():
                    return _save(request, form)
        if show.pk:
            show.refresh_from_db()  # A refused save may have left its new name on this copy.

    context |= {
        "show": show,
        "form": form,
        "edit": edit,
        "is_open": is_open,
        "back": _back_from(show, is_open),
    }
    return render(request, "booking/match.html", context | _choices(show, slots))


def _back_from(show: Show, is_open: bool) -> str:
    if not show.pk:
        return reverse("shows")
    return reverse("show-card", args=[show.pk]) if is_open else show.get_absolute_url()


def _rearranged(request: HandlerRequest, form: CardForm) -> bool:
    """Answer a button that only adds places, if one was pressed."""
    for part in form.parts:
        for button in ("set_out", "everyone", "grow"):
            if (asked := request.POST.get(part.slot.prefix + button)) is not None:
                if "line_up" in part.fields:
                    _rearrange(form, part, button, asked)
                return True
    return "another" in request.POST


def _rearrange(form: CardForm, part: Part, button: str, asked: str) -> None:
    line_up, match_type = part.line_up, part.fields["type"].value() or ""
    if button == "grow":
        line_up.grow(asked)
    elif button == "everyone":
        free = [str(one.id) for one in roster_for(form.show).values() if not one.is_absent]
        line_up.sides = [[pk] for pk in dict.fromkeys([*line_up.chosen, *free])]
    else:
        if eliminates(match_type) and not line_up.is_crowd:
            assert isinstance(form.data, QueryDict)
            form.data[part.fields["elimination"].name] = "on"
        line_up.set_out(match_type)


def _save(request: HandlerRequest, form: CardForm) -> HttpResponse:
    show, changes = form.show, form.changes()
    if not form.has_bill:
        saved = save_card(actor=request.user, show=show, bill=None, changes=changes)
        match = form.parts[0].slot.match or saved[0]
        return redirect(f"{_back_from(show, is_open=True)}#match-{match.pk}")
    if show.pk:
        save_card(actor=request.user, show=show, bill=form.bill, changes=changes)
    else:
        show = add_event(actor=request.user, season=show.season, bill=form.bill, changes=changes)
    messages.success(request, f"{show} is saved.")
    return redirect(_back_from(show, show.card_is_open))


def _choices(show: Show, slots: list[Slot]) -> dict[str, Groups]:
    roster, teams = roster_for(show), list(show.season.teams.all())
    places = Entrant.objects.filter(match__show=show) if show.pk else Entrant.objects.none()
    entrants = places.values_list("match", "wrestler", "name")
    own = {slot.match.pk for slot in slots if slot.match}
    groups = by_team(roster.values(), teams, {w: "booked" for m, w, _ in entrants if m not in own})
    agents = by_team((one for one in roster.values() if one.team is None), ())
    if gone := {str(w): name for m, w, name in entrants if m in own and w not in roster}:
        groups.append(("No longer active", list(gone.items())))
        agents.append(("No longer active", list(gone.items())))
    options = [(str(team.pk), team.name) for team in teams]
    return {"groups": groups, "agents": agents, "teams": [("Teams", options)] if teams else []}
