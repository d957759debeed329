from math import ceil
from typing import Any

from django import template

from league.lab.models import MatchOdds
from league.lab.odds import has_odds, line_up_of
from legion.engine.odds import Odds
from matches.shows.models import Show

register = template.Library()


@register.filter
def as_chance(chance: float, is_certain: bool = False) -> str:
    """Only a certainty is rounded to all or nothing."""
    words = f"{chance:.0%}"
    return words if is_certain else {"0%": "<1%", "100%": ">99%"}.get(words, words)


@register.inclusion_tag("lab/match_odds.html", takes_context=True)
def match_odds(
    context: template.Context, show: Show, card: Any, explained: bool = False
) -> dict[str, Any]:
    """In one query for all the cards of a show."""
    is_billed = show.state in (Show.State.ANNOUNCED, Show.State.LOCKED)
    if card.match.is_written or not (is_billed and has_odds(show.season)):
        return {}
    key = f"odds of {show.key}"
    kept: dict[Any, Any] = context.render_context.dicts[0]  # the page's: it outlasts an include
    if key not in kept:
        stored = MatchOdds.objects.filter(match__show=show).defer("inputs")
        kept[key] = {odds.pk: odds for odds in stored}
    found: MatchOdds | None = kept[key].get(card.match.pk)
    if found is None or found.line_up != line_up_of(card.match):
        return {"is_waiting": True}
    if not found.wins:
        return {"is_waiting": found.is_possible}
    odds = Odds(tuple(found.wins), found.draws)
    return {
        "sides": list(zip(card.corners, odds.chances, strict=True)),
        "draw": odds.draws / odds.matches,
        "matches": f"{odds.matches:,}",
        "margin": ceil(100 * odds.margin),
        "explained": explained,
    }
