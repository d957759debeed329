from typing import Any

from django import template

from league.knockouts.models import Knockout
from league.knockouts.tournaments import tournaments_of
from matches.shows.models import Match
from roster.wrestlers.models import Wrestler

register = template.Library()


@register.inclusion_tag("knockouts/tie_note.html")
def which_tie(match: Match) -> dict[str, Any]:
    """For a match's own page. A card has `Match.cup_tie`, at no cost."""
    for cup in tournaments_of(Knockout.objects.filter(tie_matches__match=match)):
        (meeting,) = (one for one in cup.meetings if one.match == match)
        return {"cup": cup, "tie": cup.tie(meeting.tie), "is_overtaken": meeting in cup.overtaken}
    return {}


@register.inclusion_tag("knockouts/of_a_wrestler.html")
def cups_of(wrestler: Wrestler) -> dict[str, Any]:
    """Those won, and those that they are still in."""
    cups = tournaments_of(Knockout.objects.filter(entrants__wrestler=wrestler).reverse())
    still_in = [
        (cup, tie)
        for cup in cups
        if cup.state == "running"
        for tie in cup.bracket.ties
        if wrestler.pk in tie.pair and not (tie.win or tie.is_bye)
    ]
    return {"won": [cup for cup in cups if cup.winner == wrestler], "still_in": still_in}
