from league.lab.models.runs import Charge, Interest, Run, Step

__all__ = ["Charge", "Interest", "Run", "Step"]
