"""Runs of studies, and the answers that pages show."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches.results.models import Score
from matches.shows.models import Match
from roster.accounts.models import Handler
from roster.seasons.models import Season


class RunQuerySet(models.QuerySet["Run"]):
    def visible_to(self, viewer: object) -> Self:
        """Those that the viewer asked for. Inputs may hold a secret list, so staff see no more."""
        return (
            self.filter(interests__handler=viewer) if isinstance(viewer, Handler) else self.none()
        )

    def running(self) -> Self:
        return self.filter(state=Run.State.RUNNING)


class Run(models.Model):
    """One study of one set of inputs, shared by everyone who asks the same question."""

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        FAILED = "failed"

    key = models.CharField(max_length=64, unique=True)
    study = models.CharField(max_length=100)
    inputs = models.JSONField()
    result = models.JSONField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING, db_index=True)
    problem = models.TextField(blank=True)
    work = models.PositiveBigIntegerField(default=0)
    work_done = models.PositiveBigIntegerField(default=0)
    for_site = models.BooleanField(default=False)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When a worker last took one of its steps.
    served_at = models.DateTimeField(null=True, db_index=True)

    objects = RunQuerySet.as_manager()

    @property
    def is_done(self) -> bool:
        return self.state == self.State.DONE

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def percent(self) -> int:
        return 100 if self.is_done else min(99, 100 * self.work_done // max(1, self.work))


class Step(models.Model):
    """A job of a running study or, with no function, the planning of its next round."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="steps")
    round = models.PositiveIntegerField()
    number = models.PositiveIntegerField(default=0)
    function = models.CharField(max_length=200, blank=True)
    arguments = models.JSONField(default=dict)
    work = models.PositiveBigIntegerField(default=0)
    answer = models.JSONField(null=True)
    is_done = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now)
    taken_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("run", "round", "number"), name="one_step_to_a_place"),
        )
        indexes = (models.Index(fields=("run",), condition=Q(is_done=False), name="steps_to_do"),)


class Interest(models.Model):
    """A handler asked for a run, and may see it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="interests")
    handler = models.ForeignKey(Handler, models.CASCADE, related_name="+")
    is_waiting = models.BooleanField(default=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("run", "handler"), name="one_interest_in_a_run"),
        )


class Charge(models.Model):
    """Work counted against a quota. It names its run only until that ends and it is settled."""

    handler = models.ForeignKey(Handler, models.CASCADE, related_name="+")
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="+")
    work = models.PositiveBigIntegerField()
    made_at = models.DateTimeField(default=timezone.now)


class MatchOdds(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="odds")
    line_up = models.JSONField()
    """As it was when these were asked for. They say nothing of any other."""
    wins = models.JSONField(null=True)
    """By side, once they are worked out."""
    draws = models.PositiveIntegerField(default=0)
    partial_draws = models.JSONField(default=list)
    """Those of the draws in which a side had gone out, as `[[sides left], count]`."""
    is_possible = models.BooleanField(default=True)
    """Not if someone in the match has no public sheet."""
    inputs = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "match odds"


class CupForecast(models.Model):
    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="+")
    outlook = models.CharField(max_length=64)
    """A digest of the table and the matches to come. The chances are shown only while it holds."""
    inputs = models.CharField(max_length=64)
    """A digest of those and the sheets."""
    seasons = models.PositiveIntegerField()
    chances = models.JSONField()
    """For the teams in order of id."""


class Expectation(models.Model):
    """The chance that an entrant had in a published roll."""

    score = models.OneToOneField(
        Score, models.CASCADE, primary_key=True, related_name="expectation"
    )
    chance = models.FloatField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(chance__gte=0, chance__lte=1), name="a_chance_is_a_fraction"
            )
        ]


class Change(models.Model):
    """Something changed that the odds or the chances go by. It stays until they have caught up."""
