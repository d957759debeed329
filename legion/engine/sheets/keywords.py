"""What a label means, from its key words."""

import re
from difflib import get_close_matches
from functools import lru_cache

# What the dice use goes by few words, since a wrong guess would change the wrestler.
KEY_WORDS = {
    "name": "name, ring name, in ring name, wrestler, wrestler name, wrestlers name, character, "
    "character name, characters name, wrestling name, stage name, name of wrestler",
    "STR": "strength, str, power",
    "SPD": "speed, spd",
    "AGY": "agility, agy, agi, agl",
    "DEF": "defence, defense, def",
    "hp": "hp, hit points, health, health points, max hp, starting hp, current hp, total hp",
    "points": "points, attribute points, total points, stat points, pts",
    "level": "level, lvl, overall level, current level, wrestler level",
    "highest_level": "highest level, highest level reached, top level",
    "cups": "cups, cups won, dunn cups, dunn cups won, dunn cup wins",
    "champion": "champion, champ, dunn cup champion, dunn cup winner",
    "finisher": "finisher, finishers, finishing move, finishing moves, finisher name, finish, "
    "finishing move name, finishing maneuver, finishing manoeuvre, finishing hold, finisher move",
    "strategy": "strategy, strategy list, strat, strat list, move order, move strategy, "
    "match strategy, strategy order",
    "moves": "moves, move set, move list, moves list, list of moves",
    "fouls": "fouls",
    "spare": "spare cards, spare card",
    "discards": "discards",
    # A heading that the attributes may follow on the same line.
    "attributes": "attributes, stats, statistics",
    "nicknames": "nicknames, nickname, aka, known as, moniker, monikers",
    "height": "height, ht",
    "weight": "weight, wt",
    "hometown": "hometown, from",
    "alignment": "alignment, face/heel, heel/face, face/heel/tweener, disposition",
    "style": "style, fighting style",
    "picture_base": "picture base, pic base, poser, face claim, play by",
    "entrance_music": "music, theme, song, theme music, theme song",
    "manager": "manager, valet, managed by",
    "attire": "attire, gear, appearance",
    "entrance": "entrance",
    "signature_moves": "signature moves, signature move, signatures, trademark moves, "
    "trademark move, trademarks",
    "persona": "persona, gimmick, bio, biography, background, backstory, personality, "
    "history, character description",
    "promo": "promo, roleplay, rp",
    "finisher_description": "finisher description",
    "description": "description, desc",
    # The handler's own, or secret.
    "private": "handler, real name, your name, player, user name, rp name, email, discord, contact",
    # Talk about the post.
    "other": "profile, edit, ps, p.s.",
}
NUMBERS = ("STR", "SPD", "AGY", "DEF", "hp", "points", "level", "highest_level", "cups")
LISTS = ("strategy", "moves", "level_list", "other_list")
ONE_LINE = (
    *("nicknames", "height", "weight", "hometown", "alignment", "style", "picture_base"),
    *("entrance_music", "manager"),
)
PROSE = (
    *("attire", "entrance", "signature_moves", "persona", "promo", "finisher_description"),
    "description",
)
PROFILE = (*ONE_LINE, *PROSE)
NO_FIELD = ("fact", "private", "other")


def label_key(label: str) -> str:
    return re.sub(r"[-\s_'’./]", "", label.casefold())


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


KINDS = {label_key(name): kind for kind, names in KEY_WORDS.items() for name in names.split(", ")}
_ASIDE = re.compile(r"[(\[][^()\[\]]*[)\]]")
_THE_WRESTLER = _words("wrestler wrestlers character characters superstar superstars ring ic")
_FILLERS = _THE_WRESTLER | _words(
    "a an the your of for in or s 1 what where is wrestling billed hailing hails also current main "
    "primary brief short sample example detail detailed please if any applicable optional"
)
_VAGUE = _words("style from history")
_DESCRIBING = _words("description descriptions desc describe details")
_SOMEONE_ELSES = _words(
    "tag team partner partners stable faction rival managers favourite favorite fav hair "
    "former previous old secondary alternate alt combined"
)
_SIDES = _words("face babyface heel tweener neutral")
_HIGHEST = re.compile(r"(?:max|maximum|highest|best|peak|top)(?:level|lvl)(?:reached)?")
_CUPS = re.compile(r"(?:number|no)?(?:dunn)?cups?(?:won|wins)?")
_PRIVATE = re.compile(
    r"\b(?:handlers?|handled|ooc|irl|players?|user ?name|account|password|e ?mail|discord|contact"
    r"|time ?zone|tz|phone|skype|msn|aim|icq|twitter|facebook|instagram|reddit|telegram|whatsapp"
    r"|socials?|address|real (?:name|age|life)|refer(?:red|ral|rer)|recruited|availability"
    r"|(?:find|found|hear|heard)(?: out)?(?: about| of)? (?:us|legion)|out of character"
    r"|plays|(?:played|written|created) by|writer|author|owner|creator|applicant|rper|roleplayer"
    r"|forum|gmail|steam|cell|mobile|activity|other (?:characters|wrestlers)|secrets?|private"
    r"|(?:first|last|full|given|legal|preferred|screen|display|member|board) name|surname"
    r"|snapchat|tiktok|twitch|bluesky|yim|psn|gamertag|handle|staff|admins?"
    r"|rping|roleplaying|(?:rp|roleplay) experience"
    r"|(?:e ?)?feds?|orders|strat|strategy|strategies|tactics|game ?plan)\b"
)
_BORN_AS = re.compile(r"(?:your )?(?:wrestler|character)s? (?:real|full|legal|given) name")
_ABOUT_YOU = re.compile(
    r"(?:your|about (?:you|me|yourself)$|(?:how|what|where|when|why|who|which|do|did|are|have|can)"
    r"\b.*\byour?)\b"
)
_NOT_THE_WRESTLER = re.compile(r"\b(?:real|handler|ooc|yours?|player)\b(?! (?:wrestler|char))")
_TALK = _words(
    "i im my me you your yourself note notes question questions comment comments edit edited "
    "update ps posted sent joined posts quote wrote said subject re signature signed thanks rules "
    "move moves moveset list if when plan case cards"
)
_COULD_BE_THE_HANDLERS = _words(
    "age born birth birthday birthdate birthplace dob name gender sex pronouns location country "
    "city state residence lives nationality occupation job experience hobbies website alias"
)
_LONGEST_LABEL = 100


