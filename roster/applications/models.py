from copy import copy
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Character, Wrestler


class ApplicationQuerySet(models.QuerySet["Application"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """A handler's own; for staff, also all that have been sent in."""
        if not isinstance(viewer, Handler):
            return self.none()
        sent_in = Q(submitted_at__isnull=False) if viewer.is_staff else Q(pk=None)
        return self.filter(Q(handler=viewer) | sent_in)


class Application(Character):
    """A character who wants a place on the roster. A draft may break any rule."""

    class State(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        CHANGES_REQUESTED = "changes", "Changes requested"
        APPROVED = "approved"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    handler = models.ForeignKey(Handler, models.PROTECT, related_name="applications")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    updated_at = models.DateTimeField(auto_now=True)
    created_at = models.DateTimeField(default=timezone.now)
    submitted_at = models.DateTimeField(null=True)
    reviewer = models.ForeignKey(Handler, models.PROTECT, null=True, related_name="+")
    reviewed_at = models.DateTimeField(null=True)
    note = models.TextField(blank=True)
    """The reviewer's, for the handler."""
    wrestler = models.OneToOneField(Wrestler, models.PROTECT, null=True)
    strategy_text = models.TextField(blank=True)
    """The list as it was typed, for as long as it has faults. As secret as the list."""
    as_sent = models.JSONField(null=True)
    """The character as staff last got it, while the handler has changes that aren't sent in."""
    form_token = models.CharField(max_length=64, blank=True)
    """Names the blank form that began this, so that sending it twice makes one application."""

    EDITABLE = (State.DRAFT, State.CHANGES_REQUESTED)
    OPEN = (*EDITABLE, State.SUBMITTED)

    objects = ApplicationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["name_key"],
                condition=Q(state="submitted"),
                name="one_submitted_application_to_a_name",
            ),
            models.UniqueConstraint(
                fields=["handler", "form_token"],
                condition=~Q(form_token=""),
                name="one_application_to_a_form",
            ),
            models.CheckConstraint(
                condition=Q(state="approved", wrestler__isnull=False)
                | (~Q(state="approved") & Q(wrestler=None)),
                name="approval_makes_the_wrestler",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("application", args=[self.pk])

    def as_read_by(self, viewer: Viewer) -> Self:
        """Staff read what was sent in, and not what its handler has typed since. Never save it."""
        if self.as_sent is None or self.handler_id == viewer.pk:
            return self
        sent = copy(self)
        for name, value in ({"answers": {}, "pronouns": ""} | self.as_sent).items():
            # A portrait that has been replaced is no longer on disk.
            is_gone = name == "portrait" and value != self.portrait.name
            setattr(sent, name, "" if is_gone else value)
        return sent

    @property
    def is_editable(self) -> bool:
        return self.state in self.EDITABLE

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN
