"""The colours of sides and teams. Each is a `.colour-NAME` class that reads in light and dark."""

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
