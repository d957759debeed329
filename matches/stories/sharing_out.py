"""Proposing who writes each match of a show. It never looks at a result."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from django.db.models import Q

from matches.shows.models import Entrant, Match, Show
from matches.stories.owing import stories_awaited
from roster.accounts.models import Handler, barred_now
from roster.wrestlers.models import Wrestler

RECENT_SHOWS = 4
FAIR_SHARE = 2
"""Stories on one show, after which a match goes to somebody outside it."""


class Pool:
    """Who could write for a show, and how busy each has been. Handlers and matches are ids."""

    def __init__(self, show: Show) -> None:
        self.show = show
        able = Handler.objects.filter(is_active=True).exclude(barred_now())
        writing = Match.writers.through.objects
        chosen = Q(pk__in=writing.filter(match__show=show).values("handler"))
        self.people = {one.pk: one for one in Handler.objects.filter(Q(pk__in=able) | chosen)}

        others = Show.objects.filter(announced_at__isnull=False).exclude(pk=show.pk)
        lately = writing.filter(match__show__in=others.order_by("-announced_at")[:RECENT_SHOWS])
        self.recent = Counter(lately.values_list("handler", flat=True))

        wrestlers = Wrestler.objects.active().filter(
            handler__in=able, handler__writing_hidden=False
        )
        playing = set(wrestlers.values_list("handler", flat=True))
        present = set(wrestlers.exclude(absences__show=show).values_list("handler", flat=True))
        days = show.writing_days
        self.away = {pk for pk, one in self.people.items() if one.is_away_on(days)}
        self.away |= playing - present
        self.free = playing - self.away

        self.in_match: dict[int, set[int]] = defaultdict(set)
        places = Entrant.objects.filter(match__show=show, wrestler__handler__in=able)
        for match, handler in places.values_list("match", "wrestler__handler"):
            self.in_match[match].add(handler)

    def propose(self, chosen: Mapping[int, Iterable[int]]) -> dict[int, int]:
        """A writer for each dice match that has no story, and no writer among `chosen`."""
        kept = {
            match: [pk for pk in writers if pk in self.people and self.people[pk].is_active]
            for match, writers in chosen.items()
        }
        load = Counter(pk for writers in kept.values() for pk in writers)
        untold = stories_awaited(self.show).filter(is_written=False).values_list("pk", flat=True)
        own = {match: self.in_match[match] & self.free for match in untold if not kept.get(match)}
        proposal = {}
        # The matches with least choice go first, and those that need an outsider last.
        for match in sorted(own, key=lambda match: (not own[match], len(own[match]))):
            if among := {pk for pk in own[match] if load[pk] < FAIR_SHARE} or self.free:
                *_, writer = min((load[pk], self.recent[pk], pk) for pk in among)
                proposal[match] = writer
                load[writer] += 1
        return proposal
