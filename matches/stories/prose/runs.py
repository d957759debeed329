"""From a paragraph's Markdown tokens and BBCode tags to runs of marked text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from markdown_it.token import Token

from matches.stories.prose import notes
from matches.stories.prose.addresses import (
    BARE_ADDRESS,
    OWN_PICTURE,
    checked_address,
    host_of,
    picture_address,
)
from matches.stories.prose.document import MARK_KINDS, Mark, MarkKind, Run
from matches.stories.prose.looks import link_address, look_of
from matches.stories.prose.players import player_address, player_label
from matches.stories.prose.tags import Tag
from matches.stories.prose.vocabulary import ATTACHMENTS, CODE, LINKS, LITERAL, MARKS, PLAYERS

# U+FDD0 is no character, so it is in nobody's text. The quotes make it punctuation, as a tag is.
_PLACEHOLDER = re.compile("'\ufdd0([0-9]+)'")
_TEXT = ("text", "text_special")

Marks = Mapping[MarkKind, str | None]


class RunReader:
    """Remembers which marks are open, since BBCode's carry on from one paragraph to the next."""

    def __init__(self, text: str, said: notes.Notes) -> None:
        self.text = text
        self.notes = said
        self.held: list[Tag | str] = []
        self.open: dict[MarkKind, list[tuple[object, str | None]]] = {
            kind: [] for kind in MARK_KINDS
        }
        """Each value with its opener, innermost last."""
        self.closed: set[object] = set()
        self.markdown_openers: list[object] = []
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
            mark = MARKS.get(token.tag) or Mark("link", self._address(token, "href"))
            self.markdown_openers.append(opener := object())
            is_lost = mark.kind == "link" and not mark.value
            self._start(opener, {mark.kind: None if is_lost else mark.value})
        else:
            self._stop(self.markdown_openers.pop())
        if "title" in token.attrs:
            self.notes[notes.HOVER] = None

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

    def turn(self, tag: Tag) -> str:
        """Start or stop a tag's marks. Gives the alignment that it asks for."""
        if tag.closing:
            self._stop(tag.partner)
            return ""
        look = look_of(tag)
        self.notes.update(dict.fromkeys(look.dropped))
        if tag.partner and look.marks:
            self._start(tag, look.marks)
        return look.alignment

    def _tag(self, tag: Tag) -> Iterator[Run]:
        self.turn(tag)
        if tag.closing:
            return
        content = tag.source if tag.content is None else tag.content
        if tag.name == "br":
            yield Run("break", "", self.marks)
        elif tag.name in CODE:
            yield Run("code", content.replace("\n", " "), self.marks)
        elif tag.name in LITERAL:
            lines = [Run("text", line, self.marks) for line in content.split("\n")]
            yield from [run for one in lines for run in (Run("break", "", self.marks), one)][1:]
        elif tag.name in LINKS and content:
            if not (address := link_address(tag.name, content)):
                self.notes[notes.LINK] = None
            yield self._link(address, content)
        elif tag.name == "img":
            address, alt = picture_address(content), tag.attributes.get("alt", "")
            yield self._picture(address, alt if address else f"{alt} {content}".strip())
        elif tag.name in PLAYERS:
            yield self._player(tag, content)
        elif tag.name in ATTACHMENTS:
            self.notes[notes.ATTACHMENT] = None
            name = tag.attributes.get("alt") or content or tag.attributes.get("id", tag.value)
            yield Run("text", f"(attachment {name})" if name else "", self.marks)

    def _picture(self, address: str, alt: str) -> Run:
        if OWN_PICTURE.fullmatch(address) or host_of(address):
            return Run("picture", alt, self.marks, address)
        self.notes[notes.MEDIA] = None
        return self._link(address, alt if alt.strip() else address)

    def _player(self, tag: Tag, typed: str) -> Run:
        address = player_address(tag, typed)
        self.notes[notes.VIDEO if address else notes.MEDIA] = None
        if not address or self._is_in_link():
            return Run("text", address or typed, self.marks)
        return self._link(address, player_label(tag, address))

    def _link(self, address: str, text: str) -> Run:
        if not address or self._is_in_link():
            return Run("text", text, self.marks)
        return Run("text", text, (Mark("link", address), *self.marks))

    def _is_in_link(self) -> bool:
        return bool(self.marks) and self.marks[0].kind == "link"

    def _start(self, opener: object, marks: Marks) -> None:
        for kind, value in marks.items():
            self.open[kind].append((opener, value))
        self._settle()

    def _stop(self, opener: object) -> None:
        """Tags may overlap, so one that isn't innermost goes when those inside it have."""
        self.closed.add(opener)
        for values in self.open.values():
            while values and values[-1][0] in self.closed:
                values.pop()
        self._settle()

    def _settle(self) -> None:
        innermost = ((kind, values[-1][1]) for kind, values in self.open.items() if values)
        self.marks = tuple(Mark(kind, value) for kind, value in innermost if value is not None)
