"""One character who is moving in, and the rules that hold however they were written down."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from legion.core.refusals import Refusal
from legion.core.text import checked_name, checked_text
from legion.engine import legality
from legion.engine.moves import ATTRIBUTES
from legion.engine.progression import TOP_LEVEL, points_at
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.profile import PROFILE_LABELS
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.models import Character, Wrestler

MAX_CUPS = 99


@dataclass(slots=True)
class Arrival:
    place: str
    """Where it starts: "Row 4" or "Line 31"."""
    line: int
    character: Wrestler = field(default_factory=Wrestler)
    """Not saved."""
    hp: int | None = None
    level: int = 1
    cups: int = 0
    handler_name: str = ""
    handler: Handler | None = None
    extras: list[tuple[str, str]] = field(default_factory=list)
    """The heading and text of each cell in an unknown column."""
    unused: list[tuple[str, str]] = field(default_factory=list)
    """The same, for whatever won't be stored."""
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def bio(self) -> list[tuple[str, str]]:
        labelled = ((label, getattr(self.character, key)) for key, label in PROFILE_LABELS.items())
        return [(label, text) for label, text in labelled if text]

    def problem(self, message: str, place: str = "") -> None:
        self.problems.append(f"{place or self.place}: {message}")

    def warn(self, message: str, place: str = "") -> None:
        self.warnings.append(f"{place or self.place}: {message}")

    def take_name(self, name: str, into: str, what: str) -> None:
        try:
            name = checked_name(name, what, limit=legality.MAX_NAME_LENGTH)
        except Refusal as refusal:
            self.problem(str(refusal))
        else:
            setattr(self.character, into, name)

    def take_profile(self, profile: Mapping[str, str]) -> None:
        for key, text in profile.items():
            if key == "alignment" and text not in Character.Alignment.values:
                self.warn(f"{quoted(text)} isn't face, heel or tweener, so it was left out.")
                self.unused.append((PROFILE_LABELS[key], text))
                continue
            limit = getattr(Wrestler._meta.get_field(key), "max_length", 0)
            tidy = text if key in Character.PROSE_FIELDS else " ".join(text.split())
            try:
                setattr(self.character, key, checked_text(tidy, PROFILE_LABELS[key], limit=limit))
            except Refusal as refusal:
                self.problem(str(refusal))

    def take_extras(self, ticked: Collection[str]) -> None:
        """Those whose headings are ticked become lines of the bio."""
        if lines := [f"{heading}: {text}" for heading, text in self.extras if heading in ticked]:
            self.take_profile({"persona": f"{self.character.persona}\n\n" + "\n".join(lines)})
        self.unused += [extra for extra in self.extras if extra[0] not in ticked]

    def take_record(
        self,
        stated: Mapping[str, int | None],
        season: Season,
        *,
        champion: bool,
        places: Mapping[str, str],
    ) -> None:
        """`stated` has the hp, level, points and cups that were given; `places` says where."""
        self._take_cups(stated["cups"], champion, places.get("cups", ""))
        self.hp = season.starting_hp if stated["hp"] is None else stated["hp"]
        if stated["hp"] is None and not self.problems:
            self.warn(f"No HP is given, so it is the season's starting {self.hp}.")
        if not season.starting_hp <= self.hp <= season.hp_cap:
            scale = f"from {season.starting_hp} to {season.hp_cap}"
            self.problem(f"HP is {self.hp}; in {season} it must be {scale}.", places.get("hp", ""))
            return
        reached, level = season.scale.level_at(self.hp), stated["level"]
        self.level = self._level_for(stated["points"], reached) if level is None else level
        if not 1 <= self.level <= TOP_LEVEL:
            message = f"The wrestler's level is {self.level}; it must be from 1 to {TOP_LEVEL}."
            self.problem(message, places.get("level", ""))
        elif self.level < reached:
            message = f"{self.hp} HP is level {reached}, so the highest level can't be {level}."
            self.problem(message, places.get("level", ""))
        else:
            self._check_points(places.get("STR", ""))

    def _take_cups(self, cups: int | None, champion: bool, place: str) -> None:
        self.cups = int(champion) if cups is None else cups
        if not 0 <= self.cups <= MAX_CUPS:
            self.problem(f"Cups is {cups}; it must be from 0 to {MAX_CUPS}.", place)
        elif champion and cups is None:
            self.warn("A champion with no number of Cups is taken to have won one.")
        elif champion and not cups:
            self.problem("This is a champion, but Cups is 0. Correct one of them.", place)

    def _level_for(self, points: int | None, reached: int) -> int:
        for level in range(reached + 1, TOP_LEVEL + 1):
            if points == points_at(level):
                self.warn(f"With {points} points, the highest level is taken to be {level}.")
                return level
        return reached

    def _check_points(self, place: str) -> None:
        attributes = self.character.attributes
        if not all(attributes[name] for name in ATTRIBUTES):
            return
        spent, earned = sum(attributes.values()), points_at(self.level)
        if spent > earned:
            hint = " If they once reached a higher level, give that as the highest level."
            self.problem(
                f"STR, SPD and AGY add up to {spent}, but level {self.level} gives {earned}."
                + (hint if spent <= points_at(TOP_LEVEL) else ""),
                place,
            )
        elif spent < earned:
            self.warn(f"{spent} of {earned} points are spent; the handler can add the rest.", place)
