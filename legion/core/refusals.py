"""How an action says no. Pages and the API turn these into messages."""

from django.core.exceptions import PermissionDenied


class Refusal(Exception):  # noqa: N818 (the league's own word)
    """The change would break a rule. The message names the cause, for the person who asked."""

    def __init__(self, *problems: str, field: str | None = None) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems
        self.field = field


class TooOften(Refusal):
    """A rate limit has been reached."""

    def __init__(self, *problems: str, wait: int = 60) -> None:
        super().__init__(*problems)
        self.wait = wait  # seconds


class NotAllowed(PermissionDenied):
    """Somebody else may do this, but not the person who asked."""
