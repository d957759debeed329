"""Cups as they stand. Only published results are read, so staff see the same bracket as readers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from league.awards.finish import is_over
from league.knockouts.bracket import Bracket, Tie, Win, fill_in
from league.knockouts.models import Knockout, KnockoutEntrant, TieMatch, Walkover
from legion.core.refusals import Refusal
from matches.results.models import Outcome
from matches.shows.card import show_of
from matches.shows.models import Entrant, Match, Show
from roster.accounts.models import Viewer
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

_OF_A_WRESTLER = ("name", "name_key", "kind", "status", "handler")


@dataclass(frozen=True)
class Meeting:
    """A match that was booked for a tie. It may be on a card that is still staff's alone."""

    tie: int
    match: Match
    outcome: Outcome | None

    @property
    def show(self) -> Show:
        return show_of(self.match)

    @property
    def won_by(self) -> str:
        return self.match.won_by(self.outcome.by) if self.outcome else ""

    @cached_property
    def pair(self) -> frozenset[int]:
        return frozenset(one.wrestler_id for one in self.match.entrants.all() if one.wrestler_id)

    @cached_property
    def win(self) -> Win | None:
        sides = self.outcome.winning_sides if self.outcome else ()
        winners = self.pair & {e.wrestler_id for e in self.match.entrants.all() if e.side in sides}
        if len(winners) != 1 or len(self.pair) != 2:
            return None
        return Win(self.tie, *winners, *(self.pair - winners))

    def is_visible_to(self, viewer: Viewer) -> bool:
        return viewer.is_staff or self.show.state != Show.State.DRAFT


@dataclass(frozen=True)
class Tournament:
    knockout: Knockout
    ranks: Mapping[int, int]
    """This and `wrestlers` are by the wrestler's id, best rank first."""
    wrestlers: Mapping[int, Wrestler]
    meetings: Sequence[Meeting]
    walkovers: Sequence[Walkover]

    @cached_property
    def bracket(self) -> Bracket:
        wins = [meeting.win for meeting in self.meetings if meeting.win]
        wins += [Win(one.tie, one.winner_id, one.loser_id) for one in self.walkovers]
        return fill_in(self.knockout.size, {rank: pk for pk, rank in self.ranks.items()}, wins)

    @property
    def winner(self) -> Wrestler | None:
        pk = None if self.knockout.called_off_for else self.bracket.winner
        return None if pk is None else self.wrestlers[pk]

    @property
    def state(self) -> str:
        if self.knockout.called_off_for:
            return "called-off"
        if self.winner:
            return "won"
        if self.knockout.season.finished_at:
            return "unfinished"
        return "running" if HouseRule.CUPS.is_on(self.knockout.season) else "paused"

    def tie(self, number: int) -> Tie:
        if not 1 <= number <= len(ties := self.bracket.ties):
            raise Refusal(f"{self.knockout} has no tie {number}.")
        return ties[number - 1]

    def wrestlers_in(self, tie: Tie) -> list[Wrestler]:
        return [self.wrestlers[berth.wrestler] for berth in tie.berths if berth.wrestler]

    def title(self, tie: Tie) -> str:
        return f"{self.knockout}: {tie.name}"

    def meetings_in(self, tie: Tie) -> list[Meeting]:
        """Those that count: any draws and no contests, and then the decider or the next try."""
        counted = []
        for meeting in self.meetings:
            if meeting.tie == tie.number and meeting.pair == tie.pair and not tie.is_bye:
                if meeting.outcome or not tie.win:
                    counted.append(meeting)
                if meeting.win:
                    break
        return counted

    def booking_for(self, tie: Tie) -> Meeting | None:
        """Its match that has no published result yet."""
        return next((one for one in self.meetings_in(tie) if one.outcome is None), None)

    def walkover_in(self, tie: Tie) -> Walkover | None:
        if any(meeting.win for meeting in self.meetings_in(tie)):
            return None
        given = (w for w in self.walkovers if Win(w.tie, w.winner_id, w.loser_id) == tie.win)
        return next(given, None)

    @property
    def overtaken(self) -> list[Meeting]:
        """The matches that a correction has left with no place in the bracket."""
        counted = {one.match.pk for tie in self.bracket.ties for one in self.meetings_in(tie)}
        return [meeting for meeting in self.meetings if meeting.match.pk not in counted]

    @property
    def unbooked(self) -> list[Tie]:
        """The ties that are due, and on no card. For staff: it tells what is on a draft."""
        due = self.bracket.due if self.state == "running" else []
        return [tie for tie in due if self.booking_for(tie) is None]

    def inactive_in(self, tie: Tie) -> list[Wrestler]:
        return [one for one in self.wrestlers_in(tie) if one.status != Wrestler.Status.ACTIVE]


