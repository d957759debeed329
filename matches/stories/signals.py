"""What writing announces, and asks."""

from legion.core.signals import Question, Signal
from matches.shows.models import Show
from matches.stories.exports.addresses import Site
from matches.stories.exports.document import Block
from matches.stories.models import Piece

piece_changed = Signal[[Piece]]()
"""Its words or byline have changed for readers, or it was taken back or down."""
public_copy = Question[[Site, Show], Block]()
"""What does a reader's copy of this published show have in it?"""
