"""The tables, careers and head to head."""
