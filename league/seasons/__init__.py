"""A season's course, from its settings to its rollover."""
