"""The colours of sides and teams. Each is a `.colour-NAME` class that reads in light and dark."""

from collections.abc import Sequence

COLOURS = (
    "red",
    "blue",
    "gold",
    "green",
    "purple",
    "orange",
    "teal",
    "pink",
    "lime",
    "indigo",
    "brown",
    "silver",
)


def colour_for(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def told_apart(colours: Sequence[str]) -> list[str]:
    """A repeated colour, as when teammates meet, gives way to an unused one while any is left."""
    spare = (colour for colour in COLOURS if colour not in colours)
    return [next(spare, one) if one in colours[:n] else one for n, one in enumerate(colours)]
