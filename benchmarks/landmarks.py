"""Prints the addresses to visit in a league that leagues.py has built. Takes the data folder."""

import json
import sys

import django

from legion.serving.folder import DataFolder

EVENTS_IN_A_USUAL_MATCH = 100


def landmarks() -> dict[str, object]:
    from matches.results.models import Outcome
    from matches.shows.models import Match, Show
    from matches.stories.writing import start_piece
    from roster.seasons.models import Season
    from roster.wrestlers.models import Wrestler

    shows = Season.current().shows
    week = shows.get(week=1)
    # Of much the same length in every league.
    usual = min(
        Outcome.objects.published().filter(match__type="singles").order_by("-pk")[:200],
        key=lambda roll: abs(len((roll.result or {})["events"]) - EVENTS_IN_A_USUAL_MATCH),
    )
    wrestler = Wrestler.objects.get(handler__username="demo-handler")
    assert wrestler.handler
    latest = Match.objects.filter(show__state=Show.State.PUBLISHED).order_by("-pk")[:300]
    return {
        "pages": {
            "Home": "/",
            "Standings": "/standings/",
            "Wrestler": wrestler.get_absolute_url(),
            "Show, a whole week": week.get_absolute_url(),
            "Show of eight matches": shows.get(kind=Show.Kind.SPECIAL).get_absolute_url(),
            "Transcript": usual.match.get_absolute_url(),
        },
        "rolled": shows.get(state=Show.State.LOCKED).get_absolute_url(),
        "announced": shows.get(state=Show.State.ANNOUNCED).get_absolute_url(),
        "draft": start_piece(actor=wrestler.handler, kind="promo").get_absolute_url(),
        "archive": [match.get_absolute_url() for match in latest.only("pk")],
    }


if __name__ == "__main__":
    DataFolder.choose(sys.argv[1]).activate()
    django.setup()
    print(json.dumps(landmarks()))
