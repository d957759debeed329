"""Whether a service is well. A container asks twice a minute, so this doesn't load Django."""

import os
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection, HTTPException

SECONDS_TO_ANSWER = 5
SILENCE = timedelta(seconds=60)  # as on the staff page


def web_trouble(host: str, port: int) -> str | None:
    try:
        with closing(HTTPConnection(host.strip("[]"), port, timeout=SECONDS_TO_ANSWER)) as site:
            site.request("GET", "/healthz", headers={"Host": "localhost"})
            reply = site.getresponse()
            words = reply.readline(200).decode(errors="replace").strip()
    except (OSError, HTTPException, UnicodeError) as error:
        return f"No answer on port {port}: {error}"
    return None if reply.status == 200 else f"/healthz answered {reply.status}: {words}"


def background_trouble(service: str) -> str | None:
    """Reads what `legion.ops.heartbeats` writes."""
    import psycopg  # the web's check needn't wait for it

    if not (url := os.environ.get("DATABASE_URL")):
        return "--check needs DATABASE_URL. On SQLite, ask the site for /healthz/all."
    try:
        with psycopg.connect(url, connect_timeout=SECONDS_TO_ANSWER) as database:
            heard = database.execute(
                "SELECT 1 FROM ops_heartbeat WHERE part = %s AND at > now() - %s",
                [service, SILENCE],
            ).fetchone()
    except psycopg.Error:
        # The error itself may quote the address, with its password.
        return "Can't read the database of DATABASE_URL."
    return None if heard else f"No sign of life in the last {SILENCE.seconds} seconds."
