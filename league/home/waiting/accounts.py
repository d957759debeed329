"""An e-mail address to confirm."""

from django.urls import reverse

from league.home.waiting import Task
from roster.accounts.emails import needs_confirming
from roster.accounts.models import Handler


def for_viewer(viewer: Handler) -> list[Task]:
    if not needs_confirming(viewer):
        return []
    text = "Confirm your e-mail address, so that you can reset a forgotten password."
    return [Task(text, reverse("send-confirmation"), "Send me a link", press=True)]
