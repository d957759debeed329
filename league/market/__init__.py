"""The transfer market: trades between teams, and sealed bids for free agents."""
