"""Trouble with Discord that waits for staff."""

from django.urls import reverse

from legion.core.features import ToDo
from legion.engine.phrases import count_of
from matches.stories.models.discord import Post, Webhook
from roster.accounts.models import Handler
from roster.seasons.models import Season


def for_viewer(viewer: Handler, season: Season) -> list[ToDo]:
    if not viewer.is_staff:
        return []
    if Webhook.objects.exclude(stopped_because="").exists():
        text = "Posting to Discord has stopped until the commissioner gives a new address."
        return [ToDo(text, reverse("discord"), "See why")]
    if failed := Post.objects.filter(state=Post.State.FAILED).count():
        text = f"{count_of(failed, 'post')} couldn't be sent to Discord."
        return [ToDo(text, reverse("discord"), "See why")]
    return []
