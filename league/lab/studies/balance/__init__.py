"""The balance report: how starting builds fare under a season's settings, and under others."""
