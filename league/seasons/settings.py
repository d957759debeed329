"""Changing a season's settings."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Q

from league.seasons.declared import NAME, SETTINGS, settings_in_words
from league.seasons.weeks import lay_out_weeks
from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.text import checked_name
from legion.engine.legality import MIN_HP, MOVES_KNOWN
from legion.engine.moves import MOVE_LEVELS
from matches.results.models import Outcome
from matches.shows.models import Match
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.seasons.setting_types import Lock
from roster.signals import season_changed
from roster.teams.actions import require_commissioner_during
from roster.wrestlers.ledger import settle_figures
from roster.wrestlers.models import STARTS, LedgerEntry, Wrestler


def lock_reached(season: Season) -> int:
    """Staff's secret until the show is out. A voided roll counts: the dice have been seen."""
    rolled = Q(outcomes__kind=Outcome.Kind.ROLL) | Q(queued_at__isnull=False)
    shows = season.shows.filter(pk__in=Match.objects.filter(rolled).values("show"))
    # A try-out is there to help the commissioner choose, so it locks nothing.
    played = {week for week, tried in shows.values_list("week", "house_rules") if not tried}
    if not played:
        return 0
    return Lock.WEEKLY_SHOW if any(played) else Lock.SURVIVAL if played == {0} else Lock.ANY_SHOW


def locked_settings(season: Season) -> tuple[str, ...]:
    reached = lock_reached(season)
    return tuple(name for name, setting in SETTINGS.items() if setting.lock <= reached)


@action
def change_settings(*, actor: Handler, season: Season, **settings: Any) -> None:
    """`settings` are columns of `Season`. Those that are left out stay as they are."""
    require_commissioner_during(actor, season)
    if unknown := settings.keys() - SETTINGS.keys():
        raise TypeError(f"Not settings of a season: {', '.join(sorted(unknown))}")
    if "name" in settings:
        settings["name"] = checked_name(settings["name"], "The name", limit=NAME.limit)
    lay_out_weeks(season)
    changes = {name: new for name, new in settings.items() if new != getattr(season, name)}
    locked = locked_settings(season)
    for name, value in changes.items():
        if name in locked:
            why = f"{SETTINGS[name].label} can't change now: {season} has had its first roll."
            raise Refusal(why, field=name)
        if problem := SETTINGS[name].problem_with(value):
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
        said = "; ".join(
            f"{SETTINGS[name].label} from “{old[name]}” to “{new[name]}”" for name in changes
        )
        record(actor, f"changed the settings of {season}: {said}", link=season.get_absolute_url())
    season.refresh_from_db()
    season_changed.send(season)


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
