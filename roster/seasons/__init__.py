"""A season's settings, which everything above reads."""
