"""Shows and their cards, from draft to published."""
