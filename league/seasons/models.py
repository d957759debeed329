from django.db import models

from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class ReturnAnswer(models.Model):
    """Whether a wrestler will be back after this season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="return_answers")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="return_answers")
    is_returning = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "wrestler"], name="one_answer_to_a_season")
        ]


class ClosingSheet(models.Model):
    """A wrestler as the season left them, for undoing its rollover."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="closing_sheets")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    attributes = models.JSONField()
    points_spent = models.JSONField()
    was_left_behind = models.BooleanField()
    """The rollover made them inactive."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "wrestler"], name="one_closing_sheet_each")
        ]
