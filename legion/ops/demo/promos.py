"""The demo's promos, in the voices of whoever happens to be booked."""

import tomllib
from importlib.resources import files

from legion.engine.markup import escape_markdown
from legion.ops.demo.clock import StoryClock
from legion.ops.demo.people import HANDLER
from legion.ops.demo.storylines import handler_of
from matches.shows.models import Match, Show
from matches.stories.promos.actions import start_promo
from matches.stories.writing import hand_in, save_draft
from roster.wrestlers.models import Wrestler


class BuildUp:
    def __init__(self, clock: StoryClock) -> None:
        self.clock = clock
        text = files("legion.ops.demo").joinpath("promos.toml").read_text(encoding="utf-8")
        self.unsaid = tomllib.loads(text)

    def trade_words(self, show: Show) -> None:
        """In the highest match where two opponents have something new to say."""
        for match in show.matches.filter(promos=None).order_by("-position"):
            for one, other in _opponents(match):
                if self._may_say(one, "call") and self._may_say(other, "answer"):
                    self._say(match, one, other, "call")
                    self._say(match, other, one, "answer")
                    self._say(match, one, other, "last")
                    return

    def call_out_the_visitor(self, show: Show) -> None:
        """So that the handler who can log in has something to answer."""
        for match in show.matches.filter(promos=None):
            for one, other in _opponents(match):
                if self._may_say(one, "call") and handler_of(other).username == HANDLER:
                    self._say(match, one, other, "call")
                    return

    def _may_say(self, speaker: Wrestler, line: str) -> bool:
        return line in self.unsaid[speaker.name]

    def _say(self, match: Match, speaker: Wrestler, to: Wrestler, line: str) -> None:
        self.clock.wait(hours=0.3)
        title, text = self.unsaid[speaker.name].pop(line)
        text = text.format(them=escape_markdown(to.name), move=escape_markdown(to.finisher))
        writer = handler_of(speaker)
        piece = start_promo(actor=writer, match=match, speaker=speaker)
        save_draft(actor=writer, piece=piece, version=piece.version, title=title, text=text)
        hand_in(actor=writer, piece=piece)


def _opponents(match: Match) -> list[tuple[Wrestler, Wrestler]]:
    places = match.entrants.select_related("wrestler")
    cast = [(place.side, place.wrestler) for place in places if place.wrestler]
    return [(one, other) for side, one in cast for far_side, other in cast if side != far_side]
