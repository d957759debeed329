"""The season's course, under /api/v1/."""
