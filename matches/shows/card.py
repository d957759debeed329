"""Making a show's card."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import F, Q, QuerySet

from legion.core import names
from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_text
from legion.engine.bout import line_up_problem
from legion.engine.house.rules import MAX_TIME_LIMIT, MIN_TIME_LIMIT
from legion.engine.match_types import MatchType
from matches.shows.leaving import drop_writers_who_left
from matches.shows.log import has_stake, log_match, log_show
from matches.shows.models import BILLINGS, TYPES, ZENITH, Entrant, Match, Show
from matches.shows.sealing import unspent_seal
from matches.signals import card_changed, place_passed_on, terms_changed
from matches.stables.billing import bill_sides
from roster.accounts.models import Handler
from roster.teams.actions import require_staff_during
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler

MAX_MATCHES = 200
MAX_ZENITH_ENTRANTS = 256


@dataclass(frozen=True)
class Booking:
    """One match, as a booker sets it."""

    type: str
    sides: Sequence[Sequence[Wrestler]]
    elimination: bool | None = None
    stipulation: str = ""
    is_written: bool = False
    is_past: bool = False
    """It was played before the league moved in, so nobody in it needs a sheet."""
    is_exhibition: bool = False
    loans: Mapping[Wrestler, Team] = field(default_factory=dict)
    """Free agents, and the team that each stands in for."""
    billing: str = ""
    """Blank follows its place on the card."""
    is_feud: bool = False
    time_limit: int | None = None
    """In turns, or `Match.NO_TIME_LIMIT`. None follows the season."""
    heirs: Mapping[Wrestler, Wrestler] = field(default_factory=dict)
    """Those who leave the match, and who stands in for each."""


def require_open_card(actor: Handler | None, show: Show) -> None:
    """An `actor` of None is the sweep."""
    require_staff_during(actor, show.season)
    if not show.card_is_open:
        raise Refusal(f"{show} is {show.state}, so its card can't be changed.")


def show_of(match: Match) -> Show:
    if match.show is None:
        raise Refusal("That is a visitor's exhibition, which is on no show.")
    return match.show


@action
def set_card(
    *, actor: Handler, show: Show, bookings: Sequence[Booking], keep: Collection[Match] = ()
) -> list[Match]:
    """Replace a card that hasn't been announced, except for the matches to `keep`."""
    require_open_card(actor, show)
    if show.state != Show.State.DRAFT:
        raise Refusal(f"{show} has been announced. Change its matches one at a time.")
    show.matches.exclude(pk__in=[match.pk for match in keep]).delete()
    matches = [_add(show, booking) for booking in bookings]
    log_show(actor, show, f"booked {show}")
    card_changed.send(show)
    return matches


@action
def add_match(
    *, actor: Handler | None, show: Show, booking: Booking, form_token: str = ""
) -> Match:
    require_open_card(actor, show)
    if form_token and (added := Match.objects.filter(form_token=form_token).first()):
        return added
    match = _add(show, booking, form_token)
    log_match(actor, match, f"added {match}")
    _tell_handlers(show, match, "has been added to")
    card_changed.send(show)
    return match


@action
def change_match(*, actor: Handler | None, match: Match, booking: Booking) -> None:
    show = show_of(match)
    require_open_card(actor, show)
    if match.cup_tie and not has_the_same_line_up(match, booking):
        raise Refusal(
            f"{match} is a cup tie, so its line-up is the bracket's. Take it off the card instead."
        )
    if match.cup_tie and booking.time_limit and booking.time_limit != match.time_limit:
        raise Refusal(f"{match} is a cup tie, so it has no time limit.", field="time_limit")
    before, details = str(match), _details(match)
    in_it_before = set(match.entrants.values_list("pk", flat=True))
    handlers = list(Handler.objects.filter(wrestlers__appearances__match=match))
    had_stake = has_stake(actor, match)
    _fill(show, match, booking)
    if _details(match) == details:
        return
    drop_writers_who_left(match, handlers)
    if show.state == Show.State.ANNOUNCED:
        notify(
            handlers,
            f"{before} has been changed on {show}",
            link=f"/shows/{show.pk}/",
            about=show.key,
        )
    summary = f"changed {before}" + (f" to {match}" if before != str(match) else "")
    # Taking your own wrestler out of a match is as much your own interest as putting them in.
    log_show(actor, show, f"{summary} ({show})", own_interest=had_stake or has_stake(actor, match))
    _tell_handlers(show, match, "has been added to", but=in_it_before)
    card_changed.send(show)


