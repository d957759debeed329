from typing import Self

from django.db import models

from legion.engine.moves import Move
from matches.shows.models import Show
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Wrestler


class AdvanceListQuerySet(models.QuerySet["AdvanceList"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """For the wrestler's handler alone. Staff take a logged look."""
        return self.filter(wrestler__handler=viewer) if isinstance(viewer, Handler) else self.none()


class AdvanceList(models.Model):
    """A strategy list that takes the place of a wrestler's own for one week."""

    show = models.ForeignKey(Show, models.CASCADE, related_name="advance_lists")
    wrestler = models.ForeignKey(Wrestler, models.CASCADE, related_name="advance_lists")
    strategy = models.JSONField()

    objects = AdvanceListQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["show", "wrestler"], name="one_advance_list_a_week")
        ]

    @property
    def strategy_list(self) -> tuple[Move, ...]:
        return tuple(Move(**entry) for entry in self.strategy)


class CheckInQuerySet(models.QuerySet["CheckIn"]):
    def visible_to(self, viewer: Viewer) -> Self:
        if not isinstance(viewer, Handler):
            return self.none()
        return self.all() if viewer.is_staff else self.filter(handler=viewer)

    def counted(self) -> Self:
        """While a week is unlocked there is still time, so its misses don't count."""
        return self.filter(show__locked_at__isnull=False)


class CheckIn(models.Model):
    """Whether a handler was heard from in a week. The lock fills in those who didn't tap."""

    class State(models.TextChoices):
        HEARD = "checked-in", "Checked in"
        ABSENT = "absent", "Declared absent"
        MISSED = "missed"
        EXCUSED = "excused"

    show = models.ForeignKey(Show, models.CASCADE, related_name="check_ins")
    handler = models.ForeignKey(Handler, models.CASCADE, related_name="check_ins")
    state = models.CharField(max_length=10, choices=State)
    is_cleared = models.BooleanField(default=False)
    """The commissioner has dealt with this miss. It still counts towards the next flag."""

    objects = CheckInQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["show", "handler"], name="one_check_in_a_week")
        ]

    @property
    def is_missed(self) -> bool:
        return self.state == self.State.MISSED
