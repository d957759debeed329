"""Reaching Discord."""

import ssl
from http.client import HTTPConnection, HTTPSConnection
from importlib.metadata import version

from django.utils.encoding import iri_to_uri

TIMEOUT_SECONDS = 4.0


def open_connection() -> HTTPConnection:
    """It follows no redirect. python.org's Mac installs have no certificates of their own."""
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return HTTPSConnection("discord.com", timeout=TIMEOUT_SECONDS, context=context)


def user_agent(site: str) -> str:
    """`site` is the league's address."""
    return f"DiscordBot ({iri_to_uri(site) or 'http://localhost'}, {version('legion')})"
