"""How an action says no. Pages and the API turn these into messages."""


class Refusal(Exception):  # noqa: N818 (the league's own word)
    """The change would break a rule. The message names the cause, for the person who asked."""

    def __init__(self, *problems: str, field: str | None = None) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems
        self.field = field


class TooOften(Refusal):
    """A rate limit has been reached."""
