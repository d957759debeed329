"""The Weekly Writer's Award: one wrestler for each published week but a Zenith."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from league.awards.models import AwardDecision
from league.awards.voted import Vote, overruling, require_counted, uncounted_votes, votes_in
from league.entries.actions import entries_by_match
from legion.core.actions import action
from legion.core.names import ZENITH
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH, checked_reason, checked_text
from legion.engine.progression import Award
from matches.shows.log import log_show
from matches.shows.models import Show
from matches.stories.models import MatchPromo, Piece
from matches.stories.running_order import running_order
from roster.accounts.models import Handler, Viewer
from roster.permissions import has_interest
from roster.seasons.models import Season
from roster.teams.actions import plays_for, require_staff_during
from roster.teams.models import Membership
from roster.wrestlers.ledger import settle_award
from roster.wrestlers.models import LedgerEntry, Wrestler

WEEKLY = Award.WEEKLY


def weekly_source(show: Show) -> str:
    return f"weekly {show.pk}"


def has_weekly_award(show: Show) -> bool:
    return bool(show.week) and show.is_published and not show.plan.is_zenith


def weekly_entries(season: Season) -> QuerySet[LedgerEntry]:
    standing = LedgerEntry.objects.standing_awards()
    return standing.filter(season=season, kind=WEEKLY).select_related("wrestler")


def weekly_entry(show: Show) -> LedgerEntry | None:
    return weekly_entries(show.season).filter(source=weekly_source(show)).first()


def weeks_without_award(season: Season) -> list[Show]:
    settled = {
        *weekly_entries(season).values_list("source", flat=True),
        *season.award_decisions.filter(is_withheld=True).values_list("source", flat=True),
    }
    shows = filter(has_weekly_award, season.shows.all())
    return [show for show in shows if weekly_source(show) not in settled]


def weeks_for_staff_to_award(season: Season) -> list[Show]:
    """Staff can't give an award while its vote is open."""
    in_vote = {vote.show for vote in uncounted_votes(season)}
    return [show for show in weeks_without_award(season) if show not in in_vote]


def weekly_vote(show: Show) -> Vote | None:
    return next((vote for vote in votes_in.ask(show.season) if vote.show == show), None)


@dataclass(frozen=True)
class Candidate:
    wrestler: Wrestler
    work: list[tuple[str, str]]
    """What their handler wrote for the show: a name for each, and its anchor on the page."""


def candidates_for(show: Show) -> list[Candidate]:
    """The wrestlers of those who wrote for the show or, if nobody did here, the card."""
    pieces = Piece.objects.published().filter(show=show).defer("body", "draft")
    entries = entries_by_match(show)
    by_handler: dict[int | None, list[tuple[str, str]]] = defaultdict(list)
    by_wrestler = defaultdict(list)
    for slot in running_order(show, pieces.prefetch_related("authors")):
        for author in slot.piece.authors.all() if slot.piece else ():
            by_handler[author.pk].append((str(slot.match or slot.piece), slot.key))
        for entry in entries[slot.match.pk] if slot.match else ():
            by_wrestler[entry.wrestler_id].append((f"An entry to {slot.match}", slot.key))
    promos = MatchPromo.objects.published().filter(match__show=show)
    competing = set(Wrestler.objects.active().values_list("handler", "pk"))
    for author_id, speaker_id, title, match_id in promos.values_list(
        "piece__authors", "speaker", "piece__title", "match"
    ):
        # A manager can't take the award, so their promo stands for their handler's wrestlers.
        is_own = (author_id, speaker_id) in competing
        work = by_wrestler[speaker_id] if is_own else by_handler[author_id]
        work.append((f"the promo “{title}”", f"match-{match_id}"))
    wrestlers = Wrestler.objects.only("name", "name_key", "handler")
    writers = wrestlers.active().filter(handler__in=list(by_handler)) | wrestlers.filter(
        pk__in=list(by_wrestler)
    )
    return [
        Candidate(wrestler, by_handler[wrestler.handler_id] + by_wrestler[wrestler.pk])
        for wrestler in writers or wrestlers.filter(appearances__match__show=show).distinct()
    ]


def shortlist_for(show: Show, vote: Vote | None) -> list[Candidate]:
    """Whom to offer the booker: after a tied vote, only those who tied."""
    candidates = candidates_for(show)
    if vote is None or not vote.leaders:
        return candidates
    work = {candidate.wrestler: candidate.work for candidate in candidates}
    return [Candidate(wrestler, work.get(wrestler, [])) for wrestler in vote.leaders]


