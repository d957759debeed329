"""The demo's writing, feud and belt, fitted to whatever the dice decide."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from legion.engine.markup import escape_markdown
from legion.ops.demo.clock import StoryClock
from legion.ops.demo.people import HANDLER
from matches.shows.models import Match, Show
from matches.stories.comments import post_comment
from matches.stories.feuds import add_chapter, announced_matches, start_feud
from matches.stories.models import Piece
from matches.stories.pages import set_required_reading
from matches.stories.pinning import set_pinned
from matches.stories.writers import claim_match
from matches.stories.writing import hand_in, save_draft, start_piece
from matches.titles.actions import create_belt, set_stakes
from matches.titles.histories import history_of
from matches.titles.models import Belt
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

STORIES_TO_A_SHOW = 2


@cache
def _scripts() -> dict[str, Any]:
    text = files("legion.ops.demo").joinpath("scripts.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


def handler_of(wrestler: Wrestler) -> Handler:
    return Handler.objects.get(wrestlers=wrestler)


class _Finish:
    """A match's last fall."""

    def __init__(self, match: Match) -> None:
        fall = match.outcomes.live().get().transcript.result.falls[-1]
        self.by = match.won_by(fall.by)
        self.winner = Wrestler.objects.get(name=fall.winner)
        self.loser = Wrestler.objects.get(name=fall.loser)

    def fill(self, text: str) -> str:
        blanks = {
            "winner": escape_markdown(self.winner.name),
            "loser": escape_markdown(self.loser.name),
            "finisher": escape_markdown(self.winner.finisher),
        }
        return text.format(**blanks, ending=_scripts()["endings"][self.by].format(**blanks))


class Storylines:
    def __init__(self, booker: Handler, clock: StoryClock) -> None:
        self.booker, self.clock = booker, clock
        self.belt = create_belt(
            actor=booker, name="The Tallest Tale Championship", size=Belt.Size.SINGLES
        )
        self.untold = list(_scripts()["story"])

    def put_up_belt(self, show: Show) -> None:
        """In the holder's match, or the main event while it is vacant, if that is one on one."""
        holders = history_of(self.belt).holders
        matches = show.matches.filter(type="singles").order_by("position")
        if match := (matches.filter(entrants__wrestler__in=holders) if holders else matches).last():
            set_stakes(actor=self.booker, match=match, belts=[self.belt])

    def post_news(self, commissioner: Handler) -> None:
        news = start_piece(actor=commissioner, kind=Piece.Kind.NEWS)
        self._write(commissioner, news, **_scripts()["news"])
        set_pinned(actor=commissioner, piece=news, is_pinned=True)
        heckler = Handler.objects.get(username=HANDLER)
        post_comment(actor=heckler, subject=news, text=_scripts()["comments"]["news"])

    def post_pages(self, commissioner: Handler) -> None:
        for words in _scripts()["pages"]:
            page = start_piece(actor=commissioner, kind=Piece.Kind.PAGE)
            self._write(commissioner, page, **words)
        set_required_reading(actor=commissioner, page=page, is_required=True)

    def write_up(self, show: Show) -> None:
        """Between the roll and publishing."""
        for match in _top_of(show):
            self._tell(match, self.untold.pop(0))
        if show.week == 1:
            cast = Wrestler.objects.filter(name__in=("Dame Agatha Anvil", "Percival Smallprint"))
            scene = start_piece(
                actor=self.booker, kind=Piece.Kind.SCENE, show=show, characters=list(cast)
            )
            self._write(self.booker, scene, **_scripts()["scene"])

    def write_up_try_out(self, show: Show) -> None:
        self._tell(show.matches.latest("position"), _scripts()["try-out"])

    def react_to(self, show: Show) -> None:
        """Once it is out."""
        finish = _Finish(_top_of(show)[0])
        side, wrestler = ("loser", finish.loser) if show.week == 1 else ("winner", finish.winner)
        self.clock.wait(hours=1)
        post_comment(actor=handler_of(wrestler), subject=show, text=_scripts()["comments"][side])
        if show.week == 1:
            self._start_feud(finish)

    def begin_story(self, show: Show) -> None:
        """A draft, for the handler who can log in to finish."""
        writer = Handler.objects.get(username=HANDLER)
        if match := show.matches.filter(entrants__wrestler__handler=writer).first():
            claim_match(actor=writer, match=match)
            story, script = start_piece(actor=writer, match=match), _scripts()["draft"]
            text = _Finish(match).fill(script["text"])
            save_draft(actor=writer, piece=story, version=0, title=script["title"], text=text)

    def _start_feud(self, finish: _Finish) -> None:
        rivals, writer = [finish.winner, finish.loser], handler_of(finish.loser)
        script = _scripts()["promo"]
        promo = start_piece(actor=writer, kind=Piece.Kind.PROMO, characters=rivals)
        self._write(writer, promo, script["title"], finish.fill(script["text"]))
        script = _scripts()["feud"]
        synopsis = finish.fill(script["synopsis"])
        feud = start_feud(actor=writer, name=script["name"], synopsis=synopsis, characters=rivals)
        meetings = announced_matches().filter(entrants__wrestler=finish.winner)
        for match in meetings.filter(entrants__wrestler=finish.loser, type="singles"):
            add_chapter(actor=writer, feud=feud, chapter=match)
        add_chapter(actor=writer, feud=feud, chapter=promo)

    def _tell(self, match: Match, script: dict[str, str]) -> None:
        finish = _Finish(match)
        writer = handler_of(finish.winner)
        claim_match(actor=writer, match=match)
        story = start_piece(actor=writer, match=match)
        self._write(writer, story, script["title"], finish.fill(script["text"]))

    def _write(self, writer: Handler, piece: Piece, title: str, text: str) -> None:
        self.clock.wait(hours=1)
        save_draft(actor=writer, piece=piece, version=piece.version, title=title, text=text)
        hand_in(actor=writer, piece=piece)


def _top_of(show: Show) -> list[Match]:
    """The title match first, then down from the main event."""
    matches = sorted(show.matches.all(), key=lambda match: (match.stakes.exists(), match.position))
    return matches[::-1][:STORIES_TO_A_SHOW]
