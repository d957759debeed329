"""Accounts, and the ways into them."""

import secrets
from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Case, F, Q, Value, When
from django.db.models.functions import Cast, Concat
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from legion.core.cache import the_league
from legion.core.models import Outgoing
from legion.core.text import MAX_KEY_LENGTH, name_key

MAX_USERNAME_LENGTH = 40
MAX_CONTACT_LENGTH = 200
MAX_EMAIL_LENGTH = 254
MAX_DISCORD_NAME_LENGTH = 32
DISCORD_ID = "[1-9][0-9]{16,18}"
# With the account's number, these stand in for a username.
FORMER, HIDDEN, NEWCOMER = "Former handler", "Hidden handler", "Newcomer"


class Role(models.TextChoices):
    """Each may do all that the one before may. Being a captain comes with a team instead."""

    HANDLER = "handler"
    BOOKER = "booker"
    COMMISSIONER = "commissioner"


class EmailState(models.TextChoices):
    NEW = "new"
    """It gets the link that confirms it, and nothing else."""
    ON_FILE = "on file"
    """Stored without being asked to confirm. It gets notices, but no reset link."""
    CONFIRMED = "confirmed"


class News(models.TextChoices):
    ON_SITE = "site", "Tell me on the site"
    BY_MAIL = "mail", "Tell me on the site, and by e-mail"
    NEVER = "never", "Don't tell me"


def barred_now() -> Q:
    """Suspended or banned."""
    return Q(barred_at__isnull=False) & ~Q(barred_until__lte=timezone.now())


class HandlerManager(BaseUserManager["Handler"]):
    def get_by_natural_key(self, username: str | None) -> "Handler":
        return self.get(username_key=name_key(username or ""))

    def create_user(
        self, username: str, email: str | None = "", password: str | None = None, **fields: Any
    ) -> "Handler":
        handler = self.model(
            username=username, username_key=name_key(username), email=email or "", **fields
        )
        handler.set_password(password)
        handler.save()
        return handler

    def create_superuser(
        self, username: str, email: str | None = "", password: str | None = None
    ) -> "Handler":
        return self.create_user(username, email, password, role=Role.COMMISSIONER)

    def staff(self) -> models.QuerySet["Handler"]:
        return self.filter(is_active=True).exclude(Q(role=Role.HANDLER) | barred_now())

    def trusted(self) -> models.QuerySet["Handler"]:
        """Those whose words go before the public without waiting for staff."""
        with_wrestlers = self.filter(wrestlers__isnull=False).values("pk")
        return self.filter(Q(vouched_for=True) | ~Q(role=Role.HANDLER) | Q(pk__in=with_wrestlers))

    def in_public(self) -> models.QuerySet["Handler"]:
        """For pages that may list strangers: `str` gives a number for a name that is held back."""
        is_unvetted = Q(came_uninvited=True) & ~Q(pk__in=self.trusted().values("pk"))
        is_hidden = Q(writing_hidden=True, is_active=True)
        number = Cast("pk", models.CharField())
        return self.annotate(
            shown_as=Case(
                When(is_hidden, then=Concat(Value(f"{HIDDEN} "), number)),
                When(is_unvetted, then=Concat(Value(f"{NEWCOMER} "), number)),
                default=F("username"),
            )
        )

    def commissioners(self) -> models.QuerySet["Handler"]:
        return self.filter(is_active=True, role=Role.COMMISSIONER)


