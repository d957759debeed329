"""Starting a cup, deciding a tie outside the ring, and calling a cup off."""

from collections import Counter
from collections.abc import Iterable, Sequence

from league.knockouts.bracket import lot_of
from league.knockouts.models import (
    MAX_CUP_ENTRANTS,
    MAX_CUP_NAME_LENGTH,
    Knockout,
    KnockoutEntrant,
    Walkover,
)
from league.knockouts.tournaments import Meeting, Tournament, tournament_of
from league.standings.statistics import counted_scores, records_by
from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_name, checked_reason, name_key
from legion.engine.dice import fresh_seed
from matches.shows.card import remove_match
from roster.accounts.models import Handler
from roster.permissions import has_interest
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.teams.actions import require_staff_during
from roster.wrestlers.models import Wrestler

MAX_CUPS = 20
Seeding = Knockout.Seeding


def by_the_table(season: Season, wrestlers: Iterable[Wrestler]) -> list[Wrestler]:
    """By the season's points and then its wins; careers part those who are level, then names."""
    tables = [records_by("entrant__wrestler", counted_scores(one)) for one in (season, None)]

    def standing(wrestler: Wrestler) -> tuple[list[tuple[int, int]], str]:
        rows = [table.get(wrestler.pk) for table in tables]
        return [(-row.points, -row.wins) if row else (0, 0) for row in rows], wrestler.name_key

    return sorted(wrestlers, key=standing)


@action
def start_cup(
    *, actor: Handler, season: Season, name: str, entrants: Sequence[Wrestler], seeding: str
) -> Knockout:
    """Nobody chooses or previews a draw, and it is public at once. So none is redrawn unseen."""
    require_staff_during(actor, season)
    HouseRule.CUPS.require(season)
    name = checked_name(name, "The cup's name", limit=MAX_CUP_NAME_LENGTH)
    if season.knockouts.filter(name_key=name_key(name), called_off_for="").exists():
        raise Refusal(f"{season} already has a cup called {name}.", field="name")
    if season.knockouts.count() >= MAX_CUPS:
        raise Refusal(f"A season can have {MAX_CUPS} cups, counting those that were called off.")
    if seeding not in Seeding.values:
        raise Refusal("That isn't a way to seed a cup.", field="seeding")
    _check_entrants(entrants)

    draw_seed = fresh_seed() if seeding == Seeding.DRAWN else ""
    if seeding == Seeding.DRAWN:
        entrants = sorted(entrants, key=lambda one: lot_of(draw_seed, one.pk))
    elif seeding == Seeding.TABLE:
        entrants = by_the_table(season, entrants)
    knockout = season.knockouts.create(
        name=name, name_key=name_key(name), size=len(entrants), seeding=seeding, draw_seed=draw_seed
    )
    KnockoutEntrant.objects.bulk_create(
        KnockoutEntrant(knockout=knockout, wrestler=wrestler, rank=rank)
        for rank, wrestler in enumerate(entrants, start=1)
    )
    how = f"drawn from seed {draw_seed}" if draw_seed else Seeding(seeding).label.lower()
    _log(actor, knockout, f"started {knockout.the_name}: {len(entrants)} entrants, {how}", entrants)
    _tell(knockout, entrants, f"You have a wrestler in {knockout.the_name}")
    return knockout


def _check_entrants(entrants: Sequence[Wrestler]) -> None:
    if not 2 <= len(entrants) <= MAX_CUP_ENTRANTS:
        raise Refusal(
            f"A cup needs 2 to {MAX_CUP_ENTRANTS} entrants, and this has {len(entrants)}.",
            field="entrants",
        )
    active = set(Wrestler.objects.bookable().values_list("pk", flat=True))
    problems = [f"{one} is entered twice." for one, times in Counter(entrants).items() if times > 1]
    problems += [one.why_not_bookable for one in entrants if one.pk not in active]
    if problems:
        raise Refusal(*problems, field="entrants")


def in_hand(actor: Handler, knockout: Knockout) -> Tournament:
    """The cup as it stands, if the actor may change it."""
    require_staff_during(actor, knockout.season)
    HouseRule.CUPS.require(knockout.season)
    if knockout.called_off_for:
        raise Refusal(f"{knockout} has been called off.")
    return tournament_of(knockout)


def clear_from_cards(actor: Handler, meetings: Iterable[Meeting]) -> None:
    """A step: take off those whose cards can still be changed."""
    for meeting in meetings:
        if meeting.show.card_is_open:
            remove_match(actor=actor, match=meeting.match)


