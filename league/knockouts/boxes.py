"""A bracket as one person may see it, for the pages and the API."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.knockouts.bracket import Berth, Tie, round_name
from league.knockouts.models import Walkover
from league.knockouts.tournaments import Meeting, Tournament
from roster.accounts.models import Viewer
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Half:
    wrestler: Wrestler | None
    rank: int | None
    awaits: Tie | None
    won: bool


@dataclass(frozen=True)
class Box:
    tie: Tie
    halves: Sequence[Half]
    meetings: Sequence[Meeting]
    walkover: Walkover | None

    @property
    def state(self) -> str:
        if self.tie.is_bye:
            return "bye"
        if self.tie.win:
            return "decided"
        if not self.tie.is_ready:
            return "waiting"
        return "booked" if any(one.outcome is None for one in self.meetings) else "ready"

    @property
    def is_open(self) -> bool:
        """Staff can still choose its show, or give a walkover."""
        return self.tie.is_ready and all(m.outcome or m.show.card_is_open for m in self.meetings)

    @property
    def winner(self) -> Wrestler | None:
        return next((half.wrestler for half in self.halves if half.won), None)


@dataclass(frozen=True)
class Round:
    name: str
    boxes: Sequence[Box]


def rounds_for(cup: Tournament, viewer: Viewer) -> list[Round]:
    rounds, ties = cup.bracket.rounds, cup.bracket.ties

    def half(tie: Tie, berth: Berth) -> Half:
        if berth.wrestler is None:
            return Half(None, None, ties[berth.awaits - 1] if berth.awaits else None, won=False)
        won = tie.onward == berth
        return Half(cup.wrestlers[berth.wrestler], cup.ranks[berth.wrestler], None, won)

    def box(tie: Tie) -> Box:
        meetings = [one for one in cup.meetings_in(tie) if one.is_visible_to(viewer)]
        return Box(tie, [half(tie, berth) for berth in tie.berths], meetings, cup.walkover_in(tie))

    return [
        Round(round_name(number, len(rounds)), [box(tie) for tie in of_round])
        for number, of_round in enumerate(rounds, start=1)
    ]


def overtaken_for(cup: Tournament, viewer: Viewer) -> list[Meeting]:
    return [meeting for meeting in cup.overtaken if meeting.is_visible_to(viewer)]
