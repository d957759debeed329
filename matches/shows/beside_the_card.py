"""What a show's page and a match's page both say of a match, beyond its card."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from legion.core.versions import version_of
from matches.results.models import Seal
from matches.shows.billing import Card
from matches.shows.models import Entrant, Show
from roster.accounts.models import Handler, Viewer


@dataclass(frozen=True)
class Billing:
    card: Card
    seals: Sequence[Seal]
    own_places: Sequence[tuple[Entrant, str]]
    """Where the reader may give a lucky word, with the version of the one that is there."""


def billings_for(show: Show, cards: Sequence[Card], viewer: Viewer) -> list[Billing]:
    dice = [card.match for card in cards if not card.match.is_written]
    seals, places = defaultdict(list), defaultdict(list)
    for seal in Seal.objects.filter(match__in=dice).defer("secret", "words"):
        # A second seal would tell of a void.
        if show.is_published or seal.match_id not in seals:
            seals[seal.match_id].append(seal)
    if show.state == Show.State.ANNOUNCED and isinstance(viewer, Handler):
        for place in Entrant.objects.filter(match__in=dice, wrestler__handler=viewer):
            places[place.match_id].append((place, version_of(place.word)))
    return [Billing(card, seals[card.match.pk], places[card.match.pk]) for card in cards]
