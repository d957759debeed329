from matches.models.matches import ZENITH, Entrant, Match
from matches.models.outcomes import Outcome, Score
from matches.models.seals import Seal
from matches.models.shows import EntryClosing, Show
from matches.models.standing_orders import AdvanceList, CheckIn
from matches.models.titles import Belt, BeltDecision, Stake

__all__ = [
    "ZENITH",
    "AdvanceList",
    "Belt",
    "BeltDecision",
    "CheckIn",
    "Entrant",
    "EntryClosing",
    "Match",
    "Outcome",
    "Score",
    "Seal",
    "Show",
    "Stake",
]
