from league.models import ending, knockouts, records  # noqa: F401 (registers their models)
from league.models.booking import Absence, Challenge, Pair, ProposedCard
from league.models.draft import Draft, Place, RankedChoice, RankedList

__all__ = [
    "Absence",
    "Challenge",
    "Draft",
    "Pair",
    "Place",
    "ProposedCard",
    "RankedChoice",
    "RankedList",
]