@action
def give_walkover(
    *, actor: Handler, knockout: Knockout, tie: int, winner: Wrestler, reason: str
) -> None:
    cup = in_hand(actor, knockout)
    the_tie = cup.tie(tie)
    if not the_tie.is_ready:
        raise Refusal(f"{cup.title(the_tie)} isn't waiting to be played.")
    if winner.pk not in the_tie.pair:
        raise Refusal(f"{winner} isn't in this tie.", field="winner")
    booked = cup.booking_for(the_tie)
    if booked and not booked.show.card_is_open:
        raise Refusal(f"{booked.show} is {booked.show.state}. Rule a forfeit in the match instead.")
    reason = checked_reason(reason)
    both = cup.wrestlers_in(the_tie)
    (loser,) = (one for one in both if one != winner)
    clear_from_cards(actor, [booked] if booked else [])
    facts = {"winner": winner, "loser": loser, "own_interest": has_interest(actor, both)}
    Walkover.objects.update_or_create(
        knockout=knockout, tie=tie, defaults={**facts, "reason": reason}
    )
    summary = f"gave {winner} a walkover against {loser} ({cup.title(the_tie)})"
    _log(actor, knockout, summary, both, reason)
    _tell(knockout, both, f"{actor} {summary}", reason)
    hail_winner(tournament_of(knockout))


@action
def withdraw_walkover(*, actor: Handler, knockout: Knockout, tie: int, reason: str) -> None:
    cup = in_hand(actor, knockout)
    the_tie = cup.tie(tie)
    if (walkover := cup.walkover_in(the_tie)) is None:
        raise Refusal(f"{cup.title(the_tie)} wasn't decided by a walkover.")
    reason = checked_reason(reason)
    summary = f"took back the walkover of {walkover.winner} ({cup.title(the_tie)})"
    walkover.delete()
    clear_from_cards(actor, tournament_of(knockout).overtaken)
    _log(actor, knockout, summary, cup.wrestlers_in(the_tie), reason)
    _tell(knockout, cup.wrestlers_in(the_tie), f"{actor} {summary}", reason)


@action
def call_off_cup(*, actor: Handler, knockout: Knockout, reason: str) -> None:
    """For good. Its bracket stays on view, and it has no winner."""
    cup = in_hand(actor, knockout)
    if cup.winner:
        raise Refusal(f"{cup.winner} has won {knockout.the_name}, so it can't be called off.")
    for show in (meeting.show for meeting in cup.meetings):
        # Staff may know who has won it.
        if not (show.card_is_open or show.is_published):
            raise Refusal(f"{show} is locked, with a tie of this cup on it. Publish it first.")
    knockout.called_off_for = reason = checked_reason(reason)
    knockout.save(update_fields=["called_off_for"])
    clear_from_cards(actor, cup.meetings)
    everyone = list(cup.wrestlers.values())
    _log(actor, knockout, f"called off {knockout.the_name}", everyone, reason)
    _tell(knockout, everyone, f"{knockout} has been called off", reason)


def _log(
    actor: Handler, knockout: Knockout, summary: str, about: Iterable[Wrestler], reason: str = ""
) -> None:
    link = knockout.get_absolute_url()
    record(actor, summary, reason=reason, link=link, own_interest=has_interest(actor, about))


def _tell(knockout: Knockout, wrestlers: Iterable[Wrestler], subject: str, body: str = "") -> None:
    handlers = Handler.objects.filter(wrestlers__in=list(wrestlers))
    notify(handlers, subject, body=body, link=knockout.get_absolute_url())


def hail_winner(cup: Tournament) -> None:
    """A step."""
    knockout = cup.knockout
    if (winner := cup.winner) is None or winner.pk == knockout.hailed_id:
        return
    news = "has a new winner, after a correction" if knockout.hailed_id else "has been won"
    knockout.hailed = winner
    knockout.save(update_fields=["hailed"])
    link = knockout.get_absolute_url()
    notify([winner.handler], f"{winner} has won {knockout.the_name}", link=link)
    # The others aren't given the name, since they may not have read the show yet.
    entrants = Handler.objects.filter(wrestlers__knockout_places__knockout=knockout)
    others = {*entrants, *Handler.objects.staff()} - {winner.handler}
    notify(others, f"{knockout} {news}", link=link)
