"""Which request brings Discord's messages nearer to what a post should say."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, TypedDict

from matches.stories.discord.address import Address
from matches.stories.discord.messages import Message
from matches.stories.models.discord import Post

_NOT_EDITABLE = ("username", "avatar_url")


class Sent(TypedDict):
    id: str
    """Blank once it is out of reach, as when somebody has deleted it by hand."""
    webhook: str
    """Only the webhook that sent a message can change it."""
    thread: str
    digest: str


@dataclass(frozen=True)
class Step:
    method: Literal["POST", "PATCH", "DELETE"]
    address: Address
    place: int
    message: Message
    id: str = ""


def _editable(message: Message) -> Message:
    """An edit keeps whatever it doesn't name."""
    return {"embeds": []} | {k: v for k, v in message.items() if k not in _NOT_EDITABLE}


def _digest(message: Message) -> str:
    return sha256(json.dumps(_editable(message), sort_keys=True).encode()).hexdigest()[:16]


def _wrong(post: Post) -> list[int]:
    return [
        place
        for place, sent in enumerate(post.messages)
        if sent["id"] and (place >= len(post.parts) or sent["digest"] != _digest(post.parts[place]))
    ]


def give_up_on_others(post: Post, address: Address) -> bool:
    """Whether any message that should change is an earlier webhook's."""
    lost = [place for place in _wrong(post) if post.messages[place]["webhook"] != address.number]
    for place in lost:
        post.messages[place]["id"] = ""
    post.is_cut_short |= bool(lost)
    return bool(lost)


def next_step(post: Post, address: Address) -> Step | None:
    for place in _wrong(post):
        sent = post.messages[place]
        where = address._replace(thread=sent["thread"])
        if place >= len(post.parts):
            return Step("DELETE", where, place, {}, sent["id"])
        return Step("PATCH", where, place, _editable(post.parts[place]), sent["id"])
    place = len(post.messages)
    if place < len(post.parts) and not post.is_cut_short:
        return Step("POST", address, place, post.parts[place])
    return None


def note_done(post: Post, step: Step, message_id: str) -> None:
    """`message_id` is blank if there is no such message any more."""
    number, _, thread = step.address
    sent = Sent(id=message_id, webhook=number, thread=thread, digest=_digest(step.message))
    # Nothing is kept in a deleted message's place, so that a post that grows again is whole.
    post.messages[step.place : step.place + 1] = [] if step.method == "DELETE" else [sent]
