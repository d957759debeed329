"""Rolling, scoring and correcting matches."""
