"""Knock-out cups. In the code a "cup" alone is the Dunn Cup, so these are knockouts."""
