"""The counts as figures with margins, and the figures as a sentence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from league.lab.studies.balance.figures import EVEN, Figure, chance, mean_length, share
from league.lab.studies.house.card_worth import FAIR_LIMIT
from league.lab.studies.house.survey import SENSIBLE_ORDER
from league.lab.studies.study import Json
from league.lab.studies.trials import Summary, total_of

# With nine figures compared, a bare 95% margin would report a false change every third time.
_MARGINS_TO_BE_NEWS = 1.3
_TURNS = "Turns in a match"


@dataclass(frozen=True, slots=True)
class Change:
    label: str
    before: Figure
    after: Figure

    @property
    def size(self) -> float:
        return self.after.value - self.before.value

    @property
    def is_clear(self) -> bool:
        return abs(self.size) > _MARGINS_TO_BE_NEWS * (self.after - self.before).margin

    @property
    def cells(self) -> list[str]:
        return [
            f"{one.value:.1f} ±{one.margin:.1f}" if self.label == _TURNS else str(one)
            for one in (self.before, self.after)
        ]


@dataclass(frozen=True, slots=True)
class Estimate:
    words: str
    changes: tuple[Change, ...] = ()


def _figures(survey: Json) -> dict[str, tuple[str, Figure]]:
    groups = {name: Summary.from_json(group) for name, group in survey.items()}
    even, favourite = groups.pop("even"), groups.pop("favourite")
    ordinary = total_of([even, favourite])
    matches = ordinary.odds.matches
    return {
        "turns": (_TURNS, mean_length(ordinary.lengths)),
        "draws": ("Draws", chance(ordinary.odds.draws, matches)),
        "fouls": ("Disqualifications", chance(sum(ordinary.disqualifications), matches)),
        "favourite": ("A favourite's share of the wins", share(favourite.odds)),
        **{name: (f"A {name} list's share", share(one.odds)) for name, one in groups.items()},
    }


def effect_between(without: Json, with_rule: Json) -> Estimate:
    """From the results of two surveys."""
    before, after = _figures(without), _figures(with_rule)
    changes = {key: Change(label, one, after[key][1]) for key, (label, one) in before.items()}
    words = " ".join(_sentences(changes)) or "It changes nothing by more than the noise."
    shown = (one for one in changes.values() if one.before.value or one.after.value)
    return Estimate(words, tuple(shown))


def _sentences(changes: Mapping[str, Change]) -> Iterator[str]:
    clear = {key: change for key, change in changes.items() if change.is_clear}
    if turns := clear.get("turns"):
        way = "longer" if turns.size > 0 else "shorter"
        yield f"Matches are about {abs(turns.size) / turns.before.value:.0%} {way}."
    for key, ending in (("draws", "a draw"), ("fouls", "a disqualification")):
        if change := clear.get(key):
            was = f", against {change.before.value:.1%}" if change.before.value else ""
            yield f"{change.after.value:.1%} of matches end in {ending}{was}."
    if favourite := clear.get("favourite"):
        way = "grows" if favourite.size > 0 else "shrinks"
        yield f"A favourite's edge {way} by {100 * abs(favourite.size):.0f} points."
    for verb, gains in (("gain", True), ("lose", False)):
        levels = [
            f"{key} ({100 * change.size:+.0f} points)".replace("-", "−")
            for key, change in clear.items()
            if key.startswith("level") and (change.size > 0) is gains
        ]
        if levels:
            yield f"Lists {verb} on {', '.join(levels)}."


def worth_of_an_order(result: Json) -> Estimate:
    figure = share(Summary.from_json(result["ordered"]).odds)
    order = f"Turning to the surest moves once the foe is hurt (“{SENSIBLE_ORDER}”)"
    if (figure - EVEN).is_noise:
        return Estimate(f"{order} makes no difference that shows: it wins {figure} against a twin.")
    return Estimate(f"{order} wins {figure} against a twin with no orders.")


def card_figures(result: Json) -> dict[str, Figure]:
    """By type of match."""
    return {kind: share(Summary.from_json(group).odds) for kind, group in sorted(result.items())}


def is_lopsided(figure: Figure) -> bool:
    return not 1 - FAIR_LIMIT <= round(figure.value, 3) <= FAIR_LIMIT
