"""Logging in with Discord, for a league that has set it up."""
