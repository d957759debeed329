"""Transcripts for forums and chat, with users' text kept as text."""

import re
from collections.abc import Callable
from typing import Literal, get_args

from legion.engine.transcript import Transcript

Format = Literal["text", "bbcode", "markdown"]
FORMATS: tuple[Format, ...] = get_args(Format)

_LOUD = ("finisher", "fall", "result")
_MARKDOWN_INLINE = re.compile(r"[\\`*_\[\]<>~|@$]|&(?=#?\w+;)")
_MARKDOWN_BLOCK = re.compile(r"^(\d{1,9}(?=[.)])|(?=[#+=-]))")


def escape_bbcode(text: str, empty_pair: str = "[u][/u]") -> str:
    # Forums share no escape, but an empty pair of tags after "[" stops any tag from forming.
    return text.replace("[", "[" + empty_pair)


def escape_markdown(text: str) -> str:
    """`text` is one line."""
    escaped = _MARKDOWN_INLINE.sub(r"\\\g<0>", text.strip())
    return _MARKDOWN_BLOCK.sub(r"\1\\", escaped)


def lines_of(transcript: Transcript) -> list[tuple[str, bool]]:
    """Each with whether it is bold."""
    lines = [(transcript.line_text(line), line.kind in _LOUD) for line in transcript.lines]
    return [*((text, True) for text in transcript.heading), *lines]


def render(transcript: Transcript, markup: Format) -> str:
    if markup == "text":
        return transcript.text()
    escape: Callable[[str], str]
    if markup == "bbcode":
        escape, bold, line_end = escape_bbcode, "[b]{}[/b]", "\n"
    else:
        # Two spaces keep a line break that Markdown would otherwise fold into the paragraph.
        escape, bold, line_end = escape_markdown, "**{}**", "  \n"
    marked = (
        bold.format(escape(text)) if loud else escape(text) for text, loud in lines_of(transcript)
    )
    return line_end.join(marked) + "\n"
