from typing import Any, Self

from django.db import models
from django.urls import reverse

from legion.engine.checks import Check
from legion.engine.house.deck import STARTER_DECK
from legion.engine.house.house_json import deck_to_json, referees_to_json
from legion.engine.house.rules import STARTER_REFEREES
from legion.engine.match_types import MatchType
from legion.engine.progression import Award, Scale

MAX_WEEKS = 52


class TieBreak(models.TextChoices):
    HEAD_TO_HEAD = "head-to-head", "Points in matches between the tied teams"
    WINS = "wins", "Wins"
    HP_MARGIN = "hp-margin", "HP margin"


def default_weeks() -> list[str]:
    return ["challenge", "synergy", "roulette", "challenge", "synergy", "zenith"]


def default_win_points() -> dict[str, int]:
    return {one.value: one.form.points for one in MatchType} | {"zenith": 3}


def default_draw_points() -> dict[str, int]:
    return dict.fromkeys(default_win_points(), 1)


_USUAL_POINTS = {"win_points": default_win_points(), "draw_points": default_draw_points()}


def default_award_hp() -> dict[str, int]:
    return {award.value: award.hp for award in Award}


def default_tie_breaks() -> list[str]:
    return list(TieBreak.values)


def default_deck() -> list[dict[str, Any]]:
    return deck_to_json(STARTER_DECK)


def default_referees() -> list[dict[str, Any]]:
    return referees_to_json(STARTER_REFEREES)


class Season(models.Model):
    """A season and its settings. They are plain data, kept low so that every app can read them."""

    class Champions(models.TextChoices):
        EVER = "ever", "Anyone who has won a Dunn Cup"
        LAST = "last", "The last winners only"

    class Lab(models.TextChoices):
        ON = "on", "On"
        NO_SEARCH = "no-search", "On, without its search for a better list"
        OFF = "off", "Off"

    number = models.PositiveSmallIntegerField(unique=True)
    name = models.CharField(max_length=60)

    starting_hp = models.PositiveSmallIntegerField(default=Scale().starting_hp)
    hp_cap = models.PositiveSmallIntegerField(default=Scale().cap)
    move_check = models.CharField(
        max_length=10, choices=[(c.value, c.value) for c in Check], default=Check.LOWEST.value
    )
    move_caps = models.JSONField(default=dict, blank=True)
    """The most moves that a wrestler may take from a level, as {"5": 3}."""
    champions = models.CharField(max_length=4, choices=Champions, default=Champions.EVER)
    award_hp = models.JSONField(default=default_award_hp)

    team_count = models.PositiveSmallIntegerField(default=4)
    team_size = models.PositiveSmallIntegerField(default=4)
    pick_minutes = models.PositiveIntegerField(null=True, blank=True, default=12 * 60)
    """How long a captain has for a draft pick. Null is no limit."""
    weeks = models.JSONField(default=default_weeks)
    win_points = models.JSONField(default=default_win_points)
    draw_points = models.JSONField(default=default_draw_points)
    tie_breaks = models.JSONField(default=default_tie_breaks)

    first_deadline = models.DateTimeField(null=True, blank=True)
    """The sheet deadline of `first_week`. Later ones follow it, `weeks_between_shows` apart."""
    first_week = models.PositiveSmallIntegerField(default=1)
    schedule_zone = models.CharField(max_length=64, blank=True)
    """The league's zone when `first_deadline` was set, so that a new zone moves no deadline."""
    weeks_between_shows = models.PositiveSmallIntegerField(default=1)
    days_to_write = models.PositiveSmallIntegerField(default=3)
    rolls_on_lock = models.BooleanField(default=True)
    publishes_on_time = models.BooleanField(default=False)
    """Whether each show is set to publish itself at its writing deadline."""

    promos_per_match = models.PositiveSmallIntegerField(null=True, blank=True)
    """From each character. Null is no limit, here and in `promo_words`."""
    promo_words = models.PositiveSmallIntegerField(null=True, blank=True)

    lab = models.CharField(max_length=10, choices=Lab, default=Lab.ON)
    shows_odds = models.BooleanField(default=False)

    # House rules in the ring. A deck, a pool or a limit is kept while its rule is off.
    has_cards = models.BooleanField(default=False)
    deck = models.JSONField(default=default_deck)
    has_orders = models.BooleanField(default=False)
    has_referees = models.BooleanField(default=False)
    referees = models.JSONField(default=default_referees)
    has_time_limits = models.BooleanField(default=False)
    time_limit = models.PositiveSmallIntegerField(null=True, blank=True, default=40)
    """Turns for two wrestlers, and in proportion for more. Null leaves limits to the booker."""
    has_stamina = models.BooleanField(default=False)
    has_conditions = models.BooleanField(default=False)
    has_arena = models.BooleanField(default=False)

    # The league office
    has_advance_orders = models.BooleanField(default=False)
    has_check_ins = models.BooleanField(default=False)
    has_trades = models.BooleanField(default=False)
    last_trade_week = models.PositiveSmallIntegerField(default=4)
    """The trade deadline: no trade is made once this week's show has locked."""
    has_bids = models.BooleanField(default=False)
    bid_budget = models.PositiveIntegerField(default=100)
    has_pick_em = models.BooleanField(default=False)
    has_votes = models.BooleanField(default=False)
    has_cups = models.BooleanField(default=False)
    has_records = models.BooleanField(default=False)

    resharing_open = models.BooleanField(default=False)
    """Between the rollover and the draft, handlers may share all their points out again."""
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(starting_hp__lte=models.F("hp_cap")), name="start_within_cap"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @classmethod
    def from_db(cls, *args: Any, **options: Any) -> Self:
        """A type of match that is newer than the season is worth its default points."""
        season = super().from_db(*args, **options)
        for name, usual in _USUAL_POINTS.items():
            if name in vars(season):
                setattr(season, name, usual | getattr(season, name))
        return season

    @classmethod
    def current(cls) -> "Season":
        """The latest season. A league has its first from the moment that anything needs one."""
        latest = cls.objects.last()
        return latest or cls.objects.get_or_create(number=1, defaults={"name": "Season 1"})[0]

    @property
    def scale(self) -> Scale:
        return Scale(self.starting_hp, self.hp_cap)

    @property
    def caps(self) -> dict[int, int]:
        return {int(level): most for level, most in self.move_caps.items()}
