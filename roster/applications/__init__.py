"""A character's way onto the roster."""