@action
def remove_match(*, actor: Handler | None, match: Match) -> None:
    show = show_of(match)
    require_open_card(actor, show)
    log_match(actor, match, f"removed {match}")
    _tell_handlers(show, match, "has been taken off")
    match.delete()
    card_changed.send(show)


@action
def move_match(*, actor: Handler, match: Match, position: int) -> None:
    """Give a match another place in the running order, from 1. Once locked, its billing stays."""
    show = show_of(match)
    before = list(show.matches.defer("bout"))
    order = [other for other in before if other != match]
    order.insert(max(0, position - 1), match)
    _put_in_order(actor, show, order)
    if order != before and show.state != Show.State.DRAFT:
        log_match(actor, match, f"moved {match} to place {match.position} of {len(order)}")


@action
def reorder_card(*, actor: Handler, show: Show, order: Sequence[Match]) -> None:
    """`order` has each of its matches once."""
    moved = [new for old, new in zip(show.matches.defer("bout"), order, strict=True) if old != new]
    if moved:
        _put_in_order(actor, show, order)
    if moved and show.state != Show.State.DRAFT:
        stake = any(has_stake(actor, match) for match in moved)
        log_show(actor, show, f"changed the order of the matches on {show}", own_interest=stake)


def _put_in_order(actor: Handler, show: Show, order: Sequence[Match]) -> None:
    require_staff_during(actor, show.season)
    if show.is_published:
        raise Refusal(f"{show} is published, so the order of its matches is fixed.")
    for place, one in enumerate(order, start=1):
        one.position = place
    Match.objects.bulk_update(order, ["position"])
    terms_changed.send()


def bill_afresh(places: QuerySet[Entrant]) -> None:
    """A step: until its lock, a card follows a change of ring name."""
    is_open = Q(match__show__state__in=[Show.State.DRAFT, Show.State.ANNOUNCED])
    behind = places.filter(is_open, wrestler__isnull=False).exclude(name=F("wrestler__name"))
    for pk, name in list(behind.values_list("pk", "wrestler__name")):
        Entrant.objects.filter(pk=pk).update(name=name)


def booking_of(match: Match) -> Booking:
    """The match as it stands, to make a change from."""
    sides = match.sides()
    return Booking(
        match.type,
        [[place.wrestler for place in side if place.wrestler] for side in sides],
        elimination=match.elimination,
        stipulation=match.stipulation,
        is_written=match.is_written,
        is_exhibition=match.is_exhibition,
        loans={
            p.wrestler: p.team
            for side in sides
            for p in side
            if p.on_loan and p.wrestler and p.team
        },
        billing=match.billing,
        is_feud=match.is_feud,
        time_limit=match.time_limit,
    )


def has_the_same_line_up(match: Match, booking: Booking) -> bool:
    booked = [[entrant.wrestler_id for entrant in side] for side in match.sides()]
    return (match.type, booked) == (booking.type, [[w.pk for w in side] for side in booking.sides])


def _details(match: Match) -> tuple[object, ...]:
    line_up = list(match.entrants.values_list("side", "wrestler", "team", "on_loan"))
    billing = (match.type, match.elimination, match.stipulation)
    terms = (match.billing, match.is_feud, match.time_limit)
    return (line_up, billing, terms, match.is_written, match.is_exhibition)


def _add(show: Show, booking: Booking, form_token: str = "") -> Match:
    positions = list(show.matches.values_list("position", flat=True))
    if len(positions) >= MAX_MATCHES:
        raise Refusal(f"A card can have {MAX_MATCHES} matches.")
    match = Match(show=show, position=max(positions, default=0) + 1, form_token=form_token)
    _fill(show, match, booking)
    return match


