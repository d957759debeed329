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
# Asterisks inside a word are a bleep or a sum. The rest are too many to be markup.
_ONLY_TEXT = re.compile(r"(?<=[^\W_])\*++(?=[^\W_])|\[+(?=\[\[)|&+(?![#\w]{2,32};)|[\]!]+(?!\[)")


class _Dialect(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802 (the library's name)
        return bool(checked_address(url))

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


def _unless(pattern: str, rule: BlockRule) -> BlockRule:
    exception = re.compile(pattern)

    def guarded(state: StateBlock, line: int, last: int, silent: bool) -> bool:
        start, end = state.bMarks[line] + state.tShift[line], state.eMarks[line]
        if state.level >= MAX_DEPTH or exception.match(state.src, start, end):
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


def _dialect() -> MarkdownIt:
    parser = _Dialect("commonmark", {"html": False}).enable("strikethrough")
    # These would take indented paragraphs, "[Referee]: Stop!" and a line above a divider.
    parser.disable(["code", "reference", "lheading", "html_block", "html_inline"])
    parser.disable(["text_join", "fragments_join"])
    for name, exception, rule in (
        ("fence", r"~|`++(?![\w+-]*+ *$)", rules_block.fence),  # ~~~ Later ~~~
        ("blockquote", r">[:;][-(\[)DP]|>[._]<", rules_block.blockquote),  # >:(
        ("list", r"\* [^*]+ \*\s*$|- .* -\s*$|[-+*]\s*$", rules_block.list_block),  # * sighs *
    ):
        interrupts = _CAN_INTERRUPT[:2] if name == "list" else _CAN_INTERRUPT
        parser.block.ruler.at(name, _unless(exception, rule), {"alt": interrupts})
    parser.block.ruler.before("fence", "too_lazy", _too_lazy, {"alt": ["blockquote"]})
    parser.inline.ruler.after("text", "only_text", _only_text)
    parser.inline.ruler.at("link", _if_link_ahead(rules_inline.link))
    parser.inline.ruler.at("image", _if_link_ahead(rules_inline.image))
    return parser


MARKDOWN = _dialect()
