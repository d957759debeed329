"""Something on the booker's desk: writers who owe a story, and a handler who is away."""

from datetime import timedelta

from django.utils import timezone

from league.booking.away import go_away
from legion.ops.demo.people import HANDLER
from matches.shows.models import Show
from matches.stories.sharing_out import Pool
from matches.stories.writers import assign_writers
from roster.accounts.models import Handler, Role


def give_out_the_opener(booker: Handler, show: Show) -> None:
    """To somebody who never gets round to it."""
    pool = Pool(show)
    pool.free -= {one.pk for one in pool.people.values() if one.is_staff or one.username == HANDLER}
    match = show.matches.filter(writers=None).earliest("position")
    writer = pool.propose({})[match.pk]
    assign_writers(actor=booker, match=match, writers=[pool.people[writer]])


def send_somebody_away(show: Show) -> None:
    """For the week after `show`."""
    assert show.sheet_deadline
    players = Handler.objects.filter(role=Role.HANDLER, wrestlers__appearances__match__show=show)
    first = show.sheet_deadline.date() + timedelta(days=5)
    traveller = players.exclude(username=HANDLER).latest("pk")
    go_away(actor=traveller, away_from=first, away_until=first + timedelta(days=5))


def note_visits() -> None:
    """The cast never log in, so each is given a last visit."""
    for number, handler in enumerate(Handler.objects.all()):
        handler.seen_at = timezone.now() - timedelta(hours=number**2)
        handler.save(update_fields=["seen_at"])
