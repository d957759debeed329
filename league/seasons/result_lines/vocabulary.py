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
    By.STOPPAGE: r"t?ko|k \. o|knock(?:ed|s)?[ -]?out|(?:ref(?:eree)? )?stoppage",
    By.SUBMISSION: r"submi(?:ssion|ts|tted)|sub|tap(?:ped|s)?[ -]?out",
    By.PINFALL: r"pin[ -]?fall|pin(?:ned|ning|s)?",
    By.DECISION: r"decision",
}
_ENDING = f"(?:{'|'.join([*_NOBODY_WINS.values(), *_SOMEBODY_WINS.values()])})"
_WENT = r"end\w+|went|goes|fought|wrestled|battled"
_LEAD = rf"(?P<lead>(?:by|via) (?:an? )?|(?:(?:{_WENT}) )?(?:in|to) an? )?"
# A "no DQ match", a "submission match" and "the KO Drop" don't say how a match ended.
_NOT_AFTER = "".join(f"(?<!(?<!\\S){word} )" for word in ("no", "the", "his", "her", "their"))
NOBODY_WINS, SOMEBODY_WINS = (
    {
        by: re.compile(rf"(?<!\S){_NOT_AFTER}{_LEAD}(?:{words}) (?!(?:match|rules|hold|attempt) )")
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
_PRIZE = r"(?:the|an?|this|his|her|their) (?:\w+ ){0,4}(?:match|bout|titles?|belts?|championships?)"
_WINS = (
    rf"(?:w[io]ns?|retain(?:s|ed)?)(?: {_PRIZE}|(?! (?:the|an?|this) ))"
    r"|(?:picks? up|picked up|gets?|got|scor\w+) (?:the|an?) (?:\w+ )?(?:win|victory)"
)
_JOINS = {
    "&": r"[&+/]",
    ",": r",(?: and| &)?",
    "and": "and",
    "lost": r"(?:lost|loses?|fell|falls?|submit(?:s|ted)|tap(?:s|ped)(?: out)?) to|<"
    r"|(?:(?:was|were|is|are|got|gets) )?(?:beat(?:en)?|defeated|pinned|submitted) by",
    "beat": rf"{_PLAINLY_BEAT}|d(?: \.)?|(?:- )?>|pin(?:s|ned)|submit(?:s|ted)|(?:went |goes )?over"
    r"|upsets?|squash(?:es|ed)|knock(?:s|ed) out"
    rf"|(?:{_WINS}) (?:(?:by|via) {_ENDING} )?(?:over|against)",
    "drew": r"(?:drew|draws?|tied)(?: with)?",
    "vs": r"vs?(?: \.)?|versus|against|fought|faced|wrestled|battled",
}
JOINS = {name: re.compile(f"(?:{words}) ") for name, words in _JOINS.items()}
VERBS = ("beat", "lost", "drew", "vs")
PLAINLY_A_RESULT = re.compile(rf"(?<!\S)(?:{_PLAINLY_BEAT}|drew|vs|(?:by|via) {_ENDING}) ")
"""Unlike "over" or "pinned", these are seldom commentary."""
SURELY_A_RESULT = re.compile(r"(?<=\S )def (?!: |\d)")
OF_A_RESULT = re.compile(
    rf"(?<!\S)(?:w[io]ns?|winners?|victor\w*|retain\w*|{_PLAINLY_BEAT}|{_ENDING}) "
)
WINS = re.compile(f"(?:{_WINS}) ")
METHOD = re.compile(rf"(?:[-(] )?(?:(?:method|finish|ending) [-:]|by|via) {_ENDING} ")
NEAR_FALL = re.compile(r"for (?:an? )?(?:near|(?:one|two|[12])[ -](?:count|\W|$))")
ANOTHER_DAY = re.compile(r"\W*(?:my )?(?:predictions?|(?:next|last) (?:week|show)|previously) [-:]")
OVERTURNED = re.compile(r"overturn|(?:decision|result) (?:\w+ ){0,2}revers|revers\w+ \w+ decision")
NEXT_SENTENCE = re.compile(r"(?<!\S)(?:[.,;|]|and) ")
WINNER = re.compile(r"(?<!\S)(?:winners?|won by) ")
RESULT = re.compile(r"(?<!\S)(?:winners?|result|outcome) ")

_ANNOUNCED = (
    rf"winners? (?:of th\w+ \w+ )?(?:(?:by|via) {_ENDING} )?(?:, )?"
    r"(?:and (?:\w+ )?(?:new|still) (?:\w+ ){0,5}?champ\w* )?(?:is |are )?(?:[.,!] )*"
)
LABEL_END = re.compile(
    r"^(?:[^\w\s\"']+ )+|^(?:match )?\d+ (?=\w)|^in (?:\w+ ){1,8}, "
    rf"|(?<!\S)(?:(?:[-:|()\[\]•#]|\d+ \.|won by) |{_ANNOUNCED})"
)
"""Whatever is before the first name ends so: "Match 1:", "3.", a bullet or "In the opener,"."""
_REMARK = r"\( [^()]{0,200}\) |\[ [^\[\]]{0,200}\] "
_ESCORT = r"(?:w / |accompanied by )(?:(?!(?:vs?|def|beats?|defeat\w+|over|by|via) )\w+ ){1,6}"
ASIDES = re.compile(f"(?:{_REMARK}|{_ESCORT})*")
"""After a name: "(c)", a record or a manager."""
LOAN = re.compile(r"\( for (.{1,200}?)\) ")
TEAM_NAME = re.compile(r"(?:(?!(?:[,:(]|vs|def|beats?|defeat\w+) )\S+ ){1,8}\( ")
TAIL = re.compile(
    rf"$|(?:, |and )?(?:{_ENDING}|{_WINS}|by|via|with|in|at|to|for|after|when|following|using|due"
    rf"|{_WENT}|is|are|was|were|bec[ao]m\w+|advanc\w+|retaining"
    r"|clean(?:ly)?|thanks|winners?|result|[-(\[:;.!|)\]]|\d+) "
)
"""How the words after the last name start. Anything else may be a mistyped name."""
