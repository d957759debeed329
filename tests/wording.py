"""Messages may be reworded, so tests assert only the facts in them."""

import re
from html import unescape

INLINE_TAG = re.compile(r"</?(?:a|abbr|b|bdi|code|em|i|small|span|strong|time)\b[^>]*>")


class Says:
    """Equal to any line that has these whole words, in this order, whatever lies between."""

    def __init__(self, *facts):
        self.facts = [str(fact) for fact in facts]
        words = (rf"(?<!\w){re.escape(fact)}(?!\w)" for fact in self.facts)
        self.pattern = re.compile(".*".join(words), re.IGNORECASE)

    def __eq__(self, text):
        return isinstance(text, str) and bool(self.pattern.search(text))

    def __repr__(self):
        return f"Says{tuple(self.facts)}"


def lines_of(html):
    """A page's paragraphs, cells and so on, so that facts from different places never add up."""
    blocks = re.split(r"<[^>]*>", INLINE_TAG.sub("", html))
    return [" ".join(unescape(block).split()) for block in blocks if block.strip()]
