"""Posting to Discord in the background."""

from collections.abc import Callable
from typing import ParamSpec

from celery import shared_task

from legion.core.queue import send_on_commit
from matches.stories.discord.delivery import can_send, send_next_message
from matches.stories.discord.due import fill_outbox
from matches.stories.models import Webhook

P = ParamSpec("P")


@shared_task
def post_to_discord() -> None:
    """One message to a task, so that rolls get their turn between the parts of a long post."""
    send_next_message()
    if can_send():
        send_on_commit(post_to_discord)


def then_post(step: Callable[P, None]) -> Callable[P, None]:
    """A reaction that does `step` to the outbox, and has it emptied."""

    def react(*args: P.args, **kwargs: P.kwargs) -> None:
        if Webhook.objects.exists():
            step(*args, **kwargs)
            if can_send():
                send_on_commit(post_to_discord)

    return react


def keep_discord_posted() -> None:
    """For the sweep, which is also what ends a pause: no worker sleeps through one."""
    fill_outbox()
    if can_send():
        send_on_commit(post_to_discord)