def favours_own(actor: Handler | None, season: Season, wrestlers: list[Wrestler]) -> bool:
    """Whether an award to or from these wrestlers touches the actor's own wrestler or team."""
    if actor is None:
        return False
    teams = Membership.objects.teams_by_wrestler(season)
    theirs = (teams.get(wrestler.pk) for wrestler in wrestlers)
    return has_interest(actor, wrestlers) or plays_for(actor, theirs)


@action
def give_weekly_award(
    *, actor: Handler | None, show: Show, wrestler: Wrestler, reason: str = ""
) -> None:
    """Taking it from another wrestler, or overruling a vote, needs the reason.

    An `actor` of None is the clock, closing a vote.
    """
    _require_awardable(actor, show)
    require_counted(vote := weekly_vote(show))
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler} doesn't wrestle, and so has no HP.", field="wrestler")
    held = weekly_entry(show)
    if held and held.wrestler == wrestler:
        return
    reason = checked_text(reason, "A reason", limit=MAX_NOTE_LENGTH, field="reason")
    if held and not reason:
        raise Refusal(
            f"{held.wrestler} has this award. Changing it needs a reason.", field="reason"
        )
    if overruling(vote, [wrestler]) and not reason:
        raise Refusal(f"{wrestler} didn't win the vote. Say why you overrule it.", field="reason")
    summary = f"gave {wrestler} the {WEEKLY.label} for {show}"
    if held:
        summary = f"moved the {WEEKLY.label} for {show} from {held.wrestler} to {wrestler}"
    _decide(actor, show, [wrestler], held, vote, summary, reason)


@action
def withdraw_weekly_award(*, actor: Handler, show: Show, reason: str) -> None:
    """Leave the week with no award, whether or not it had one."""
    _require_awardable(actor, show)
    require_counted(vote := weekly_vote(show))
    reason, held = checked_reason(reason), weekly_entry(show)
    if held:
        summary = f"withdrew the {WEEKLY.label} for {show} from {held.wrestler}"
        _decide(actor, show, [], held, vote, summary, reason)
    elif show in weeks_without_award(show.season):
        _decide(actor, show, [], None, vote, f"gave no {WEEKLY.label} for {show}", reason)


def _require_awardable(actor: Handler | None, show: Show) -> None:
    require_staff_during(actor, show.season)
    if not show.week or show.plan.is_zenith:
        raise Refusal(f"{show} has no {WEEKLY.label}: it is for weekly shows but {ZENITH.the}.")
    if not show.is_published:
        raise Refusal(f"Publish {show} first.")


def _decide(
    actor: Handler | None,
    show: Show,
    winners: list[Wrestler],
    held: LedgerEntry | None,
    vote: Vote | None,
    summary: str,
    reason: str,
) -> None:
    season, source = show.season, weekly_source(show)
    settle_award(
        winners,
        season,
        WEEKLY,
        hp=season.award_hp[WEEKLY],
        source=source,
        note=str(show),
        about=show.key,
    )
    passed_over = [*([held.wrestler] if held else []), *(vote.leaders if vote else [])]
    own = favours_own(actor, season, [*winners, *passed_over])
    AwardDecision.objects.update_or_create(
        season=season, source=source, defaults={"is_withheld": not winners, "own_interest": own}
    )
    log_show(actor, show, summary + overruling(vote, winners), reason=reason, own_interest=own)


def weekly_award_context(show: Show, viewer: Viewer) -> dict[str, Any]:
    """For awards/weekly_award.html."""
    if not has_weekly_award(show):
        return {"weekly_award": None}
    entry = weekly_entry(show)
    decision = AwardDecision.objects.filter(source=weekly_source(show)).first()
    vote = weekly_vote(show) if show.season.has_votes else None
    is_in_vote = vote is not None and not vote.is_counted
    may_give = viewer.is_staff and show.season.finished_at is None and not is_in_vote
    return {
        "weekly_award": {
            "show": show,
            "entry": entry,
            "decision": decision,
            "hp": show.season.award_hp[Award.WEEKLY],
            "may_give": may_give,
            "vote": vote,
            "candidates": shortlist_for(show, vote) if may_give and not entry else [],
        }
    }
