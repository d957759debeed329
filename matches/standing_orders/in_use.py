"""When standing orders can be set, and by whom. While a rule is off, its pages don't exist."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from legion.core.refusals import Refusal
from matches.shows.models import Show
from matches.standing_orders.models import CheckIn
from roster.accounts.models import Handler
from roster.permissions import require_handler_of
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def shows_trying(rule: HouseRule) -> QuerySet[Show]:
    """Extra shows that try the rule out, and haven't locked."""
    to_come = Show.objects.filter(locked_at=None, season__finished_at=None)
    # As text, because SQLite can't look inside a JSON list.
    return to_come.filter(house_rules__icontains=f'"{rule.value}"')


def is_in_use(rule: HouseRule) -> bool:
    return rule.is_on(Season.current()) or shows_trying(rule).exists()


def require_in_use(rule: HouseRule, wrestler: Wrestler) -> None:
    if not is_in_use(rule):
        rule.require(Season.current())
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler} doesn't wrestle, and so takes no orders.")
    if wrestler.lacks:
        raise Refusal(f"Finish the sheet of {wrestler} first.")


def require_in_corner(actor: Handler, wrestler: Wrestler, rule: HouseRule) -> None:
    require_handler_of(actor, wrestler)
    require_in_use(rule, wrestler)


def own_wrestler(viewer: Handler, pk: int, rule: HouseRule, *, or_staff: bool = False) -> Wrestler:
    if not is_in_use(rule):
        raise Http404
    wrestler = get_object_or_404(Wrestler.objects.with_sheets(), pk=pk)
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
