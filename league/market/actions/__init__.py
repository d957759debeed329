"""Offering trades, and bidding for free agents."""
