"""Posting cards, reminders and results to the league's Discord channel."""
