"""What each kind of forum can show as it comes, with no tags added by its owner."""

from dataclasses import dataclass

SHORTEST_POST = 2_000
LONGEST_POST = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Forum:
    """Each tag is a pattern for `str.format`, with `{0}` for what it holds. Blank if it has none.

    They all have `b`, `i`, `u`, `url`, `img`, `quote` and `code`.
    """

    name: str
    longest_post: int
    strike: str = ""
    spoiler: str = ""
    centre: str = ""
    colour: str = "[color={1}]{0}[/color]"
    small: str = ""
    large: str = ""
    heading: str = ""
    """`{1}` is its level, from 1 to 3."""
    rule: str = ""
    bullets: str = "[list]\n{0}[/list]"
    numbers: str = ""
    item: str = "[*]{0}\n"
    email: str = ""
    quote_of: str = ""
    """`{1}` is who is quoted."""
    deepest_quote: int | None = None
    youtube: str = ""
    """`{0}` is the video's id."""
    has_tables: bool = False


_STRIKE = "[s]{0}[/s]"
_SPOILER = "[spoiler]{0}[/spoiler]"
_NUMBERS = "[list=1]\n{0}[/list]"
_EMAIL = "[email={1}]{0}[/email]"
_QUOTE_OF = '[quote="{1}"]{0}[/quote]'

FORUMS = {
    "proboards": Forum(
        name="ProBoards",
        longest_post=60_000,
        strike=_STRIKE,
        spoiler=_SPOILER,
        centre='[div align="center"]{0}[/div]',
        colour='[font color="{1}"]{0}[/font]',
        small='[font size="1"]{0}[/font]',
        large='[font size="5"]{0}[/font]',
        rule="[hr]",
        bullets='[ul type="disc"]{0}[/ul]',
        numbers='[ol type="decimal"]{0}[/ol]',
        item="[li]{0}[/li]",
        has_tables=True,
    ),
    "jcink": Forum(
        name="Jcink",
        longest_post=50_000,
        strike=_STRIKE,
        spoiler=_SPOILER,
        centre="[align=center]{0}[/align]",
        # It adds seven to the number, and takes that as points.
        small="[size=1]{0}[/size]",
        large="[size=7]{0}[/size]",
        numbers=_NUMBERS,
        email=_EMAIL,
    ),
    "phpbb": Forum(
        name="phpBB",
        longest_post=60_000,
        small="[size=85]{0}[/size]",
        large="[size=150]{0}[/size]",
        numbers=_NUMBERS,
        email=_EMAIL,
        quote_of=_QUOTE_OF,
        deepest_quote=3,
    ),
    "xenforo": Forum(
        name="XenForo",
        longest_post=10_000,
        strike=_STRIKE,
        spoiler=_SPOILER,
        centre="[center]{0}[/center]",
        small="[size=1]{0}[/size]",
        large="[size=6]{0}[/size]",
        heading="[heading={1}]{0}[/heading]",
        rule="[hr][/hr]",
        numbers=_NUMBERS,
        email=_EMAIL,
        quote_of=_QUOTE_OF,
        youtube="[media=youtube]{0}[/media]",
        has_tables=True,
    ),
    "mybb": Forum(
        name="MyBB",
        longest_post=65_535,
        strike=_STRIKE,
        centre="[align=center]{0}[/align]",
        small="[size=x-small]{0}[/size]",
        large="[size=large]{0}[/size]",
        rule="[hr]",
        numbers=_NUMBERS,
        email=_EMAIL,
        quote_of=_QUOTE_OF,
        youtube="[video=youtube]https://www.youtube.com/watch?v={0}[/video]",
    ),
    "other": Forum(name="Another forum, or none", longest_post=20_000),
}
ANY_FORUM = FORUMS["other"]
