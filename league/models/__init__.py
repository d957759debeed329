from league.models import ending, knockouts, market, records  # noqa: F401 (registers their models)
from league.models.booking import Absence, Challenge, Pair, ProposedCard
from league.models.draft import Draft, Place, RankedChoice, RankedList
from league.models.pick_em import Prediction
from league.models.votes import Ballot, Vote, VoteTotal

__all__ = [
    "Absence",
    "Ballot",
    "Challenge",
    "Draft",
    "Pair",
    "Place",
    "Prediction",
    "ProposedCard",
    "RankedChoice",
    "RankedList",
    "Vote",
    "VoteTotal",
]
