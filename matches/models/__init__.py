from matches.models.matches import ZENITH, Entrant, Match
from matches.models.outcomes import Outcome, Score
from matches.models.seals import Seal
from matches.models.shows import Show

__all__ = ["ZENITH", "Entrant", "Match", "Outcome", "Score", "Seal", "Show"]
