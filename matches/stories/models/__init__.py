from matches.stories.models.pieces import Piece

__all__ = ["Piece"]
