from typing import Self

from django.db import models
from django.db.models import Q

from league.booking.models import teams_captained_by
from matches.results.models import Outcome
from roster.accounts.models import Handler, Viewer
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


class Place(models.Model):
    """A place in the Survival, as the booker entered it. A rolled placing is never copied here."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="places")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["season", "wrestler"], name="placed_once"),
            models.UniqueConstraint(fields=["season", "position"], name="one_wrestler_to_a_place"),
        ]


class Draft(models.Model):
    """It exists from the naming of captains. The picks themselves are the teams' memberships."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    named_from = models.ForeignKey(Outcome, models.SET_NULL, null=True, related_name="+")
    """The roll that made the captains, or null if their placing was entered."""
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    clock_pick = models.PositiveSmallIntegerField(null=True)
    """The pick that the clock was started for. Taking a wrestler off the roster can outdate it."""
    clock_started_at = models.DateTimeField(null=True)
    after_undo = models.BooleanField(default=False)
    """This turn has been given back, so a list mustn't take it again at once."""


class RankedListQuerySet(models.QuerySet["RankedList"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """Staff play too, so a list is for its captain and for whoever filed it."""
        if not isinstance(viewer, Handler):
            return self.none()
        return self.filter(Q(team__in=teams_captained_by(viewer)) | Q(filed_by=viewer))


class RankedList(models.Model):
    """Whom a team wants, best first."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="+")
    filed_by = models.ForeignKey(Handler, models.SET_NULL, null=True, related_name="+")
    at_once = models.BooleanField(default=False)
    """It picks as soon as the turn comes, without waiting for the time to run out."""

    objects = RankedListQuerySet.as_manager()


class RankedChoice(models.Model):
    ranked_list = models.ForeignKey(RankedList, models.CASCADE, related_name="choices")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["ranked_list", "wrestler"], name="once_on_a_list")
        ]
