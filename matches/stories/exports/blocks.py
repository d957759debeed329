"""What the copies of cards, shows and pieces have in common."""

from collections.abc import Iterator

from django.template.defaultfilters import pluralize
from django.urls import reverse

from matches.shows.billing import Card
from matches.shows.models import Match, Show
from matches.stories.exports.addresses import Site
from matches.stories.exports.document import (
    Block,
    Heading,
    Line,
    Paragraph,
    Picture,
)


def dotted(*texts: str) -> Line:
    return Line(" · ".join(filter(None, texts)))


def owned_up(is_own_interest: bool) -> str:
    return " (own interest)" if is_own_interest else ""


def _drawn(site: Site, show: Show | None, route: str, pk: int, alt: str) -> list[Block]:
    """Only where a forum's readers could load it."""
    if not (site.league.address and show) or show.state == Show.State.DRAFT:
        return []
    return [Picture(site.link_to(reverse(route, args=[pk])), alt)]


def graphic(site: Site, match: Match) -> list[Block]:
    return _drawn(site, match.show, "match-graphic", match.pk, "The match graphic")


def masthead(site: Site, show: Show) -> list[Block]:
    kind = show.get_kind_display() if show.title else ""
    week = f"Week {show.week}" if show.title and show.week else ""
    about = dotted(str(site.league), str(show.season), week, kind)
    stakes = Line("" if show.week else "No points are at stake.")
    poster = _drawn(site, show, "show-poster", show.pk, "The poster")
    lines = [Line(show.when_and_where), Line(show.blurb), about, stakes]
    return [Heading(str(show), is_title=True), Paragraph(lines), *poster]


def billing_lines(card: Card, is_main_event: bool) -> Iterator[Line]:
    yield dotted("Main event" * is_main_event, card.billing)
    if card.terms:
        yield Line(card.terms.summary)
    teams = [" & ".join(map(str, corner.teams)) for corner in card.corners]
    names = [corner.name_in_full for corner in card.corners]
    if " vs. ".join(corner.name for corner in card.corners) != card.title:
        # The title of a crowded match names nobody.
        sides = zip(names, teams, strict=True)
        yield Line(", ".join(f"{name} ({team})" if team else name for name, team in sides))
    else:
        if any(corner.billed_as for corner in card.corners):
            yield Line(" vs. ".join(names))
        if any(teams):
            yield Line(" vs. ".join(team or "No team" for team in teams))
    for corner in card.corners:
        yield from (Line(f"{one} is on loan.") for one in corner.entrants if one.on_loan)
        yield from (Line(f"{corner.name}: enters with {one.the_name}.") for one in corner.belts)


def result_lines(site: Site, card: Card) -> Iterator[Line]:
    outcome = card.outcome
    own_interest = owned_up(outcome is not None and outcome.own_interest)
    yield Line(f"Official result: {card.official_result}{own_interest}", is_bold=True)
    for belt in (one.belt for one in card.belts if one.crowns):
        winners = next(corner for corner in card.corners if corner.won)
        yield Line(f"New champion{pluralize(winners.entrants)}: {winners.name} ({belt})")
    yield from map(Line, outcome.reason.splitlines() if outcome else ())
    more = "The transcript" if outcome and outcome.is_roll else "The match's record"
    yield Line(more, site.link_to(card.match.get_absolute_url()))
