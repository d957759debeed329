"""The mask that anyone without a portrait wears. It follows from their name alone."""
