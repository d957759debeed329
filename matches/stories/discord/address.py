"""Reading a webhook's address. No refusal repeats any of it, since it is a secret."""

import re
from typing import NamedTuple

from legion.core.refusals import Refusal

MAX_ADDRESS_LENGTH = 400

_ORIGIN = re.compile(r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com(?=/|$)", re.I | re.A)
_PATH = re.compile(r"/api(?:/v\d{1,2})?/webhooks/(\d{17,20})/([\w-]{20,200})/?", re.A)
_QUERY = re.compile(r"thread_id=(\d{17,20})|wait=(?:true|false)", re.A)


class Address(NamedTuple):
    number: str
    token: str
    thread: str

    def __repr__(self) -> str:
        return f"<webhook {self.number}>"


def read_address(text: str) -> Address:
    # Chat programs put angle brackets round a link, to hide its preview.
    text = text.strip().removeprefix("<").removesuffix(">")
    if len(text) > MAX_ADDRESS_LENGTH:
        raise Refusal(f"A webhook's address has at most {MAX_ADDRESS_LENGTH} characters.")
    origin = _ORIGIN.match(text)
    if origin is None:
        raise Refusal("The address must be Discord's own, starting https://discord.com/.")
    path, _, query = text[origin.end() :].partition("?")
    webhook = _PATH.fullmatch(path)
    if webhook is None:
        raise Refusal(
            "That isn't a whole webhook address, which ends /api/webhooks/ID/TOKEN. "
            "Use Copy Webhook URL in the channel's settings."
        )
    options = [_QUERY.fullmatch(option) for option in query.split("&") if option]
    threads = [option[1] for option in options if option and option[1]]
    if not all(options) or len(threads) > 1:
        raise Refusal("Only ?thread_id= and one thread's number may follow the address.")
    return Address(webhook[1], webhook[2], "".join(threads))
