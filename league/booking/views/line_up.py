"""The wrestlers on the match form. Its buttons add places, so it needs no JavaScript."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Self

from django import forms
from django.http import QueryDict

from legion.core.numbers import id_from, whole_number
from legion.core.refusals import Refusal
from legion.engine.bout import MAX_WRESTLERS
from legion.engine.match_types import MatchType
from matches.shows.card import MAX_ZENITH_ENTRANTS
from matches.shows.models import FREE_FOR_ALLS, Match
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

USUAL_SIZES = {kind.value: (kind.form.width,) * kind.form.sides for kind in MatchType}
USUAL_SIZES[""] = (2, 2)  # Room for singles or for tag teams.


@dataclass
class LineUp:
    """Ids as they were chosen, with "" for an empty place."""

    sides: list[list[str]] = field(default_factory=list)
    loans: list[tuple[str, str]] = field(default_factory=list)
    """A free agent and a team."""
    is_crowd: bool = False
    """Everyone is alone, and is ticked in one list."""

    @classmethod
    def of(cls, match: Match) -> Self:
        sides = match.sides()
        return cls(
            [[str(one.wrestler_id) for one in side] for side in sides],
            [(str(e.wrestler_id), str(e.team_id)) for side in sides for e in side if e.on_loan],
            match.type in FREE_FOR_ALLS,
        )

    @classmethod
    def blank(cls, match_type: str) -> Self:
        line_up = cls()
        line_up.set_out(match_type)
        return line_up

    @classmethod
    def posted(cls, data: QueryDict, prefix: str) -> Self:
        lent, lent_to = data.getlist(f"{prefix}lent"), data.getlist(f"{prefix}lent_to")
        loans = list(zip(lent, lent_to, strict=False))
        if f"{prefix}is_crowd" in data:
            return cls([[pk] for pk in data.getlist(f"{prefix}crowd")], loans, is_crowd=True)
        names = (f"{prefix}side-{number}" for number in range(1, MAX_ZENITH_ENTRANTS + 1))
        return cls([data.getlist(name) for name in names if name in data], loans)

    @property
    def chosen(self) -> list[str]:
        return [pk for side in self.sides for pk in side if pk]

    @property
    def key(self) -> str:
        """The same for two that would be saved alike."""
        sides = [[pk for pk in side if pk] for side in self.sides if any(side)]
        return repr([sorted(sides) if self.is_crowd else sides, sorted(filter(all, self.loans))])

    def set_out(self, match_type: str) -> None:
        """The usual places for a type, keeping everyone who has been chosen."""
        sizes = USUAL_SIZES.get(match_type, ())
        self.is_crowd = not sizes
        sides = [[pk for pk in side if pk] for side in self.sides if any(side)]
        if max(sizes, default=1) == 1:
            sides = [[pk] for pk in self.chosen]
        sides += [[] for _ in sizes[len(sides) :]]
        self.sides = [side + [""] * (max(sizes, default=1) - len(side)) for side in sides]

    def grow(self, what: str) -> None:
        """One more "loan", one more "side", or one more place on the side with that number."""
        if sum(map(len, self.sides)) >= MAX_WRESTLERS and what != "loan":
            raise Refusal(f"A match can have {MAX_WRESTLERS} wrestlers.")
        if what == "loan":
            self.loans.append(("", ""))
        elif what == "side":
            self.sides.append([""])
        elif side := whole_number(what, most=len(self.sides)):
            self.sides[side - 1].append("")

    def pass_on_loans(self, was: "LineUp", agents: Collection[str]) -> None:
        """The loan of someone who has been taken out goes to a free agent new to their side."""
        for pk, team in [loan for loan in self.loans if loan in was.loans]:
            if pk in self.chosen:
                continue
            self.loans.remove((pk, team))
            taken = {*was.chosen, *(lent for lent, _ in self.loans)}
            sides = [now for now, old in zip(self.sides, was.sides, strict=False) if pk in old]
            heirs = [one for side in sides for one in side if one in agents and one not in taken]
            if heirs and not self.is_crowd:
                self.loans.append((heirs[0], team))

    def resolve(self, season: Season) -> tuple[list[list[Wrestler]], dict[Wrestler, Team]]:
        ids = {id_from(pk) for pk in [*self.chosen, *(pk for pk, _ in self.loans)]}
        wrestlers = {str(one.pk): one for one in Wrestler.objects.filter(pk__in=ids)}
        if any(pk not in wrestlers for pk in self.chosen):
            raise Refusal("One of those wrestlers is no longer on the roster. Choose again.")
        teams = {str(team.pk): team for team in season.teams.all()}
        loans: dict[Wrestler, Team] = {}
        for pk, team in self.loans:
            if not pk:
                continue
            if pk not in wrestlers or team not in teams:
                raise Refusal("A loan needs both a free agent and the team that borrows them.")
            if loans.setdefault(wrestlers[pk], teams[team]) != teams[team]:
                raise Refusal(f"{wrestlers[pk]} can't be on loan to two teams in one match.")
        return [[wrestlers[pk] for pk in side if pk] for side in self.sides if any(side)], loans


class LineUpWidget(forms.Select):
    """Never drawn. It gives the page's many selects one value, for `Edit` to compare."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return str(data.get(name) or LineUp.posted(data, name.removesuffix("line_up")).key)

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False
