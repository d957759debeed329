"""The front door, and the frame round every page."""
