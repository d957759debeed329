"""The short labels that stand for wrestlers in a transcript."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence


def labels_for(names: Sequence[str]) -> dict[str, str]:
    """Each name's initial; where those clash, more of the name; where that clashes, a number."""
    labels: dict[str, str] = {}
    for attempt in range(3):
        proposals = {name: _candidates(name)[attempt] for name in names if name not in labels}
        uses = Counter(label.casefold() for label in [*labels.values(), *proposals.values()])
        labels |= {name: label for name, label in proposals.items() if uses[label.casefold()] == 1}

    taken = {label.casefold() for label in labels.values()}
    for name in names:
        number = 0
        while name not in labels:
            number += 1
            label = f"{_candidates(name)[0]}{number}"
            if label.casefold() not in taken:
                labels[name] = label
                taken.add(label.casefold())
    return {name: labels[name] for name in names}


def _candidates(name: str) -> tuple[str, str, str]:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name)) or ["W"]
    if len(words) > 1 and words[0].casefold() == "the":
        del words[0]
    letters = "".join(words)
    initials = "".join(word[0] for word in words[:3]).upper()
    return (
        letters[0].upper(),
        initials if len(words) > 1 else letters[:2].capitalize(),
        letters[:3].capitalize(),
    )
