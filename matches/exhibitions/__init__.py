"""Visitors' test rolls."""
