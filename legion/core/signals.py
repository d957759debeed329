"""How a lower part tells higher ones of a change, without importing them.

Unlike Django's, these are typed, and are heard in the order of the features. A reaction runs
inside the sender's action, so the two stand or fall together. It queues anything slow.
"""

from collections.abc import Callable, Collection, Iterable
from enum import Enum
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from legion.core.features import features

P = ParamSpec("P")
R = TypeVar("R")


class Reaction(NamedTuple):
    signal: object
    run: Callable[..., Any]


def _reactions_to(signal: object) -> list[Callable[..., Any]]:
    return [one.run for feature in features() for one in feature.reactions if one.signal is signal]


class Signal(Generic[P]):
    def then(self, react: Callable[P, object]) -> Reaction:
        """For a feature's `reactions`."""
        return Reaction(self, react)

    def send(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for react in _reactions_to(self):
            react(*args, **kwargs)


class Question(Generic[P, R]):
    """A signal to which each listener gives any number of answers."""

    def then(self, answer: Callable[P, Iterable[R]]) -> Reaction:
        return Reaction(self, answer)

    def ask(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [one for answer in _reactions_to(self) for one in answer(*args, **kwargs)]


class Need(Enum):
    """In words that name nobody and tell nothing, since they leave the site."""

    APPLICATION = "An application is waiting for staff."
    POST = "A newcomer's post is waiting for approval."
    FAILURE = "Something on the site has failed, and needs staff."


staff_needed = Signal[[Need, str, str]]()
"""With the page to go to, and a key that tells this matter from others of its kind."""
league_restored = Signal[[]]()
download_restored = Signal[[]]()
"""As well, if the backup was a download, which leaves out what is sealed."""
summing_up = Question[[str, Collection[int]], tuple[int, str]]()
"""Where does what a notice is `about` stand for these people? In lines, each with a person's id."""