class Handler(AbstractBaseUser):
    """A person with an account, who writes one or more characters."""

    username = models.CharField(max_length=MAX_USERNAME_LENGTH, unique=True)
    username_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True)
    email = models.EmailField(blank=True)
    email_state = models.CharField(max_length=10, choices=EmailState, default=EmailState.ON_FILE)
    contact = models.CharField(max_length=MAX_CONTACT_LENGTH, blank=True)
    """Like the e-mail address, this is for staff only."""
    wants_email = models.BooleanField(default=True)
    wants_reminders = models.BooleanField(default=True)
    hears_news = models.CharField(max_length=5, choices=News, default=News.ON_SITE)
    discord_id = models.CharField(max_length=20, blank=True)
    discord_is_linked = models.BooleanField(default=False)
    """Discord has proved the id, which then logs in. Otherwise it was only typed."""
    discord_name = models.CharField(max_length=MAX_DISCORD_NAME_LENGTH, blank=True)
    shows_discord_name = models.BooleanField(default=False)
    unlinked_discord_id = models.CharField(max_length=20, blank=True)
    """The last that was linked, so that unlinking is no way round a ban."""
    time_zone = models.CharField(max_length=64, blank=True)
    """Blank follows the league's."""
    role = models.CharField(max_length=12, choices=Role, default=Role.HANDLER)
    is_active = models.BooleanField(default=True)
    vouched_for = models.BooleanField(default=False)
    """Trusted for good, with or without a wrestler or a role. Ask `is_trusted`."""
    writing_hidden = models.BooleanField(default=False)
    """Staff have hidden all that this account wrote."""
    hidden_bios = models.JSONField(default=dict)
    """What their characters' bios said, by wrestler, while their writing is hidden."""
    came_uninvited = models.BooleanField(default=False)
    """Then the username, too, is kept from the public until they are trusted."""
    barred_at = models.DateTimeField(null=True)
    """When the latest suspension or ban began, even one that is over."""
    barred_until = models.DateTimeField(null=True)
    """Null for a ban."""
    barred_for = models.TextField(blank=True)
    password_reset_at = models.DateTimeField(null=True)
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True)
    """For staff only. Ask `last_visit`."""
    away_from = models.DateField(null=True)
    away_until = models.DateField(null=True)
    """Both days are included, by the league's clocks. For staff only."""

    objects: ClassVar[HandlerManager] = HandlerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        ordering = ["username_key"]
        constraints = [
            models.UniqueConstraint(
                fields=["discord_id"],
                condition=Q(discord_is_linked=True),
                name="one_handler_to_a_discord_account",
            )
        ]

    def __str__(self) -> str:
        return getattr(self, "shown_as", self.username)

    def get_absolute_url(self) -> str:
        return reverse("handler", args=[self.pk])

    def get_session_auth_hash(self) -> str:
        """A session lasts while this stays the same, so a suspension or ban ends them all."""
        if self.is_barred:
            return secrets.token_hex()
        usual = super().get_session_auth_hash()
        if self.barred_at is None:
            return usual
        return salted_hmac("barred", f"{usual} {self.barred_at.timestamp()}").hexdigest()

    @property
    def public_name(self) -> str:
        return str(Handler.objects.in_public().get(pk=self.pk))

    @property
    def last_visit(self) -> datetime | None:
        return max(filter(None, [self.seen_at, self.last_login]), default=None)

    def is_away_on(self, days: Iterable[date]) -> bool:
        first, last = self.away_from, self.away_until
        return first is not None and last is not None and any(first <= d <= last for d in days)

    @property
    def time_away(self) -> str:
        """Such as "from 3 Jan to 9 Jan 2027". Empty once it is over."""
        first, last = self.away_from, self.away_until
        if not (first and last) or last < timezone.localdate(timezone=the_league().zone):
            return ""
        return f"from {first.day} {first:%b} to {last.day} {last:%b %Y}"

    @property
    def is_barred(self) -> bool:
        is_over = self.barred_until is not None and self.barred_until <= timezone.now()
        return self.barred_at is not None and not is_over

    @property
    def email_is_confirmed(self) -> bool:
        return bool(self.email) and self.email_state == EmailState.CONFIRMED

    @property
    def takes_mail(self) -> bool:
        is_theirs = bool(self.email) and self.email_state != EmailState.NEW
        return self.is_active and self.wants_email and is_theirs

    @property
    def is_trusted(self) -> bool:
        return Handler.objects.trusted().filter(pk=self.pk).exists()

    @property
    def is_staff(self) -> bool:
        return self.is_active and self.role != Role.HANDLER and not self.is_barred

    @property
    def is_commissioner(self) -> bool:
        return self.is_active and self.role == Role.COMMISSIONER


Viewer = Handler | AnonymousUser


MAX_LABEL_LENGTH = 80


def new_token() -> str:
    return secrets.token_hex(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def visible_to(self, viewer: Viewer) -> Self:
        return self.all() if viewer.is_staff else self.none()

    def live(self) -> Self:
        return self.filter(revoked_at=None, expires_at__gt=timezone.now(), uses__lt=F("most_uses"))


class Invitation(models.Model):
    """A link that lets people sign up."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)
    made_by = models.ForeignKey(Handler, models.PROTECT, related_name="invitations")
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)
    most_uses = models.PositiveSmallIntegerField(default=1)
    uses = models.PositiveSmallIntegerField(default=0)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(uses__lte=F("most_uses")), name="invitation_not_overused"
            )
        ]

    def __str__(self) -> str:
        return self.label or "Invitation"

    def get_absolute_url(self) -> str:
        return reverse("invited", args=[self.token])


class ResetMail(Outgoing):
    """A request for a password reset link. The link is made as it is sent, and never stored."""

    handler = models.OneToOneField(Handler, models.CASCADE, related_name="+")


class ConfirmationMail(Outgoing):
    """A request for the link that confirms an e-mail address."""

    handler = models.OneToOneField(Handler, models.CASCADE, related_name="+")


MAX_TOKEN_NAME_LENGTH = 60


class ApiTokenQuerySet(models.QuerySet["ApiToken"]):
    def visible_to(self, viewer: Viewer) -> Self:
        return self.filter(handler=viewer.pk) if viewer.pk else self.none()


class ApiToken(models.Model):
    """Lets a program act as a handler. Revoking it deletes it."""

    handler = models.ForeignKey(Handler, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    """The SHA-256 of the secret, which is never stored."""
    read_only = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    objects = ApiTokenQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = "token"

    def __str__(self) -> str:
        return self.name
