"""An e-mail address to confirm."""

from django.urls import reverse

from legion.core.features import ToDo
from roster.accounts.emails import needs_confirming
from roster.accounts.models import Handler
from roster.seasons.models import Season


def for_viewer(viewer: Handler, season: Season) -> list[ToDo]:
    if not needs_confirming(viewer):
        return []
    text = "Confirm your e-mail address, so that you can reset a forgotten password."
    return [ToDo(text, reverse("send-confirmation"), "Send me a link", press=True)]
