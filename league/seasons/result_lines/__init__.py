"""Reading a week's past results, as a forum's results thread has them.

Every word is used or given back as unused. docs/help/seasons.md has the kinds of line.
"""

import re
from dataclasses import dataclass, field

from league.seasons.names import MARKUP, Words
from league.seasons.past_results import PastResult
from league.seasons.result_lines.lines import LineReader, Said
from league.seasons.result_lines.meaning import result_of
from league.seasons.result_lines.vocabulary import JOINS, VERBS
from legion.core.refusals import Refusal
from matches.shows.card import MAX_MATCHES
from roster.seasons.models import Season

MAX_LENGTH = 50_000
MOST_PROBLEMS = 20

# Struck-out words were taken back, and a picture's address is no part of a result.
_NOT_SAID = re.compile(r"\[(s|strike|img)\](?:(?!\[\1\])[\s\S])*?\[/\1\]|~~[^~\n]+~~", re.I)
_ONLY_A_SIGNPOST = re.compile(r"[\W_]*(?:(?:winners?|result|method|w[io]ns?)[\W_]*)?", re.I)


@dataclass
class Reading:
    results: list[PastResult] = field(default_factory=list)
    unused: list[tuple[int, str]] = field(default_factory=list)
    """Words that no result keeps, each with the number of its line."""
    doubtful: set[int] = field(default_factory=set)
    """The unused lines that may be results."""
    dropped: list[str] = field(default_factory=list)
    """Formatting, as it was typed."""


def read_results(text: str, season: Season) -> Reading:
    """Or a refusal that names each line at fault."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A week's results can be {MAX_LENGTH:,} characters.", field="results")
    reader, reading = LineReader(season), Reading()
    matches: list[tuple[int, Said]] = []
    problems: list[tuple[int, Refusal]] = []
    text = "\n".join(text.splitlines())
    for struck in _NOT_SAID.finditer(text):
        reading.unused.append((text.count("\n", 0, struck.start()) + 1, struck[0]))
    text = _NOT_SAID.sub(lambda struck: "\n" * struck[0].count("\n") or " ", text)
    lines = _lines(text)
    for number, line in lines.items():
        unused = []
        above = matches[-1][1] if matches else None
        try:
            said = reader.read(line)
        except Refusal as refusal:
            problems.append((number, refusal))
            continue
        was_decided = above and above.is_decided
        if said and above and above.settle(said):
            unused += said.unused
            if was_decided and said.is_a_match:
                unused = [line.typed]
                reading.doubtful.add(number)
        elif said and said.is_a_match:
            matches.append((number, said))
            unused += said.unused
        elif said and said.is_plain_verdict:
            problems.append((number, Refusal("The match above doesn't fit this winner.")))
        else:
            unused.append(line.typed)
            if reader.may_be_a_result(line):
                reading.doubtful.add(number)
        kept = (words.strip() for words in unused if not _ONLY_A_SIGNPOST.fullmatch(words))
        reading.unused += [(number, words) for words in kept]
        if len(matches) > MAX_MATCHES:
            raise Refusal(f"A week can have {MAX_MATCHES} matches.", field="results")
    for number, said in matches:
        try:
            reading.results.append(result_of(said, reader.on_teams))
        except Refusal as refusal:
            problems.append((number, refusal))
    if problems:
        first = sorted(problems, key=lambda problem: problem[0])[:MOST_PROBLEMS]
        # The box has no line numbers.
        told = (f"Line {n}: {why} It starts “{lines[n].typed.strip()[:40]}”." for n, why in first)
        raise Refusal(*told, field="results")
    marks = (mark for mark in MARKUP.findall(text) if not mark.startswith("[/"))
    reading.dropped = list(dict.fromkeys(marks))
    reading.unused.sort(key=lambda words: words[0])
    return reading


def _lines(text: str) -> dict[int, Words]:
    """Numbered. A "vs." that stands alone, as on a centred card, joins the lines round it."""
    runs: list[tuple[int, list[str]]] = []
    runs_on = False
    for number, typed in enumerate(text.split("\n"), start=1):
        if not (line := Words(typed)).text:
            continue
        is_a_verb = any(JOINS[verb].fullmatch(line.text) for verb in VERBS)
        if not (runs and (is_a_verb or runs_on)):
            runs.append((number, []))
        runs[-1][1].append(typed)
        runs_on = is_a_verb
    return {number: Words(" ".join(run)) for number, run in runs}
