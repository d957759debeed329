"""Orders in advance: a list that takes the place of a wrestler's own for one week."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from django.db.models import QuerySet

from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.engine.legality import cap_problems, strategy_problems
from legion.engine.moves import Move
from legion.engine.strategy_json import strategy_to_json
from matches.shows.models import Entrant, Show
from matches.standing_orders.models import AdvanceList, AdvanceListQuerySet
from roster.accounts.models import Handler
from roster.permissions import require_handler_of
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.teams.actions import require_open
from roster.wrestlers.models import Wrestler


def weeks_to_come(season: Season) -> QuerySet[Show]:
    return season.shows.filter(week__gte=1, locked_at=None)


def lists_to_come(season: Season) -> AdvanceListQuerySet:
    waiting = AdvanceList.objects.filter(show__in=weeks_to_come(season))
    return waiting.select_related("show__season", "wrestler").order_by("show__week", "pk")


def problems_under(season: Season, strategy: Sequence[Move]) -> list[str]:
    findings = [*strategy_problems(strategy), *cap_problems(strategy, season.caps)]
    return [finding.message for finding in findings]


def why_unusable(filed: AdvanceList) -> str:
    """Empty while it can be used. The season's settings may have changed since it was filed."""
    season = filed.show.season
    if not HouseRule.ADVANCE_ORDERS.is_on(season):
        return f"{season} no longer takes orders in advance."
    return " ".join(problems_under(season, filed.strategy_list))


def _require_in_time(actor: Handler, wrestler: Wrestler, show: Show) -> None:
    require_handler_of(actor, wrestler)
    HouseRule.ADVANCE_ORDERS.require(show.season)
    require_open(show.season)
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler} doesn't wrestle, and so has no moves.")
    if not show.week:
        raise Refusal(f"{show} isn't one of the season's weeks.")
    if not show.card_is_open:
        raise Refusal(f"{show} is {show.state}, so its lists are fixed.")


@action
def file_in_advance(
    *, actor: Handler, wrestler: Wrestler, show: Show, strategy: Sequence[Move]
) -> AdvanceList:
    _require_in_time(actor, wrestler, show)
    if problems := problems_under(show.season, strategy):
        raise Refusal(*problems, field="strategy")
    sent = strategy_to_json(strategy)
    return show.advance_lists.update_or_create(wrestler=wrestler, defaults={"strategy": sent})[0]


@action
def withdraw_advance_list(*, actor: Handler, wrestler: Wrestler, show: Show) -> None:
    _require_in_time(actor, wrestler, show)
    show.advance_lists.filter(wrestler=wrestler).delete()


def with_advance_lists(show: Show, entrants: Iterable[Entrant]) -> Iterator[Entrant]:
    """A step, for copying sheets: a wrestler with a list filed is swapped for an unsaved double."""
    lists = {filed.wrestler_id: filed for filed in show.advance_lists.all()}
    for entrant in entrants:
        wrestler = entrant.wrestler
        if wrestler and (filed := lists.get(wrestler.pk)):
            if why_not := why_unusable(filed):
                notify(
                    [wrestler.handler],
                    f"The list that was filed for {wrestler} in {show} wasn't used",
                    body=f"{why_not} Their usual list was used instead.",
                    link=wrestler.get_absolute_url(),
                    key=f"advance list {filed.pk} unusable at {show.locked_at}",
                )
            else:
                entrant.wrestler = double = copy(wrestler)
                double.strategy = filed.strategy
        yield entrant
