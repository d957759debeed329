"""Using a running server as a visitor would."""

import json
import re
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.support.server import PATIENCE, manage, wait_until


def book_exhibition(server):
    """Sends the exhibition form, and returns the new match's id."""
    visitor = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    address = f"{server.url}/exhibition/"
    with visitor.open(address, timeout=PATIENCE) as page:
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.read().decode())[1]
    form = urlencode({"csrfmiddlewaretoken": token, "pick1": "oph", "pick2": "citizen"})
    with visitor.open(address, form.encode(), timeout=PATIENCE) as page:
        return int(re.search(r"/matches/(\d+)/", page.url)[1])


def listed_matches(server):
    return json.loads(server.get("/api/v1/matches/").text)


def is_rolled(server, match_id):
    return server.get(f"/api/v1/matches/{match_id}/transcript/").status == 200


def wait_for_roll(server, match_id):
    wait_until(lambda: is_rolled(server, match_id), f"match {match_id} to be rolled")


def stored(server, model, env=None):
    return [row["fields"] for row in json.loads(manage(server.data, "dumpdata", model, env=env))]
