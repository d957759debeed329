from league.lab.models.odds import CupForecast, Expectation, MatchOdds
from league.lab.models.runs import Charge, Interest, Run, Step

__all__ = ["Charge", "CupForecast", "Expectation", "Interest", "MatchOdds", "Run", "Step"]
