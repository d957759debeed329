"""Adding a match to a card, or changing one."""

import secrets

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from league.booking.facts import roster_for
from league.booking.terms import RULE_BEHIND, terms_on_offer, with_terms
from league.booking.views.choices import by_team
from league.booking.views.line_up import LineUp, LineUpWidget
from legion.core.edits import Edit
from legion.core.forms import refusals_into
from legion.core.refusals import Refusal
from legion.engine.house.rules import MAX_TIME_LIMIT
from legion.engine.match_types import MatchType
from matches.shows.card import Booking, add_match, change_match, require_open_card, show_of
from matches.shows.finding import league_match, show_at
from matches.shows.models import BILLINGS, TYPES, ZENITH, Entrant, Match, Show
from roster.accounts.decorators import HandlerRequest, staff_only


class MatchForm(forms.Form):
    type = forms.ChoiceField(choices=list(TYPES.items()))
    line_up = forms.CharField(label="Line-up", required=False, widget=LineUpWidget)
    stipulation = forms.CharField(
        max_length=100, required=False, help_text="Such as Steel cage. It doesn't change the dice."
    )
    elimination = forms.BooleanField(
        required=False, help_text="The match goes on until one side is left."
    )
    is_written = forms.BooleanField(
        label="Written match", required=False, help_text="No dice: a booker names the winner."
    )
    is_exhibition = forms.BooleanField(
        label="No points",
        required=False,
        help_text="It counts in careers, but not in the standings.",
    )
    token = forms.CharField(max_length=64, required=False, widget=forms.HiddenInput)
    billing = forms.ChoiceField(
        choices=[("", "By its place"), *BILLINGS.items()],
        required=False,
        help_text="It sets how many strategy cards are dealt.",
    )
    is_feud = forms.TypedChoiceField(
        label="Feud match",
        choices=[("", "As the feuds say"), (True, "Yes"), (False, "No")],
        coerce=lambda choice: choice == "True",
        empty_value=None,
        required=False,
        help_text="Two sides are in a running feud. It allows the discard Juiced.",
    )
    time_limit = forms.IntegerField(
        min_value=0,
        max_value=MAX_TIME_LIMIT,
        required=False,
        help_text="In turns. Leave it empty for the usual limit, or give 0 for none.",
    )

    def __init__(
        self, data: QueryDict | None, show: Show, match: Match | None, initial: dict[str, object]
    ) -> None:
        if match:
            stored = self.base_fields.keys() - {"token", "line_up"}
            initial = {name: getattr(match, name) for name in stored}
            initial["line_up"] = LineUp.of(match).key
        super().__init__(data, initial=initial)
        if match:
            self.fields["line_up"].widget = LineUpWidget(choices=[(initial["line_up"], str(match))])
        offered = terms_on_offer(show)
        if is_guest := bool(match and match.is_guest):
            offered = [term for term in offered if term != "time_limit"]
        if is_guest or not show.week:
            del self.fields["is_exhibition"]
        for term in RULE_BEHIND.keys() - offered:
            del self.fields[term]
        self.terms = [self[term] for term in offered]


@staff_only
def add(request: HandlerRequest, pk: int) -> HttpResponse:
    show = show_at(pk)
    asked = request.GET.get("type", "")
    usual = ZENITH if show.plan.is_zenith else show.plan.types[0].value
    kind = asked if asked in TYPES else usual
    line_up = LineUp()
    line_up.set_out(kind)
    initial = {
        "type": kind,
        "elimination": kind != ZENITH and MatchType(kind).is_crowd,
        "token": secrets.token_hex(16),
    }
    return _page(request, show, None, line_up, initial)


@staff_only
def change(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    return _page(request, show_of(match), match, LineUp.of(match), {})


def _page(
    request: HandlerRequest,
    show: Show,
    match: Match | None,
    line_up: LineUp,
    initial: dict[str, object],
) -> HttpResponse:
    back = reverse("show-card", args=[show.pk])
    edit = Edit(
        request,
        lambda data: MatchForm(data, show, match, initial),
        *filter(None, [match]),
        part_of=lambda name: "line_up" if name == "type" else name,
    )
    form = edit.form
    if request.method == "POST":
        line_up = _as_meant(request, form, match)
        if form.is_valid():
            with refusals_into(form):
                if "set_out" in request.POST:
                    line_up.set_out(form.cleaned_data["type"])
                elif "everyone" in request.POST:
                    free = [str(one.id) for one in roster_for(show).values() if not one.is_absent]
                    line_up.sides = [[pk] for pk in dict.fromkeys([*line_up.chosen, *free])]
                elif "grow" in request.POST:
                    line_up.grow(request.POST.get("grow", ""))
                else:
                    with edit.saving():
                        saved = _save(request, show, match, form)
                    return redirect(f"{back}#match-{saved.pk}")
    else:
        try:
            require_open_card(request.user, show)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(back)

    roster, teams = roster_for(show), list(show.season.teams.all())
    entrants = Entrant.objects.filter(match__show=show).values_list("match", "wrestler", "name")
    own = match.pk if match else None
    groups = by_team(roster.values(), teams, {w: "booked" for m, w, _ in entrants if m != own})
    agents = by_team((one for one in roster.values() if one.team is None), ())
    if gone := [(str(w), name) for m, w, name in entrants if m == own and w not in roster]:
        groups.append(("No longer active", gone))
        agents.append(("No longer active", gone))
    context = {
        "show": show,
        "title": "Change the match" if match else "Add a match",
        "form": form,
        "edit": edit,
        "line_up": line_up,
        "chosen": set(line_up.chosen),
        "has_partners": form["type"].value() in [one for one in MatchType if one.has_partners],
        "groups": groups,
        "agents": agents,
        "teams": [("Teams", [(str(team.pk), team.name) for team in teams])] if teams else [],
        "loans": line_up.loans or [("", "")],
        "back": back,
    }
    return render(request, "booking/match.html", context)


def _as_meant(request: HandlerRequest, form: MatchForm, match: Match | None) -> LineUp:
    """A line-up that this tab left alone follows what is saved."""
    sent = LineUp.posted(request.POST)
    return LineUp.of(match) if match and form["line_up"].value() != sent.key else sent


def _save(request: HandlerRequest, show: Show, match: Match | None, form: MatchForm) -> Match:
    line_up, details = _as_meant(request, form, match), dict(form.cleaned_data)
    del details["line_up"]
    token = details.pop("token")
    if match:
        agents = [str(one.id) for one in roster_for(show).values() if one.team is None]
        line_up.pass_on_loans(LineUp.of(match), agents)
    sides, loans = line_up.resolve(show.season)
    chosen = {term: details.pop(term) for term in RULE_BEHIND if term in details}
    booking = with_terms(Booking(sides=sides, loans=loans, **details), chosen, match)
    if match is None:
        return add_match(actor=request.user, show=show, booking=booking, form_token=token)
    change_match(actor=request.user, match=match, booking=booking)
    return match
