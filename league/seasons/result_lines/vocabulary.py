"""The words of a results thread. The patterns are for `Words.text`: a space ends every word."""

import re

from matches.results.models import Outcome
from matches.shows.models import TYPES

By = Outcome.By

NO_POINTS = "no points"
EVERYONE = re.compile(r"everyone (?:else )?")

_NOBODY_WINS = {
    By.NO_CONTEST: r"no[ -]contest|n (?:\. |/ )c|nc",
    By.DOUBLE_DISQUALIFICATION: r"double[ -](?:dq|disqualification)|ddq",
    By.DOUBLE_COUNT_OUT: r"double[ -]count[ -]?out|dcor?",
    By.DOUBLE_FORFEIT: r"double[ -]forfeit",
    By.DRAW: r"(?:time[ -]limit )?draw",
}
_SOMEBODY_WINS = {
    By.DISQUALIFICATION: r"dq|d \. q|disqualifi(?:cation|ed)",
    By.COUNT_OUT: r"count(?:ed)?[ -]?out|cor",
    By.FORFEIT: r"forfeit(?:ed)?|walkover",
    By.KNOCKOUT: r"t?ko|k \. o|knock(?:ed|s)?[ -]?out|(?:ref(?:eree)? )?stoppage",
    By.SUBMISSION: r"submi(?:ssion|ts|tted)|sub|tap(?:ped|s)?[ -]?out",
    By.PINFALL: r"pin[ -]?fall|pin(?:ned|ning|s)?",
    By.DECISION: r"decision",
}
_ENDING = f"(?:{'|'.join([*_NOBODY_WINS.values(), *_SOMEBODY_WINS.values()])})"
_LEAD = r"(?P<lead>(?:by|via) |(?:(?:end\w+|went|goes|fought|wrestled|battled) )?(?:in|to) an? )?"
# A "no DQ match" and a "submission match" haven't said how they ended.
NOBODY_WINS, SOMEBODY_WINS = (
    {
        by: re.compile(rf"(?<!\S)(?<!no ){_LEAD}(?:{words}) (?!match |rules )")
        for by, words in endings.items()
    }
    for endings in (_NOBODY_WINS, _SOMEBODY_WINS)
)

_KINDS = {label.lower(): kind for kind, label in TYPES.items()} | {
    "triple threat": "three-way",
    "3 way": "three-way",
    "4 way": "four-way",
    "battle royale": "battle-royal",
    "exhibition": NO_POINTS,
    NO_POINTS: NO_POINTS,
}
KINDS = {re.compile(rf"(?<!\S){re.sub('[ -]', '[ -]', name)} "): k for name, k in _KINDS.items()}

_PLAINLY_BEAT = r"beats?|def(?: \.)?|defeat(?:s|ed)"
_WINS = r"w[io]ns?|retain(?:s|ed)?"
_JOINS = {
    "&": r"[&+/]",
    ",": r",(?: and| &)?",
    "and": "and",
    "lost": r"(?:lost|loses?|fell|falls?) to|(?:was|were|is|are) (?:beaten|defeated|pinned) by",
    "beat": rf"{_PLAINLY_BEAT}|d(?: \.)?|(?:- )?>|pin(?:s|ned)|submit(?:s|ted)|(?:went |goes )?over"
    rf"|(?:{_WINS}) (?:(?:by|via) {_ENDING} )?(?:over|against)",
    "drew": r"(?:drew|draws?|tied)(?: with)?",
    "vs": r"vs?(?: \.)?|versus|against|fought|faced|wrestled|battled",
}
JOINS = {name: re.compile(f"(?:{words}) ") for name, words in _JOINS.items()}
VERBS = ("beat", "lost", "drew", "vs")
PLAINLY_A_RESULT = re.compile(rf"(?<!\S)(?:{_PLAINLY_BEAT}|drew|vs|(?:by|via) {_ENDING}) ")
"""Unlike "over" or "pinned", these are seldom commentary."""
WINS = re.compile(f"(?:{_WINS}) ")
WINNER = re.compile(r"(?<!\S)(?:winners?|won by) ")
RESULT = re.compile(r"(?<!\S)(?:winners?|result|outcome) ")

LABEL_END = re.compile(r"(?<!\S)(?:[-:|()\[\]•#]|\d+ \.|winners?(?: is| are)?|won by) ")
"""Whatever is before the first name ends so: "Match 1:", "(2)", "3." or a bullet."""
_REMARK = r"\( [^()]{0,200}\) |\[ [^\[\]]{0,200}\] "
_ESCORT = r"(?:w / |accompanied by )(?:(?!(?:vs?|def|beats?|defeat\w+|over|by|via) )\w+ ){1,6}"
ASIDES = re.compile(f"(?:{_REMARK}|{_ESCORT})*")
"""After a name: "(c)", a record or a manager."""
LOAN = re.compile(r"\( for (.{1,200}?)\) ")
TEAM_NAME = re.compile(r"(?:(?!(?:[,:(]|vs|def|beats?|defeat\w+) )\S+ ){1,8}\( ")
TAIL = re.compile(
    rf"$|(?:, |and )?(?:{_ENDING}|{_WINS}|by|via|with|in|at|to|for|after|when|following|using|due"
    r"|end\w+|went|goes|fought|wrestled|battled|is|are|was|were|bec[ao]m\w+|advanc\w+|retaining"
    r"|winners?|result|[-(\[:;.!|)\]]|\d+) "
)
"""How the words after the last name start. Anything else may be a mistyped name."""
