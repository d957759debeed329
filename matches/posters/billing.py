"""Reading a design from the card, as it stood before the bell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.contrib.auth.models import AnonymousUser
from django.core.files.storage import default_storage

from legion.core.cache import cached
from legion.core.models import League
from matches.posters.designs import (
    MOST_FACES,
    MOST_MATCHES,
    WIDE,
    Bout,
    Design,
    Figure,
    Prize,
    Side,
)
from matches.shows.billing import Card, cards_for
from matches.shows.faces import Face
from matches.shows.models import MOST_SIDES_NAMED, ZENITH, Entrant, Match, Show
from roster.wrestlers.masks.addresses import seed_of
from roster.wrestlers.models import Wrestler


def league_design(league: League) -> Design:
    colours = (league.main_colour, league.accent_colour)
    return Design(WIDE, league.name, league.initials, str(league.logo), colours, "", league.tagline)


@cached
def show_design(show: Show, size: tuple[int, int]) -> Design:
    design = replace(_headed(show), size=size)
    if show.poster and default_storage.exists(str(show.poster)):
        return replace(design, upload=str(show.poster))
    matches = list(show.matches.defer("bout").reverse())
    if size == WIDE:
        return replace(design, bouts=_bouts(matches[:1]))
    billed = matches[:MOST_MATCHES]
    return replace(design, bouts=_bouts(billed), left_off=len(matches) - len(billed))


@cached
def match_design(show: Show, match: Match) -> Design:
    return replace(_headed(show), bouts=_bouts([match]))


def _headed(show: Show) -> Design:
    return replace(league_design(League.current()), title=str(show), subtitle=show.when_and_where)


def _bouts(matches: Sequence[Match]) -> list[Bout]:
    wrestlers = Wrestler.objects.filter(appearances__match__in=matches).only("name", "portrait")
    cast = {one.pk: one for one in wrestlers}
    return [_bout(card, cast) for card in cards_for(matches, AnonymousUser())]


def _bout(card: Card, cast: Mapping[int, Wrestler]) -> Bout:
    match = card.match
    belts = card.at_stake

    def figure(entrant: Entrant, face: Face) -> Figure:
        assert entrant.wrestler_id
        wrestler = cast[entrant.wrestler_id]
        # In a title match, the holder of some other belt is a challenger.
        is_champion = any(belt in belts or not belts for belt in face.belts)
        return Figure(seed_of(wrestler.name), str(wrestler.portrait), is_champion)

    corners = card.corners[:MOST_FACES]
    return Bout(
        card.title,
        " · ".join(filter(None, [match.cup_tie, match.stipulation])),
        [Side(one.name, list(map(figure, one.entrants, one.faces))) for one in corners],
        [Prize(belt.name, str(belt.picture)) for belt in belts],
        is_crowd=match.type == ZENITH or len(corners) > MOST_SIDES_NAMED,
    )
