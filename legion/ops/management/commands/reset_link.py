from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from legion.core.models import League
from legion.core.text import name_key
from roster.accounts.models import Handler
from roster.accounts.passwords import make_reset_link


class Command(BaseCommand):
    help = "Print a one-time link that sets a new password for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        handler = Handler.objects.filter(username_key=name_key(username), is_active=True).first()
        if handler is None:
            names = ", ".join(one.username for one in Handler.objects.commissioners()) or "none"
            raise CommandError(f"No account is called {username}. Commissioners: {names}.")
        path = make_reset_link(actor=None, handler=handler)
        self.stdout.write(League.current().link_to(path) or f"On your site, open {path}")
