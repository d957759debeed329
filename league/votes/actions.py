"""Opening a vote, casting ballots, counting them and giving the award. No ballot is ever logged."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from league.awards.finish import awards_url, is_over
from league.awards.holding import holdings_of
from league.awards.honours import confirm_season_awards, honours_of
from league.awards.voted import overruling
from league.awards.weekly import (
    WEEKLY,
    favours_own,
    give_weekly_award,
    weekly_entry,
    weeks_without_award,
)
from league.votes.agenda import choices_in, is_voter, vote_named, voters, votes_of
from league.votes.models import DAYS_TO_VOTE, Ballot, Vote, VoteTotal, default_closing_time
from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.timeline import Deadline
from legion.engine.phrases import count_of, join_names
from legion.engine.progression import Award
from roster.accounts.models import Handler
from roster.permissions import handles, require_commissioner, require_staff
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def required_vote(season: Season, key: str) -> Vote:
    if vote := vote_named(season, key):
        return vote
    raise Refusal(f"{season} has no such vote.")


def open_due_votes(season: Season) -> None:
    """A step, with one notice for them all."""
    if not season.has_votes or season.finished_at:
        return
    held = {vote.show for vote in votes_of(season)}
    weeks = [show for show in weeks_without_award(season) if show not in held]
    fresh = [season.votes.create(award=WEEKLY.value, show=show) for show in weeks]
    for honour in honours_of(season) if is_over(season) else ():
        if honour.eligible and not (honour.vote or honour.holding.is_decided):
            fresh.append(season.votes.create(award=honour.award.value))
    if fresh:
        notify(
            voters(),
            f"Vote for {join_names([str(vote) for vote in fresh])}",
            body=f"Your ballot is secret, and you have {DAYS_TO_VOTE} days unless staff close it.",
            link=fresh[0].get_absolute_url(),
            stale_at=fresh[0].closes_at,
        )


@action
def cast_ballot(*, actor: Handler, season: Season, key: str, wrestler: Wrestler | None) -> None:
    """It replaces the actor's last. A `wrestler` of None takes that back."""
    if not is_voter(actor):
        raise NotAllowed("Only a handler with an active wrestler can vote.")
    HouseRule.VOTES.require(season)
    vote = required_vote(season, key)
    if not vote.takes_ballots:
        raise Refusal(f"The vote on {vote} has closed.")
    if wrestler is None:
        vote.ballots.filter(voter=actor).delete()
        return
    if handles(actor, wrestler):
        raise Refusal(f"{wrestler} is yours. Vote for somebody else's wrestler.", field="wrestler")
    if wrestler not in [choice.wrestler for choice in choices_in(vote)]:
        raise Refusal(f"{wrestler} isn't in the running for {vote}.", field="wrestler")
    Ballot.objects.update_or_create(vote=vote, voter=actor, defaults={"wrestler": wrestler})


def return_own_ballots(wrestler: Wrestler) -> None:
    """A step, for a hand-over: the new handler may have voted for what is now theirs."""
    for ballot in Ballot.objects.filter(wrestler=wrestler, voter=F("wrestler__handler")):
        notify(
            [ballot.voter],
            f"Vote again for {ballot.vote}",
            body="Your ballot no longer counts.",
            link=ballot.vote.get_absolute_url(),
            # The sending of an e-mail could be noticed, and would give the ballot away.
            spoils=True,
        )
        ballot.delete()


MOST_DAYS_AHEAD = 30


def require_runner(actor: Handler, vote: Vote) -> None:
    """A vote is run by whoever would otherwise give its award."""
    require = require_staff if vote.show else require_commissioner
    require(actor)


@action
def move_closing_time(*, actor: Handler, season: Season, key: str, closes_at: datetime) -> None:
    vote, now = required_vote(season, key), timezone.now()
    require_runner(actor, vote)
    if vote.is_counted:
        raise Refusal(f"The vote on {vote} has been counted.")
    if not now < closes_at <= now + timedelta(days=MOST_DAYS_AHEAD):
        raise Refusal(f"Choose a time in the next {MOST_DAYS_AHEAD} days.", field="closes_at")
    if closes_at == vote.closes_at:
        return
    summary = f"{'extended' if closes_at > vote.closes_at else 'shortened'} the vote on {vote}"
    vote.closes_at = closes_at
    vote.save(update_fields=["closes_at"])
    own = favours_own(actor, season, [choice.wrestler for choice in choices_in(vote)])
    record(actor, summary, link=vote.get_absolute_url(), own_interest=own)
    notify(voters(), f"{actor} {summary}", link=vote.get_absolute_url(), stale_at=closes_at)


