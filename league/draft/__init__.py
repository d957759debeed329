"""Draft weekend: the Survival's placing, the captains, and their picks."""
