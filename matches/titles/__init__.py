"""Belts and their lineages."""
