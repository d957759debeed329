from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from legion.core.text import MAX_KEY_LENGTH, name_key

MAX_USERNAME_LENGTH = 40
MAX_CONTACT_LENGTH = 200
MAX_EMAIL_LENGTH = 254


class Role(models.TextChoices):
    """Each may do all that the one before may. Being a captain comes with a team instead."""

    HANDLER = "handler"
    BOOKER = "booker"
    COMMISSIONER = "commissioner"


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
        return self.filter(is_active=True).exclude(role=Role.HANDLER)

    def trusted(self) -> models.QuerySet["Handler"]:
        """Those whose words go before the public without waiting for staff."""
        with_wrestlers = self.filter(wrestlers__isnull=False).values("pk")
        return self.filter(Q(vouched_for=True) | ~Q(role=Role.HANDLER) | Q(pk__in=with_wrestlers))

    def commissioners(self) -> models.QuerySet["Handler"]:
        return self.filter(is_active=True, role=Role.COMMISSIONER)


class Handler(AbstractBaseUser):
    """A person with an account, who writes one or more characters."""

    username = models.CharField(max_length=MAX_USERNAME_LENGTH, unique=True)
    username_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True)
    email = models.EmailField(blank=True)
    contact = models.CharField(max_length=MAX_CONTACT_LENGTH, blank=True)
    """Like the e-mail address, this is for staff only."""
    wants_email = models.BooleanField(default=True)
    wants_reminders = models.BooleanField(default=True)
    discord_id = models.CharField(max_length=20, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    """Blank follows the league's."""
    role = models.CharField(max_length=12, choices=Role, default=Role.HANDLER)
    is_active = models.BooleanField(default=True)
    vouched_for = models.BooleanField(default=False)
    """Trusted for good, with or without a wrestler or a role. Ask `is_trusted`."""
    writing_hidden = models.BooleanField(default=False)
    """Staff have hidden all that this account wrote."""
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[HandlerManager] = HandlerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        ordering = ["username_key"]

    def get_absolute_url(self) -> str:
        return reverse("handler", args=[self.pk])

    @property
    def takes_mail(self) -> bool:
        return self.is_active and self.wants_email and bool(self.email)

    @property
    def is_trusted(self) -> bool:
        return Handler.objects.trusted().filter(pk=self.pk).exists()

    @property
    def is_staff(self) -> bool:
        return self.is_active and self.role != Role.HANDLER

    @property
    def is_commissioner(self) -> bool:
        return self.is_active and self.role == Role.COMMISSIONER


Viewer = Handler | AnonymousUser
