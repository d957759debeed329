"""Seeing the visitor behind a proxy. The rest of the site just reads `REMOTE_ADDR`."""

import logging
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from legion.core.middleware import Respond

logger = logging.getLogger(__name__)


def see_through_proxy(respond: Respond) -> Respond:
    def respond_to_visitor(request: HttpRequest) -> HttpResponse:
        # Anyone can send these, so nothing further in may see them.
        trail = request.META.pop("HTTP_X_FORWARDED_FOR", "")
        scheme = request.META.pop("HTTP_X_FORWARDED_PROTO", "")
        peer = _parsed(request.META.get("REMOTE_ADDR", ""))
        if peer and _is_proxy(peer):
            request.META["REMOTE_ADDR"] = str(_visitor(peer, trail))
            if scheme == "https":
                request.META["wsgi.url_scheme"] = scheme
        elif scheme == "https" and settings.LEGION_URL:
            _warn_of_unknown_proxy()
        return respond(request)

    return respond_to_visitor


def _visitor(address: IPv4Address | IPv6Address, trail: str) -> IPv4Address | IPv6Address:
    """Each proxy adds whoever called it. What stands before the last stranger may be made up."""
    for entry in reversed(trail.split(",")):
        if not (_is_proxy(address) and (caller := _parsed(entry))):
            break
        address = caller
    return address


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address


def _is_proxy(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


@cache  # once is enough
def _warn_of_unknown_proxy() -> None:
    logger.warning(
        "A request came through a proxy that isn't in TRUSTED_PROXIES. "
        "If it is yours, add its address, or every page will redirect to itself."
    )
