"""The demo's followers, and what is said under its next card."""

from legion.ops.demo.people import HANDLER
from matches.shows.models import Show
from matches.stories.comments import post_comment
from matches.stories.following import set_following
from matches.stories.models import Feud
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


def follow_the_feud() -> None:
    fan, feud = Handler.objects.get(username=HANDLER), Feud.objects.earliest("pk")
    subjects: list[Feud | Wrestler] = [feud, *feud.characters.exclude(handler=fan)[:1]]
    for subject in subjects:
        set_following(actor=fan, subject=subject, is_following=True)


def talk_up(show: Show) -> None:
    fan = Handler.objects.get(username=HANDLER)
    booked = Handler.objects.filter(wrestlers__appearances__match__show=show)
    rival = booked.exclude(pk=fan.pk).latest("pk")
    post_comment(actor=rival, subject=show, text=f"Bring a spare chair, @{fan}. You'll want it.")
    post_comment(actor=fan, subject=show, text="I'm bringing two. One is for you to sit out in.")
