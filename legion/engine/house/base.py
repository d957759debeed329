"""What every house rule builds on: the standard match, with a few more steps to override."""

from legion.engine.bout import Bout
from legion.engine.events import Event
from legion.engine.fighter import Fighter, PlannedMove
from legion.engine.match import Match


class HouseMatch(Match):
    """A rule overrides a step and calls `super()`, so that any mix of rules works together."""

    def __init__(self, bout: Bout, *, recording: bool = False) -> None:
        super().__init__(bout, recording=recording)
        self.bout = bout
        self.house = bout.rules.house

    def note(self, event: Event) -> None:
        if self.recording:
            self.events.append(event)

    def is_wrestling(self, *fighters: Fighter) -> bool:
        return not self.is_over and all(fighter in self.ring for fighter in fighters)

    def next_move(self, attacker: Fighter, target: Fighter) -> PlannedMove:
        self.exchange = (attacker, target)
        return super().next_move(attacker, target)

    def turn(self) -> None:
        super().turn()
        if not self.is_over:
            self.end_turn(*self.exchange)

    def end_turn(self, attacker: Fighter, target: Fighter) -> None:
        """These two began the turn. Either may have been eliminated since."""

    # How cards and referees meet. With no referee, nobody sees a foul.

    def foul(self, offender: Fighter, victim: Fighter) -> None:
        """A dirty card has been played."""

    def caught(self, offender: Fighter, victim: Fighter) -> None:
        """The referee has seen a foul, and hasn't yet acted on it."""

    def excuse(self, offender: Fighter) -> None:
        """One offence of that side's, past or to come, isn't counted."""

    def is_warned(self, fighter: Fighter) -> bool:
        return False
