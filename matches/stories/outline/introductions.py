"""Everything before the bell: the billing, the entrances and the look of the match."""

import re
from collections.abc import Collection, Iterator, Sequence

from legion.engine import events
from legion.engine.house.events import RefereeDrawn
from legion.engine.phrases import series
from legion.engine.transcript import Transcript
from legion.engine.wrestler import Wrestler
from matches.stories.outline.commentary import Commentator
from matches.stories.outline.setting import Setting

_MOST_NAMED = 6
_MOST_WORDS_OF_A_FACT = 10
_MOST_WORDS_OF_AN_ENTRANCE = 32
_SENTENCE = re.compile(r".+?(?<!\b[A-Z])(?<!\b[DM]r)(?<!\b[MS][st])[.!?…]+[”\"']?(?= |$)|.+")
_LACKS_A_SUBJECT = re.compile(r"(?:Walk|Come|Run|Enter|Stride|Strut|March|Step|Storm|Arrive)e?s ")
_READS_AS_A_TUNE = re.compile(r"[“\"']|(?:the|an?) |.* (?:by|-|–) ", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"^(?:n/?a|none|tb[acd])\b|^\W*$|://", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"^(?:The|An?|(?:Out|In)side|Under|Behind|Beyond|Further|Deep|Just|\w+where|Wherever)(?= [a-z])"
)
_OPENINGS = (
    ("welcome", "billing", "scene", "entrances", "tape", "threat", "lede", "¶"),
    ("scene", "entrances", "billing", "¶", "lede", "tape", "threat"),
    ("lede", "billing", "tape", "¶", "scene", "entrances", "threat"),
    ("welcome", "scene", "entrances", "billing", "threat", "tape", "¶", "lede"),
    ("tape", "scene", "entrances", "billing", "threat", "¶", "lede"),
    ("lede", "¶", "scene", "entrances", "billing", "tape", "¶", "threat", "welcome"),
    ("billing", "threat", "¶", "scene", "entrances", "tape", "lede", "¶"),
    ("scene", "lede", "billing", "entrances", "tape", "threat", "¶"),
)


def some_of(names: Sequence[str], most: int = _MOST_NAMED, conjunction: str = "and") -> str:
    return series(names if len(names) <= most else [*names[: most - 1], "others"], conjunction)


def side_name(side: Sequence[Wrestler], setting: Setting, *, in_full: bool = False) -> str:
    members, billed = (
        some_of([one.name for one in side], 4, "&"),
        setting.billed_as.get(side[0].name),
    )
    return f"{billed} ({members})" if billed and in_full else billed or members


def introduction(
    transcript: Transcript, voice: Commentator, lede: str, chosen: Collection[object]
) -> Iterator[str]:
    """Sentences, and "¶" between paragraphs. Nothing in it says who will win."""
    bout, setting = transcript.bout, voice.setting
    # The sides take turns to supply the next entrance, from wherever the dice say.
    first = voice.pick(len(bout.sides), "first out")
    sides = bout.sides[first:] + bout.sides[:first]
    cast = [side[n] for n in range(2) for side in sides if side[n:]][:4]
    for part in _OPENINGS[voice.in_turn(len(_OPENINGS), "opening")]:
        if part == "¶":
            yield part
        elif part == "billing":
            yield from _billing(transcript, voice)
        elif part == "entrances":
            entering = [one for n, one in enumerate(cast) if f"entrance {n}" in chosen]
            for n, one in enumerate(entering):
                yield _entrance(one.name, voice, is_first=not n, in_full=f"pomp {n}" in chosen)
        elif part == "welcome":
            yield voice.remark(part, cast[0].name, cast[1].name)
        elif part not in chosen:
            continue
        elif part == "tape":
            a, b = (voice.say(f"gift {_gift(one)}") for one in cast[:2])
            stock = "tape alike" if _gift(cast[0]) == _gift(cast[1]) else "tape"
            yield voice.say(stock, cast[0].name, cast[1].name, gift=a, other_gift=b)
        elif part == "threat":
            threat = cast[1].name, cast[0].name
            yield voice.remark("threat", *threat, name=cast[1].finisher) or voice.say(
                "threat", *threat, name=cast[1].finisher
            )
        elif part == "lede":
            yield lede
        else:
            yield voice.say("main scene" if setting.is_main_event else "scene")


