"""Knock-out cups. They are called knockouts, to keep them apart from the Dunn Cup."""
