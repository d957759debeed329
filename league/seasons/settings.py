"""Changing a season's settings."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from django.db.models import Count, Q

from league.seasons.settings_in_words import LABELS, settings_in_words
from league.seasons.weeks import lay_out_weeks
from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.text import checked_name
from legion.engine.checks import Check
from legion.engine.legality import MAX_HP, MIN_HP, MOVES_KNOWN
from legion.engine.moves import MOVE_LEVELS
from legion.engine.progression import Award
from matches.results.models import Outcome
from matches.shows.kinds import WEEKLY_KINDS
from matches.shows.models import TYPES, Match
from roster.accounts.models import Handler
from roster.permissions import require_commissioner
from roster.seasons.house_rules import IN_THE_RING
from roster.seasons.models import Season, TieBreak
from roster.teams.actions import require_open
from roster.wrestlers.ledger import settle_figures
from roster.wrestlers.models import STARTS, LedgerEntry, Wrestler

MAX_NAME_LENGTH = 60
MAX_WEEKS = 52
LIMITS = {
    "starting_hp": (MIN_HP, MAX_HP),
    "hp_cap": (MIN_HP, MAX_HP),
    "move_caps": (0, MOVES_KNOWN),
    "award_hp": (0, 100),
    "team_count": (2, 32),
    "team_size": (1, 8),
    "pick_minutes": (1, 14 * 24 * 60),
    "win_points": (0, 100),
    "draw_points": (0, 100),
    "first_week": (1, MAX_WEEKS),
    "weeks_between_shows": (1, 8),
    "days_to_write": (1, 60),
}
"""The least and the most for each number, or for each number in a table."""

DECIDE_THE_SURVIVAL = ("starting_hp", "move_check", "champions")
DECIDE_MATCHES = (*DECIDE_THE_SURVIVAL, "hp_cap", "move_caps")
"""The caps bear on the awards and lists that come after draft weekend."""
RING_SETTINGS = (*(rule.column for rule in IN_THE_RING), "time_limit", "deck", "referees")
"""The house rules that decide matches. Only a roll in one of the weekly shows locks them."""
_TABLES: dict[str, Collection[str]] = {
    "move_caps": [str(level) for level in MOVE_LEVELS],
    "award_hp": list(Award),
    "win_points": TYPES,
    "draw_points": TYPES,
}
_CHOICES: dict[str, Collection[object]] = {
    "move_check": list(Check),
    "champions": Season.Champions.values,
    "rolls_on_lock": (True, False),
    "publishes_on_time": (True, False),
    "lab": Season.Lab.values,
    "shows_odds": (True, False),
}


def locked_settings(season: Season) -> tuple[str, ...]:
    """Staff's secret until the show is out. A voided roll counts: the dice have been seen."""
    rolled = Q(outcomes__kind=Outcome.Kind.ROLL) | Q(queued_at__isnull=False)
    shows = season.shows.filter(pk__in=Match.objects.filter(rolled).values("show"))
    # A try-out is there to help the commissioner choose, so it locks nothing.
    played = {week for week, tried in shows.values_list("week", "house_rules") if not tried}
    if not played:
        return ()
    if played == {0}:
        return DECIDE_THE_SURVIVAL
    return (*DECIDE_MATCHES, *RING_SETTINGS) if any(played) else DECIDE_MATCHES


@action
def change_settings(*, actor: Handler, season: Season, **settings: Any) -> None:
    """`settings` are columns of `Season`. Those that are left out stay as they are."""
    require_commissioner(actor)
    require_open(season)
    if unknown := settings.keys() - LABELS.keys():
        raise TypeError(f"Not settings of a season: {', '.join(sorted(unknown))}")
    if "name" in settings:
        settings["name"] = checked_name(settings["name"], "The name", limit=MAX_NAME_LENGTH)
    lay_out_weeks(season)
    changes = {name: new for name, new in settings.items() if new != getattr(season, name)}
    locked = locked_settings(season)
    for name, value in changes.items():
        if name in locked:
            why = f"{LABELS[name]} can't change now: {season} has had its first roll."
            raise Refusal(why, field=name)
        if problem := _problem_with(name, value):
            raise Refusal(problem, field=name)

    # A copy, so that a refusal leaves the caller's season as it is stored.
    changed = Season.objects.get(pk=season.pk)
    for name, value in changes.items():
        setattr(changed, name, value)
    if "first_deadline" in changes:
        changed.schedule_zone = ""
    for name, problem in _clashes(changed):
        raise Refusal(problem, field=name)
    changed.save()
    lay_out_weeks(changed)
    if changes.keys() & {"starting_hp", "hp_cap"}:
        for wrestler in Wrestler.objects.filter(ledger__season=changed).distinct():
            settle_figures(wrestler)
    if changes:
        old, new = settings_in_words(season), settings_in_words(changed)
        said = "; ".join(f"{LABELS[name]} from “{old[name]}” to “{new[name]}”" for name in changes)
        record(actor, f"changed the settings of {season}: {said}", link=season.get_absolute_url())
    season.refresh_from_db()


def _problem_with(name: str, value: Any) -> str | None:
    label = LABELS[name]
    if name in _CHOICES and value not in _CHOICES[name]:
        return f"{label} must be one of the choices given."
    if name in _TABLES:
        keys = set(_TABLES[name])
        if not (keys >= set(value) if name == "move_caps" else keys == set(value)):
            return f"{label} needs a number for each of: {', '.join(_TABLES[name])}."
    if name in LIMITS and not (name == "pick_minutes" and value is None):
        least, most = LIMITS[name]
        numbers = value.values() if isinstance(value, Mapping) else [value]
        if not all(isinstance(n, int) and least <= n <= most for n in numbers):
            return f"{label} must be from {least} to {most:,}."
    if name == "weeks" and not (1 <= len(value) <= MAX_WEEKS and set(value) <= set(WEEKLY_KINDS)):
        return f"A season has 1 to {MAX_WEEKS} weeks, each Challenge, Synergy, Roulette or Zenith."
    if name == "tie_breaks" and sorted(value) != sorted(TieBreak.values):
        return "Put each of the three tie-breaks in the order once."
    return None


def _clashes(season: Season) -> Iterator[tuple[str, str]]:
    """Settings that don't fit each other, or what the season already holds."""
    if season.hp_cap < season.starting_hp:
        yield "hp_cap", f"The cap can't be below the starting HP, {season.starting_hp}."
    # Awards can be revoked, so what matters is the HP that a wrestler came in with.
    starts = LedgerEntry.objects.filter(season=season, kind__in=STARTS)
    if weakest := starts.filter(hp__lt=MIN_HP - season.starting_hp).order_by("hp").first():
        least = MIN_HP - weakest.hp
        why = f"{weakest.wrestler} came in {-weakest.hp} HP below the starting HP"
        yield "starting_hp", f"{why}, so it must be at least {least}."
    room = sum(season.caps.get(level, MOVES_KNOWN) for level in MOVE_LEVELS)
    if room < MOVES_KNOWN:
        yield "move_caps", f"These caps allow {room} moves in all; a wrestler needs {MOVES_KNOWN}."
    teams = season.teams.annotate(held=Count("memberships", filter=Q(memberships__left_at=None)))
    if len(teams) > season.team_count:
        yield "team_count", f"{season} has {len(teams)} teams already."
    for team in teams:
        if team.held > season.team_size:
            yield "team_size", f"{team} has {team.held} wrestlers already."
    if season.first_week > len(season.weeks):
        yield "first_week", f"The season ends with week {len(season.weeks)}."
