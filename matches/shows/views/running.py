"""The buttons and forms with which staff run a show."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.booking.views.card import ask_about_the_missing
from legion.core.edits import Edit
from legion.core.fields import DeadlineField
from legion.core.forms import (
    LongTextField,
    ReasonForm,
    form_page,
    offer_choices,
    posted,
    press,
)
from legion.core.text import MAX_NOTE_LENGTH
from legion.core.versions import Subject
from matches.shows import actions as shows
from matches.shows import schedule
from matches.shows.actions import TIMES
from matches.shows.house_rules import try_out_rules
from matches.shows.models import Entrant, Show
from matches.shows.progress import open_card, results
from roster.accounts.decorators import HandlerRequest, View, staff_only
from roster.seasons.house_rules import IN_THE_RING


def _button(
    step: Callable[..., None],
    done: str,
    verb: str = "",
    leaves: str = "",
    about: Callable[[Show], Subject] = open_card,
) -> View:
    """`leaves` is the state that it ends. In any other, a press is a repeat or is refused."""

    @require_POST
    @staff_only
    def view(request: HandlerRequest, pk: int) -> HttpResponse:
        show = get_object_or_404(Show, pk=pk)
        if verb and (question := ask_about_the_missing(request, show, verb)):
            return question
        return press(
            request,
            lambda: step(actor=request.user, show=show),
            back=show.get_absolute_url(),
            done=done,
            about=about(show) if show.state == leaves else None,
        )

    return view


announce = _button(
    shows.announce_show,
    "The card is public, and its dice are sealed.",
    "Announce",
    Show.State.DRAFT,
)
lock = _button(shows.lock_show, "The sheets are locked.", "Lock", Show.State.ANNOUNCED)
roll = _button(
    shows.roll_show, "The sheets are locked, and the dice are cast.", "Roll", Show.State.ANNOUNCED
)
publish = _button(
    shows.publish_show, "The results are out.", leaves=Show.State.LOCKED, about=results
)


class TimesForm(forms.Form):
    sheet_deadline = DeadlineField(required=False, help_text="The show locks itself then.")
    rolls_on_lock = forms.BooleanField(required=False, label="Roll as soon as that deadline passes")
    writing_deadline = DeadlineField(required=False)
    publish_at = DeadlineField(required=False, help_text="Leave it empty to publish by hand.")
    reason = LongTextField(
        required=False,
        max_length=MAX_NOTE_LENGTH,
        help_text="Needed to move a deadline. This goes in the public log.",
    )

    def __init__(self, data: QueryDict | None, show: Show) -> None:
        super().__init__(data, initial=_times_of(show))
        if show.state == Show.State.DRAFT:
            del self.fields["reason"]
        if not show.card_is_open:
            del self.fields["sheet_deadline"], self.fields["rolls_on_lock"]


def _times_of(show: Show) -> dict[str, Any]:
    return {name: getattr(show, name) for name in (*TIMES, "rolls_on_lock")}


def _as_meant(typed: datetime | None, stored: datetime | None) -> datetime | None:
    """The form shows no seconds, so a time that was left alone mustn't count as moved."""
    return stored if stored and typed == stored.replace(second=0, microsecond=0) else typed


@staff_only
def times(request: HandlerRequest, pk: int) -> HttpResponse:
    show = get_object_or_404(Show, pk=pk)

    def save(data: dict[str, Any]) -> None:
        saved = _times_of(show)
        data |= {name: _as_meant(data[name], saved[name]) for name in TIMES if name in data}
        shows.set_times(actor=request.user, show=show, **saved | data)

    return form_page(
        request,
        Edit(request, lambda data: TimesForm(data, show), show),
        save,
        title="Deadlines",
        kicker=show.with_week,
        button="Save",
        back=show.get_absolute_url(),
        done="The times are saved.",
    )


class UnlockForm(ReasonForm):
    sheet_deadline = DeadlineField(
        required=False, label="New sheet deadline", help_text="Leave it empty to lock by hand."
    )


@staff_only
def unlock(request: HandlerRequest, pk: int) -> HttpResponse:
    show = get_object_or_404(Show, pk=pk)
    return form_page(
        request,
        UnlockForm(posted(request)),
        lambda data: shows.unlock_show(actor=request.user, show=show, **data),
        title="Unlock the show",
        kicker=show.with_week,
        lead="Everyone can change their lists again. Sheets are copied afresh at the next lock.",
        button="Unlock",
        back=show.get_absolute_url(),
        done="The sheets are open again.",
    )


class TryOutForm(forms.Form):
    rules = forms.MultipleChoiceField(
        label="Rules to try", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, show: Show) -> None:
        super().__init__(data, initial={"rules": show.house_rules})
        rules = [
            (rule.value, rule.label + " (on all season)" * rule.is_on(show.season))
            for rule in IN_THE_RING
        ]
        offer_choices(self.fields["rules"], rules)


@staff_only
def try_out(request: HandlerRequest, pk: int) -> HttpResponse:
    show = get_object_or_404(Show, pk=pk, kind=Show.Kind.SPECIAL)
    return form_page(
        request,
        Edit(request, lambda data: TryOutForm(data, show), show),
        lambda data: try_out_rules(actor=request.user, show=show, **data),
        title="Try out house rules",
        kicker=show.with_week,
        lead="They apply to this show alone, which scores no points, with the season's deck, "
        "referees and time limit.",
        button="Save",
        back=show.get_absolute_url(),
        done="The show's rules are saved.",
    )


@staff_only
def remove_special(request: HandlerRequest, pk: int) -> HttpResponse:
    show = get_object_or_404(Show, pk=pk)
    return form_page(
        request,
        forms.Form(posted(request)),
        lambda data: schedule.remove_special(actor=request.user, show=show),
        title="Remove the show",
        kicker=show.with_week,
        lead="Its card goes with it. This can't be undone.",
        button="Remove it",
        back=reverse("shows"),
        done="The show is off the schedule.",
    )


@staff_only
def call_off(request: HandlerRequest, pk: int) -> HttpResponse:
    show = get_object_or_404(Show, pk=pk)
    places = Entrant.objects.filter(match__show=show).order_by("pk")
    ties = " Its cup ties are due again." * show.matches.exclude(cup_tie="").exists()
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: schedule.call_off_show(actor=request.user, show=show, **data),
        about=Subject("The card", lambda: list(places.values_list("match", "wrestler"))),
        title="Call off the show",
        kicker=show.with_week,
        lead=f"Its card and deadlines go for good.{ties} Writers keep their stories and entries, "
        "and everyone concerned is told. You can book it afresh.",
        button="Call it off",
        back=show.get_absolute_url(),
        done="The show is called off.",
    )