def _fill(show: Show, match: Match, booking: Booking) -> None:
    teams = Membership.objects.teams_by_wrestler(show.season)
    # Those who stay in the match keep their row, and with it their lucky word.
    kept = {entrant.wrestler_id: entrant for entrant in match.entrants.all()} if match.pk else {}
    _check(show, booking, teams, kept)
    is_zenith = booking.type == ZENITH
    usually_eliminates = not is_zenith and MatchType(booking.type).is_crowd
    match.type = booking.type
    match.elimination = usually_eliminates if booking.elimination is None else booking.elimination
    match.stipulation = checked_text(
        " ".join(booking.stipulation.split()), "The stipulation", limit=100, field="stipulation"
    )
    match.is_written = booking.is_written or is_zenith
    match.is_exhibition = booking.is_exhibition or not show.week or bool(match.cup_tie)
    match.billing, match.is_feud = booking.billing, booking.is_feud
    match.time_limit = None if match.cup_tie else booking.time_limit
    match.save()

    for number, side in enumerate(booking.sides):
        for place, wrestler in enumerate(side):
            entrant = kept.pop(wrestler.pk, None) or Entrant(match=match, wrestler=wrestler)
            entrant.side, entrant.place, entrant.name = number, place, wrestler.name
            entrant.on_loan = wrestler in booking.loans
            entrant.team = booking.loans.get(wrestler) or teams.get(wrestler.pk)
            entrant.save()
    for leaver, heir in booking.heirs.items():
        if left := kept.get(leaver.pk):
            place_passed_on.send(left, match.entrants.get(wrestler=heir))
    match.entrants.filter(wrestler__in=kept).delete()
    bill_sides(Entrant.objects.filter(match=match))
    if show.state == Show.State.ANNOUNCED and not match.is_written:
        unspent_seal(match)


def _check(
    show: Show, booking: Booking, teams: Mapping[int, Team], in_it_already: Collection[int | None]
) -> None:
    if booking.type not in TYPES:
        raise Refusal("That isn't a type of match.", field="type")
    if booking.billing and booking.billing not in BILLINGS:
        raise Refusal("That isn't a billing.", field="billing")
    if booking.time_limit and not MIN_TIME_LIMIT <= booking.time_limit <= MAX_TIME_LIMIT:
        raise Refusal(
            f"A time limit is from {MIN_TIME_LIMIT} to {MAX_TIME_LIMIT:,} turns, or 0 for none.",
            field="time_limit",
        )
    sizes = [len(side) for side in booking.sides]
    problems = []
    if booking.type != ZENITH:
        problems.append(line_up_problem(MatchType(booking.type), sizes))
    elif set(sizes) != {1} or not 2 <= len(sizes) <= MAX_ZENITH_ENTRANTS:
        problems.append(
            f"{names.ZENITH.opening} needs 2 to {MAX_ZENITH_ENTRANTS} wrestlers, each alone."
        )
    booked = Counter(wrestler for side in booking.sides for wrestler in side)
    able = Wrestler.objects.active() if booking.is_past else Wrestler.objects.bookable()
    able_ids = set(able.filter(pk__in=[one.pk for one in booked]).values_list("pk", flat=True))
    for wrestler, times in booked.items():
        if times > 1:
            problems.append(f"{wrestler} is in this match twice.")
        if wrestler.pk not in able_ids and wrestler.pk not in in_it_already:
            problems.append(wrestler.why_not_bookable)
    for wrestler, team in booking.loans.items():
        if wrestler not in booked:
            problems.append(f"{wrestler} is on loan, but isn't in this match.")
        elif wrestler.pk in teams:
            problems.append(f"{wrestler} is on {teams[wrestler.pk]}, so can't stand in for {team}.")
        elif team.season_id != show.season_id:
            problems.append(f"{team} isn't one of this season's teams.")
    if any(problems):
        raise Refusal(*filter(None, problems))


def _tell_handlers(show: Show, match: Match, what: str, but: set[int] | None = None) -> None:
    if show.state == Show.State.ANNOUNCED:
        entrants = match.entrants.exclude(pk__in=but or ())
        handlers = Handler.objects.filter(wrestlers__appearances__in=entrants)
        notify(handlers, f"{match} {what} {show}", link=f"/shows/{show.pk}/", about=show.key)
