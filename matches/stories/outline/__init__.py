"""A rolled match told in prose, for a show to carry and a writer to start from. No database."""

from matches.stories.outline.setting import Bio, Meaning, Setting
from matches.stories.outline.telling import arena_moments, recap, turning_points

__all__ = ["Bio", "Meaning", "Setting", "arena_moments", "recap", "turning_points"]
