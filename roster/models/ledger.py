from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from legion.engine.progression import Award
from roster.models.seasons import Season
from roster.models.wrestlers import Wrestler

DEBUT, OPENING, CARRY_OVER, REVOCATION = "debut", "opening", "carry-over", "revocation"
STARTS = (DEBUT, OPENING, CARRY_OVER)
KINDS = {
    DEBUT: "Debut",
    OPENING: "Moved in",
    CARRY_OVER: "Carried over",
    **{award.value: award.label for award in Award},
    REVOCATION: "Revoked",
}


class LedgerQuerySet(models.QuerySet["LedgerEntry"]):
    def standing_awards(self) -> Self:
        return self.filter(kind__in=list(Award), revocation=None)


class LedgerEntry(models.Model):
    """Where some of a wrestler's HP came from. Each season opens with one entry of `STARTS`."""

    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="ledger")
    season = models.ForeignKey(Season, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=12, choices=KINDS)
    hp = models.SmallIntegerField()
    """On top of the season's starting HP. A revocation's is negative."""
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    source = models.CharField(max_length=80, blank=True, db_index=True)
    """What earned an award, such as "match 12"."""
    times_revoked = models.PositiveSmallIntegerField(default=0)
    """How often this source's award had been revoked before it was given this time."""
    revokes = models.OneToOneField("self", models.CASCADE, null=True, related_name="revocation")
    level_brought = models.PositiveSmallIntegerField(default=1)
    cups_brought = models.PositiveSmallIntegerField(default=0)

    objects = LedgerQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["wrestler", "source", "times_revoked"],
                condition=~Q(source=""),
                name="one_award_to_a_source",
            ),
            models.UniqueConstraint(
                fields=["wrestler", "season"],
                condition=Q(kind__in=STARTS),
                name="one_start_to_a_season",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.hp:+} HP)"
