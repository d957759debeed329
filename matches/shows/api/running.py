"""Taking a show from its draft to publication. A step that is taken twice is taken once."""

from collections.abc import Callable

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, ReasonSerializer
from legion.core.api.views import ApiView, Who, operation
from matches.results import corrections
from matches.shows import actions as shows
from matches.shows import schedule
from matches.shows.api.fields import Instant, NamedSerializer
from matches.shows.api.shows import ShowDetailSerializer, show_reply
from matches.shows.card import show_of
from matches.shows.finding import league_match, show_at
from matches.shows.models import Match, Show
from matches.shows.progress import STAGES, Progress, progress_of


class UndecidedSerializer(NamedSerializer):
    written = serializers.BooleanField(source="is_written", help_text="It needs winners, not dice.")
    rolling = serializers.SerializerMethodField(help_text="It is waiting for a worker.")
    failure = serializers.CharField(help_text="Why it couldn't be rolled, or blank.")

    def get_rolling(self, match: Match) -> bool:
        return match.queued_at is not None


class ProgressSerializer(serializers.Serializer[Progress]):
    show = serializers.IntegerField(source="show.pk")
    stage = serializers.ChoiceField(STAGES)
    rolling = serializers.BooleanField(
        source="is_rolling", help_text="Ask again until it is false."
    )
    total = serializers.IntegerField()
    decided = serializers.IntegerField()
    undecided = UndecidedSerializer(many=True)


def _progress_reply(show: Show) -> Response:
    [progress] = progress_of(Show.objects.filter(pk=show.pk))
    return Response(ProgressSerializer(progress).data)


def _queued_reply(show: Show) -> Response:
    progress = reverse("api-show-progress", args=[show.pk])
    return Response(_progress_reply(show).data, 202, headers={"Location": progress})


class ShowProgress(ApiView):
    readers = Who.STAFF

    @operation("shows_progress", "See how a roll is going", gives=ProgressSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return _progress_reply(show_at(pk))


class ShowStep(ApiView):
    writers = Who.STAFF

    def step(self, act: Callable[..., None], pk: int, body: type[Body] = Body) -> Show:
        show = show_at(pk)
        act(actor=self.actor, show=show, **self.read(body))
        return show


class Announce(ShowStep):
    @operation("shows_announce", "Announce a card", gives=ShowDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """It becomes public, and its dice are sealed."""
        return show_reply(self.step(shows.announce_show, pk))


class Lock(ShowStep):
    @operation("shows_lock", "Lock a show's sheets", gives=ShowDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Without rolling."""
        return show_reply(self.step(shows.lock_show, pk))


class UnlockSerializer(ReasonSerializer):
    sheet_deadline = Instant(required=False, allow_null=True, help_text="With none, lock by hand.")


class Unlock(ShowStep):
    @operation("shows_unlock", "Unlock a show", takes=UnlockSerializer, gives=ShowDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Until it has a result."""
        return show_reply(self.step(shows.unlock_show, pk, UnlockSerializer))


class CallOff(ShowStep):
    @operation(
        "shows_call_off", "Call a show off", takes=ReasonSerializer, gives=ShowDetailSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """Until it has a result. It becomes a draft with no card and no times."""
        return show_reply(self.step(schedule.call_off_show, pk, ReasonSerializer))


class RollShow(ShowStep):
    @operation("shows_roll", "Roll a show", gives=ProgressSerializer, status=202)
    def post(self, request: Request, pk: int) -> Response:
        """Locks it if need be, and queues each dice match with no result. Poll `Location`."""
        return _queued_reply(self.step(shows.roll_show, pk))


class RollMatch(ApiView):
    writers = Who.STAFF

    @operation("matches_roll", "Roll one match afresh", gives=ProgressSerializer, status=202)
    def post(self, request: Request, pk: int) -> Response:
        """For one that failed or was voided. One with a result is left alone."""
        match = league_match(self.actor, pk)
        self.read(Body)
        corrections.roll_afresh(actor=self.actor, match=match)
        return _queued_reply(show_of(match))


class Publish(ShowStep):
    @operation("shows_publish", "Publish a show", gives=ShowDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Ends the embargo. Every match needs a result."""
        return show_reply(self.step(shows.publish_show, pk))
