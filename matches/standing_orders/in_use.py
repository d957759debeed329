"""When a wrestler's standing orders can be set, and by whom."""

from django.db.models import QuerySet

from legion.core.refusals import Refusal
from matches.shows.models import Show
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


def require_in_corner(actor: Handler, wrestler: Wrestler, rule: HouseRule) -> None:
    require_handler_of(actor, wrestler)
    require_in_use(rule, wrestler)
