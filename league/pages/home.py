from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from matches.models import Match
from matches.pages.cards import cards_for


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    latest = Match.objects.visible_to(request.user).order_by("-pk")[:4]
    return render(request, "league/home.html", {"cards": cards_for(latest, request.user)})
