"""What a season votes on, who stands, and who has a say."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from league.awards.finish import is_over
from league.awards.honours import honours_of
from league.awards.weekly import WEEKLY, candidates_for, weeks_without_award
from league.votes.models import Vote
from legion.engine.phrases import count_of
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
    """The weeks in order, and then the season's awards. Any that have just opened are unsaved."""
    held = list(season.votes.with_totals())
    weekly = {vote.show.week: vote for vote in held if vote.show}
    if season.has_votes and not season.finished_at:
        for show in weeks_without_award(season):
            weekly.setdefault(show.week, Vote(season=season, award=WEEKLY.value, show=show))
    may_have_others = any(vote.show is None for vote in held) or (
        season.has_votes and is_over(season)
    )
    honours = honours_of(season) if may_have_others else []
    in_order = [weekly[week] for week in sorted(filter(None, weekly))]
    return [*in_order, *(honour.vote for honour in honours if honour.vote)]


def uncounted_votes(season: Season) -> list[Vote]:
    return [vote for vote in votes_of(season) if not vote.is_counted]


def weeks_for_staff_to_award(season: Season) -> list[Show]:
    """Staff can't give an award while its vote is open."""
    in_vote = {vote.show for vote in uncounted_votes(season)} if season.has_votes else set()
    return [show for show in weeks_without_award(season) if show not in in_vote]


def vote_named(season: Season, key: str) -> Vote | None:
    return next((vote for vote in votes_of(season) if vote.key == key), None)


def voters() -> QuerySet[Handler]:
    """A wrestler is approved by staff, so nobody can make themselves more voters."""
    handlers = Wrestler.objects.bookable().values("handler")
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
