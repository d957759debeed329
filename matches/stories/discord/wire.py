"""One request to Discord, and what its answer means."""

import json
import secrets
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.parse import urlencode

from legion.core.discord import open_connection, user_agent
from matches.stories.discord.messages import Message
from matches.stories.discord.steps import Step

MAX_REPLY_BYTES = 262_144
USUAL_WAIT_SECONDS = 60.0
MAX_WAIT_SECONDS = 86_400.0

# By Discord's JSON error codes.
_UNKNOWN_MESSAGE = 10_008
_MISSING = {10_003: "channel or thread", 10_015: "webhook"}
_REFUSALS = {
    20_009: "It took the picture for explicit content.",
    40_005: "The poster is too large for it.",
    50_083: "The thread is archived.",
    160_005: "The thread is locked.",
    200_000: "The server's AutoMod blocked it.",
    220_001: "A forum channel needs a thread_id.",
    240_000: "Its filter of harmful links blocked it.",
}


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
    message_id: str = ""


def send(step: Step, site: str, picture: bytes = b"") -> Reply:
    """`site` is the league's address, and `picture` the JPEG that the message names."""
    headers, body = {"User-Agent": user_agent(site)}, None
    if step.message:
        headers["Content-Type"], body = _encoded(step.message, picture)
    try:
        with closing(open_connection()) as connection:
            connection.request(step.method, _path(step), body, headers)
            with connection.getresponse() as response:
                told = {name.lower(): value for name, value in response.getheaders()}
                return _meaning(step, response.status, told, _read(response.read(MAX_REPLY_BYTES)))
    except TimeoutError:
        return Reply(Answer.TRY_AGAIN, "Discord didn't answer in time.")
    except (OSError, HTTPException) as error:
        return Reply(Answer.TRY_AGAIN, f"Discord couldn't be reached ({type(error).__name__}).")


def _path(step: Step) -> str:
    # Old versions give `retry_after` in milliseconds. Without `wait`, no message's id comes back.
    number, token, thread = step.address
    path = f"/api/v10/webhooks/{number}/{token}" + (step.id and f"/messages/{step.id}")
    options = {"wait": "" if step.id else "true", "thread_id": thread}
    query = urlencode({name: value for name, value in options.items() if value})
    return f"{path}?{query}" if query else path


def _encoded(message: Message, picture: bytes) -> tuple[str, bytes]:
    if not picture:
        return "application/json", json.dumps(message | {"attachments": []}).encode()
    boundary, name = secrets.token_hex(16), message["attachments"][0]["filename"]
    field = f"--{boundary}\r\nContent-Disposition: form-data; name="
    head = (
        f'{field}"payload_json"\r\nContent-Type: application/json\r\n\r\n{json.dumps(message)}\r\n'
        f'{field}"files[0]"; filename="{name}"\r\nContent-Type: image/jpeg\r\n\r\n'
    )
    body = head.encode() + picture + f"\r\n--{boundary}--\r\n".encode()
    return f"multipart/form-data; boundary={boundary}", body


def _read(body: bytes) -> dict[str, Any]:
    try:
        told = json.loads(body)
    except ValueError:
        return {}
    return told if isinstance(told, dict) else {}


def _meaning(step: Step, status: int, headers: Mapping[str, str], body: dict[str, Any]) -> Reply:
    code = body["code"] if isinstance(body.get("code"), int) else 0
    is_spent = headers.get("x-ratelimit-remaining") == "0"
    rest = _seconds(headers.get("x-ratelimit-reset-after")) if is_spent else 0
    if status in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
        given = str(body.get("id"))
        message_id = step.id or (given if given.isascii() and given.isdigit() else "")
        return Reply(Answer.SENT, wait=rest, message_id=message_id)
    if code == _UNKNOWN_MESSAGE and step.id:
        return Reply(Answer.SENT, wait=rest)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = _seconds(body.get("retry_after")) or _seconds(headers.get("retry-after"))
        return Reply(Answer.WAIT, "Discord asked for a pause (429).", wait or USUAL_WAIT_SECONDS)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Reply(Answer.TRY_AGAIN, f"Discord had a fault ({status}).")
    said = f"{status}, code {code}" if 0 < code < 10**7 else status
    if code not in _REFUSALS:
        if code in _MISSING or status == HTTPStatus.NOT_FOUND:
            missing = _MISSING.get(code, "webhook or thread")
            # An old message's thread may be gone while the channel's is well.
            answer = Answer.REFUSED if step.id and "thread" in missing else Answer.GONE
            return Reply(answer, f"Discord has no such {missing} ({said}).")
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return Reply(Answer.GONE, f"Discord doesn't accept this webhook ({said}).")
    trouble = f"Discord didn't take the message ({said}). {_REFUSALS.get(code, '')}"
    return Reply(Answer.REFUSED, trouble.strip(), rest)


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        return 0
    return min(seconds, MAX_WAIT_SECONDS) if seconds > 0 else 0
