"""Cards to predict, and votes to cast."""

from collections.abc import Iterator

from django.db.models import Count
from django.urls import reverse

from league.home.waiting import Task
from league.pick_em.picking import why_picks_are_closed
from league.votes.agenda import votes_awaiting
from matches.shows.models import Match, Show
from roster.accounts.models import Handler
from roster.seasons.models import Season


def for_viewer(viewer: Handler, season: Season) -> list[Task]:
    return [
        *(_picks(viewer, season) if season.has_pick_em else ()),
        *(_ballots(viewer, season) if season.has_votes else ()),
    ]


def _picks(viewer: Handler, season: Season) -> Iterator[Task]:
    announced = season.shows.filter(state=Show.State.ANNOUNCED)
    matches = Match.objects.filter(show__in=announced, is_exhibition=False)
    unpicked = matches.exclude(pk__in=viewer.predictions.standing().values("match"))
    left = dict(unpicked.order_by().values_list("show").annotate(Count("pk")))
    for show in announced:
        if (count := left.get(show.pk)) and not why_picks_are_closed(show):
            text = f"Pick'em: you have {count} match{'es' * (count > 1)} to pick on {show}."
            url = reverse("pick-em-picks", args=[show.pk])
            yield Task(text, url, "Make your picks", due=show.sheet_deadline)


def _ballots(viewer: Handler, season: Season) -> Iterator[Task]:
    for vote in votes_awaiting(viewer, season):
        text = f"Who should have {vote}? Your ballot is secret."
        yield Task(text, vote.get_absolute_url(), "Vote", due=vote.closes_at)
