"""A match's events as lines to read.

A stored bout must give the same text for good, so the wording here never changes.
"""

from collections.abc import Iterator
from functools import cached_property

from legion.engine import events
from legion.engine.bout import Bout
from legion.engine.checks import CHECK_DIE, Check
from legion.engine.house.events import Exerted, HouseEvent
from legion.engine.house.wording import house_heading, house_line, stamina_throw
from legion.engine.labels import labels_for
from legion.engine.lines import Line, LineKind, Throw
from legion.engine.match import DEFENCE_DIE, FINISHER_DIE, FINISHER_HITS, OPENING_DIE
from legion.engine.phrases import join_names
from legion.engine.result import Result


class Transcript:
    def __init__(self, bout: Bout, result: Result) -> None:
        self.bout = bout
        self.result = result
        self.labels = labels_for([wrestler.name for wrestler in bout.wrestlers])
        self.heading = tuple(self._heading())

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Written when first asked for, since a tally needs only the result."""
        return tuple(self._lines())

    @property
    def winners(self) -> list[str]:
        return [w.name for side in self.result.winning_sides for w in self.bout.sides[side]]

    def text(self) -> str:
        return "\n".join([*self.heading, *map(self.line_text, self.lines)]) + "\n"

    def line_text(self, line: Line) -> str:
        return f"{self.labels[line.actor]}: {line.text}" if line.actor else line.text

    def _heading(self) -> Iterator[str]:
        yield f"Match: {self.bout.type.form.heading}"
        modifier = "Elimination" if self.bout.elimination else "Regulation"
        if self.bout.rules.check is not Check.LOWEST:
            modifier += f" (check: {self.bout.rules.check})"
        yield f"Modifier: {modifier}"
        if self.bout.rules.house:
            yield house_heading(self.bout.rules.house)
        yield " vs. ".join(
            " & ".join(f"{w.name} ({self.labels[w.name]})({w.hp}HP)" for w in side)
            for side in self.bout.sides
        )

    def _lines(self) -> Iterator[Line]:
        # An attempt takes two or three events to resolve, and reads them off this stream.
        stream = iter(self.result.events)
        for event in stream:
            match event:
                case events.MoveTried() | events.FinisherTried():
                    yield from _attempt(event, stream)
                case Exerted(came_back=True):
                    # Nothing has changed, so the die needs no line of its own.
                    yield from _attempt(next(stream), stream, (stamina_throw(event),))
                case events.Fall():
                    yield from self._fall(event)
                case events.Won():
                    names = self.winners
                    yield Line("result", f"{join_names(names)} {'win' if names[1:] else 'wins'}.")
                case _ if isinstance(event, HouseEvent):
                    yield house_line(event, self.bout)
                case _:
                    yield _single_line(event)

    def _fall(self, fall: events.Fall) -> Iterator[Line]:
        if fall.by == "submission":
            yield Line("fall", f"{fall.loser}'s HP expired.")
        elif fall.by == "disqualification":
            yield Line("fall", f"{fall.loser} is disqualified.")
        else:
            yield Line("fall", f"{fall.winner} pins {fall.loser}.")
        if self.bout.elimination:
            yield Line(
                "fall", f"{fall.loser} is eliminated by {fall.winner}.", eliminated=fall.loser
            )


def _single_line(event: events.Event) -> Line:
    match event:
        case events.Entered(wrestler, None):
            return Line("tag", f"{wrestler} starts in the ring.")
        case events.Entered(wrestler, replacing):
            return Line("tag", f"{wrestler} comes in for {replacing}.")
        case events.OpeningRolled(wrestlers, rolls, champions_only):
            title = "Champions' Advantage Roll" if champions_only else "Advantage Roll"
            scores = ", ".join(f"{w} {roll}" for w, roll in zip(wrestlers, rolls, strict=True))
            throws = tuple(
                Throw("advantage", OPENING_DIE, roll, "the highest", roll == max(rolls), wrestler)
                for wrestler, roll in zip(wrestlers, rolls, strict=True)
            )
            return Line("opening", f"{title} (1d{OPENING_DIE}): {scores}", throws=throws)
        case events.Opened(wrestler, unopposed):
            how = "has Champion's Advantage" if unopposed else "wins initial advantage"
            return Line("opening", f"{wrestler} {how}.")
        case events.Tagged(leaving, entering):
            return Line("tag", f"tags in {entering}", leaving)
        case events.Targeted():
            return _target(event)
        case events.MissedThrice():
            return Line("reversal", "Three Miss Reversal")
        case events.PinTried():
            return _pin(event)
    raise ValueError(f"{event} is out of place in this match.")


def _target(event: events.Targeted) -> Line:
    share = event.die // event.foes
    low = (event.roll - 1) // share * share + 1
    faces = str(low) if share == 1 else f"{low}–{low + share - 1}"
    throw = Throw("target", event.die, event.roll, f"{faces} for {event.target}")
    text = f"targets {event.target} (1d{event.die}: {event.roll})"
    return Line("target", text, event.attacker, (throw,))


def _pin(event: events.PinTried) -> Line:
    counts = "".join(f" {count}..." for count in range(1, len(event.rolls)))
    ending = "3!" if event.count == len(event.rolls) else "kickout!"
    throws = tuple(
        Throw("count", event.die, roll, f"over {event.hp}", roll > event.hp) for roll in event.rolls
    )
    return Line("pin", f"Pin attempt...{counts} {ending}", event.striker, throws)


def _attempt(
    tried: events.Event, stream: Iterator[events.Event], throws: tuple[Throw, ...] = ()
) -> Iterator[Line]:
    if not isinstance(tried, events.MoveTried | events.FinisherTried):
        raise ValueError(f"{tried} is out of place in this match.")
    if isinstance(tried, events.FinisherTried):
        name = f"FINISHER - {tried.move}"
        needed = f"{FINISHER_HITS[0]}–{FINISHER_HITS[-1]}"
        throws = (Throw("finisher", FINISHER_DIE, tried.roll, needed, tried.roll in FINISHER_HITS),)
    else:
        name = tried.move
        throws += tuple(
            Throw("check", CHECK_DIE, roll, f"{highest} or less", roll <= highest)
            for roll, highest in zip(tried.rolls, tried.thresholds, strict=True)
        )

    sequel = next(stream)
    if not isinstance(sequel, events.Failed):
        is_finisher = isinstance(tried, events.FinisherTried)
        yield _damage("finisher" if is_finisher else "hit", name, throws, sequel)
        return
    needed = f"{sequel.defence} or less"
    throws += (Throw("reversal", DEFENCE_DIE, sequel.roll, needed, sequel.reversed),)
    outcome = "reversed" if sequel.reversed else "missed"
    yield Line("miss", f"{name} {outcome}", tried.attacker, throws)
    if sequel.reversed:
        yield _damage("reversal", f"reversed {tried.move}", (), next(stream))


def _damage(kind: LineKind, name: str, throws: tuple[Throw, ...], hit: events.Event) -> Line:
    if not isinstance(hit, events.Landed):
        raise ValueError(f"{hit} is out of place in this match.")
    throws += (Throw("damage", hit.die, hit.roll),)
    text = f"{name} ({hit.roll}/{hit.die}HP)"
    return Line(kind, text, hit.striker, throws, hit.victim, hit.hp_left)
