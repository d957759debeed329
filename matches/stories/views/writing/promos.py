"""The button that starts a promo for a match."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from legion.core.forms import refusals_flashed
from legion.core.numbers import whole_number
from matches.shows.finding import league_match
from matches.stories.promos.actions import start_promo
from roster.accounts.decorators import HandlerRequest, handlers_only
from roster.wrestlers.models import Wrestler


@require_POST
@handlers_only
def start(request: HandlerRequest, pk: int) -> HttpResponse:
    match = league_match(request.user, pk)
    speaker = Wrestler.objects.filter(pk=whole_number(request.POST.get("speaker")) or 0).first()
    with refusals_flashed(request):
        piece = start_promo(actor=request.user, match=match, speaker=speaker)
        return redirect("piece-edit", piece.pk)
    return redirect(match)
