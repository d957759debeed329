"""Late changes to who is in a match and what they bring, from the announcement to the roll."""

from collections.abc import Sequence

from legion.core import names
from legion.core.actions import action
from legion.core.models import LogEntry
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_line, checked_reason, name_key
from legion.engine.house.house_json import HouseReader, orders_to_json
from legion.engine.moves import Move
from legion.engine.strategy_json import strategy_to_json
from matches.shows.card import show_of
from matches.shows.leaving import drop_writers_who_left
from matches.shows.log import has_stake, log_show
from matches.shows.models import ZENITH, Entrant, Match, Show
from matches.shows.sealing import copy_sheets, seal_in_public
from matches.signals import terms_changed
from matches.stables.billing import bill_sides
from matches.standing_orders.advance import problems_under, with_advance_lists
from roster.accounts.models import Handler
from roster.permissions import require_handler_of, require_staff
from roster.teams.actions import require_open
from roster.teams.models import Membership
from roster.wrestlers.models import Wrestler
from roster.wrestlers.refitting import refitted

MAX_WORD_LENGTH = 60


def _entrant(match: Match, wrestler: Wrestler, field: str) -> Entrant:
    if entrant := match.entrants.filter(wrestler=wrestler, removed_by="").first():
        return entrant
    raise Refusal(f"{wrestler} isn't in this match.", field=field)


def _require_unrolled(actor: Handler, match: Match) -> Show:
    require_staff(actor)
    show = show_of(match)
    require_open(show.season)
    if show.state == Show.State.DRAFT:
        raise Refusal(f"{show} hasn't been announced, so just edit its card.")
    # A voided roll counts: whoever read it has seen the other side's list at work.
    if match.queued_at or match.outcomes.exists():
        raise Refusal(f"{match} has been rolled or decided, so its line-up and lists are fixed.")
    return show


@action
def give_lucky_word(*, actor: Handler, match: Match, wrestler: Wrestler, word: str) -> None:
    """A blank word takes back the last one."""
    require_handler_of(actor, wrestler)
    show = show_of(match)
    if show.state != Show.State.ANNOUNCED:
        why = "hasn't been announced" if show.card_is_open else "has locked"
        when = "Lucky words can be given from when a show is announced until it locks."
        raise Refusal(f"{show} {why}. {when}")
    if match.is_written:
        raise Refusal(f"{match} is a written match, so it has no dice.")
    entrant = _entrant(match, wrestler, "word")
    entrant.word = checked_line(word, "A lucky word", limit=MAX_WORD_LENGTH, field="word")
    entrant.save(update_fields=["word"])


@action
def substitute(
    *, actor: Handler, match: Match, outgoing: Wrestler, incoming: Wrestler, reason: str
) -> None:
    """A free agent who comes in is on loan to the team of whoever goes out."""
    show = _require_unrolled(actor, match)
    if match.type == ZENITH:
        raise Refusal(
            f"A place in {names.ZENITH.the} is earned by writing, so it has no substitutes."
        )
    if match.cup_tie:
        raise Refusal(
            "A place in a cup tie is earned in the bracket, so it has no substitutes. "
            "Take the tie off the card, or rule a forfeit."
        )
    entrant = _entrant(match, outgoing, "outgoing")
    _check_newcomer(match, entrant, incoming)
    reason = checked_reason(reason)
    summary = f"replaced {entrant} with {incoming} in {match} ({show})"
    had_stake = has_stake(actor, match)

    own_team = Membership.objects.teams_by_wrestler(show.season).get(incoming.pk)
    entrant.on_loan = own_team is None and entrant.team is not None
    entrant.team = own_team or entrant.team
    entrant.wrestler, entrant.name, entrant.word = incoming, incoming.name, ""
    entrant.save()
    places = Entrant.objects.filter(match=match)
    bill_sides(places if show.card_is_open else places.filter(side=entrant.side))
    drop_writers_who_left(match, [outgoing.handler])
    if show.state == Show.State.LOCKED:
        copy_sheets(show, with_advance_lists(show, [entrant]))
        seal_in_public(show, match)

    own_interest = had_stake or has_stake(actor, match)
    log_show(actor, show, summary, reason=reason, own_interest=own_interest)
    notify(
        [outgoing.handler, *Handler.objects.filter(wrestlers__appearances__match=match)],
        f"{incoming} replaces {outgoing} on {show}",
        body=reason,
        link=match.get_absolute_url(),
        about=show.key,
        lasts=True,
    )
    terms_changed.send()


def _check_newcomer(match: Match, place: Entrant, incoming: Wrestler) -> None:
    if not Wrestler.objects.bookable().filter(pk=incoming.pk).exists():
        raise Refusal(incoming.why_not_bookable, field="incoming")
    for entrant in match.entrants.all():
        if entrant.wrestler_id == incoming.pk:
            raise Refusal(f"{incoming} is in this match already.", field="incoming")
        if entrant != place and name_key(entrant.name) == incoming.name_key:
            raise Refusal(f"Somebody in this match is billed as {entrant}.", field="incoming")


@action
def file_list(
    *, actor: Handler, match: Match, wrestler: Wrestler, strategy: Sequence[Move], reason: str
) -> None:
    """Replace the list on a locked sheet, for this match alone. Conditional orders still apply."""
    show = _require_unrolled(actor, match)
    if match.is_written:
        raise Refusal(f"{match} is a written match, so it uses no lists.")
    entrant = _entrant(match, wrestler, "wrestler")
    if entrant.sheet is None:
        raise Refusal(f"{show} isn't locked, so change the list on the page of {wrestler}.")
    if problems := problems_under(show.season, strategy):
        raise Refusal(*problems, field="strategy")
    reason = checked_reason(reason)
    summary = f"filed a strategy list for {entrant} in {match} ({show})"
    sheet = {**entrant.sheet, "strategy": strategy_to_json(strategy)}
    if "orders" in sheet:
        orders = HouseReader().orders(sheet["orders"], "orders")
        sheet["orders"] = orders_to_json(refitted(orders, strategy))
    # Only a repeat goes unlogged. Otherwise staff could try out guesses at a list unseen.
    logged = LogEntry.objects.filter(held_for=show.key, actor=actor, summary=summary, reason=reason)
    if sheet == entrant.sheet and logged.exists():
        return
    entrant.sheet = sheet
    entrant.save(update_fields=["sheet"])
    seal_in_public(show, match)
    log_show(actor, show, summary, reason=reason, own_interest=has_stake(actor, match))
    notify([wrestler.handler], f"{actor} {summary}", body=reason, link=match.get_absolute_url())
