"""What cups put on other parts' pages."""

from django.template import Context

from league.knockouts.models import Knockout
from league.knockouts.tournaments import running_in, tournaments_of


def _render(name: str, page: Context, **more: object) -> str:
    with page.push(more):
        assert page.template
        return page.template.engine.get_template(f"knockouts/{name}.html").render(page)


def which_tie(page: Context) -> str:
    """For a match's own page. A card has `Match.cup_tie`, at no cost."""
    match = page["card"].match
    cups = Knockout.objects.filter(tie_matches__match=match)
    for cup in tournaments_of(cups) if match.cup_tie else ():
        (meeting,) = (one for one in cup.meetings if one.match == match)
        tie, is_overtaken = cup.tie(meeting.tie), meeting in cup.overtaken
        return _render("tie_note", page, cup=cup, tie=tie, is_overtaken=is_overtaken)
    return ""


def cups_of_wrestler(page: Context) -> str:
    """Those won, and those that they are still in."""
    wrestler = page["wrestler"]
    if not wrestler.knockout_places.exists():
        return ""
    cups = tournaments_of(Knockout.objects.filter(entrants__wrestler=wrestler).reverse())
    still_in = [
        (cup, tie)
        for cup in cups
        if cup.state == "running"
        for tie in cup.bracket.ties
        if wrestler.pk in tie.pair and not (tie.win or tie.is_bye)
    ]
    won = [cup for cup in cups if cup.winner == wrestler]
    return _render("of_a_wrestler", page, won=won, still_in=still_in)


def due_ties(page: Context) -> str:
    cups = running_in(page["show"].season) if page["is_open"] else []
    due = [(cup, tie, cup.wrestlers_in(tie)) for cup in cups for tie in cup.unbooked]
    return _render("due", page, due_ties=due) if due else ""
