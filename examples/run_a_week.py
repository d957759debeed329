#!/usr/bin/env python3
"""Run one week of a Legion league: book, announce, roll, write, publish and award.

    LEGION_TOKEN=… python run_a_week.py https://league.example.org 3

The token must be a booker's. Each step looks at what has been done already, so after an
interruption, just run the same command again.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

PATIENCE = 300  # seconds to wait for the dice
LONGEST_PAUSE = 60  # seconds to wait out a rate limit


class Site:
    def __init__(self, address: str, token: str) -> None:
        self.api = f"{address.rstrip('/')}/api/v1/"
        self.token = token

    def ask(self, method: str, path: str, **fields: Any) -> Any:
        body = None if method == "GET" else json.dumps(fields).encode()
        request = Request(self.api + path, body, method=method)
        request.add_header("Content-Type", "application/json")
        # So that a redirect can't take the token to another site.
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        while True:
            try:
                with urlopen(request, timeout=60) as response:
                    return json.load(response)
            except HTTPError as refusal:
                pause = refusal.headers.get("Retry-After", "")
                if refusal.code != 429 or not pause.isdigit() or int(pause) > LONGEST_PAUSE:
                    sys.exit(f"{method} {path} was refused ({refusal.code}): {why(refusal)}")
                time.sleep(int(pause))
            except (OSError, HTTPException) as error:
                sys.exit(f"Couldn't reach {self.api}: {error}. It is safe to run this again.")
            except ValueError:
                sys.exit(f"{self.api} didn't answer in JSON. Is that a Legion site?")

    def every(self, path: str, filters: str = "") -> Iterator[Any]:
        """Each row of a list, across its pages."""
        number, is_more = 1, True
        while is_more:
            page = self.ask("GET", f"{path}?page={number}{filters and '&'}{filters}")
            yield from page["results"]
            number, is_more = number + 1, page["next"] is not None


def why(refusal: HTTPError) -> str:
    try:
        return str(json.load(refusal)["detail"])
    except (ValueError, KeyError, TypeError):
        return refusal.reason


def find_week(site: Site, week: int) -> Any:
    season = list(site.every("seasons/"))[-1]
    for show in site.every("shows/", f"season={season['id']}&week={week}"):
        return show
    sys.exit(f"{season['name']} has no week {week}.")


def book_and_announce(site: Site, show: str) -> None:
    card = site.ask("GET", f"{show}/card/")
    if not card["matches"]:
        card = site.ask("POST", f"{show}/book/")
    print(f"Matches booked: {len(card['matches'])}")
    for note in card["notes"]:
        print(f"  {note}")
    site.ask("POST", f"{show}/announce/")


def roll(site: Site, show: str) -> None:
    progress = site.ask("POST", f"{show}/roll/")
    deadline = time.monotonic() + PATIENCE
    while progress["rolling"]:
        if time.monotonic() > deadline:
            sys.exit("The dice are still waiting for a worker. Run this again once one is up.")
        time.sleep(1)
        progress = site.ask("GET", f"{show}/progress/")
    problems = [
        f"{match['name']}: {match['failure'] or 'name its winners on the site'}"
        for match in progress["undecided"]
    ]
    if problems:
        sys.exit("\n".join(["These have no result yet. Settle them, and run again.", *problems]))
    print(f"Matches decided: {progress['decided']}")


def write(site: Site, show: str) -> None:
    """A short report for each match that nobody else is writing."""
    for slot in site.ask("GET", f"{show}/running-order/")["slots"]:
        if not slot["match"] or slot["writers"] or slot["standing"] in ("handed-in", "by-entries"):
            continue
        match = f"matches/{slot['match']}"
        brief = site.ask("GET", f"{match}/brief/")
        text = "\n\n".join([*brief["turning_points"], f"{brief['match']['result']['summary']}."])
        draft = site.ask("POST", f"{match}/story/")
        if draft["text"] not in ("", text):
            continue
        piece = f"drafts/{draft['id']}"
        draft = site.ask("PUT", f"{piece}/", version=draft["version"], text=text)
        site.ask("POST", f"{piece}/hand-in/", version=draft["version"])
        print(f"Written up: {slot['name']}")


def give_award(site: Site, show: str, wrestler: int | None) -> None:
    award = site.ask("GET", f"{show}/award/")
    if award["state"] == "to-give" and (wrestler or award["candidates"]):
        wrestler = wrestler or award["candidates"][0]["id"]
        award = site.ask("PUT", f"{show}/award/", wrestler=wrestler)
    if award["winner"]:
        print(f"Weekly Writer's Award: {award['winner']['name']}")


def report(site: Site, week: Any) -> None:
    print("\nResults")
    for match in site.every("matches/", f"show={week['id']}"):
        print(f"  {match['name']}: {match['result']['summary'] if match['result'] else 'void'}")
    print("\nStandings")
    for team in site.ask("GET", f"seasons/{week['season']}/standings/")["teams"]:
        print(f"  {team['rank']}. {team['name']}: {team['points']}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Run one week of a Legion league.")
    parser.add_argument("site", help="its address, such as https://league.example.org")
    parser.add_argument("week", type=int, help="which week of the current season")
    parser.add_argument(
        "--award", type=int, metavar="ID", help="the award's winner (default: the first candidate)"
    )
    asked = parser.parse_args()
    if not asked.site.startswith(("http://", "https://")):
        parser.error("The site's address starts with https:// or http://.")
    if not (token := os.environ.get("LEGION_TOKEN", "").strip()):
        parser.error("Set LEGION_TOKEN to a booker's API token.")

    site = Site(asked.site, token)
    week = find_week(site, asked.week)
    show = f"shows/{week['id']}"
    print(week["name"])
    if week["state"] == "draft":
        book_and_announce(site, show)
    if week["state"] != "published":
        roll(site, show)
        write(site, show)
        site.ask("POST", f"{show}/publish/")
        print("Published.")
    give_award(site, show, asked.award)
    report(site, week)


if __name__ == "__main__":
    main()
