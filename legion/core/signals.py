"""How a lower part tells higher ones of a change, without importing them.

Unlike Django's, these are typed, and are heard in the order of the features. A reaction runs
inside the sender's action, so the two stand or fall together. It queues anything slow.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, ParamSpec

from legion.core.features import features

P = ParamSpec("P")


class Reaction(NamedTuple):
    signal: object
    run: Callable[..., Any]


class Signal(Generic[P]):
    def then(self, react: Callable[P, object]) -> Reaction:
        """For a feature's `reactions`."""
        return Reaction(self, react)

    def send(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for feature in features():
            for signal, react in feature.reactions:
                if signal is self:
                    react(*args, **kwargs)


league_restored = Signal[[]]()
download_restored = Signal[[]]()
"""As well, if the backup was a download, which leaves out what is sealed."""
