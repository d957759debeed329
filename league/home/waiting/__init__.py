"""What is waiting for a handler or a booker. Each module here has one area's `for_viewer`."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Task:
    text: str
    url: str
    button: str
    press: bool = False
    """The button posts to `url`, rather than leading there."""
    due: datetime | None = None
    optional: bool = False
    """Nothing is lost by leaving it, so it gives way to those that aren't."""
    acts_on: str = ""
    """The version of what the button was shown beside."""
