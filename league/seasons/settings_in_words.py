"""A season's settings as people say them, for its page and for the log."""

from collections.abc import Mapping

from league.seasons.weeks import schedule_zone
from legion.core.clock import in_words
from legion.engine.checks import Check
from legion.engine.phrases import count_of
from legion.engine.progression import Award
from matches.shows.models import TYPES, Show
from roster.seasons.models import Season, TieBreak

LABELS = {
    "name": "Name",
    "starting_hp": "Starting HP",
    "hp_cap": "HP cap",
    "move_check": "Move check",
    "move_caps": "Move caps",
    "champions": "Champions",
    "award_hp": "HP for awards",
    "team_count": "Teams",
    "team_size": "Team size",
    "pick_minutes": "Time for a draft pick",
    "weeks": "Weeks",
    "win_points": "Points for a win",
    "draw_points": "Points for a draw",
    "tie_breaks": "Tie-breaks",
    "first_deadline": "First sheet deadline",
    "first_week": "First scheduled week",
    "weeks_between_shows": "Weeks between shows",
    "days_to_write": "Days to write",
    "rolls_on_lock": "Roll on locking",
    "publishes_on_time": "Publish at the writing deadline",
    "lab": "Strategy Lab",
    "shows_odds": "Show the odds",
}
"""Every setting, by its column of `Season`."""

CHECKS = {
    Check.LOWEST.value: "One d10, against the lowest attribute",
    Check.AVERAGE.value: "One d10, against the average",
    Check.EACH.value: "A d10 for each attribute",
}
AWARDS = {award.value: award.label for award in Award}


def settings_in_words(season: Season) -> dict[str, str]:
    caps = ", ".join(f"{most} from level {level}" for level, most in sorted(season.caps.items()))
    deadline = season.first_deadline
    return {name: str(getattr(season, name)) for name in LABELS} | {
        "move_check": CHECKS[season.move_check],
        "move_caps": f"At most {caps}" if caps else "None",
        "champions": Season.Champions(season.champions).label,
        "award_hp": _table(season.award_hp, AWARDS),
        "pick_minutes": _duration(season.pick_minutes) if season.pick_minutes else "No limit",
        "weeks": ", ".join(Show.Kind(kind).label for kind in season.weeks),
        "win_points": _table(season.win_points, TYPES),
        "draw_points": _table(season.draw_points, TYPES),
        "tie_breaks": ", then ".join(TieBreak(name).label for name in season.tie_breaks),
        "first_deadline": in_words(deadline, schedule_zone(season)) if deadline else "None",
        "rolls_on_lock": "Yes" if season.rolls_on_lock else "No",
        "publishes_on_time": "Yes" if season.publishes_on_time else "No",
        "lab": Season.Lab(season.lab).label,
        "shows_odds": "Yes" if season.shows_odds else "No",
    }


def _table(numbers: Mapping[str, int], labels: Mapping[str, str]) -> str:
    return ", ".join(f"{label} {numbers[key]}" for key, label in labels.items())


def _duration(minutes: int) -> str:
    units = (("day", 24 * 60), ("hour", 60), ("minute", 1))
    unit, count = next((unit, minutes // size) for unit, size in units if minutes % size == 0)
    return count_of(count, unit)
