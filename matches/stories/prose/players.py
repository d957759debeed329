"""A forum's embedded player, as a link. Nothing is embedded here."""

import re

from matches.stories.prose.addresses import checked_address, host_of
from matches.stories.prose.tags import Tag

_ID = re.compile(r"([\w-]+)(?::(\d+))?(?:[,;] ?\w+[:=].*)?", re.ASCII)
_ADDRESS_ON = {
    "youtube": "https://www.youtube.com/watch?v={}",
    "vimeo": "https://vimeo.com/{}",
    "dailymotion": "https://www.dailymotion.com/video/{}",
    "streamable": "https://streamable.com/{}",
    "twitch": "https://www.twitch.tv/{}",
    "twitter": "https://twitter.com/i/status/{}",
    "imgur": "https://imgur.com/{}",
    "giphy": "https://giphy.com/gifs/{}",
    "instagram": "https://www.instagram.com/p/{}/",
}
_VIDEO_HOST = re.compile("youtu|vimeo|dailymotion|streamable|twitch|tiktok")


def player_address(tag: Tag, typed: str) -> str:
    """From an address, or from an id on the site that the tag names. Blank if it is neither."""
    site = tag.name if tag.name in _ADDRESS_ON else re.split("[;:]", tag.value.lower())[0]
    if site in _ADDRESS_ON and (match := _ID.fullmatch(typed)):
        start = f"&t={match[2]}" if match[2] and site == "youtube" else ""
        typed = _ADDRESS_ON[site].format(match[1]) + start
    address = checked_address(typed)
    return address if host_of(address) else ""


def player_label(tag: Tag, address: str) -> str:
    host = host_of(address).removeprefix("www.")
    is_video = tag.name in ("video", "flash") or _VIDEO_HOST.search(host)
    return f"{'Video' if is_video else 'Media'} on {host}"
