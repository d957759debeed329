from dataclasses import replace
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from legion.core.clock import zone_named
from legion.core.forums import FORUMS, Forum

MAX_TAGLINE_LENGTH = 120
MAX_INITIALS = 5
USUAL_COLOURS = ("#c8102e", "#ffc845")


class League(models.Model):
    """The site's own settings. One installation is one league, so there is one row."""

    class SignUp(models.TextChoices):
        OPEN = "open", "Anyone can sign up"
        INVITED = "invited", "By invitation link only"
        CLOSED = "closed", "Closed"

    name = models.CharField(max_length=60, default="Legion")
    time_zone = models.CharField(max_length=64, default="UTC")
    sign_up = models.CharField(max_length=10, choices=SignUp, default=SignUp.OPEN)
    address = models.URLField(blank=True)
    """Where readers find the site, for links that leave it. Never taken from a request."""
    picture_hosts = models.TextField(blank=True, default="")
    """Other hosts whose pictures are shown, with a space between."""
    forum = models.CharField(max_length=20, default="other")
    """A key of `FORUMS`: whose tags its BBCode is written in."""
    longest_post = models.PositiveIntegerField(null=True)
    """In place of that forum's usual limit."""
    has_recaps = models.BooleanField(default=True)
    """Whether a show tells, from the dice, each match that has no story."""
    tagline = models.CharField(max_length=MAX_TAGLINE_LENGTH, blank=True, default="")
    initials = models.CharField(max_length=MAX_INITIALS, blank=True, default="")
    main_colour = models.CharField(max_length=7, default=USUAL_COLOURS[0])
    accent_colour = models.CharField(max_length=7, default=USUAL_COLOURS[1])
    logo = models.FileField(upload_to="league", blank=True, default="")
    banner = models.FileField(upload_to="league", blank=True, default="")
    links = models.JSONField(default=list)
    """Its other homes, each with a "label" and a "url"."""
    names = models.JSONField(default=dict)
    """Its own, by their keys in `legion.core.names`."""
    questions = models.JSONField(default=list)
    """Its own, on the application. `roster.wrestlers.answers` reads them."""

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_league")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "League":
        """The stored row, or the defaults until there is one."""
        return cls.objects.first() or cls(pk=1)

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.time_zone) or ZoneInfo("UTC")

    @property
    def forum_in_use(self) -> Forum:
        usual = FORUMS[self.forum]
        return replace(usual, longest_post=self.longest_post or usual.longest_post)

    def link_to(self, path: str) -> str:
        """Blank while the league has no address."""
        return self.address + path if self.address else ""


class LogQuerySet(models.QuerySet["LogEntry"]):
    def visible_to(self, viewer: object) -> Self:
        return self.all() if getattr(viewer, "is_staff", False) else self.filter(held_for="")


class LogEntry(models.Model):
    """Something that staff did: who, when, what and why."""

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    """Null where the clock did it."""
    summary = models.TextField()
    reason = models.TextField(blank=True)
    link = models.CharField(max_length=200, blank=True, db_index=True)
    own_interest = models.BooleanField(default=False)
    held_for = models.CharField(max_length=40, blank=True, db_index=True)
    """Names the unpublished show that keeps this from public view."""

    objects = LogQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]


class Outgoing(models.Model):
    """Something in the outbox, which it leaves once it is e-mailed or given up on."""

    mail_due_at = models.DateTimeField(null=True, db_index=True)
    mail_tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class NoticeQuerySet(models.QuerySet["Notice"]):
    def visible_to(self, viewer: object) -> Self:
        pk = getattr(viewer, "pk", None)
        return self.filter(recipient_id=pk, is_replaced=False) if pk else self.none()


class Notice(Outgoing):
    """A message for one person: shown on the site, and in the outbox if it is to be e-mailed."""

    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    subject = models.TextField()
    body = models.TextField(blank=True)
    link = models.CharField(max_length=200, blank=True)
    key = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)
    stale_at = models.DateTimeField(null=True)
    """From then on it isn't worth e-mailing."""
    about = models.CharField(max_length=40, blank=True, default="", db_index=True)
    """Names a show. Of a person's notices about one, they see only the latest."""
    summary = models.TextField(blank=True, default="")
    """Where that show stands for them. It may give results, so it is never e-mailed."""
    is_lasting = models.BooleanField(default=False)
    """Once replaced, it is repeated in the summary."""
    is_replaced = models.BooleanField(default=False)
    """The row stays for its key, and for any e-mail that has yet to go."""

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["recipient", "key"], condition=~Q(key=""), name="one_notice_to_a_key"
            )
        ]

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, [self.body, self.summary]))


class Attempt(models.Model):
    """One use of something that is limited in rate. Kept here so that every process sees it."""

    key = models.CharField(max_length=64)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["key", "expires_at"])]


class Edition(models.Model):
    """One row, whose stamp changes whenever the league does. See `legion.core.cache`."""

    stamp = models.CharField(max_length=32)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_edition")]
