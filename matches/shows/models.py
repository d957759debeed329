"""Shows, and the matches on them."""

from collections.abc import Callable, Collection, Sequence
from datetime import date as Day  # noqa: N812 (a show has a `date` of its own)
from datetime import datetime
from itertools import groupby
from typing import Any, Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from legion.core import names
from legion.core.cache import the_league
from legion.core.signals import Signal
from legion.engine.house.rules import Billing
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.match_types import MatchType
from legion.engine.phrases import join_names
from matches.shows.kinds import Kind, Plan
from matches.stables.models import MAX_STABLE_NAME_LENGTH, Stable
from roster.accounts.models import Handler, Viewer
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

ZENITH = "zenith"
TYPES = {**{kind.value: kind.label for kind in MatchType}, ZENITH: "Zenith"}
FREE_FOR_ALLS = (ZENITH, *(kind.value for kind in MatchType if kind.is_crowd))
"""Everybody meets everybody in these, so they make no rematches."""


# As functions, these choices can grow without a migration.
def kinds_of_show() -> list[tuple[str, str]]:
    # Django's checks read these with no database, so they can't have the league's own names.
    return [(kind.value, kind.value) for kind in Kind]


def types_of_match() -> dict[str, str]:
    return TYPES


def type_names() -> dict[str, str]:
    """As `TYPES`, but by the league's own names."""
    return TYPES | {ZENITH: names.ZENITH.lazy}


show_retimed = Signal[["Show"]]()
"""It is new, a date or time of it has changed, or its card has opened or closed.

`Show.save` sends it, since a dozen actions can do these.
"""


class Show(models.Model):
    """A week of the season, or an extra show. How it is billed is public; its card may not be."""

    Kind = Kind

    class State(models.TextChoices):
        # There is no "rolled" here: that is a secret, and is read from the outcomes.
        DRAFT = "draft"
        ANNOUNCED = "announced"
        LOCKED = "locked"
        PUBLISHED = "published"

    season = models.ForeignKey(Season, models.PROTECT, related_name="shows")
    week = models.PositiveSmallIntegerField(null=True)
    """From 1; 0 is draft weekend, and null an extra show. Only weeks from 1 score points."""
    kind = models.CharField(max_length=10, choices=kinds_of_show)
    title = models.CharField(max_length=100, blank=True)
    venue = models.CharField(max_length=100, blank=True)
    blurb = models.TextField(blank=True)
    """Plain text, in one paragraph."""
    date = models.DateField(null=True, blank=True)
    """As billed. Nothing happens on it: the times below run the show."""
    poster = models.FileField(upload_to="posters", blank=True, default="")
    """Staff's own. Without one, it is drawn."""
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    booking_seed = models.CharField(max_length=64, blank=True)
    house_rules = models.JSONField(default=list, blank=True)
    """The `HouseRule` values that an extra show tries out, beyond the season's."""

    sheet_deadline = models.DateTimeField(null=True, blank=True)
    writing_deadline = models.DateTimeField(null=True, blank=True)
    publish_at = models.DateTimeField(null=True, blank=True)
    rolls_on_lock = models.BooleanField(default=True)
    timed_by_hand = models.BooleanField(default=False)
    """The season's schedule leaves these times alone."""

    announced_at = models.DateTimeField(null=True)
    locked_at = models.DateTimeField(null=True)
    published_at = models.DateTimeField(null=True)
    called_off_at = models.DateTimeField(null=True)
    """Until it is announced again."""
    calendar_changes = models.JSONField(default=dict, blank=True)
    """For each of its `moments` that has been moved or billed anew: how often, and when last."""

    class Meta:
        ordering = ["season_id", F("week").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["season", "week"], name="one_show_to_a_week"),
            models.CheckConstraint(
                condition=Q(state="published", published_at__isnull=False)
                | (~Q(state="published") & Q(published_at=None)),
                name="published_shows_say_when",
            ),
        ]

    def __str__(self) -> str:
        if self.title:
            return self.title
        name = Kind(self.kind).label
        return f"Week {self.week}: {name}" if self.week else name

    def save(self, **options: Any) -> None:
        """Calendars take a changed event only if it says that it is newer, so count the changes."""
        if stored := Show.objects.filter(pk=self.pk).first():
            self.calendar_changes = self._changes_since(stored)
            if fields := options.get("update_fields"):
                options["update_fields"] = [*fields, "calendar_changes"]
        super().save(**options)
        if stored is None or stored._timing != self._timing:
            show_retimed.send(self)

    def get_absolute_url(self) -> str:
        return reverse("show", args=[self.pk])

    def get_kind_display(self) -> str:  # type: ignore[no-redef]
        return Kind(self.kind).label

    @property
    def with_week(self) -> str:
        """Its name, wherever the week matters too."""
        return f"{self} (week {self.week})" if self.title and self.week else str(self)

    @property
    def when_and_where(self) -> str:
        day = date_format(self.date, "l j F Y") if self.date else ""
        return " · ".join(filter(None, [day, self.venue]))

    @property
    def plan(self) -> Plan:
        return Kind(self.kind).plan

    @property
    def is_published(self) -> bool:
        return self.state == self.State.PUBLISHED

    @property
    def card_is_open(self) -> bool:
        return self.state in (self.State.DRAFT, self.State.ANNOUNCED)

    @property
    def moments(self) -> dict[str, datetime]:
        """Its events in the calendar. Locking or publishing early moves them to when that was."""
        moments = {}
        if due := self.sheet_deadline:
            moments["sheets"] = min(due, self.locked_at or due)
        if due := self.writing_deadline:
            moments["writing"] = min(due, self.published_at or due)
        if self.publish_at:
            moments["out"] = self.published_at or self.publish_at
        return moments

    @property
    def _timing(self) -> tuple[object, ...]:
        times = (self.sheet_deadline, self.writing_deadline, self.publish_at)
        return self.date, times, self.card_is_open

    @property
    def wrestling_days(self) -> list[Day]:
        """Whoever is away on one of these can't be on it. None, if it has no date yet."""
        return _days(self.sheet_deadline or self.publish_at) + ([self.date] if self.date else [])

    @property
    def writing_days(self) -> list[Day]:
        """Whoever is away on one of these can't write for it."""
        return self.wrestling_days + _days(self.writing_deadline) or _days(timezone.now())

    def _changes_since(self, stored: "Show") -> dict[str, tuple[int, str]]:
        changes, before, after = dict(stored.calendar_changes), stored.moments, self.moments
        was, now = ((one.with_week, one.when_and_where, one.blurb) for one in (stored, self))
        for key in before | after:
            if (before.get(key), was) != (after.get(key), now):
                changes[key] = self._next_change(key, stored)
        return changes

    @staticmethod
    def _next_change(key: str, show: "Show") -> tuple[int, str]:
        return show.calendar_changes.get(key, [0])[0] + 1, timezone.now().isoformat()

    @classmethod
    def kinds_renamed(cls, kinds: Collection[str]) -> None:
        """A step: have calendars take the new name of each show that is called after its kind."""
        shows = list(cls.objects.filter(kind__in=kinds, title=""))
        for show in shows:
            show.calendar_changes |= {key: cls._next_change(key, show) for key in show.moments}
        cls.objects.bulk_update(shows, ["calendar_changes"], batch_size=100)

    @property
    def key(self) -> str:
        """Names the show in the log, the ledger and notices."""
        return f"show {self.pk}"


