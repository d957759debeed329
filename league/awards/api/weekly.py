"""The Weekly Writer's Award."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.awards import weekly
from legion.core.api.fields import Body, Row, Text, Version
from legion.core.api.views import ApiView, Who, operation
from legion.core.text import MAX_NOTE_LENGTH
from matches.shows.api.fields import NamedSerializer
from matches.shows.finding import show_at
from matches.shows.models import Show
from roster.accounts.models import Viewer
from roster.wrestlers.models import Wrestler


class CandidateSerializer(serializers.Serializer[weekly.Candidate]):
    id = serializers.IntegerField(source="wrestler.pk")
    name = serializers.CharField(source="wrestler.name")
    wrote = serializers.SerializerMethodField(help_text="What their handler wrote for the show.")

    def get_wrote(self, candidate: weekly.Candidate) -> list[str]:
        return [name for name, _ in candidate.work]


class WeeklyAwardSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(
        ["not-due", "in-vote", "to-give", "given", "not-given"],
        help_text="It is due for each published week but a Zenith.",
    )
    winner = NamedSerializer(allow_null=True)
    hp = serializers.IntegerField()
    candidates = CandidateSerializer(many=True, help_text="For staff, while it is to give.")
    version = Version("winner")


def _award_reply(viewer: Viewer, show: Show) -> Response:
    season, entry = show.season, weekly.weekly_entry(show)
    vote = weekly.weekly_vote(show)
    if entry:
        state = "given"
    elif not weekly.has_weekly_award(show):
        state = "not-due"
    elif vote and not vote.is_counted:
        state = "in-vote"
    else:
        is_open = not season.finished_at and show in weekly.weeks_without_award(season)
        state = "to-give" if is_open else "not-given"
    may_give = viewer.is_staff and state == "to-give"
    award = {
        "state": state,
        "winner": entry and entry.wrestler,
        "hp": entry.hp if entry else season.award_hp[weekly.WEEKLY],
        "candidates": weekly.shortlist_for(show, vote) if may_give else [],
    }
    return Response(WeeklyAwardSerializer(award).data)


class WeeklyWinnerSerializer(Body):
    wrestler = Row(Wrestler.objects.all(), allow_null=True, help_text="Null gives it to nobody.")
    reason = Text(MAX_NOTE_LENGTH, default="", help_text="Needed to change it, or for nobody.")
    version = Version()


class WeeklyAward(ApiView):
    writers = Who.STAFF

    @operation("shows_award", "Read the weekly award", gives=WeeklyAwardSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return _award_reply(request.user, show_at(pk))

    @operation(
        "shows_give_award",
        "Give the weekly award",
        takes=WeeklyWinnerSerializer,
        gives=WeeklyAwardSerializer,
        examples={"Example": {"wrestler": 1}},
    )
    def put(self, request: Request, pk: int) -> Response:
        """To any wrestler, on a team or not, once the show is published."""
        show, sent = show_at(pk), self.read(WeeklyWinnerSerializer)
        with self.unchanged():
            if sent["wrestler"]:
                weekly.give_weekly_award(actor=self.actor, show=show, **sent)
            else:
                weekly.withdraw_weekly_award(actor=self.actor, show=show, reason=sent["reason"])
        return _award_reply(self.actor, show)
