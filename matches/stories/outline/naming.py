"""Saying a name less often than every time."""

import re
from collections.abc import Iterable, Iterator, Sequence

from matches.stories.outline.setting import Setting

_TITLES = (
    "Admiral|Baron|Big|Brother|Captain|Colonel|Count|Dame|Doctor|Dr\\.?|General|Kid|King|Lady|Lord|"
    "Major|Miss|Mr\\.?|Old Man|Prince|Princess|Professor|Queen|Sergeant|Sir|Sister"
)
_SHORT_FORM = re.compile(rf"(?:{_TITLES}) ([A-Z]\w\w.*)|([A-Z]\w+) the .+|.*[”\"] ([A-Z].+)")
_SUBJECTS = {"he": "He", "she": "She"}
_SENTENCE_ENDS = re.compile(r"[.!?;] ")


def with_fewer_names(calls: Iterable[str], cast: Sequence[str], setting: Setting) -> Iterator[str]:
    """Whoever has been named once is then called something shorter."""
    # Where one name is part of another, only the whole of each is clear.
    clear = [name for name in cast if "\n".join(cast).count(name) == 1]
    named: set[str] = set()
    subject = ""
    for call in filter(None, calls):
        here = [name for name in clear if name in call]
        opener = next((name for name in here if call.startswith(f"{name} ")), "")
        own = setting.bio(opener).subject
        pronoun = _SUBJECTS.get(own) if opener == subject else None
        is_shared = sum(setting.bio(name).subject == own for name in here) > 1
        subject = "" if pronoun or is_shared or _SENTENCE_ENDS.search(call) else opener
        said = pronoun + call.removeprefix(opener) if pronoun else call
        for name in here:
            if short := _short_form(name, cast):
                kept = 0 if name in named else said.find(name) + len(name)
                whole = rf"(?<!\w){re.escape(name)}(?![\w'’]|\s[A-Z])"
                said = said[:kept] + re.sub(whole, short, said[kept:])
        named.update(here)
        yield said


def _short_form(name: str, cast: Sequence[str]) -> str:
    """As a replacement pattern. "Captain Custard" is "Custard", unless somebody else might be."""
    found = _SHORT_FORM.fullmatch(name)
    short = found[found.lastindex or 0] if found else ""
    return short.replace("\\", r"\\") if sum(short in other for other in cast) == 1 else ""
