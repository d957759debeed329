"""What these pages and their API share. While a rule is off, its pages don't exist."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from matches.shows.models import Show
from matches.standing_orders.in_use import is_in_use
from matches.standing_orders.models import CheckIn
from roster.accounts.models import Handler
from roster.permissions import require_handler_of
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def own_wrestler(viewer: Handler, pk: int, rule: HouseRule, *, or_staff: bool = False) -> Wrestler:
    if not is_in_use(rule):
        raise Http404
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    require_handler_of(viewer, wrestler, or_staff=or_staff)
    return wrestler


def week_with(rule: HouseRule, pk: int) -> Show:
    show = get_object_or_404(Show.objects.select_related("season"), pk=pk, week__gte=1)
    if not rule.is_on(show.season):
        raise Http404
    return show


def season_with_check_ins(pk: int) -> Season:
    """Those that were counted stay readable when the rule is turned off."""
    season = get_object_or_404(Season, pk=pk)
    if not (season.has_check_ins or CheckIn.objects.counted().filter(show__season=season).exists()):
        raise Http404
    return season
