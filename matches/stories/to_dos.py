"""Stories that a handler owes, matches that nobody is writing, and newcomers' posts."""

from django.db.models import Q, QuerySet
from django.urls import reverse

from legion.core.features import ToDo
from legion.engine.phrases import count_of
from matches.shows.models import ZENITH, Entrant, Match, Show, with_line_ups
from matches.stories.newcomers import with_posts_waiting
from roster.accounts.models import Handler
from roster.seasons.models import Season

MOST_OF_A_KIND = 10


def for_viewer(viewer: Handler, season: Season) -> list[ToDo]:
    unwritten = (
        Match.objects.filter(show__season__finished_at=None, show__announced_at__isnull=False)
        .select_related("show")
        .defer("bout")
        .prefetch_related(with_line_ups())
        .order_by("-show__announced_at", "position")
    )
    is_owed = Q(story__handed_in_at=None) | Q(story__correction_is_told=True)
    owed = unwritten.filter(is_owed, writers=viewer, story__submission=None)
    own = Entrant.objects.filter(wrestler__handler=viewer).values("match")
    unclaimed = (
        unwritten.filter(pk__in=own, story__handed_in_at=None)
        .filter(show__state__in=(Show.State.ANNOUNCED, Show.State.LOCKED))
        .exclude(type=ZENITH)
        .exclude(writers__is_active=True)
        .order_by("show__announced_at", "position")
    )
    return [
        *_to_dos(owed, "You owe the story of {match} for {show}.", "brief", "Open the brief"),
        *_to_dos(unclaimed, "Nobody is writing {match} on {show} yet.", "match-claim", "Claim it"),
        *(_to_approve() if viewer.is_staff else []),
    ]


def _to_approve() -> list[ToDo]:
    if not (waiting := with_posts_waiting().count()):
        return []
    text = f"Posts by {count_of(waiting, 'newcomer')} are waiting for approval."
    return [ToDo(text, reverse("newcomers"), "Read them")]


def _to_dos(matches: QuerySet[Match], text: str, route: str, button: str) -> list[ToDo]:
    return [
        ToDo(
            text.format(match=match, show=match.show),
            reverse(route, args=[match.pk]),
            button,
            press=route == "match-claim",
            optional=route == "match-claim",
            due=match.show.writing_deadline if match.show and not match.show.is_published else None,
        )
        for match in matches[:MOST_OF_A_KIND]
    ]
