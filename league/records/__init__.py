"""The record book and the hall of fame."""
