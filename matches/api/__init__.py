"""Shows and matches, under /api/v1/."""