def words_of(label: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"['’.]", "", label.casefold()))


@lru_cache(maxsize=1024)
def kind_of(label: str, *, firm: bool = True) -> str:
    """A key of KEY_WORDS, or "fact". Only a `firm` label may have words that are unknown."""
    words = words_of(_ASIDE.sub(" ", label[:_LONGEST_LABEL]))
    if _BORN_AS.fullmatch(" ".join(words)):
        return "fact"
    kind = _by_key_words(words, firm=firm or "/" in label)
    if kind in (*NO_FIELD, "name", "nicknames", "hometown", "persona") and "gimmick" not in words:
        said, aside = " ".join(words), " ".join(_ASIDE.findall(label.casefold()))
        asks_you = _ABOUT_YOU.match(said) and _THE_WRESTLER.isdisjoint(words)
        if asks_you or _PRIVATE.search(said) or _NOT_THE_WRESTLER.search(aside):
            return "private"
    if kind == "fact" and not _TALK.isdisjoint(set(words) - _asking(words)):
        return "other"
    return kind


def _asking(words: list[str]) -> set[str]:
    """In "Your wrestler's likes", the form is speaking, and not the handler."""
    return set() if _THE_WRESTLER.isdisjoint(words) else {"you", "your"}


def _by_key_words(words: list[str], *, firm: bool) -> str:
    if kind := KINDS.get("".join(words)):
        return kind
    core = [word for word in words if word not in _FILLERS]
    key = "".join(core)
    if len(core) > 1 and _SIDES.issuperset(core):
        return "alignment"
    if _HIGHEST.fullmatch(key):
        return "highest_level"
    if _CUPS.fullmatch(key):
        return "cups"
    if kind := KINDS.get(key):
        return "fact" if kind == "name" and _THE_WRESTLER.isdisjoint(words) else kind
    is_description = not _DESCRIBING.isdisjoint(core)
    core = [word for word in core if word not in _DESCRIBING and word not in ("name", "names")]
    kind = KINDS.get("".join(core), "")
    if kind == "finisher":
        return "finisher_description" if is_description else kind
    if kind in PROFILE:
        return kind
    if len(kinds := {KINDS.get(word, "") for word in core}) == 1 and kinds <= set(PROFILE):
        return kinds.pop()  # Biography / History
    if not _SOMEONE_ELSES.isdisjoint(core) or _PRIVATE.search(" ".join(core)):
        return "fact"
    if "in" in words[1:] and words[-1] != "ring":  # Height in feet
        core = [word for word in words[: words.index("in", 1)] if word not in _FILLERS]
    # The last words say what it is: "Entrance Theme" is a theme, and "Weight Class" isn't a weight.
    for size in (2, 1):
        kind, rest = KINDS.get("".join(core[-size:]), ""), core[:-size]
        is_known = all(KINDS.get(word) in PROFILE for word in rest)
        # "Promo Style", "Title History" and "Manager Bio" are about something else.
        is_vague = not _VAGUE.isdisjoint(core[-1:]) or (kind in PROSE and "manager" in rest)
        if kind in PROFILE and not is_vague and (is_known or (firm and len(rest) < 3)):
            return kind
    return "fact"


def could_be_the_handlers(label: str) -> bool:
    """Whether a fact, such as an age, is as often the writer's as the character's."""
    words = words_of(label)
    return _THE_WRESTLER.isdisjoint(words) and not _COULD_BE_THE_HANDLERS.isdisjoint(words)


def is_ring_name(label: str) -> bool:
    """A plain "Name" may be the handler's."""
    return label_key(label) not in ("name", "character")


def names_the_wrestler(label: str) -> bool:
    """A "Favourite wrestler" is somebody else."""
    words = words_of(label)
    return not _THE_WRESTLER.isdisjoint(words) and not words[0].startswith("fav")


def misspelt_label(label: str) -> tuple[str, str] | None:
    """The kind and the usual spelling of the label that this one nearly is."""
    key = label_key(label)
    close = get_close_matches(key, KINDS, 1, 0.8 if len(key) > 3 else 0.65)
    if not close or key in KINDS:
        return None
    kind = KINDS[close[0]]
    return kind, next(name for name in KEY_WORDS[kind].split(", ") if label_key(name) == close[0])
