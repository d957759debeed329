"""`legion serve`, with one more page: the least that Django can serve. Takes the data folder."""

import json
import sys

import django
from django.http import HttpRequest, HttpResponse

from legion.cli.main import main
from legion.serving.folder import DataFolder

EVENTS_IN_A_USUAL_MATCH = 100


def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse("<!doctype html><title>Bare</title>")


def landmarks() -> dict[str, object]:
    """The addresses that pages.py visits, in a league that leagues.py has built."""
    from matches.models import Match, Outcome, Show
    from roster.models import Season, Wrestler

    shows = Season.current().shows
    week = shows.get(week=1)
    # Of much the same length in every league.
    usual = min(
        Outcome.objects.published().filter(match__type="singles").order_by("-pk")[:200],
        key=lambda roll: abs(len(roll.transcript.result.events) - EVENTS_IN_A_USUAL_MATCH),
    )
    wrestler = Wrestler.objects.get(handler__username="demo-handler")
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
        "archive": [match.get_absolute_url() for match in latest.only("pk")],
    }


if __name__ == "__main__":
    DataFolder.choose(sys.argv[1]).activate()
    django.setup()
    from django.urls import path

    from legion.urls import urlpatterns

    urlpatterns.insert(0, path("bare/", bare))
    print("Landmarks:", json.dumps(landmarks()), flush=True)
    sys.exit(main(["serve", "--port=0", f"--data={sys.argv[1]}"]))
