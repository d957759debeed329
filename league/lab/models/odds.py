"""Answers that pages show. The sweep fills them in, and they outlive the runs that found them."""

from django.db import models

from matches.models import Match, Score
from roster.models import Season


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

    def __str__(self) -> str:
        return f"Odds of match {self.match_id}"


class CupForecast(models.Model):
    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="+")
    outlook = models.CharField(max_length=64)
    """A digest of the table and the matches to come. The chances are shown only while it holds."""
    inputs = models.CharField(max_length=64)
    """A digest of those and the sheets."""
    seasons = models.PositiveIntegerField()
    chances = models.JSONField()
    """For the teams in order of id."""

    def __str__(self) -> str:
        return f"Cup forecast of season {self.season_id}"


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

    def __str__(self) -> str:
        return f"{self.chance:.0%} for score {self.score_id}"
