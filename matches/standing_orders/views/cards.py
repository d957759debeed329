"""A wrestler's card preferences and manager, and staff's look at their standing orders."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Exists
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from legion.core.edits import Edit
from legion.core.forms import form_page, refusals_into
from legion.engine.house.corner import CardPreferences, Discard, Fouls
from legion.engine.house.deck import Card, Holder
from legion.engine.house.discards import IN_WORDS
from matches.shows.counts_from import counts_from
from matches.standing_orders.cards import managers_open_to, set_card_preferences, set_manager
from matches.standing_orders.in_use import is_in_use, own_wrestler, shows_trying
from matches.standing_orders.looking import SECRET_RULES, look_at_standing_orders
from matches.standing_orders.reading_back import read_back
from roster.accounts.decorators import HandlerRequest, handlers_only, staff_only
from roster.permissions import handles
from roster.seasons.house_rules import HouseRule, deck_of
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

FOULS = {
    "": "In character: always as a heel, and otherwise until warned",
    Fouls.ALWAYS.value: "Always, even at the risk of a disqualification",
    Fouls.UNTIL_WARNED.value: "Until the referee gives a warning",
    Fouls.NEVER.value: "Never: keep dirty cards for discards",
}
NEVER = 0
RANKS = [*enumerate(("1st", "2nd", "3rd", "4th", "5th", "6th", "7th"), start=1), (NEVER, "Never")]


class PreferencesForm(forms.Form):
    fouls = forms.ChoiceField(
        label="Play a dirty card", choices=FOULS.items(), required=False, widget=forms.RadioSelect
    )

    def __init__(self, data: QueryDict | None, saved: CardPreferences, deck: Sequence[Card]):
        self.ranks = {discard: rank for rank, discard in enumerate(saved.discards, start=1)}
        super().__init__(data, initial={"fouls": saved.fouls or "", "spare": list(saved.spare)})
        self.fields["spare"] = forms.MultipleChoiceField(
            label="Cards kept spare",
            choices=[(card.name, card.name) for card in deck],
            required=False,
            error_messages={"invalid_choice": "The deck no longer has %(value)s. Save again."},
        )
        self.in_order = list(dict.fromkeys([*saved.discards, *Discard]))
        for discard in self.in_order:
            self.fields[discard.value] = forms.TypedChoiceField(
                label=discard.label,
                help_text=IN_WORDS[discard],
                choices=RANKS,
                coerce=int,
                initial=self.ranks.get(discard, NEVER),
                widget=forms.Select({"class": "form-select"}),
            )

    def discard_fields(self) -> list[forms.BoundField]:
        return [self[discard.value] for discard in self.in_order]

    def preferences(self) -> CardPreferences:
        """Where two discards are given one place, the one that was moved there takes it."""
        chosen = self.cleaned_data
        wanted = [discard for discard in self.in_order if chosen[discard.value] != NEVER]
        wanted.sort(key=lambda one: (chosen[one.value], -self.ranks.get(one, len(RANKS))))
        fouls = Fouls(chosen["fouls"]) if chosen["fouls"] else None
        return CardPreferences(fouls, tuple(chosen["spare"]), tuple(wanted))


def preferences_in_words(preferences: CardPreferences) -> dict[str, str]:
    return {
        "Play a dirty card": FOULS[preferences.fouls or ""],
        "Cards kept spare": ", ".join(preferences.spare) or "None",
        "Discards": ", ".join(discard.label for discard in preferences.discards) or "None",
    }


def _can_only_discard(wrestler: Wrestler, card: Card) -> bool:
    return {
        Holder.FACES: wrestler.alignment != Wrestler.Alignment.FACE,
        Holder.HEELS: wrestler.alignment != Wrestler.Alignment.HEEL,
        Holder.MANAGED: not wrestler.has_manager,
    }.get(card.holder, False)


@handlers_only
def preferences(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = own_wrestler(request.user, pk, HouseRule.CARDS)
    deck = deck_of(Season.current())
    edit = Edit(
        request,
        lambda data: PreferencesForm(data, wrestler.card_preferences, deck),
        wrestler,
        part_of=lambda field: "discards" if field in list(Discard) else field,
    )
    form = edit.form
    context: dict[str, Any] = {
        "wrestler": wrestler,
        "form": form,
        "edit": edit,
        "deck": [(card, _can_only_discard(wrestler, card)) for card in deck],
    }
    if form.is_valid():
        with refusals_into(form), edit.saving():
            set_card_preferences(
                actor=request.user, wrestler=wrestler, preferences=form.preferences()
            )
            messages.success(request, f"Saved. {counts_from(wrestler)}")
            return redirect(request.path)
    return render(request, "standing_orders/cards.html", context)


@handlers_only
def manager(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = own_wrestler(request.user, pk, HouseRule.CARDS, or_staff=True)
    on_offer = managers_open_to(request.user) | Wrestler.objects.filter(clients=wrestler)

    def form_for(data: QueryDict | None) -> forms.Form:
        form = forms.Form(data, initial={"manager": wrestler.managed_by_id})
        form.fields["manager"] = forms.ModelChoiceField(
            Wrestler.objects.filter(pk__in=on_offer.values("pk")),
            required=False,
            empty_label="No manager",
            help_text="The choice goes in the public log. To get a manager, apply for a character "
            "of that kind. Staff can pair a wrestler with another handler's manager.",
        )
        return form

    def choose(chosen: dict[str, Any]) -> None:
        set_manager(actor=request.user, wrestler=wrestler, **chosen)
        messages.success(request, f"Saved. {counts_from(wrestler)}")

    return form_page(
        request,
        Edit(request, form_for, wrestler),
        choose,
        title="Manager",
        kicker=wrestler.name,
        lead="A manager from the roster is worth one more card in singles and tag matches.",
        button="Save",
        back=wrestler.get_absolute_url(),
    )


def try_outs() -> dict[str, Exists]:
    """Annotations for standing_orders/tools.html, which so costs the profile no query."""
    return {
        "cards_are_tried": Exists(shows_trying(HouseRule.CARDS)),
        "orders_are_tried": Exists(shows_trying(HouseRule.ORDERS)),
    }


@require_POST
@staff_only
def look(request: HandlerRequest, pk: int) -> HttpResponse:
    """They are the reply to the POST, so that no address shows them without a line in the log."""
    if not any(map(is_in_use, SECRET_RULES)):
        raise Http404
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    seen = look_at_standing_orders(actor=request.user, wrestler=wrestler)
    context = {
        "wrestler": wrestler,
        "is_own": handles(request.user, wrestler),
        "seen": seen,
        "preferences": seen.preferences and preferences_in_words(seen.preferences),
        "read_back": seen.orders and read_back(seen.orders, wrestler.hp),
    }
    return render(request, "standing_orders/look.html", context)
