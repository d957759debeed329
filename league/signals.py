"""What the season's own parts announce to the Lab and the optional ones, and ask of them."""

from collections.abc import Sequence
from typing import NamedTuple

from legion.core.signals import Question, Signal
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class Contest(NamedTuple):
    """A competition that runs beside a season's own."""

    id: int
    season: Season
    name: str
    url: str
    is_running: bool
    is_called_off: bool
    winner: Wrestler | None


contests_in = Question[[Sequence[Season]], Contest]()
booking_week = Question[[Handler, Show], str]()
"""Asked first, so that a listener can put its own matches on. It answers with notes for staff."""
week_booked = Signal[[Handler, Show]]()
teams_changed = Signal[[]]()
"""By a pick, a transfer, or being entered."""
