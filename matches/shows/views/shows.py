"""The schedule, and a show's own page."""

from typing import Any

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from league.awards.rope_views import honours_context
from league.awards.weekly import weekly_award_context
from league.home.cache import cached_page
from league.programme.parts import programme_of, record_of
from league.seasons.views.choosing import asked_season
from legion.core.paging import page_of
from matches.shows.beside_the_card import billings_for
from matches.shows.billing import cards_for
from matches.shows.dates import by_date
from matches.shows.finding import show_at
from matches.shows.house_rules import ring_rules_at
from matches.shows.models import ZENITH, Match, Show
from matches.shows.progress import STAGES, progress_of
from matches.standing_orders.views.check_ins import check_in_context
from matches.stories.models import Piece
from matches.stories.owing import matches_without_story
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.models import Membership


@cached_page
def schedule(request: HttpRequest) -> HttpResponse:
    season, viewer = asked_season(request), request.user
    shows = season.shows.order_by(*by_date())
    closing = Match.objects.filter(show=OuterRef("pk")).order_by("-position", "-pk")
    last_ids = season.shows.annotate(last=Subquery(closing.values("pk")[:1])).values("last")
    main_events = cards_for(Match.objects.visible_to(viewer).filter(pk__in=last_ids), viewer)
    cards = {card.match.show_id: card for card in main_events}
    stages = (
        {p.show.pk: p.stage for p in progress_of(season.shows.all())} if viewer.is_staff else {}
    )
    coming = (Show.State.ANNOUNCED, Show.State.LOCKED)
    up_next = next((show for show in shows if show.state in coming), None)
    context = {
        "season": season,
        "seasons": Season.objects.all(),
        "up_next": up_next,
        "rows": [
            (show, stages.get(show.pk, show.state), cards.get(show.pk))
            for show in sorted(shows, key=lambda show: show != up_next)
        ],
    }
    return render(request, "shows/schedule.html", context)


@cached_page
def show_page(request: HttpRequest, pk: int) -> HttpResponse:
    show, viewer = show_at(pk), request.user
    context: dict[str, Any] = {"show": show, "is_open": show.season.finished_at is None}
    if viewer.is_staff:
        [progress] = progress_of(Show.objects.filter(pk=pk))
        context |= {"progress": progress, "stages": STAGES}
        context["has_ring_rules"] = bool(ring_rules_at(show))
        if request.headers.get("HX-Request"):
            if progress.is_rolling:
                return render(request, "shows/rolling.html", context)
            return HttpResponseClientRefresh()
        if show.state == Show.State.LOCKED:
            context["stories_missing"] = len(matches_without_story(show))
    if show.is_published:
        context |= programme_of(request, show, Piece.objects.published())
        billings = [part.billing for part in context["parts"] if part.billing]
    else:
        cards = cards_for(Match.objects.visible_to(viewer).filter(show=show), viewer)
        billings = context["billings"] = billings_for(show, cards, viewer)
    if isinstance(viewer, Handler):
        context["may_claim"] = _claimable(viewer, show)
        context["writes"] = set(show.matches.filter(writers=viewer).values_list("pk", flat=True))
    context |= {
        "sealed": [billing for billing in billings if billing.seals],
        "page": page_of(request, record_of(show, viewer)),
        "check_in": check_in_context(show, viewer),
        "gives_orders": _gives_orders(viewer, show),
        **weekly_award_context(show, viewer),
        **honours_context(show, viewer),
    }
    return render(request, "shows/show.html", context)


def _claimable(viewer: Handler, show: Show) -> set[int]:
    """Where to offer the button. `claim_match` has the last word."""
    matches = show.matches.exclude(writers__is_active=True)
    if not show.is_published:
        matches = matches.filter(entrants__wrestler__handler=viewer).exclude(type=ZENITH)
    return set(matches.values_list("pk", flat=True))


def _gives_orders(viewer: object, show: Show) -> bool:
    is_asking = show.state == Show.State.DRAFT and show.plan.orders
    if not is_asking or not isinstance(viewer, Handler):
        return False
    captains = Membership.objects.current().filter(season=show.season, is_captain=True)
    return viewer.is_commissioner or captains.filter(wrestler__handler=viewer).exists()
