"""The two ways in which input can be wrong."""

from collections.abc import Iterable


class UnreadableError(ValueError):
    """The input can't be read at all: it is too large, not text, or not JSON."""


class RuleError(ValueError):
    """The input was read, and breaks one or more rules."""

    def __init__(self, problems: str | Iterable[str]) -> None:
        self.problems = (problems,) if isinstance(problems, str) else tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)