def _gift(wrestler: Wrestler) -> str:
    return max(wrestler.attributes.items(), key=lambda item: item[1])[0]


def _billing(transcript: Transcript, voice: Commentator) -> Iterator[str]:
    bout, setting = transcript.bout, voice.setting
    kind = (bout.type.form.announced_as or f"a {bout.type} match").partition(",")[0]
    if bout.elimination and len(bout.wrestlers) > 2 and not bout.type.is_crowd:
        kind += " under elimination rules"
    if setting.belts:
        kind += f" for {some_of(setting.belts, 3)}"
    sides = [side_name(side, setting, in_full=True) for side in bout.sides]
    slot = "main event" if setting.is_main_event else "billing"
    if len(bout.wrestlers) == 2 and not (setting.belts or setting.is_main_event):
        slot = "billing singles"
    if len(sides) == 2:
        yield voice.say(slot, sides[0], sides[1], kind=kind)
    else:
        most = 4 if bout.type.has_partners else _MOST_NAMED
        teams = bout.type.has_partners and len(sides) <= most
        field = ", against ".join(sides) if teams else some_of(sides, most)
        yield voice.say(f"{slot} field", field=field, kind=kind)
    yield voice.say("stipulation", name=setting.stipulation.rstrip(".!"))
    for why in dict.fromkeys(why for _, why in setting.ruled_out):
        absent = [name for name, reason in setting.ruled_out if reason == why]
        yield voice.say("ruled out", some_of(absent, 3), why=why)
    if not bout.type.form.tags and bout.type.has_partners:
        yield voice.say("no tags")
    if bout.rules.house.time_limit:
        yield voice.say("time limit")
    for event in transcript.result.events[:1]:
        if isinstance(event, RefereeDrawn):
            yield voice.say("referee", event.referee)


def starters(transcript: Transcript, voice: Commentator) -> str:
    entered = (event for event in transcript.result.events if isinstance(event, events.Entered))
    return voice.say("starters", some_of([one.wrestler for one in entered if not one.replacing]))


def _entrance(name: str, voice: Commentator, *, is_first: bool, in_full: bool) -> str:
    bio = voice.setting.bio(name)
    music = _fact(bio.entrance_music)
    nicknames = re.split(r"[,;]| / ", bio.nicknames)
    facts = {
        "nickname": _fact(nicknames[voice.pick(len(nicknames), name)]).strip("“”\"' "),
        "hometown": _fact(bio.hometown),
        "music": music if _READS_AS_A_TUNE.match(music) or music.istitle() else "",
    }
    if in_full and (own_words := _opening_of(bio.entrance)):
        if _LACKS_A_SUBJECT.match(own_words):
            return f"{name} {own_words[0].lower()}{own_words[1:]}"
        return f"{voice.say('cue', name, '', (), **facts)} {own_words}"
    stock = "first entrance" if is_first else "entrance"
    return voice.say(stock, name, "", (), **facts) or voice.say(f"plain {stock}", name)


def _fact(typed: str) -> str:
    """As it would read in the middle of a sentence, or nothing if it wouldn't."""
    words = typed.strip().rstrip(".")
    if _SAYS_NOTHING.search(words) or len(words.split()) > _MOST_WORDS_OF_A_FACT:
        return ""
    return _NOT_A_NAME.sub(lambda word: word[0].lower(), words)


def _opening_of(entrance: str) -> str:
    """As many whole sentences as are brief."""
    told = ""
    for sentence in _SENTENCE.findall(entrance):
        if len((told + sentence).split()) > _MOST_WORDS_OF_AN_ENTRANCE or "://" in sentence:
            break
        told += sentence
    return told + "." * told[-1:].isalnum()