def _days(instant: datetime | None) -> list[Day]:
    return [instant.astimezone(the_league().zone).date()] if instant else []


class EntryClosing(models.Model):
    """Staff can read a show's written entries, so no later deadline opens them again."""

    show = models.OneToOneField(Show, models.CASCADE, related_name="entry_closing")


BILLINGS = {billing.value: billing.label.capitalize() for billing in Billing}
MOST_SIDES_NAMED = 4
MAX_FINISH_LENGTH = 100
DECISIVE = ("pinfall", "submission", "decision")
"""The endings that a booker's wording can stand for."""


def takes_part(handler: Handler, match: str = "pk") -> Q:
    """They wrestle in it, or write it. `match` is the field that holds its id."""
    wrestling = Entrant.objects.filter(match=OuterRef(match), wrestler__handler=handler)
    writing = Match.writers.through.objects.filter(match=OuterRef(match), handler=handler)
    return Q(Exists(wrestling)) | Q(Exists(writing))


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """A card is staff's alone until it is announced."""
        matches = self.defer("bout")
        return matches if viewer.is_staff else matches.exclude(show__state=Show.State.DRAFT)

    def own(self) -> Self:
        """The show's own matches, as against its guests: see `Match.is_guest`."""
        return self.filter(cup_tie="")


