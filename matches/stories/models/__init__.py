from matches.stories.models.comments import Comment
from matches.stories.models.discord import Post, Webhook
from matches.stories.models.feuds import Feud
from matches.stories.models.follows import Follow
from matches.stories.models.pictures import Upload
from matches.stories.models.pieces import Piece
from matches.stories.models.promos import MatchPromo
from matches.stories.models.revisions import Revision, Submission
from matches.stories.models.search import SearchCopy
from matches.stories.models.tallies import Tally

__all__ = [
    "Comment",
    "Feud",
    "Follow",
    "MatchPromo",
    "Piece",
    "Post",
    "Revision",
    "SearchCopy",
    "Submission",
    "Tally",
    "Upload",
    "Webhook",
]
