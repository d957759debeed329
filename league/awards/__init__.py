"""The weekly award, the four season awards and the Dunn Cup."""

from league.awards.cup import award_cup, book_playoff, keep_cup
from league.awards.finish import end_season_early
from league.awards.honours import SEASON_AWARDS, confirm_season_awards
from league.awards.progress import Progress, progress_of
from league.awards.weekly import give_weekly_award, withdraw_weekly_award

__all__ = [
    "SEASON_AWARDS",
    "Progress",
    "award_cup",
    "book_playoff",
    "confirm_season_awards",
    "end_season_early",
    "give_weekly_award",
    "keep_cup",
    "progress_of",
    "withdraw_weekly_award",
]
