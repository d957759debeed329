"""Asking before a match that the public has seen is removed."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from legion.core.forms import form_page, get_or_post, posted
from matches.exhibitions.actions import remove_exhibition
from matches.shows.card import remove_match
from matches.shows.models import Match
from roster.accounts.decorators import HandlerRequest, staff_only


@staff_only
@get_or_post
def remove(request: HandlerRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
    if show := match.show:
        back = reverse("show-card", args=[show.pk])
        loss = "Its handlers are told, and its lucky words and picks go. Writers keep their work."
    else:
        back = f"{reverse('matches')}?kind=exhibitions"
        loss = "Its address stops working."
    act = remove_match if show else remove_exhibition
    return form_page(
        request,
        forms.Form(posted(request)),
        lambda data: act(actor=request.user, match=match),
        title="Remove this match?",
        kicker=f"{show or 'Exhibition'} · {match}",
        lead=f"{loss} This can't be undone.",
        button="Remove it",
        back=back,
        done=f"{match} is off the card." if show else "The exhibition is removed.",
    )
