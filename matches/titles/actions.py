"""What staff do with belts."""

from collections.abc import Collection
from datetime import date, datetime

from django.utils import timezone

from legion.core.actions import action
from legion.core.emblems import replace_emblem
from legion.core.log import record
from legion.core.notices import notify
from legion.core.pictures import Picture
from legion.core.refusals import Refusal
from legion.core.text import checked_name, checked_reason, name_key
from legion.engine.phrases import join_names
from matches.shows.card import require_open_card, show_of
from matches.shows.log import log_match
from matches.shows.models import Match, Show
from matches.signals import terms_changed
from matches.titles.histories import History, history_of, sides_of
from matches.titles.lineage import Effect
from matches.titles.models import MAX_BELT_NAME_LENGTH, Belt, BeltDecision
from matches.titles.past import EARLIEST_REIGN, in_words, noon_on
from roster.accounts.models import Handler
from roster.permissions import has_interest, require_staff
from roster.seasons.models import Season
from roster.teams.actions import plays_for
from roster.teams.models import Membership
from roster.wrestlers.models import Wrestler

MAX_BELTS = 100
Kind = BeltDecision.Kind


def _name(belt: Belt, name: str) -> None:
    name = checked_name(name, "The belt's name", limit=MAX_BELT_NAME_LENGTH)
    if Belt.objects.filter(name_key=name_key(name)).exclude(pk=belt.pk).exists():
        raise Refusal(f"There is already a belt called {name}.", field="name")
    belt.name, belt.name_key = name, name_key(name)
    belt.save()


@action
def create_belt(*, actor: Handler, name: str, size: int) -> Belt:
    """It starts vacant."""
    require_staff(actor)
    if size not in Belt.Size.values:
        raise Refusal("A belt is for singles or for tag teams.", field="size")
    if Belt.objects.count() >= MAX_BELTS:
        raise Refusal(f"A league can have {MAX_BELTS} belts. Rename and bring back a retired one.")
    belt = Belt(size=size)
    _name(belt, name)
    record(actor, f"created {belt.the_name}", link=belt.get_absolute_url())
    return belt


@action
def rename_belt(*, actor: Handler, belt: Belt, name: str) -> None:
    require_staff(actor)
    before = belt.the_name
    _name(belt, name)
    if belt.the_name != before:
        record(actor, f"renamed {before} to {belt}", link=belt.get_absolute_url())


@action
def set_belt_picture(*, actor: Handler, belt: Belt, picture: Picture | None) -> None:
    require_staff(actor)
    if verb := replace_emblem(belt.picture, picture):
        record(actor, f"{verb} the picture of {belt.the_name}", link=belt.get_absolute_url())


@action
def set_stakes(*, actor: Handler, match: Match, belts: Collection[Belt]) -> None:
    """Put up these belts in a match, and no others."""
    show = show_of(match)
    require_open_card(actor, show)
    before = list(Belt.objects.filter(stakes__match=match))
    added = [belt for belt in dict.fromkeys(belts) if belt not in before]
    problems = [_stake_problem(history_of(belt), match) for belt in added]
    if any(problems):
        raise Refusal(*filter(None, problems), field="belts")
    for belt in before:
        if belt not in belts:
            match.stakes.filter(belt=belt).delete()
            log_match(actor, match, f"took {belt.the_name} out of {match}")
    for belt in added:
        match.stakes.create(belt=belt)
        log_match(actor, match, f"put {belt.the_name} at stake in {match}")
        if show.state == Show.State.ANNOUNCED:
            handlers = Handler.objects.filter(wrestlers__appearances__match=match)
            notify(
                handlers,
                f"{match} is for {belt.the_name}",
                link=match.get_absolute_url(),
                about=show.key,
            )
    terms_changed.send()


def _stake_problem(history: History, match: Match) -> str:
    belt = history.belt
    match history.lineage.obstacle(sides_of(match)):
        case Effect.RETIRED:
            return f"{belt} is retired. Bring it back first."
        case Effect.WRONG_SIZE:
            each = "one wrestler" if belt.size == Belt.Size.SINGLES else "two wrestlers"
            return f"A match for {belt.the_name} needs {each} on every side."
        case Effect.HOLDERS_ABSENT:
            return (
                f"{belt} is held by {history.holder_names}, who must be one side of the match. "
                "Change the match, or vacate the belt."
            )
    return ""


@action
def crown(
    *,
    actor: Handler,
    belt: Belt,
    holders: Collection[Wrestler],
    reason: str,
    since: date | None = None,
) -> None:
    """Hand a belt over with no match. `since` is for a reign that began before the move here."""
    require_staff(actor)
    crowned = list(Wrestler.objects.competitors().filter(pk__in=[one.pk for one in holders]))
    if len(crowned) != belt.size:
        needs = "one wrestler" if belt.size == Belt.Size.SINGLES else "two different wrestlers"
        raise Refusal(f"{belt} is held by {needs}.")
    history = history_of(belt)
    if set(crowned) == set(history.holders):
        return
    summary = f"gave {belt.the_name} to {join_names([one.name for one in crowned])}"
    _decide(actor, history, Kind.CROWNED, summary, reason, crowned, _start(history, since))


def _start(history: History, since: date | None) -> datetime | None:
    if since is None or since == timezone.localdate():
        return None
    if not EARLIEST_REIGN <= since < timezone.localdate():
        raise Refusal(f"Give a day from {EARLIEST_REIGN.year} up to today.", field="since")
    start = noon_on(since)
    if history.lineage.steps:
        last = history.lineage.steps[-1][0].at
    elif past := history.belt.past_reigns.last():
        last = noon_on(past.ended)
    else:
        return start
    if since < (day := timezone.localdate(last)):
        raise Refusal(
            f"The belt's history runs to {in_words(day)}, so a reign can't start earlier.",
            field="since",
        )
    return max(start, last)


@action
def vacate(*, actor: Handler, belt: Belt, reason: str) -> None:
    """This also brings a retired belt back."""
    require_staff(actor)
    history = history_of(belt)
    if history.holders or history.lineage.is_retired:
        verb = "brought back" if history.lineage.is_retired else "vacated"
        _decide(actor, history, Kind.VACATED, f"{verb} {belt.the_name}", reason)


@action
def retire(*, actor: Handler, belt: Belt, reason: str) -> None:
    require_staff(actor)
    history = history_of(belt)
    if not history.lineage.is_retired:
        _decide(actor, history, Kind.RETIRED, f"retired {belt.the_name}", reason)


def _decide(
    actor: Handler,
    history: History,
    kind: Kind,
    summary: str,
    reason: str,
    holders: Collection[Wrestler] = (),
    at: datetime | None = None,
) -> None:
    reason, link = checked_reason(reason), history.belt.get_absolute_url()
    concerned = [*history.holders, *holders]
    teams = Membership.objects.teams_by_wrestler(Season.current())
    own_interest = has_interest(actor, concerned) or plays_for(
        actor, (teams.get(one.pk) for one in concerned)
    )
    decision = history.belt.decisions.create(
        kind=kind,
        at=at or timezone.now(),
        decided_by=actor,
        reason=reason,
        own_interest=own_interest,
    )
    decision.holders.set(holders)
    record(actor, summary, reason=reason, link=link, own_interest=own_interest)
    handlers = Handler.objects.filter(wrestlers__in=concerned)
    notify(handlers, f"There is a decision on {history.belt.the_name}", body=reason, link=link)
    terms_changed.send()
