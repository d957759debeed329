from django.db import models

from matches.shows.models import Show
from roster.accounts.models import Handler


class Tally(models.Model):
    """Who had a story still to hand in at a show's writing deadline. For staff only."""

    show = models.OneToOneField(Show, models.CASCADE, related_name="tally")
    due = models.DateTimeField()
    """The latest deadline that has been counted."""
    late = models.ManyToManyField(Handler, related_name="missed_deadlines")
