"""Posting to the league's Discord channels, and keeping what was posted right."""
