"""Who writes each match of a show, for staff."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Row, Several, Version
from legion.core.api.views import ApiView, Who, operation
from legion.core.refusals import Refusal
from matches.shows.card import MAX_MATCHES
from matches.shows.finding import show_at
from matches.shows.models import Match
from matches.stories.owing import nudge_all
from matches.stories.sharing_out import Pool
from matches.stories.writers import assign_show
from matches.stories.writing import MOST_WRITERS
from roster.accounts.models import Handler


class MatchWritersSerializer(Body):
    match = Row(Match.objects.all())
    writers = Several(Row(Handler.objects.all()), MOST_WRITERS, help_text="Handlers.")


class ShowAssignmentSerializer(Body):
    matches = Several(MatchWritersSerializer(), MAX_MATCHES)
    version = Version()


class ShowWritersSerializer(serializers.Serializer[Any]):
    matches = MatchWritersSerializer(many=True)
    proposal = MatchWritersSerializer(
        many=True, help_text="For the matches that need a writer. Send it as `matches` to take it."
    )
    version = Version("matches")


class ShowWriters(ApiView):
    readers = writers = Who.STAFF

    @operation("shows_writers", "Read a show's writers", gives=ShowWritersSerializer)
    def get(self, request: Request, pk: int) -> Response:
        show = show_at(pk)
        matches = show.matches.defer("bout").prefetch_related("writers")
        chosen = {match.pk: [one.pk for one in match.writers.all()] for match in matches}
        proposal = Pool(show).propose(chosen)
        reply = {
            "matches": [{"match": match, "writers": ids} for match, ids in chosen.items()],
            "proposal": [{"match": match, "writers": [one]} for match, one in proposal.items()],
        }
        return Response(ShowWritersSerializer(reply).data)

    @operation(
        "shows_assign_writers",
        "Choose a show's writers",
        takes=ShowAssignmentSerializer,
        gives=ShowWritersSerializer,
    )
    def put(self, request: Request, pk: int) -> Response:
        """All of these, or none. A match that is left out keeps its writers."""
        show = show_at(pk)
        self.read(ShowAssignmentSerializer)
        with self.unchanged():
            # Again, since its rows may have gone or closed during the wait for the lock.
            sent = self.read(ShowAssignmentSerializer)["matches"]
            chosen = {one["match"]: one["writers"] for one in sent}
            if len(chosen) < len(sent):
                raise Refusal("Give each match once.", field="matches")
            assign_show(actor=self.actor, show=show, writers=chosen)
        return self.get(request, pk)


class NudgeAll(ApiView):
    writers = Who.STAFF

    @operation("shows_nudge_all", "Nudge everyone who owes a show writing")
    def post(self, request: Request, pk: int) -> Response:
        """Each hears once a day at most."""
        show = show_at(pk)
        self.read(Body)
        nudge_all(actor=self.actor, show=show)
        return Response(status=204)
