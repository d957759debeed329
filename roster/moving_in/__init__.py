"""Bringing a league's existing wrestlers in from elsewhere. See docs/moving-in.md."""