@action
def close_vote(*, actor: Handler, season: Season, key: str) -> None:
    """Count it now. Twice changes nothing."""
    vote = required_vote(season, key)
    require_runner(actor, vote)
    if not vote.is_counted:
        _count(actor, vote)


@action
def close_every_vote(*, actor: Handler, season: Season) -> None:
    require_commissioner(actor)
    _count_all(actor, season)


def extend_votes_without_their_ballots() -> None:
    """A step of restoring a download, so that handlers have the usual time to vote again."""
    closes_at = default_closing_time()
    Vote.objects.filter(counted_at=None, closes_at__lt=closes_at).update(closes_at=closes_at)


_uncounted = Vote.objects.filter(counted_at=None)


def follow_the_season(season: Season) -> None:
    """A step: open the votes that have fallen due or, with the rule off, count any still open."""
    if season.has_votes:
        open_due_votes(season)
    else:
        _count_all(None, season)


def _count_all(actor: Handler | None, season: Season) -> None:
    for vote in votes_of(season):
        if not vote.is_counted:
            _count(actor, vote)


@action
def _count_if_due(vote_id: int) -> None:
    if vote := _uncounted.filter(closes_at__lte=timezone.now(), pk=vote_id).first():
        _count(None, vote)


VOTING_CLOSES = Deadline(_uncounted, F("closes_at"), _count_if_due)


def _count(actor: Handler | None, vote: Vote) -> None:
    """The ballots are destroyed, so that who voted for whom can never come out."""
    valid = vote.ballots.filter(voter__in=voters()).exclude(wrestler__handler=F("voter"))
    totals = Counter(valid.values_list("wrestler", flat=True))
    # By id, or the order of the rows would tell whose ballot came first.
    VoteTotal.objects.bulk_create(
        VoteTotal(vote=vote, wrestler_id=pk, votes=totals[pk]) for pk in sorted(totals)
    )
    vote.ballots.all().delete()
    is_early = actor is not None and vote.takes_ballots
    vote.counted_at = timezone.now()
    vote.save(update_fields=["counted_at"])
    vote.refresh_from_db()

    result, link = result_in_words(vote), vote.get_absolute_url()
    summary = f"closed the vote on {vote}{' early' * is_early}: {result}"
    record(actor, summary, link=link, own_interest=favours_own(actor, vote.season, vote.leaders))
    if totals:
        notify(voters(), f"The vote on {vote} is counted: {result}", link=link)
    if is_still_to_give(vote):
        _give_the_award(actor, vote)


def result_in_words(vote: Vote) -> str:
    if not (count := vote.count):
        return "nobody voted"
    names = join_names([wrestler.name for wrestler in vote.leaders])
    votes = count_of(count[0].votes, "vote")
    return f"{names} tied on {votes}" if vote.leaders[1:] else f"{names} won with {votes}"


def holders_of(vote: Vote) -> list[Wrestler]:
    if vote.show is None:
        return holdings_of(vote.season)[Award(vote.award)].holders
    entry = weekly_entry(vote.show)
    return [entry.wrestler] if entry else []


def is_overruled(vote: Vote) -> bool:
    holders = holders_of(vote)
    # With no holder, a tie may simply never have been broken.
    return bool(overruling(vote, holders)) and (bool(holders) or len(vote.leaders) == 1)


def is_still_to_give(vote: Vote) -> bool:
    season = vote.season
    if season.finished_at:
        return False
    if vote.show:
        return vote.show in weeks_without_award(season)
    return is_over(season) and not holdings_of(season)[Award(vote.award)].is_decided


def _give_the_award(actor: Handler | None, vote: Vote) -> None:
    """To a clear winner. A tie, or no votes, is handed back to staff."""
    season, show, leaders = vote.season, vote.show, vote.leaders
    if len(leaders) != 1:
        staff = Handler.objects.staff() if show else Handler.objects.commissioners()
        notify(
            staff.exclude(pk=actor.pk) if actor else staff,
            f"It falls to you to give {vote}: {result_in_words(vote)}",
            link=award_url(vote),
        )
    elif show:
        give_weekly_award(actor=actor, show=show, wrestler=leaders[0])
    else:
        confirm_season_awards(actor=actor, season=season, winners={Award(vote.award): leaders})


def award_url(vote: Vote) -> str:
    return f"{vote.show.get_absolute_url()}#weekly-award" if vote.show else awards_url(vote.season)
