"""What a season votes on, which vote an address names, who stands, and who has a say."""

from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from league.awards.honours import SEASON_AWARDS, honours_of
from league.awards.weekly import candidates_for
from league.votes.models import Ballot, Vote
from legion.engine.phrases import count_of
from legion.engine.progression import Award
from matches.shows.models import Show
from roster.accounts.models import Handler, Viewer
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Choice:
    """A line on the ballot paper."""

    wrestler: Wrestler
    figure: str = ""
    """For a season award: "12 points"."""
    work: list[tuple[str, str]] = field(default_factory=list)
    """For a weekly award: a name and an address for each thing written."""


def votes_of(season: Season) -> list[Vote]:
    """The weeks in order, and then the season's awards."""
    return sorted(season.votes.with_totals(), key=_place)


def _place(vote: Vote) -> tuple[bool, int]:
    if vote.show:
        return False, vote.show.week or 0
    return True, SEASON_AWARDS.index(Award(vote.award))


def vote_named(season: Season, key: str) -> Vote | None:
    return next((vote for vote in votes_of(season) if vote.key == key), None)


def voters() -> QuerySet[Handler]:
    """A wrestler is approved by staff, so nobody can make themselves more voters."""
    handlers = Wrestler.objects.active().values("handler")
    return Handler.objects.filter(is_active=True, pk__in=handlers)


def is_voter(viewer: Viewer) -> bool:
    return isinstance(viewer, Handler) and voters().filter(pk=viewer.pk).exists()


def votes_awaiting(handler: Handler, season: Season) -> list[Vote]:
    """The open votes in which a handler has a say, and hasn't had it."""
    cast = set(handler.ballots.values_list("vote", flat=True))
    votes = votes_of(season) if is_voter(handler) else []
    return [vote for vote in votes if vote.takes_ballots and vote.pk not in cast]


def choices_in(vote: Vote) -> list[Choice]:
    if vote.show:
        return _weekly_choices(vote.show)
    honour = next(honour for honour in honours_of(vote.season) if honour.award == vote.award)
    return [
        Choice(wrestler, figure=count_of(figure, honour.unit))
        for wrestler, figure in honour.eligible
    ]


def _weekly_choices(show: Show) -> list[Choice]:
    """Those who wrote, and then the rest of the card, who may have written somewhere else."""
    page = show.get_absolute_url()
    writers = [
        Choice(one.wrestler, work=[(name, f"{page}#{anchor}") for name, anchor in one.work])
        for one in candidates_for(show)
    ]
    card = Wrestler.objects.filter(appearances__match__show=show).distinct()
    others = card.exclude(pk__in=[one.wrestler.pk for one in writers])
    return [*writers, *map(Choice, others.only("name", "name_key", "handler"))]


def voting_season(pk: int) -> Season:
    """Votes that were held stay on view after the rule is turned off."""
    season = get_object_or_404(Season, pk=pk)
    if not (season.has_votes or season.votes.exists()):
        raise Http404
    return season


def vote_at(pk: int, key: str) -> Vote:
    if vote := vote_named(voting_season(pk), key):
        return vote
    raise Http404


def own_ballots(viewer: Viewer, season: Season) -> dict[int | None, Wrestler]:
    """By the vote's id."""
    ballots = Ballot.objects.visible_to(viewer).filter(vote__season=season)
    return {ballot.vote_id: ballot.wrestler for ballot in ballots.select_related("wrestler")}
