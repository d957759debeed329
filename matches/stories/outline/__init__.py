"""A rolled match told in prose, for a writer to start from."""

from matches.stories.outline.telling import arena_moments, outline, turning_points

__all__ = ["arena_moments", "outline", "turning_points"]
