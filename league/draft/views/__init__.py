"""Draft weekend's pages, and those for the upkeep of teams."""
