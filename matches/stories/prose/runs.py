"""From a paragraph's Markdown tokens and BBCode tags to runs of marked text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from markdown_it.token import Token

from matches.stories.prose.addresses import BARE_ADDRESS, OWN_PICTURE, checked_address
from matches.stories.prose.document import MARK_KINDS, Mark, MarkKind, Run
from matches.stories.prose.styles import colour_named, size_named
from matches.stories.prose.tags import Tag

# U+FDD0 is no character, so it is in nobody's text. The quotes make it punctuation, as a tag is.
_PLACEHOLDER = re.compile("'\ufdd0([0-9]+)'")
_VIDEO_ID = re.compile(r"[\w-]{11}", re.ASCII)
_TEXT = ("text", "text_special")
_MARK_OF: dict[str, MarkKind] = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "s": "strike",
    "a": "link",
    "url": "link",
    "email": "link",
    "color": "colour",
    "size": "size",
}


class RunReader:
    """Remembers which marks are open, since BBCode's carry on from one paragraph to the next."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.held: list[Tag | str] = []
        self.open: dict[MarkKind, list[str | None]] = {kind: [] for kind in MARK_KINDS}
        self.marks: tuple[Mark, ...] = ()

    def placeholder(self, tag: Tag | str) -> str:
        self.held.append(tag)
        return f"'\ufdd0{len(self.held) - 1}'"

    def as_typed(self, text: str) -> str:
        return _PLACEHOLDER.sub(lambda match: self._source(self.held[int(match[1])]), text)

    def read(self, tokens: Sequence[Token]) -> list[Run]:
        runs = [run for run in self._runs(tokens) if run.text or run.kind != "text"]
        seen = [n for n, run in enumerate(runs) if run.text.strip() or run.kind == "picture"]
        joined: list[Run] = []
        for (kind, marks), alike in groupby(
            runs[seen[0] : seen[-1] + 1] if seen else [], lambda run: (run.kind, run.marks)
        ):
            if kind in ("text", "code"):
                joined.append(Run(kind, "".join(run.text for run in alike), marks))
            else:
                joined += alike
        return joined

    def _source(self, tag: Tag | str) -> str:
        return tag if isinstance(tag, str) else self.text[tag.start : tag.end]

    def _runs(self, tokens: Sequence[Token]) -> Iterator[Run]:
        for is_text, alike in groupby(tokens, lambda token: token.type in _TEXT):
            if is_text:
                yield from self._text("".join(token.content for token in alike))
            else:
                for token in alike:
                    yield from self._token(token)

    def _token(self, token: Token) -> Iterator[Run]:
        if token.tag == "br":
            yield Run("break", "", self.marks)
        elif token.type == "code_inline":
            yield Run("code", self.as_typed(token.content), self.marks)
        elif token.type == "image":
            alt = "".join(
                child.content or " " * (child.tag == "br") for child in token.children or []
            )
            yield self._picture(self._address(token, "src"), self.as_typed(alt))
        elif token.nesting > 0:
            self._start(_MARK_OF[token.tag], self._address(token, "href") if token.attrs else "")
        else:
            self._stop(_MARK_OF[token.tag])

    def _address(self, token: Token, name: str) -> str:
        return checked_address(self.as_typed(str(token.attrs[name])))

    def _text(self, text: str) -> Iterator[Run]:
        for index, part in enumerate(_PLACEHOLDER.split(text)):
            held = self.held[int(part)] if index % 2 else part
            yield from self._words(held) if isinstance(held, str) else self._tag(held)

    def _words(self, text: str) -> Iterator[Run]:
        position = 0
        for match in BARE_ADDRESS.finditer(text):
            yield Run("text", text[position : match.start()], self.marks)
            yield self._link(checked_address(match[0]), match[0])
            position = match.end()
        yield Run("text", text[position:], self.marks)

    def _tag(self, tag: Tag) -> Iterator[Run]:
        if tag.content is not None:
            yield self._verbatim(tag, " ".join(tag.content.split()))
        elif tag.name == "*":
            yield Run("text", self._source(tag), self.marks)
        elif (kind := _MARK_OF.get(tag.name)) and tag.closing:
            self._stop(kind)
        elif kind == "link":
            self._start(kind, _target(tag.name, tag.value) or None)
        elif kind in ("colour", "size"):
            self._start(kind, (size_named if kind == "size" else colour_named)(tag.value) or None)
        elif kind:
            self._start(kind, "")

    def _verbatim(self, tag: Tag, content: str) -> Run:
        if tag.name == "code":
            return Run("code", tag.content or "", self.marks)
        if tag.name == "youtube" and _VIDEO_ID.fullmatch(content):
            content = f"https://www.youtube.com/watch?v={content}"
        if not (address := _target(tag.name, content)):
            return Run("text", content, self.marks)
        return self._picture(address, "") if tag.name == "img" else self._link(address, content)

    def _picture(self, address: str, alt: str) -> Run:
        if OWN_PICTURE.fullmatch(address):
            return Run("picture", alt, self.marks, address)
        return self._link(address, alt.strip() or address)

    def _link(self, address: str, text: str) -> Run:
        if not address or (self.marks and self.marks[0].kind == "link"):
            return Run("text", text, self.marks)
        return Run("text", text, (Mark("link", address), *self.marks))

    def _start(self, kind: MarkKind, value: str | None) -> None:
        """A value of None, as for a colour that isn't shown, still waits for its closing tag."""
        self.open[kind].append(None if kind == "link" and not value else value)
        self._settle()

    def _stop(self, kind: MarkKind) -> None:
        del self.open[kind][-1:]
        self._settle()

    def _settle(self) -> None:
        innermost = ((kind, values[-1]) for kind, values in self.open.items() if values)
        self.marks = tuple(Mark(kind, value) for kind, value in innermost if value is not None)


def _target(tag_name: str, typed: str) -> str:
    is_bare_email = tag_name == "email" and not typed.lower().startswith("mailto:")
    return checked_address(f"mailto:{typed}" if is_bare_email else typed)
