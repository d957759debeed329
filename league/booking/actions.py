"""Book this week."""

from dataclasses import replace
from hashlib import sha256

from league.booking.facts import roster_for, week_of
from league.booking.models import Challenge, ProposedCard
from league.booking.proposal import propose, propose_under_the_zenith
from league.booking.week import Proposal, Week
from league.draft.stages import Stage, stage_of
from league.signals import booking_week, week_booked
from legion.core.actions import action
from legion.core.refusals import Refusal
from legion.core.text import checked_text
from legion.engine.dice import fresh_seed
from matches.shows.card import MAX_MATCHES, Booking, require_open_card, set_card
from matches.shows.kinds import WEEKLY_KINDS, OrderType
from matches.shows.log import log_show
from matches.shows.models import ZENITH, Entrant, Show
from matches.stories.feuds import with_feuds
from roster.accounts.models import Handler
from roster.teams.actions import plays_for
from roster.wrestlers.models import Wrestler

MAX_SEED_LENGTH = 64


class EditedByHand(Refusal):
    """Booking again would throw somebody's work away, so they are asked first."""


def fingerprint(show: Show) -> str:
    """Changes whenever the card does, apart from its guests, which booking again leaves in place.

    An empty card has none.
    """
    details = ("type", "elimination", "stipulation", "is_written", "is_exhibition")
    terms = ("billing", "is_feud", "time_limit")
    rows = (
        Entrant.objects.filter(match__in=show.matches.own())
        .order_by("match__position", "match", "side", "place")
        .values_list(
            "match", "side", "wrestler", "on_loan", *(f"match__{d}" for d in (*details, *terms))
        )
    )
    return sha256(repr(list(rows)).encode()).hexdigest() if rows else ""


def can_be_proposed(show: Show) -> bool:
    return bool(show.week) and show.kind in WEEKLY_KINDS


@action
def book_week(
    *,
    actor: Handler,
    show: Show,
    seed: str | None = None,
    replacing: str = "",
    discard_edits: bool = False,
) -> None:
    """Propose a week's card, and save it as a draft, with the guests that are due.

    To book again, give the `fingerprint` of the card that you are `replacing`, so that a second
    click finds its work done. Pages never pass a `seed`: the booker mustn't choose the draw.
    """
    require_open_card(actor, show)
    if not can_be_proposed(show):
        raise Refusal(f"{show} isn't one of the season's weeks, so its card is made by hand.")
    if show.state != Show.State.DRAFT:
        raise Refusal(f"{show} has been announced. Change its matches one at a time.")
    if current := fingerprint(show):
        is_edited = not ProposedCard.objects.filter(show=show, fingerprint=current).exists()
        if is_edited and not (discard_edits and replacing == current):
            raise EditedByHand(f"The card for {show} has been edited by hand.")
        if replacing != current and seed is None:
            return
    if stage_of(show.season) is not Stage.DONE or show.season.teams.count() < 2:
        raise Refusal("A week needs two teams or more. Finish the draft, or enter them, first.")

    seed = checked_text(seed or fresh_seed(), "The seed", limit=MAX_SEED_LENGTH)
    guests_notes = booking_week.ask(actor, show)
    guests = [match for match in show.matches.defer("bout") if match.is_guest]
    is_zenith = show.plan.is_zenith
    week = replace(week_of(show, seed), most_matches=MAX_MATCHES - len(guests))
    bookings, notes = _zenith(show, week) if is_zenith else _proposed(show, week)
    set_card(actor=actor, show=show, bookings=with_feuds(bookings), keep=guests)
    week_booked.send(actor, show)
    if show.plan.is_drawn and show.booking_seed:
        log_show(
            actor,
            show,
            f"redrew {show}, setting aside the draw from seed {show.booking_seed}",
            own_interest=plays_for(actor, show.season.teams.all()),
        )
    show.booking_seed = seed if show.plan.is_drawn else ""
    show.save(update_fields=["booking_seed"])
    ProposedCard.objects.update_or_create(
        show=show, defaults={"notes": notes + guests_notes, "fingerprint": fingerprint(show)}
    )


def _proposed(show: Show, week: Week) -> tuple[list[Booking], list[str]]:
    proposal = propose(week)
    if all(match.is_exhibition for match in proposal.matches):
        raise Refusal(
            "No two teams have wrestlers who are free to meet this week. "
            "Check the absences and unfinished sheets, or make the card by hand."
        )
    return _as_bookings(show, proposal)


def _as_bookings(show: Show, proposal: Proposal) -> tuple[list[Booking], list[str]]:
    wrestlers = Wrestler.objects.bookable().only("name").in_bulk()
    teams = show.season.teams.in_bulk()
    roster = roster_for(show)
    bookings = [
        Booking(
            match.type.value,
            [[wrestlers[one.id] for one in side] for side in match.sides],
            is_exhibition=match.is_exhibition,
            loans={
                wrestlers[one.id]: teams[one.team]
                for one in match.wrestlers
                if one.team is not None and roster[one.id].team is None
            },
        )
        for match in proposal.matches
    ]
    notes = [*proposal.notes, *(f"{one.name} {why}." for one, why in proposal.left_over)]
    if show.plan.orders is OrderType.CHALLENGE:
        waiting = Challenge.objects.filter(show=show, state=Challenge.State.ISSUED)
        notes += [
            f"The challenge {challenge} had no answer, so it wasn't counted."
            for challenge in waiting.select_related("challenger", "opponent")
        ]
    return bookings, notes


def _zenith(show: Show, week: Week) -> tuple[list[Booking], list[str]]:
    present = [one.id for one in week.roster if one.team is not None and not one.is_absent]
    sides = [[wrestler] for wrestler in Wrestler.objects.filter(pk__in=present).only("name")]
    bookings, notes = _as_bookings(show, propose_under_the_zenith(week))
    return [*bookings, Booking(ZENITH, sides)], notes
