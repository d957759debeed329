from matches.stories.models.comments import Comment
from matches.stories.models.discord import Post, Webhook
from matches.stories.models.pieces import Piece
from matches.stories.models.revisions import Revision

__all__ = ["Comment", "Piece", "Post", "Revision", "Webhook"]
