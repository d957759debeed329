"""Votes: handlers choose the weekly and season awards by secret ballot."""
