"""`@name`, in a comment or a piece."""

import re
from itertools import islice

from legion.core.text import name_key
from roster.accounts.models import MAX_USERNAME_LENGTH, Handler

MOST_MENTIONED = 10
MOST_SIGNS_READ = 500

# Not inside an e-mail address or a link. An underscore by itself opens italics.
_SIGN = re.compile(r"(?<![^\W_])(?<![^\W_]_)(?<![/@=])@(?=\S)")
_NAME_GOES_ON = re.compile(r"[-_.@]?[^\W_]")
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")


def mentioned_in(text: str) -> list[Handler]:
    """In order. A username may have spaces or punctuation in it, so the longest that fits wins.

    A name that is held back from the public counts for nothing, so trying one reveals nothing.
    """
    if "@" not in text:
        return []
    listed = Handler.objects.in_public().filter(is_active=True)
    by_key = {_key(one.username): one for one in listed if str(one) == one.username}
    lengths = sorted({len(key) for key in by_key}, reverse=True)
    found = []
    for sign in islice(_SIGN.finditer(text), MOST_SIGNS_READ):
        rest = _key(text[sign.end() : sign.end() + 4 * MAX_USERNAME_LENGTH])
        whole = (rest[:length] for length in lengths if not _NAME_GOES_ON.match(rest, length))
        if key := next((key for key in whole if key in by_key), None):
            found.append(by_key[key])
    return list(dict.fromkeys(found))[:MOST_MENTIONED]


def _key(words: str) -> str:
    return name_key(_ESCAPE.sub("", words))
