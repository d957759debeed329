"""The deck editor."""

from typing import Any

from django import forms
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import capfirst

from league.house_rules.actions import (
    deck_with,
    restore_starter_deck,
    ring_is_locked,
    save_card,
    set_copies,
)
from legion.core.edits import Edit
from legion.core.forms import form_page, posted, refusals_into
from legion.core.versions import Subject
from legion.engine.house.deck import (
    MAX_CARD_NAME_LENGTH,
    MAX_CARDS,
    MAX_COPIES,
    STARTER_DECK,
    Card,
    Effect,
    Holder,
    When,
)
from legion.engine.phrases import count_of
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.house_rules import deck_of
from roster.seasons.models import Season

_COPIES = [(n, count_of(n, "copy", "copies")) for n in range(1, MAX_COPIES + 1)]
_EFFECTS = {
    f"{effect}:{amount}": (effect, amount) for effect in Effect for amount in effect.amounts or (0,)
}
"""An effect and its amount are one choice, so that they always fit each other."""


class CopiesForm(forms.Form):
    """Fields are named after cards, so a page from before another change alters no wrong one."""

    def __init__(self, data: QueryDict | None, deck: tuple[Card, ...]) -> None:
        super().__init__(data)
        self.deck = deck
        for card in deck:
            self.fields[self._field_of(card)] = forms.TypedChoiceField(
                label=f"Copies of {card.name}",
                choices=[*_COPIES, (0, "Remove")],
                coerce=int,
                empty_value=None,
                initial=card.copies,
                required=False,
                widget=forms.Select({"class": "form-select form-select-sm"}),
            )

    @staticmethod
    def _field_of(card: Card) -> str:
        return f"copies-{card.name.encode().hex()}"

    def cards(self) -> list[tuple[Card, forms.BoundField]]:
        return [(card, self[self._field_of(card)]) for card in self.deck]

    def copies(self) -> dict[str, int]:
        chosen = {card.name: self.cleaned_data[self._field_of(card)] for card in self.deck}
        return {name: copies for name, copies in chosen.items() if copies is not None}


class CardForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_CARD_NAME_LENGTH, help_text=f"Up to {MAX_CARD_NAME_LENGTH} characters."
    )
    when = forms.ChoiceField(label="Condition", choices=[(one.value, one.words) for one in When])
    effect = forms.ChoiceField(
        choices=[(key, capfirst(one.words(amount))) for key, (one, amount) in _EFFECTS.items()]
    )
    holder = forms.ChoiceField(
        label="Who may play it",
        choices=[(one.value, one.words) for one in Holder],
        help_text="Anyone else who is dealt it can still discard it.",
    )
    dirty = forms.BooleanField(
        label="It is a foul", required=False, help_text="A referee may see it."
    )
    copies = forms.TypedChoiceField(choices=_COPIES, coerce=int, initial=2)

    def __init__(self, data: QueryDict | None, card: Card | None) -> None:
        initial = {name: getattr(card, name) for name in self.base_fields} if card else {}
        if card:
            initial["effect"] = f"{card.effect}:{card.amount}"
        super().__init__(data, initial=initial)

    def card(self) -> Card:
        chosen = self.cleaned_data
        effect, amount = _EFFECTS[chosen["effect"]]
        when, holder = When(chosen["when"]), Holder(chosen["holder"])
        return Card(chosen["name"], when, effect, amount, holder, chosen["dirty"], chosen["copies"])


@commissioner_only
def deck(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    cards = deck_of(season)
    edit = Edit(request, lambda data: CopiesForm(data, deck_of(season)), season)
    return form_page(
        request,
        edit,
        lambda _: set_copies(actor=request.user, season=season, copies=edit.form.copies()),
        title="The deck",
        button="Save the deck",
        back=request.path,
        done="The deck is saved.",
        template="house_rules/deck.html",
        season=season,
        size=sum(card.copies for card in cards),
        most_cards=MAX_CARDS,
        is_starter=cards == STARTER_DECK,
        is_locked=bool(season.finished_at) or ring_is_locked(season),
    )


def _card_called(name: str, season: Season) -> Card | None:
    return next((card for card in deck_of(season) if card.name == name), None)


@commissioner_only
def card(request: HandlerRequest, pk: int) -> HttpResponse:
    """Builds a new card, or changes the one that `?name=` gives."""
    season = get_object_or_404(Season, pk=pk)
    name = request.GET.get("name", "")
    old = _card_called(name, season)
    if name and not old and request.method != "POST":
        raise Http404
    edit = Edit(request, lambda data: CardForm(data, _card_called(name, season) or old), season)
    form = edit.form
    page: dict[str, Any] = {
        "title": f"Change {old.name}" if old else "Build a card",
        "button": "Save the card",
        "back": reverse("season-deck", args=[season.pk]),
        "season": season,
        "card": None if form.is_bound else old,
    }
    if "preview" in request.POST:
        if form.is_valid():
            page["card"] = form.card()
            with refusals_into(form):
                deck_with(season, form.card(), replacing=name)
        return render(request, "house_rules/card_builder.html", page | {"form": form, "edit": edit})
    return form_page(
        request,
        edit,
        lambda _: save_card(actor=request.user, season=season, card=form.card(), replacing=name),
        done="The card is in the deck.",
        template="house_rules/card_builder.html",
        **page,
    )


@commissioner_only
def restore(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    return form_page(
        request,
        forms.Form(posted(request)),
        lambda _: restore_starter_deck(actor=request.user, season=season),
        title="Restore the starter deck",
        kicker=season.name,
        lead="Your own cards and changes go. The log keeps the wording of each card that does.",
        button="Restore the starter deck",
        back=reverse("season-deck", args=[season.pk]),
        done="The starter deck is back.",
        about=Subject("The deck", lambda: season.deck, season),
    )
