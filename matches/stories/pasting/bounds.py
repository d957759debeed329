"""How much one paste or Word file may ask of the server."""

from time import monotonic

from legion.core.refusals import Refusal
from legion.core.throttle import RateLimit
from matches.stories.models.pieces import MAX_PIECE_LENGTH

CONVERSIONS = RateLimit("formatted pastes and Word files", 60, 5)
MAX_MEGABYTES = 30
MAX_HTML_MEGABYTES = 4
"""Not counting its pictures."""
MAX_UNPACKED_MEGABYTES = 40
MOST_PARTS = 2_000
MOST_MARKUP = 600_000
"""Tags and attributes."""
MAX_DEPTH = 150
SECONDS_TO_READ = 10
SECONDS_FOR_PICTURES = 60

TOO_INTRICATE = "It has too much formatting to read at once. Try a part at a time."


class Budget:
    """The time that is left for reading."""

    def __init__(self) -> None:
        self.deadline = monotonic() + SECONDS_TO_READ

    def check(self, depth: int = 0) -> None:
        if depth > MAX_DEPTH or monotonic() > self.deadline:
            raise Refusal(TOO_INTRICATE)


def check_length(characters: int) -> None:
    if characters > MAX_PIECE_LENGTH:
        raise Refusal(f"It is over {MAX_PIECE_LENGTH:,} characters. Try a part at a time.")
