"""Writing, under /api/v1/."""
