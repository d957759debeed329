"""Reading the whole site as one visitor."""

import re
from html import unescape
from io import BytesIO
from itertools import product
from urllib.parse import urldefrag, urljoin
from zipfile import ZipFile

from django.urls import URLResolver, get_resolver, path, reverse

LINK = re.compile(r'(?:href|hx-get)="([^"]*)"')
# These are drawn afresh for every form, and say nothing about the league.
FORM_TOKEN = re.compile(r'(name="\w*token" value=")[^"]*')
MOST_LINKED_PAGES = 3_000


def patterns_under(resolver, prefix=""):
    """Each with its whole route, since a prefix may hold parameters."""
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from patterns_under(entry, route)
        else:
            yield path(route, entry.callback, entry.default_args, entry.name)


def guessed_addresses(ids, words=("text", "bbcode", "markdown")):
    """Every route, filled in as a nosy reader would: with these ids, and small numbers after."""
    for pattern in patterns_under(get_resolver()):
        converters = pattern.pattern.converters
        choices = [
            words
            if not re.fullmatch(converter.regex, "1") or re.fullmatch(converter.regex, "a")
            else (1, 2)
            if place
            else ids
            for place, converter in enumerate(converters.values())
        ]
        for values in product(*choices):
            if all(map(re.fullmatch, (c.regex for c in converters.values()), map(str, values))):
                yield reverse(pattern.name, args=values)


def fetch(client, address):
    """All that a visitor gets: status, headers and body."""
    response = client.get(address)
    body = b"".join(response.streaming_content) if response.streaming else response.content
    if response.get("Content-Type") == "application/zip":
        # A zip file records when it was made.
        with ZipFile(BytesIO(body)) as archive:
            body = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    # Expires is only the time of the request.
    headers = {name: value for name, value in response.headers.items() if name != "Expires"}
    return response.status_code, headers, FORM_TOKEN.sub(r"\1", body.decode("latin-1"))


def crawl(client, addresses):
    """Fetch `addresses` and all that they link to, with one query parameter at most."""
    pages, waiting = {}, list(addresses)
    most_pages = len(set(waiting)) + MOST_LINKED_PAGES
    while waiting:
        address = waiting.pop()
        if address in pages:
            continue
        pages[address] = _, _, body = fetch(client, address)
        assert len(pages) < most_pages, f"The links never end: {address}"
        for link in LINK.findall(body):
            target = urldefrag(urljoin(address, unescape(link))).url
            is_page = target.startswith("/") and not target.startswith(("/static/", "/login/"))
            if is_page and "&" not in target:
                waiting.append(target)
    return pages
