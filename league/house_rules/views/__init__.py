"""A season's house rules: the commissioner's pages, and their part of the rules page."""