class Match(models.Model):
    """A match on a show or, with no show, an exhibition that a visitor set up."""

    NO_TIME_LIMIT = 0

    show = models.ForeignKey(Show, models.CASCADE, null=True, related_name="matches")
    position = models.PositiveSmallIntegerField(default=0)
    type = models.CharField(max_length=20, choices=types_of_match)
    elimination = models.BooleanField(default=False)
    stipulation = models.CharField(max_length=100, blank=True)
    finish = models.CharField(max_length=MAX_FINISH_LENGTH, blank=True)
    """How a decisive win is told: "retrieving the briefcase". As secret as the result."""
    is_written = models.BooleanField(default=False)
    """Decided by the booker from the writing, with no dice."""
    is_exhibition = models.BooleanField(default=False)
    """For no points. On a show it counts in careers, but in no season's table."""
    writers = models.ManyToManyField(Handler, related_name="matches_to_write")

    # Only house rules look at these.
    billing = models.CharField(max_length=20, choices=BILLINGS, blank=True)
    """Blank follows its place on the card."""
    is_feud = models.BooleanField(default=False)
    time_limit = models.PositiveSmallIntegerField(null=True)
    """In turns, or `NO_TIME_LIMIT`. Null follows the season."""
    cup_tie = models.CharField(max_length=120, blank=True)
    """Its name in a bracket that fixes its line-up: "Iron Cup: semi-final 1"."""

    # Copied when the show locks.
    win_points = models.PositiveSmallIntegerField(default=0)
    draw_points = models.PositiveSmallIntegerField(default=0)
    prize_hp = models.PositiveSmallIntegerField(null=True)
    locked_terms = models.JSONField(null=True)
    """The bout's house rules in brief, so that a card can bill them without reading the bout."""
    bout = models.JSONField(null=True)
    """Secret. A visitor's exhibition has its seed in here; a show's match gets it from a seal."""

    form_token = models.CharField(max_length=64, blank=True)
    """Stands for one sending of one form, so that a double click makes one match."""
    created_at = models.DateTimeField(auto_now_add=True)
    queued_at = models.DateTimeField(null=True, db_index=True)
    """Set while the match is waiting for a worker to roll it."""
    roll_tries = models.PositiveSmallIntegerField(default=0)
    """How often a worker has begun on it since it was queued."""
    failure = models.TextField(blank=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["form_token"], condition=~Q(form_token=""), name="one_match_to_a_form"
            )
        ]

    def __str__(self) -> str:
        return self._named(name_of)

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def name_in_full(self) -> str:
        """With the members of any side that is billed as a team."""
        return self._named(name_in_full)

    def _named(self, name: Callable[[Sequence["Entrant"]], str]) -> str:
        sides = self.sides()
        if self.type == ZENITH:
            return names.ZENITH.opening
        if len(sides) > MOST_SIDES_NAMED:
            return f"{len(sides)}-way {self.get_type_display().lower()}"
        return " vs. ".join(map(name, sides))

    def get_type_display(self) -> str:  # type: ignore[no-redef]
        return str(names.ZENITH) if self.type == ZENITH else TYPES[self.type]

    @property
    def is_guest(self) -> bool:
        """Another competition put it on the card, fixed its line-up, and needs a winner."""
        return bool(self.cup_tie)

    def sides(self) -> list[list["Entrant"]]:
        return [list(side) for _, side in groupby(self.entrants.all(), lambda e: e.side)]

    def won_by(self, by: str) -> str:
        """The words after "wins by", for an outcome that ended that way."""
        return self.worded_finish(by) or by

    def worded_finish(self, by: str) -> str:
        return self.finish if by in DECISIVE else ""

    def is_confided_to(self, viewer: Viewer) -> bool:
        """Whether they may know its result before that is published."""
        if not isinstance(viewer, Handler):
            return False
        return viewer.is_staff or Match.objects.filter(takes_part(viewer), pk=self.pk).exists()


class Entrant(models.Model):
    """A place in a match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entrants")
    side = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField(default=0)
    wrestler = models.ForeignKey(Wrestler, models.PROTECT, null=True, related_name="appearances")
    """Null for a pasted sheet."""
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    """As billed, and as the transcript has it."""
    stable = models.ForeignKey(Stable, models.SET_NULL, null=True, related_name="appearances")
    billed_as = models.CharField(max_length=MAX_STABLE_NAME_LENGTH, blank=True, default="")
    """The name of the tag team or stable that the whole side is in. The lock fixes both."""
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="appearances")
    on_loan = models.BooleanField(default=False)
    """A free agent who scores for `team` in this match alone."""
    sheet = models.JSONField(null=True)
    """Secret: the wrestler as locked."""
    word = models.CharField(max_length=100, blank=True)
    """Secret: the handler's lucky word."""
    removed_by = models.CharField(max_length=20, blank=True)
    """Secret until the result is known: "forfeit" or "disqualification"."""

    class Meta:
        ordering = ["side", "place", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["match", "wrestler"], name="once_in_a_match"),
        ]

    def __str__(self) -> str:
        return self.name


def name_of(side: Sequence[Entrant]) -> str:
    """Its tag team's or stable's, or else its wrestlers'."""
    return side[0].billed_as or join_names([entrant.name for entrant in side])


def name_in_full(side: Sequence[Entrant]) -> str:
    """The Anvils (Ann & Al)."""
    names = join_names([entrant.name for entrant in side])
    return f"{side[0].billed_as} ({names})" if side[0].billed_as else names


def with_line_ups(path: str = "entrants") -> "models.Prefetch[str]":
    """Enough to name each match, without what is secret."""
    return models.Prefetch(path, Entrant.objects.defer("sheet", "word"))
