"""The honours of the night: a Top, Center and Bottom Rope for a show's best performances."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.awards.models import AwardDecision, Rope
from league.awards.performances import Performance, performances_in
from league.awards.weekly import favours_own, give_weekly_award, withdraw_weekly_award
from legion.core.actions import action
from legion.core.models import Notice
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH, checked_text
from matches.results.models import Outcome, Score
from matches.shows.card import show_of
from matches.shows.log import log_show
from matches.shows.models import Match, Show
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import require_staff_during
from roster.wrestlers.models import Wrestler

Place = Rope.Place


@dataclass(frozen=True)
class Contender:
    wrestler: Wrestler
    score: Score
    performance: Performance | None
    """None unless the dice decided their match."""

    @property
    def citation(self) -> str:
        return self.performance.citation if self.performance else ""


def _source(show: Show) -> str:
    return f"ropes {show.pk}"


def contenders_on(show: Show) -> list[Contender]:
    """All with a result but the ruled out, once each, best first. A later match breaks a tie."""
    rolls = Outcome.objects.published().rolls().filter(match__show=show)
    marked = {roll.pk: performances_in(roll.transcript) for roll in rolls}
    scores = Score.objects.published().filter(outcome__match__show=show, entrant__removed_by="")
    scores = scores.select_related("entrant__wrestler")
    everyone = [
        Contender(wrestler, score, marked.get(score.outcome_id, {}).get(score.entrant.name))
        for score in scores.order_by("-outcome__match__position", "entrant__side", "entrant__place")
        if (wrestler := score.entrant.wrestler)
    ]
    everyone.sort(key=lambda one: -one.performance.marks if one.performance else 1)
    best: dict[Wrestler, Contender] = {}
    for contender in everyone:
        best.setdefault(contender.wrestler, contender)
    return list(best.values())


def proposal_from(contenders: Sequence[Contender]) -> list[Rope]:
    """The dice's choice, unsaved."""
    worthy = (one for one in contenders if one.performance and one.performance.marks)
    return [
        Rope(place=place, score=one.score, citation=one.citation)
        for place, one in zip(Place, worthy, strict=False)
    ]


def ropes_of(show: Show) -> list[Rope]:
    return list(
        Rope.objects.standing().filter(show=show).select_related("score__entrant__wrestler")
    )


def are_decided(show: Show) -> bool:
    return AwardDecision.objects.filter(source=_source(show)).exists()


def show_to_honour(season: Season) -> Show | None:
    """Only the latest is asked for, so shows from before there were honours never pile up."""
    show = season.shows.filter(published_at__isnull=False).order_by("published_at").last()
    if show is None or are_decided(show):
        return None
    return show if Outcome.objects.rolls().filter(match__show=show).exists() else None


def shows_with_lapsed_ropes(season: Season) -> list[Show]:
    return list(season.shows.filter(pk__in=Rope.objects.lapsed().values("show")))


def _notice_key(rope: Rope) -> str:
    return f"rope {rope.show_id} {rope.place} {rope.wrestler.pk}"


def _take_back_notices(show: Show) -> None:
    """Or the show's summary would go on repeating an honour that has gone."""
    told = Notice.objects.filter(about=show.key, key__startswith="rope ")
    for notice in told.exclude(key__in=map(_notice_key, ropes_of(show))):
        notice.delete()
        notify(
            [notice.recipient],
            f"An honour of yours from {show} no longer stands",
            link=notice.link,
            spoils=True,
            about=show.key,
            lasts=True,
        )


def follow_correction(match: Match) -> None:
    """A step."""
    _take_back_notices(show_of(match))


@action
def give_ropes(
    *, actor: Handler, show: Show, wrestlers: Sequence[Wrestler | None], reason: str = ""
) -> None:
    """From the top down, with None for a rope that nobody gets. Taking one away needs a reason."""
    require_staff_during(actor, show.season)
    if not show.is_published:
        raise Refusal(f"Publish {show} first.")
    reason = checked_text(reason, "A reason", limit=MAX_NOTE_LENGTH, field="reason")
    contenders = {one.wrestler: one for one in contenders_on(show)}
    chosen = {place: one for place, one in zip(Place, wrestlers, strict=False) if one}
    for wrestler in chosen.values():
        if wrestler not in contenders:
            raise Refusal(f"{wrestler} has no result on {show}, or was ruled out.", field="ropes")
        if wrestlers.count(wrestler) > 1:
            raise Refusal(f"{wrestler} can have only one of the ropes.", field="ropes")
    standing = ropes_of(show)
    held = {Place(rope.place): rope.wrestler for rope in standing}
    kept = [rope.pk for rope in standing if chosen.get(Place(rope.place)) == rope.wrestler]
    losers = [rope.wrestler for rope in standing if rope.pk not in kept]
    if losers and not reason:
        raise Refusal(f"Changing {losers[0]}'s honour needs a reason.", field="reason")
    show.ropes.exclude(pk__in=kept).delete()
    _take_back_notices(show)
    _, is_first = AwardDecision.objects.get_or_create(season=show.season, source=_source(show))
    if chosen == held and not is_first:
        return

    proposed = {Place(one.place): one.wrestler for one in proposal_from(list(contenders.values()))}
    departures = [place for place in Place if chosen.get(place) != proposed.get(place)]
    affected = [one for at in departures for one in (chosen.get(at), proposed.get(at)) if one]
    for place, wrestler in chosen.items():
        if held.get(place) != wrestler:
            one = contenders[wrestler]
            rope = show.ropes.create(place=place, score=one.score, citation=one.citation)
            notify(
                [wrestler.handler],
                f"{wrestler} takes the {place.label} for {show}",
                link=f"{show.get_absolute_url()}#honours",
                key=_notice_key(rope),
                spoils=True,
                about=show.key,
                lasts=True,
            )
    named = "; ".join(f"{place.label}, {wrestler}" for place, wrestler in chosen.items())
    how = "in place of the dice's choice" if departures else "as the dice proposed"
    log_show(
        actor,
        show,
        f"gave the honours of {show}, {how}: {named}" if named else f"gave no honours for {show}",
        reason=reason,
        own_interest=favours_own(actor, show.season, [*affected, *losers]),
    )


@action
def give_award_and_ropes(
    *,
    actor: Handler,
    show: Show,
    wrestler: Wrestler | None,
    ropes: Sequence[Wrestler | None] | None = None,
    reason: str = "",
) -> None:
    """Both or neither. With `ropes` of None, they are left as they are."""
    if wrestler:
        give_weekly_award(actor=actor, show=show, wrestler=wrestler, reason=reason)
    else:
        withdraw_weekly_award(actor=actor, show=show, reason=reason)
    if ropes is not None:
        give_ropes(actor=actor, show=show, wrestlers=ropes, reason=reason)
