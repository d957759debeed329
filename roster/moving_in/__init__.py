"""Bringing a league's existing wrestlers in from elsewhere. See docs/help/moving-in.md."""
