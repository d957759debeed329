"""What the end of a season keeps. Who holds an award is in the HP ledger."""

from django.db import models

from roster.seasons.models import Season


class AwardDecision(models.Model):
    """What was known when an award was decided, so that a later correction can be noticed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="award_decisions")
    source = models.CharField(max_length=80, unique=True)
    """As in the ledger."""
    leaders = models.JSONField(default=list)
    """The ids of the wrestlers, or for the Cup the teams, that the results favoured then."""
    is_withheld = models.BooleanField(default=False)
    """Given to nobody on purpose, so it isn't waiting to be given."""
    own_interest = models.BooleanField(default=False)


class EarlyEnd(models.Model):
    season = models.OneToOneField(Season, models.CASCADE, related_name="early_end")
    reason = models.TextField()