def tournaments_of(knockouts: QuerySet[Knockout]) -> list[Tournament]:
    """In the same few queries, however many cups and ties there are."""
    listed = list(knockouts.select_related("season"))
    if not listed:
        return []
    entrants = defaultdict(list)
    places = KnockoutEntrant.objects.filter(knockout__in=listed).select_related("wrestler")
    for place in places.only("knockout", "rank", *(f"wrestler__{one}" for one in _OF_A_WRESTLER)):
        entrants[place.knockout_id].append(place)
    walkovers = defaultdict(list)
    for walkover in Walkover.objects.filter(knockout__in=listed):
        walkovers[walkover.knockout_id].append(walkover)
    meetings = _meetings_in(listed)
    return [
        Tournament(
            knockout,
            {place.wrestler_id: place.rank for place in entrants[knockout.pk]},
            {place.wrestler_id: place.wrestler for place in entrants[knockout.pk]},
            meetings[knockout.pk],
            walkovers[knockout.pk],
        )
        for knockout in listed
    ]


def _meetings_in(knockouts: Iterable[Knockout]) -> dict[int, list[Meeting]]:
    booked = TieMatch.objects.filter(knockout__in=knockouts)
    results = Outcome.objects.published().live().summaries()
    outcomes = {one.match_id: one for one in results.filter(match__in=booked.values("match"))}
    entrants = Entrant.objects.only("match", "side", "wrestler", "name", "billed_as")
    rows = booked.select_related("match__show").defer("match__bout").order_by("pk")
    meetings = defaultdict(list)
    for row in rows.prefetch_related(Prefetch("match__entrants", entrants)):
        meetings[row.knockout_id].append(Meeting(row.tie, row.match, outcomes.get(row.match_id)))
    return meetings


def tournament_of(knockout: Knockout) -> Tournament:
    return tournaments_of(Knockout.objects.filter(pk=knockout.pk))[0]


def running_in(season: Season) -> list[Tournament]:
    if not HouseRule.CUPS.is_on(season):
        return []
    return [one for one in tournaments_of(season.knockouts.all()) if one.state == "running"]


def has_cups_to_show(season: Season) -> bool:
    """Those that were started stay readable when the rule is turned off."""
    return HouseRule.CUPS.is_on(season) or season.knockouts.exists()


def open_shows(season: Season) -> QuerySet[Show]:
    """Those to come that a tie can go on. A league that moved in may have skipped early weeks."""
    shows = season.shows.filter(state__in=[Show.State.DRAFT, Show.State.ANNOUNCED])
    later = season.shows.filter(week__gt=OuterRef("week"), state=Show.State.PUBLISHED)
    return shows.filter(~Exists(later)).exclude(kind=Show.Kind.SURVIVAL)


def shows_to_come(season: Season) -> int:
    shows = open_shows(season)
    return (shows.filter(week=None) if is_over(season) else shows).count()


def shows_short(cup: Tournament) -> int:
    """How many more shows the cup needs than the season has left, at a round to a show."""
    locked = {one.show for one in cup.meetings if one.show.state == Show.State.LOCKED}
    return max(0, cup.bracket.rounds_left - len(locked) - shows_to_come(cup.knockout.season))
