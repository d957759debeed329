"""A match as it is billed: who, how, and the result if this reader may see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Prefetch, prefetch_related_objects

from legion.core.colours import COLOURS, colour_for
from legion.engine.phrases import join_names
from matches.results.models import Outcome, Score
from matches.shows.faces import Cast, Face
from matches.shows.house_rules import Terms, terms_of
from matches.shows.models import MOST_SIDES_NAMED, Entrant, Match, Show, name_in_full, name_of
from matches.titles.histories import TitleMatch, title_matches
from matches.titles.models import Belt
from roster.accounts.models import Viewer
from roster.teams.models import Team


@dataclass(frozen=True)
class Corner:
    entrants: Sequence[Entrant]
    colour: str
    won: bool
    cast: Cast = field(compare=False, repr=False)

    @cached_property
    def faces(self) -> list[Face]:
        return self.cast.faces(self.entrants)

    @property
    def belts(self) -> list[Belt]:
        """Those that anyone in it brought to the show."""
        return list(dict.fromkeys(belt for face in self.faces for belt in face.belts))

    @property
    def billed_as(self) -> str:
        """The name of its tag team or stable, if it is one."""
        return self.entrants[0].billed_as

    @property
    def name(self) -> str:
        return name_of(self.entrants)

    @property
    def name_in_full(self) -> str:
        return name_in_full(self.entrants)

    @property
    def names(self) -> str:
        return join_names([entrant.name for entrant in self.entrants])

    @property
    def teams(self) -> list[Team]:
        return list(dict.fromkeys(entrant.team for entrant in self.entrants if entrant.team))


@dataclass(frozen=True)
class Card:
    match: Match
    corners: Sequence[Corner]
    outcome: Outcome | None
    belts: Sequence[TitleMatch] = ()
    terms: Terms | None = None
    """None under no house rule."""

    @cached_property
    def title(self) -> str:
        return str(self.match)

    @property
    def is_for_a_title(self) -> bool:
        return bool(self.at_stake)

    @property
    def at_stake(self) -> list[Belt]:
        return [one.belt for one in self.belts if one.counts]

    @property
    def faces(self) -> list[list[Face]]:
        return [corner.faces for corner in self.corners]

    @property
    def billing(self) -> str:
        belts = (f"For {belt.the_name}" for belt in self.at_stake)
        parts = (self.match.cup_tie, *belts, self.match.stipulation, self.kind)
        return " · ".join(filter(None, parts))

    @property
    def kind(self) -> str:
        """The small print of its billing."""
        match = self.match
        parts = (
            match.get_type_display() + (", elimination" if match.elimination else ""),
            "Written" if match.is_written else "",
            self._standing,
        )
        return " · ".join(filter(None, parts))

    @property
    def _standing(self) -> str:
        """Said only where points might be expected: in a week, outside a cup."""
        match = self.match
        if match.show is None:
            return "Exhibition"
        return "No points" if match.is_exhibition and match.show.week and not match.cup_tie else ""

    @property
    def is_embargoed(self) -> bool:
        return self.outcome is not None and self.outcome.published_at is None

    @property
    def verdict(self) -> str:
        return "; ".join(filter(None, [self._result, *(one.news for one in self.belts)]))

    @property
    def won_by(self) -> str:
        return self.match.won_by(self.outcome.by) if self.outcome else ""

    @property
    def official_result(self) -> str:
        """The verdict, or why there is none."""
        if self.outcome:
            return f"{self.verdict}."
        if self.match.show and self.match.show.is_published:
            return "No result stands: it was voided."
        if self.match.is_written:
            return "Not decided yet: the writing decides this one."
        return "It isn't rolled yet."

    @property
    def _result(self) -> str:
        if self.outcome is None:
            return ""
        won = [corner for corner in self.corners if corner.won]
        winners = [e.name for corner in won for e in corner.entrants]
        if self.outcome.is_roll and self.outcome.by == Outcome.By.DRAW:
            return self._time_limit_draw(self.outcome)
        if not winners:
            return self.outcome.get_by_display().capitalize()
        who = won[0].name_in_full if len(won) == 1 else join_names(winners)
        return f"{who} {'win' if winners[1:] else 'wins'} by {self.won_by}"

    def _time_limit_draw(self, outcome: Outcome) -> str:
        drew = {s.entrant_id for s in outcome.scores.all() if s.verdict == Score.Verdict.DRAWN}
        left = [corner.name for corner in self.corners if corner.entrants[0].pk in drew]
        if len(left) == len(self.corners):
            return "Time-limit draw"
        who = " and ".join(left) if len(left) <= MOST_SIDES_NAMED else f"the {len(left)} still in"
        return f"Time-limit draw between {who}"


def cards_for(matches: Iterable[Match], viewer: Viewer) -> list[Card]:
    """In the same few queries, however many matches there are."""
    if not (listed := list(matches)):
        return []
    entrants = Entrant.objects.select_related("team").defer("sheet", "word")
    shows = Prefetch("show", Show.objects.select_related("season"))
    prefetch_related_objects(listed, shows, Prefetch("entrants", entrants))
    outcomes = Outcome.objects.visible_to(viewer).live().summaries().filter(match__in=listed)
    by_match = {outcome.match_id: outcome for outcome in outcomes.prefetch_related("scores")}
    belts, terms, cast = title_matches(listed), terms_of(listed), Cast(listed)
    return [
        card_with(one, by_match.get(one.pk), belts.get(one.pk, ()), terms.get(one.pk), cast)
        for one in listed
    ]


def card_with(
    match: Match,
    outcome: Outcome | None,
    belts: Sequence[TitleMatch] = (),
    terms: Terms | None = None,
    cast: Cast | None = None,
) -> Card:
    cast = cast or Cast([match])
    sides = match.sides()
    teams = [side[0].team for side in sides]
    # Sides with no team take the colours that the teams have left.
    spare = (colour for colour in COLOURS if all(t is None or t.colour != colour for t in teams))
    corners = [
        Corner(
            side,
            team.colour if team else next(spare, colour_for(side[0].side)),
            won=outcome is not None and side[0].side in outcome.winning_sides,
            cast=cast,
        )
        for side, team in zip(sides, teams, strict=True)
    ]
    return Card(match, corners, outcome, belts, terms)
