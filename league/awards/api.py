"""The Weekly Writer's Award, the honours of the night, the four season awards, and the Dunn Cup."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.awards import ropes, weekly
from league.awards.cup import Cup, award_cup, book_playoff, cup_of, keep_cup
from league.awards.finish import is_over
from league.awards.honours import SEASON_AWARDS, Honour, confirm_season_awards, honours_of
from league.awards.models import Rope
from legion.core.api.fields import Body, ReasonSerializer, Row, Several, Text, Version
from legion.core.api.views import ApiView, Who, operation
from legion.core.text import MAX_NOTE_LENGTH
from legion.engine.progression import Award
from matches.shows.api.fields import NamedSerializer
from matches.shows.api.shows import ShowDetailSerializer, show_reply
from matches.shows.card import MAX_ZENITH_ENTRANTS
from matches.shows.finding import show_at
from matches.shows.models import Show
from roster.accounts.models import Viewer
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class CandidateSerializer(serializers.Serializer[weekly.Candidate]):
    id = serializers.IntegerField(source="wrestler.pk")
    name = serializers.CharField(source="wrestler.name")
    wrote = serializers.SerializerMethodField(help_text="What their handler wrote for the show.")

    def get_wrote(self, candidate: weekly.Candidate) -> list[str]:
        return [name for name, _ in candidate.work]


class RopeSerializer(serializers.Serializer[Rope]):
    place = serializers.IntegerField(help_text="1 is the Top Rope, 2 the Center and 3 the Bottom.")
    wrestler = NamedSerializer()
    citation = serializers.CharField(help_text="What the dice say that they did, if anything.")


class WeeklyAwardSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(
        ["not-due", "in-vote", "to-give", "given", "not-given"],
        help_text="It is due for each published week but a Zenith.",
    )
    winner = NamedSerializer(allow_null=True)
    hp = serializers.IntegerField()
    candidates = CandidateSerializer(many=True, help_text="For staff, while it is to give.")
    ropes = RopeSerializer(many=True, help_text="The honours of the night. Any show may have them.")
    proposed_ropes = RopeSerializer(many=True, help_text="For staff: the dice's choice.")
    version = Version("winner", "ropes")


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
        "ropes": ropes.ropes_of(show),
        "proposed_ropes": ropes.proposal_from(ropes.contenders_on(show)) if viewer.is_staff else [],
    }
    return Response(WeeklyAwardSerializer(award).data)


class WeeklyWinnerSerializer(Body):
    wrestler = Row(
        Wrestler.objects.all(),
        allow_null=True,
        required=False,
        help_text="Null gives it to nobody. It may be left out if `ropes` is sent.",
    )
    ropes = Several(
        Row(Wrestler.objects.all(), allow_null=True),
        len(Rope.Place),
        required=False,
        help_text="From the Top Rope down, with null for nobody. Left out, they stay as they are.",
    )
    reason = Text(MAX_NOTE_LENGTH, default="", help_text="Needed to change it, or for nobody.")
    version = Version()

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if "wrestler" not in sent and "ropes" not in sent:
            raise serializers.ValidationError({"wrestler": ["Send this, or `ropes`, or both."]})
        return sent


class WeeklyAward(ApiView):
    writers = Who.STAFF

    @operation("shows_award", "Read the weekly award and the honours", gives=WeeklyAwardSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return _award_reply(request.user, show_at(pk))

    @operation(
        "shows_give_award",
        "Give the weekly award and the honours",
        takes=WeeklyWinnerSerializer,
        gives=WeeklyAwardSerializer,
        examples={"Example": {"wrestler": 1}},
    )
    def put(self, request: Request, pk: int) -> Response:
        """To any wrestler, on a team or not, once the show is published."""
        show, sent = show_at(pk), self.read(WeeklyWinnerSerializer)
        with self.unchanged():
            if "wrestler" in sent:
                ropes.give_award_and_ropes(actor=self.actor, show=show, **sent)
            else:
                ropes.give_ropes(actor=self.actor, show=show, wrestlers=sent.pop("ropes"), **sent)
        return _award_reply(self.actor, show)


KINDS = [award.value for award in SEASON_AWARDS]
IN_DOUBT = "A correction has changed the results since it was decided."


class ContenderSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    figure = serializers.IntegerField(help_text="What the award's `rule` counts.")


class HonourSerializer(serializers.Serializer[Honour]):
    kind = serializers.ChoiceField(KINDS, source="award.value")
    name = serializers.CharField(source="award.label")
    rule = serializers.CharField()
    hp = serializers.IntegerField()
    shortlist = serializers.SerializerMethodField(help_text="Best first.")
    nominees = NamedSerializer(many=True)
    decided = serializers.BooleanField(source="holding.is_decided")
    holders = NamedSerializer(many=True, source="holding.holders")
    in_doubt = serializers.BooleanField(source="is_in_doubt", help_text=IN_DOUBT)

    @extend_schema_field(ContenderSerializer(many=True))
    def get_shortlist(self, honour: Honour) -> list[dict[str, Any]]:
        return [{"id": one.pk, "name": one.name, "figure": n} for one, n in honour.shortlist]


class CupSerializer(serializers.Serializer[Cup]):
    leaders = NamedSerializer(many=True, help_text="Teams. More than one need a playoff.")
    playoff = serializers.IntegerField(
        source="pending_playoff.pk", allow_null=True, help_text="A show still to be published."
    )
    given = serializers.BooleanField(source="is_given")
    teams = NamedSerializer(many=True, source="holding_teams", help_text="Those that hold it.")
    holders = NamedSerializer(many=True, source="holding.holders")
    in_doubt = serializers.BooleanField(source="is_in_doubt", help_text=IN_DOUBT)


class SeasonAwardsSerializer(serializers.Serializer[Any]):
    over = serializers.BooleanField(help_text="Its weeks are done, so these can be decided.")
    awards = HonourSerializer(many=True)
    cup = CupSerializer()
    version = Version("awards", "cup")


def _awards_reply(season: Season) -> Response:
    reply = {"over": is_over(season), "awards": honours_of(season), "cup": cup_of(season)}
    return Response(SeasonAwardsSerializer(reply).data)


class SeasonAwards(ApiView):
    @operation("seasons_awards", "Read a season's awards and its Cup", gives=SeasonAwardsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return _awards_reply(get_object_or_404(Season, pk=pk))


class AwardsSeenSerializer(Body):
    version = Version()


class Deciding(ApiView):
    writers = Who.COMMISSIONER

    def as_read(self, season: Season) -> AbstractContextManager[None]:
        return self.unchanged(season, reading=lambda: _awards_reply(season).data)

    def decide(self, act: Callable[..., None], pk: int) -> Response:
        season = get_object_or_404(Season, pk=pk)
        self.read(AwardsSeenSerializer)
        with self.as_read(season):
            act(actor=self.actor, season=season)
        return _awards_reply(season)


class ConfirmAwards(Deciding):
    @operation(
        "seasons_confirm_awards",
        "Confirm the season's awards",
        takes=AwardsSeenSerializer,
        gives=SeasonAwardsSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """Each that is undecided goes to its nominees."""
        return self.decide(confirm_season_awards, pk)


class HonourWinnersSerializer(Body):
    kind = serializers.ChoiceField(KINDS)
    winners = Several(
        Row(Wrestler.objects.all()), MAX_ZENITH_ENTRANTS, help_text="None withholds it."
    )
    reason = Text(MAX_NOTE_LENGTH, default="", help_text="Needed unless they are the nominees.")
    version = Version()


class DecideAward(Deciding):
    @operation(
        "seasons_decide_award",
        "Name one award's winners",
        takes=HonourWinnersSerializer,
        gives=SeasonAwardsSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        season, sent = get_object_or_404(Season, pk=pk), self.read(HonourWinnersSerializer)
        winners = {Award(sent["kind"]): sent["winners"]}
        with self.as_read(season):
            confirm_season_awards(
                actor=self.actor, season=season, winners=winners, reason=sent["reason"]
            )
        return _awards_reply(season)


class GiveCup(Deciding):
    @operation(
        "seasons_give_cup",
        "Give the Dunn Cup",
        takes=AwardsSeenSerializer,
        gives=SeasonAwardsSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """To the members of the winning team, and from anyone else who had it."""
        return self.decide(award_cup, pk)


class KeepCup(Deciding):
    @operation(
        "seasons_keep_cup",
        "Leave a Cup that is in doubt with its holders",
        takes=ReasonSerializer,
        gives=SeasonAwardsSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        season = get_object_or_404(Season, pk=pk)
        keep_cup(actor=self.actor, season=season, **self.read(ReasonSerializer))
        return _awards_reply(season)


class Playoff(Deciding):
    @operation(
        "seasons_book_playoff",
        "Book a playoff for the Cup",
        takes=AwardsSeenSerializer,
        gives=ShowDetailSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """For teams that share first place. While one is still to come, that is the reply."""
        season = get_object_or_404(Season, pk=pk)
        self.read(AwardsSeenSerializer)
        with self.as_read(season):
            return show_reply(book_playoff(actor=self.actor, season=season))
