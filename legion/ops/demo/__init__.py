"""The demo league that `legion serve --demo` fills an empty data folder with."""

from legion.engine.bout import Bout, MatchType
from matches.examples import example_wrestlers
from matches.exhibitions import book_exhibition


def fill_demo() -> list[str]:
    """Returns lines to print."""
    cast = list(example_wrestlers().values())
    line_ups = {
        MatchType.BATTLE_ROYAL: tuple((wrestler,) for wrestler in cast),
        MatchType.TAG: (tuple(cast[:2]), tuple(cast[2:4])),
        MatchType.THREE_WAY: tuple((wrestler,) for wrestler in cast[-3:]),
        MatchType.SINGLES: ((cast[0],), (cast[-1],)),
    }
    for match_type, sides in line_ups.items():
        bout = Bout(match_type, sides, seed=f"demo {match_type}")
        book_exhibition(bout=bout, visitor="demo", form_token=f"demo {match_type}")
    return []


def reset_demo_logins() -> list[str]:
    return []
