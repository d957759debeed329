"""A show's copy in Discord's Markdown, in parts that fit a message each."""

from collections.abc import Iterator, Sequence

from matches.stories.discord.messages import MAX_CONTENT, escape, length
from matches.stories.exports.addresses import Site
from matches.stories.exports.document import Block, Document, Picture, Section, Spoiler
from matches.stories.exports.styles import Markdown
from matches.stories.prose import document as prose
from matches.stories.prose.splitting import Node, Together, blocks_in, split

MOST_PARTS = 150
_DELIMITERS = {"bold": "**", "italic": "*", "underline": "__", "strike": "~~"}


def parts_for_discord(site: Site, document: Document) -> list[str]:
    style = _Discord(site.address, site.league.forum_in_use)
    parts = split(style.node(Section(document)), style.written, MAX_CONTENT, length)
    if len(parts) > MOST_PARTS:
        parts[MOST_PARTS - 1 :] = ["The rest is too long for Discord, and is on the site."]
    return parts


class _Discord(Markdown):
    def node(self, block: Block) -> Together:
        match block:
            case Picture():
                return Together([])
            case Spoiler(blocks):
                inside = list(blocks_in(self.node(Section(blocks))))
                return Together([prose.Box("spoiler", blocks=[one]) for one in inside])
        inner: Node = super().node(block)
        return Together([inner])

    def written(self, blocks: Sequence[prose.Block]) -> str:
        return "\n\n".join(filter(None, self._paragraphs(blocks, is_hidden=False)))

    def _paragraphs(self, blocks: Sequence[prose.Block], is_hidden: bool) -> Iterator[str]:
        """Spoilers don't nest, and don't cover code or headings, so they hold only text."""
        for block in blocks:
            match block:
                case prose.Paragraph(runs, heading):
                    text = prose.nested(runs, self._run, self._marked).strip()
                    if text and heading:
                        text = f"**{text}**" if is_hidden else f"{'#' * heading} {text}"
                    yield text
                case prose.Code(text):
                    yield "\n".join(map(_words, text.splitlines())).strip()
                case prose.Box("spoiler", _, inside) if not is_hidden:
                    yield from (f"||{one}||" for one in self._paragraphs(inside, True) if one)
                case prose.Box("table"):
                    yield from self._paragraphs(prose.untabled(block), is_hidden)
                case prose.Box("list"):
                    yield "\n".join(self._paragraphs(prose.items_of(block), is_hidden))
                case prose.Box(kind, label, inside):
                    texts = list(filter(None, self._paragraphs(inside, is_hidden)))
                    if texts and kind == "item":
                        texts[0] = f"{_words(f'{label}.') if label else '•'} {texts[0]}"
                    elif texts and label:
                        texts[0] = f"**{_words(label)}:** {texts[0]}"
                    yield from texts

    def _run(self, run: prose.Run) -> str:
        if run.kind == "picture":
            words = _words(run.text).strip() or "A picture"
            is_linked = any(mark.kind == "link" for mark in run.marks)
            return words if is_linked else self._marked(prose.Mark("link", run.source), words)
        return "\n" if run.kind == "break" else _words(run.text)

    def _marked(self, mark: prose.Mark, inside: str) -> str:
        if not (words := inside.strip()):
            return inside
        around = _DELIMITERS.get(mark.kind, "")
        marked = around + words + around
        if mark.kind == "link" and (address := self.absolute(mark.value)).startswith("http"):
            marked = f"[{words}](<{address.replace('|', '%7C')}>)"
        return inside.replace(words, marked, 1)


def _words(text: str) -> str:
    """Even an escaped bar can pair with the one that closes a spoiler."""
    words = text.strip()
    return text.replace(words, escape(words.replace("|", "¦")), 1) if words else " " * bool(text)
