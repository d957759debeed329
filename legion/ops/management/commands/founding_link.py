from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from roster.accounts.founding import founding_path, is_founded


class Command(BaseCommand):
    help = "Print the one-time link that makes the first commissioner."

    def handle(self, **options: Any) -> None:
        if is_founded():
            raise CommandError("The league has a commissioner. To get back in, use reset_link.")
        lead = settings.LEGION_URL or "On your site, open "
        self.stdout.write(lead + founding_path())
