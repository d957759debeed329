"""Votes for awards. A ballot lasts only until it is counted; after that there are just totals."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from legion.engine.progression import Award
from matches.shows.models import Show
from roster.accounts.models import Handler, Viewer
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

DAYS_TO_VOTE = 3


def default_closing_time() -> datetime:
    this_hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    return this_hour + timedelta(days=DAYS_TO_VOTE, hours=1)


class VoteQuerySet(models.QuerySet["Vote"]):
    def with_totals(self) -> Self:
        totals = VoteTotal.objects.select_related("wrestler")
        return self.select_related("show").prefetch_related(models.Prefetch("totals", totals))


class Vote(models.Model):
    """It opens when its award falls due."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="votes")
    award = models.CharField(max_length=20)
    show = models.OneToOneField(Show, models.CASCADE, null=True, related_name="vote")
    """For a weekly award."""
    closes_at = models.DateTimeField(default=default_closing_time)
    counted_at = models.DateTimeField(null=True)

    objects = VoteQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["season", "award"], condition=Q(show=None), name="one_vote_to_an_award"
            )
        ]

    def __str__(self) -> str:
        return f"the {self.label} for {self.show}" if self.show else self.label

    def get_absolute_url(self) -> str:
        return reverse("vote", args=[self.season_id, self.key])

    @property
    def key(self) -> str:
        """Names it within its season: "week-2", "mvp"."""
        return f"week-{self.show.week}" if self.show else self.award

    @property
    def label(self) -> str:
        return Award(self.award).label

    @property
    def is_counted(self) -> bool:
        return self.counted_at is not None

    @property
    def takes_ballots(self) -> bool:
        """Not past its time, however late the count is."""
        return not self.is_counted and timezone.now() < self.closes_at and self.season.has_votes

    @property
    def count(self) -> list["VoteTotal"]:
        """Most votes first."""
        return list(self.totals.all()) if self.is_counted else []

    @property
    def leaders(self) -> list[Wrestler]:
        count = self.count
        return [total.wrestler for total in count if total.votes == count[0].votes]


class BallotQuerySet(models.QuerySet["Ballot"]):
    def visible_to(self, viewer: Viewer) -> Self:
        return self.filter(voter=viewer) if isinstance(viewer, Handler) else self.none()


class Ballot(models.Model):
    vote = models.ForeignKey(Vote, models.CASCADE, related_name="ballots")
    voter = models.ForeignKey(Handler, models.CASCADE, related_name="ballots")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")

    objects = BallotQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["vote", "voter"], name="one_ballot_to_a_handler")
        ]


class VoteTotal(models.Model):
    vote = models.ForeignKey(Vote, models.CASCADE, related_name="totals")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="+")
    votes = models.PositiveIntegerField()

    class Meta:
        ordering = ["-votes", "wrestler__name_key"]
        constraints = [
            models.UniqueConstraint(fields=["vote", "wrestler"], name="one_total_to_a_wrestler")
        ]
