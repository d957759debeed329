"""Giving an award by hand, and revoking one."""

from secrets import token_urlsafe

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from legion.core.forms import ReasonForm, form_page, offer_choices, posted
from legion.core.names import award_name
from legion.engine.progression import Award
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.seasons.models import Season
from roster.wrestlers import awards
from roster.wrestlers.models import LedgerEntry, Wrestler


class AwardForm(ReasonForm):
    award = forms.TypedChoiceField(coerce=Award, widget=forms.RadioSelect)
    form_token = forms.CharField(
        widget=forms.HiddenInput, max_length=awards.MAX_TOKEN_LENGTH, initial=token_urlsafe
    )
    field_order = ("award",)

    def offer(self, choices: list[Award]) -> None:
        field = self.fields["award"]
        hp = Season.current().award_hp
        offer_choices(
            field, [(award.value, f"{award_name(award)} (+{hp[award]} HP)") for award in choices]
        )
        field.initial = Award.WEEKLY.value


@staff_only
def give(request: HandlerRequest, pk: int) -> HttpResponse:
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    form = AwardForm(posted(request))
    form.offer(awards.awards_open_to(request.user))
    return form_page(
        request,
        form,
        lambda data: awards.give_award(actor=request.user, wrestler=wrestler, **data),
        kicker=wrestler.name,
        title="Give an award",
        lead=f"It counts in {Season.current()}. {wrestler} has {wrestler.hp} HP now.",
        button="Give the award",
        back=wrestler.get_absolute_url(),
        done="The award is in the ledger.",
    )


@staff_only
def revoke(request: HandlerRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(LedgerEntry, pk=pk, kind__in=list(Award))
    awards.require_say_over(request.user, entry.kind)
    return form_page(
        request,
        ReasonForm(posted(request)),
        lambda data: awards.revoke_award(actor=request.user, entry=entry, **data),
        kicker=entry.wrestler.name,
        title=f"Revoke the {entry}",
        lead="It stays in the ledger, marked. If it brought a level, those points are taken back.",
        button="Revoke the award",
        back=entry.wrestler.get_absolute_url(),
        done="The award is revoked.",
    )
