"""Promos for an announced match. Nothing here reads a result, so nothing can tell of one."""
