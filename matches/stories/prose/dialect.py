"""Markdown, less the rules that mangle what people type on forums."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from matches.stories.prose.addresses import checked_address

BlockRule = Callable[[StateBlock, int, int, bool], bool]
InlineRule = Callable[[StateInline, bool], bool]

MAX_DEPTH = 10
"""Past its own limit the parser drops text, so deeper markers are left as they were typed."""

MOST_LAZY_LINES = 10_000
"""Lines that carry on a quote without its `>`, in one text. Each quote looks over them all."""

_CAN_INTERRUPT = ["paragraph", "blockquote", "list"]
_LABEL = r"(?:\\.|[^\[\]\\])"
_LINK_AHEAD = re.compile(rf"!?\[(?:{_LABEL}|\[{_LABEL}*+\])*+\]\(", re.DOTALL)
# Groups are atomic, and not possessive, which Python gets wrong before 3.11.5.
_ORNAMENT = r"[-*~_=+^#<>|•· ]++$"  # + + +
_ONLY_TEXT = re.compile(
    r"(?<=[^\W_])\*++(?=[^\W_])"  # a bleep or a sum
    rf"|^{_ORNAMENT}|(?>(?:~\*)+)~(?!~)|(?>(?:\*~(?=\*))+)\*"  # ~*~ Later ~*~
    r"|(?<=([-^;=@]))_++(?=\1)|(?<=>)_++(?=<)"  # -_-
    r"|\[+(?=\[\[)|&+(?![#\w]{2,32};)|[\]!]+(?!\[)",  # too many to be markup
    re.MULTILINE,
)
_ARROWS = r">>(?>(?:[^\n<]|<(?!<)|\n(?![>\n]))*)<<|>++[^\n<>]*+<++[^\w\n]*+$"  # >> He bows <<
_BETWEEN_BULLETS = r"\* [^*\n]+ \*[ \t]*$|([-+]) .* \1[ \t]*$"  # * sighs *
_ELIDED = r"(?i:s|t|d|m|n|ll|re|ve|em|er|im|till?|cause|cos|cuz|bout|round|tis|twas|\d\ds?)\b"
CODE_SPAN = re.compile(
    rf"(?<![^\W_])(?<!`)(?P<ticks>`{{2,3}}+|`(?!\s|{_ELIDED}))(?!`)"
    r"(?>(?:(?!(?P=ticks)).)+)(?P=ticks)(?![^\W_]|`)"
)
"""A backtick that touches the outside of a word, or opens `em or `til, is an apostrophe."""
_BACKTICKS = re.compile("`+")


class _Dialect(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802 (the library's name)
        return bool(checked_address(url))

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


def _unless(pattern: str, rule: BlockRule) -> BlockRule:
    exception = re.compile(pattern, re.MULTILINE)

    def guarded(state: StateBlock, line: int, last: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        if state.level >= MAX_DEPTH or exception.match(state.src, start):
            return False
        return rule(state, line, last, silent)

    return guarded


def _too_lazy(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """Asked, silently, whether a line with no `>` ends a quote."""
    if silent:
        state.env["lazy_lines"] = state.env.get("lazy_lines", 0) + 1
    return silent and state.env["lazy_lines"] > MOST_LAZY_LINES


def _if_link_ahead(rule: InlineRule) -> InlineRule:
    """The parser's own search is slow among thousands of brackets."""
    return lambda state, silent: (
        bool(_LINK_AHEAD.match(state.src, state.pos)) and rule(state, silent)
    )


def _only_text(state: StateInline, silent: bool) -> bool:
    if not silent and len(state.pending) > 1_000:
        # Adding to one long string, a character at a time, takes quadratic time.
        state.pushPending()
    if not (match := _ONLY_TEXT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def _code_or_apostrophe(state: StateInline, silent: bool) -> bool:
    if not (ticks := _BACKTICKS.match(state.src, state.pos, state.posMax)):
        return False
    if CODE_SPAN.match(state.src, state.pos, state.posMax):
        return rules_inline.backtick(state, silent)
    if not silent:
        state.pending += ticks[0]
    state.pos = ticks.end()
    return True


def _dialect() -> MarkdownIt:
    parser = _Dialect("commonmark", {"html": False}).enable("strikethrough")
    # These would take indented paragraphs, "[Referee]: Stop!" and a line above a divider.
    parser.disable(["code", "reference", "lheading", "html_block", "html_inline"])
    parser.disable(["text_join", "fragments_join"])
    for name, exception, rule in (
        ("fence", r"~|`++(?![\w+-]*+ *$)", rules_block.fence),  # ~~~ Later ~~~
        ("blockquote", rf">[:;][-(\[)DP]|>[._]<|{_ARROWS}|{_ORNAMENT}", rules_block.blockquote),
        ("list", rf"{_BETWEEN_BULLETS}|\d++[.)] *$|{_ORNAMENT}", rules_block.list_block),
        ("heading", _ORNAMENT, rules_block.heading),
    ):
        interrupts = _CAN_INTERRUPT[:2] if name in ("list", "heading") else _CAN_INTERRUPT
        parser.block.ruler.at(name, _unless(exception, rule), {"alt": interrupts})
    parser.block.ruler.before("fence", "too_lazy", _too_lazy, {"alt": ["blockquote"]})
    parser.inline.ruler.after("text", "only_text", _only_text)
    parser.inline.ruler.at("backticks", _code_or_apostrophe)
    parser.inline.ruler.at("link", _if_link_ahead(rules_inline.link))
    parser.inline.ruler.at("image", _if_link_ahead(rules_inline.image))
    return parser


MARKDOWN = _dialect()
