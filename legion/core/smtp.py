"""Introducing the site to a mail server by its own name. Django would give the machine's."""

from smtplib import SMTP
from typing import Any

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend


class NamedBackend(EmailBackend):
    @property
    def connection_class(self) -> Any:
        connect = super().connection_class

        def connect_by_name(host: str, port: int, **options: Any) -> SMTP:
            return connect(host, port, **options | {"local_hostname": settings.EMAIL_OWN_NAME})

        return connect_by_name
