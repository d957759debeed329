from matches.shows.progress import button_for as step_for
from matches.shows.progress import open_card

__all__ = ["open_card", "step_for"]
