"""A show from top to bottom, with its writing, entries, honours and award."""
