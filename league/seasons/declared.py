"""Every setting of a season but its house rules. The form, the checks and the wording follow."""

from collections.abc import Mapping
from typing import Any

from django.utils.functional import lazy
from django.utils.text import format_lazy

from league.seasons.weeks import schedule_zone
from legion.core.clock import in_words
from legion.core.names import CUP, NAMES, award_name
from legion.engine.checks import Check
from legion.engine.legality import MAX_HP, MIN_HP, MOVES_KNOWN
from legion.engine.moves import MOVE_LEVELS
from legion.engine.phrases import count_of
from legion.engine.progression import Award
from matches.shows.kinds import WEEKLY_KINDS
from matches.shows.models import type_names
from roster.seasons.models import MAX_WEEKS, Season, TieBreak
from roster.seasons.setting_types import (
    Choice,
    Instant,
    Lock,
    Number,
    Order,
    Setting,
    Switch,
    Table,
    Text,
)

AWARDS = {award.value: lazy(award_name, str)(award) for award in Award}
_CHECKS = {
    Check.LOWEST.value: "One d10, against the lowest attribute",
    Check.AVERAGE.value: "One d10, against the average",
    Check.EACH.value: "A d10 for each attribute",
}
_KINDS = {kind.value: NAMES[kind].lazy for kind in WEEKLY_KINDS}
_ABOUT = [f"{{{kind}}} is {kind.plan.about}" for kind in WEEKLY_KINDS]
_ANY_KIND = [f"{{{kind}}}" for kind in WEEKLY_KINDS]


def _naming_kinds(text: str) -> Any:
    return format_lazy(text, **_KINDS)


def _duration(minutes: int) -> str:
    units = (("day", 24 * 60), ("hour", 60), ("minute", 1))
    unit, count = next((unit, minutes // size) for unit, size in units if minutes % size == 0)
    return count_of(count, unit)


def _caps(caps: Mapping[str, int]) -> str:
    return "At most " + ", ".join(f"{n} from level {level}" for level, n in sorted(caps.items()))


NAME = Text("name", "Name", 60)
SECTIONS: dict[str, tuple[Setting, ...]] = {
    "name": (NAME,),
    "schedule": (
        Instant(
            "first_deadline",
            "First sheet deadline",
            hint="Blank leaves shows to the booker.",
            blank="None",
        ),
        Number(
            "first_week",
            "First scheduled week",
            1,
            MAX_WEEKS,
            hint="The week that has that deadline.",
        ),
        Number("weeks_between_shows", "Weeks between shows", 1, 8),
        Number("days_to_write", "Days to write", 1, 60, hint="After the sheet deadline."),
        Switch(
            "rolls_on_lock",
            "Roll on locking",
            hint="A show rolls by itself when its sheet deadline passes.",
        ),
        Switch(
            "publishes_on_time",
            "Publish at the writing deadline",
            hint="Otherwise a show waits for a booker to publish it.",
        ),
    ),
    "weeks": (
        Order(
            "weeks",
            "Weeks",
            _KINDS,
            {str(week): f"Week {week}" for week in range(1, MAX_WEEKS + 1)},
            legend="The kind of each show",
            refusal=_naming_kinds(
                f"A season has 1 to {MAX_WEEKS} weeks, "
                f"each {', '.join(_ANY_KIND[:-1])} or {_ANY_KIND[-1]}."
            ),
            hint=_naming_kinds(
                f"{', '.join(_ABOUT[:-1])}, and {_ABOUT[-1]}. A week that has a card can't change."
            ),
            blank="No show",
        ),
    ),
    "teams": (
        Number("team_count", "Teams", 2, 32),
        Number("team_size", "Team size", 1, 8, hint="The captain is one of them."),
        Number(
            "pick_minutes",
            "Time for a draft pick",
            1,
            14 * 24 * 60,
            hint="In minutes. Blank is no limit.",
            blank="No limit",
            words=_duration,
        ),
    ),
    "matches": (
        Number(
            "starting_hp",
            "Starting HP",
            MIN_HP,
            MAX_HP,
            hint="Everyone's HP, and each level, moves with it.",
            lock=Lock.SURVIVAL,
        ),
        # The caps bear on the awards and lists that come after draft weekend.
        Number(
            "hp_cap",
            "HP cap",
            MIN_HP,
            MAX_HP,
            hint="Nobody's HP goes above it.",
            lock=Lock.ANY_SHOW,
        ),
        Choice(
            "move_check",
            "Move check",
            _CHECKS,
            hint="For a move that checks several attributes.",
            lock=Lock.SURVIVAL,
        ),
        Choice(
            "champions",
            "Champions",
            dict(Season.Champions.choices)
            | {Season.Champions.EVER.value: lazy(lambda: f"Anyone who has won {CUP.the}", str)()},
            hint="Who has the advantage in the opening roll.",
            lock=Lock.SURVIVAL,
        ),
        Table(
            "move_caps",
            "Move caps",
            0,
            MOVES_KNOWN,
            {str(level): f"Level {level}" for level in MOVE_LEVELS},
            legend="Most moves from each level",
            hint=f"Blank is no cap. There must be room for {MOVES_KNOWN} moves. "
            "A list that is already approved meets new caps when it is next edited.",
            lock=Lock.ANY_SHOW,
            blank="None",
            words=_caps,
        ),
    ),
    "lab": (
        Choice(
            "lab",
            "Strategy Lab",
            dict(Season.Lab.choices),
            hint="Where handlers try out builds and strategy lists.",
        ),
        Switch(
            "shows_odds",
            "Show the odds",
            hint="Each announced match shows every side's chance of winning.",
        ),
    ),
    "promos": (
        Number(
            "promos_per_match",
            "Promos for a match",
            1,
            50,
            hint="From each character. Blank is no limit.",
            blank="No limit",
        ),
        Number(
            "promo_words",
            "Words in a promo",
            10,
            20_000,
            hint="Blank is no limit.",
            blank="No limit",
        ),
    ),
    "points": (
        Table(
            "win_points",
            "Points for a win",
            0,
            100,
            type_names(),
            "To each wrestler, for a win",
        ),
        Table(
            "draw_points",
            "Points for a draw",
            0,
            100,
            type_names(),
            "To each wrestler, for a draw",
        ),
        Order(
            "tie_breaks",
            "Tie-breaks",
            dict(TieBreak.choices),
            {place.lower(): place for place in ("First", "Second", "Third")},
            legend="Tie-breaks",
            refusal="Put each of the three tie-breaks in the order once.",
            hint="What splits teams that are level on points.",
        ),
    ),
    "awards": (
        Table(
            "award_hp",
            "HP for awards",
            0,
            100,
            AWARDS,
            "HP for each award",
            hint="Awards that have been given keep their HP.",
        ),
    ),
}
"""By the section of the form."""
SETTINGS = {setting.name: setting for section in SECTIONS.values() for setting in section}


def settings_in_words(season: Season) -> dict[str, str]:
    words = {name: setting.in_words(getattr(season, name)) for name, setting in SETTINGS.items()}
    if season.first_deadline:
        words["first_deadline"] = in_words(season.first_deadline, schedule_zone(season))
    return words
