"""Characters on the roster, and their HP."""
