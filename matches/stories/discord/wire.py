"""One request to Discord, and what its answer means."""

import json
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from importlib.metadata import version

from matches.stories.discord.address import Address
from matches.stories.discord.messages import Message

TIMEOUT_SECONDS = 4.0
MAX_REPLY_BYTES = 65_536
USUAL_WAIT_SECONDS = 60.0
MAX_WAIT_SECONDS = 86_400.0


class Answer(Enum):
    SENT = auto()
    WAIT = auto()
    TRY_AGAIN = auto()
    REFUSED = auto()
    GONE = auto()


@dataclass(frozen=True)
class Reply:
    answer: Answer
    trouble: str = ""
    """In our own words: Discord's, or an exception's, might repeat the address."""
    wait: float = 0


def open_connection() -> HTTPConnection:
    """Every webhook is served here, so no pasted host is contacted. It follows no redirect."""
    return HTTPSConnection("discord.com", timeout=TIMEOUT_SECONDS)


def send(address: Address, message: Message) -> Reply:
    # Old versions give `retry_after` in milliseconds. Without `wait`, a lost message looks sent.
    path = f"/api/v10/webhooks/{address.number}/{address.token}?wait=true"
    if address.thread:
        path += f"&thread_id={address.thread}"
    agent = f"DiscordBot (Legion, {version('legion')})"
    headers = {"Content-Type": "application/json", "User-Agent": agent}
    try:
        with closing(open_connection()) as connection:
            connection.request("POST", path, json.dumps(message).encode(), headers)
            with connection.getresponse() as response:
                is_limited = response.status == HTTPStatus.TOO_MANY_REQUESTS
                body = response.read(MAX_REPLY_BYTES) if is_limited else b""
                told = {name.lower(): value for name, value in response.getheaders()}
                return _meaning(response.status, told, body)
    except TimeoutError:
        return Reply(Answer.TRY_AGAIN, "Discord didn't answer in time.")
    except (OSError, HTTPException) as error:
        return Reply(Answer.TRY_AGAIN, f"Discord couldn't be reached ({type(error).__name__}).")


def _meaning(status: int, headers: Mapping[str, str], body: bytes) -> Reply:
    if status in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
        is_spent = headers.get("x-ratelimit-remaining") == "0"
        wait = _seconds(headers.get("x-ratelimit-reset-after")) if is_spent else 0
        return Reply(Answer.SENT, wait=wait)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = _retry_after(body) or _seconds(headers.get("retry-after")) or USUAL_WAIT_SECONDS
        return Reply(Answer.WAIT, "Discord asked for a pause (429).", wait)
    if status == HTTPStatus.NOT_FOUND:
        return Reply(Answer.GONE, "Discord has no such webhook or thread (404).")
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return Reply(Answer.GONE, f"Discord doesn't accept this webhook ({status}).")
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Reply(Answer.TRY_AGAIN, f"Discord had a fault ({status}).")
    hint = " A forum channel needs a thread_id." if status == HTTPStatus.BAD_REQUEST else ""
    return Reply(Answer.REFUSED, f"Discord didn't take the message ({status}).{hint}")


def _retry_after(body: bytes) -> float:
    try:
        return _seconds(json.loads(body)["retry_after"])
    except (ValueError, LookupError, TypeError):
        return 0


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        return 0
    return min(seconds, MAX_WAIT_SECONDS) if seconds > 0 else 0
