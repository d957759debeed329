"""The demo's exhibitions. They use the example sheets, since the roster's lists are private."""

from legion.engine.bout import Bout
from legion.engine.match_types import MatchType
from matches.exhibitions.actions import book_exhibition
from matches.exhibitions.examples import example_wrestlers


def book_exhibitions() -> None:
    guests = list(example_wrestlers().values())
    line_ups = {
        MatchType.BATTLE_ROYAL: tuple((wrestler,) for wrestler in guests),
        MatchType.TAG: (tuple(guests[:2]), tuple(guests[2:4])),
        MatchType.THREE_WAY: tuple((wrestler,) for wrestler in guests[-3:]),
        MatchType.SINGLES: ((guests[0],), (guests[-1],)),
    }
    for match_type, sides in line_ups.items():
        bout = Bout(match_type, sides, seed=f"demo {match_type}")
        book_exhibition(bout=bout, visitor="demo", form_token=f"demo {match_type}")
