from matches.stories.models.comments import Comment
from matches.stories.models.pieces import Piece

__all__ = ["Comment", "Piece"]
