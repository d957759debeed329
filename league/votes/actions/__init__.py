"""Opening, casting and counting."""
