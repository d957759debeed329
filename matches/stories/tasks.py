"""Posting to Discord in the background."""

from celery import shared_task

from legion.core.queue import send_on_commit
from matches.shows.models import Show
from matches.stories.discord.delivery import can_send, send_next_message
from matches.stories.discord.due import add_news, fill_outbox


@shared_task
def post_to_discord() -> None:
    """One message to a task, so that rolls get their turn between the parts of a long post."""
    send_next_message()
    if can_send():
        send_on_commit(post_to_discord)


def post_news(show: Show) -> None:
    add_news(show)
    if can_send():
        send_on_commit(post_to_discord)


def keep_discord_posted() -> None:
    """For the sweep, which is also what ends a pause: no worker sleeps through one."""
    fill_outbox()
    if can_send():
        send_on_commit(post_to_discord)
