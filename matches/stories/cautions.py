"""What staff should know of a show's writing before they publish it."""

from collections import Counter
from collections.abc import Iterable

from legion.engine.phrases import count_of
from matches.stories.models.pieces import Caution, Piece

_SENTENCES = {
    Caution.IS_EDITED: "Readers won't get the latest edits to {}, which aren't handed in.",
    Caution.IS_OVERTURNED: "An overturned result is still told in {}.",
    Caution.IS_WAITING: "Staff have yet to approve {}.",
    Caution.IS_HIDDEN: "Readers won't get {}, hidden with all that a writer wrote.",
}


def cautions_in_words(pieces: Iterable[Piece]) -> list[str]:
    """For rows from `with_cautions`."""
    counts = Counter(caution for piece in pieces for caution in piece.cautions)
    return [
        sentence.format(count_of(counts[caution], "piece"))
        for caution, sentence in _SENTENCES.items()
        if counts[caution]
    ]
