"""Knock-out cups: their brackets, and what staff do with them."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.knockouts.actions import running, ties
from league.knockouts.boxes import Box, Half, overtaken_for, rounds_for
from league.knockouts.bracket import final_number
from league.knockouts.models import MAX_CUP_ENTRANTS, MAX_CUP_NAME_LENGTH, Knockout
from league.knockouts.tournaments import (
    Meeting,
    Tournament,
    has_cups_to_show,
    tournament_of,
    tournaments_of,
)
from legion.core.api.fields import Body, ReasonSerializer, Row, Several, Text, Version
from legion.core.api.views import ApiView, Who, operation
from matches.shows.api.fields import NamedSerializer, ids, sentences
from matches.shows.models import Show
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


class KnockoutSerializer(serializers.Serializer[Tournament]):
    id = serializers.IntegerField(source="knockout.pk")
    name = serializers.CharField(source="knockout.name")
    season = serializers.IntegerField(source="knockout.season_id")
    size = serializers.IntegerField(source="knockout.size", help_text="How many entered.")
    seeding = serializers.ChoiceField(Knockout.Seeding.values, source="knockout.seeding")
    draw_seed = serializers.CharField(source="knockout.draw_seed", help_text="Empty if seeded.")
    state = serializers.ChoiceField(["running", "won", "called-off", "paused", "unfinished"])
    winner = NamedSerializer(allow_null=True)


class TieSideSerializer(serializers.Serializer[Half]):
    """With neither a wrestler nor a tie to wait for, it is a bye."""

    wrestler = NamedSerializer(allow_null=True)
    rank = serializers.IntegerField(
        allow_null=True, help_text="Their seeding or place in the draw."
    )
    awaits = serializers.IntegerField(
        source="awaits.number", allow_null=True, help_text="The tie whose winner comes here."
    )


class TieMatchSerializer(serializers.Serializer[Meeting]):
    match = serializers.IntegerField(source="match.pk")
    show = serializers.IntegerField(source="show.pk")
    by = serializers.CharField(source="outcome.by", allow_null=True, help_text="Once published.")


class TieSerializer(serializers.Serializer[Box]):
    number = serializers.IntegerField(source="tie.number")
    round = serializers.IntegerField(source="tie.round")
    name = serializers.CharField(source="tie.name")
    state = serializers.ChoiceField(["waiting", "ready", "booked", "decided", "bye"])
    sides = TieSideSerializer(source="halves", many=True)
    winner = NamedSerializer(allow_null=True)
    matches = TieMatchSerializer(source="meetings", many=True, help_text="Replays come last.")
    walkover = serializers.CharField(
        source="walkover.reason", allow_null=True, help_text="Its reason, if one decided the tie."
    )
    version = Version("sides", "matches", "walkover")


class BracketSerializer(serializers.Serializer[Any]):
    cup = KnockoutSerializer()
    ties = TieSerializer(many=True)
    overtaken = ids(help_text="Matches that no longer count in it, after a correction.")


class StartKnockoutSerializer(Body):
    name = Text(MAX_CUP_NAME_LENGTH)
    entrants = Several(Row(Wrestler.objects.all()), MAX_CUP_ENTRANTS, min_length=2)
    seeding = serializers.ChoiceField(
        Knockout.Seeding.values, help_text="`given` keeps the order of `entrants`, best first."
    )


class TieShowSerializer(Body):
    show = Row(Show.objects.all(), allow_null=True, help_text="Null takes it off its card.")
    version = Version()


class WalkoverSerializer(ReasonSerializer):
    winner = Row(Wrestler.objects.all(), allow_null=True, help_text="Null takes it back.")
    version = Version()


class DueTiesSerializer(serializers.Serializer[Any]):
    matches = ids(help_text="Every cup tie that is now on the card.")
    notes = sentences(help_text="Why a tie that is due was left off.")


class KnockoutView(ApiView):
    writers = Who.STAFF

    def knockout(self, pk: int, tie: int = 1) -> Knockout:
        knockout = get_object_or_404(Knockout, pk=pk)
        if tie > final_number(knockout.size):
            raise Http404
        return knockout

    def tie(self, knockout: Knockout, number: int) -> Any:
        return next(tie for tie in self.reply(knockout).data["ties"] if tie["number"] == number)

    def reply(self, knockout: Knockout, status: int = 200) -> Response:
        cup, viewer = tournament_of(knockout), self.request.user
        bracket = {
            "cup": cup,
            "ties": [box for one in rounds_for(cup, viewer) for box in one.boxes],
            "overtaken": [meeting.match.pk for meeting in overtaken_for(cup, viewer)],
        }
        return Response(BracketSerializer(bracket).data, status=status)


class KnockoutList(KnockoutView):
    """A season that doesn't use knock-out cups has no such address."""

    def season(self, pk: int) -> Season:
        if not has_cups_to_show(season := get_object_or_404(Season, pk=pk)):
            raise Http404
        return season

    @operation(
        "seasons_knockouts", "List a season's knock-out cups", gives=KnockoutSerializer(many=True)
    )
    def get(self, request: Request, pk: int) -> Response:
        cups: Any = tournaments_of(self.season(pk).knockouts.all())
        return Response(KnockoutSerializer(cups, many=True).data)

    @operation(
        "seasons_start_knockout",
        "Start a knock-out cup",
        takes=StartKnockoutSerializer,
        gives=BracketSerializer,
        status=201,
        examples={"Example": {"name": "Iron Cup", "entrants": [1, 2, 3], "seeding": "table"}},
    )
    def post(self, request: Request, pk: int) -> Response:
        season, sent = self.season(pk), self.read(StartKnockoutSerializer)
        return self.reply(running.start_cup(actor=self.actor, season=season, **sent), 201)


class KnockoutDetail(KnockoutView):
    @operation("knockouts_read", "Read a cup's bracket", gives=BracketSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """By the published results, for staff too."""
        return self.reply(self.knockout(pk))


class CallOff(KnockoutView):
    @operation(
        "knockouts_call_off",
        "Call a cup off",
        takes=ReasonSerializer,
        gives=BracketSerializer,
        examples={"Example": {"reason": "The season has run out of weeks"}},
    )
    def post(self, request: Request, pk: int) -> Response:
        """For good. Its ties come off the cards that are open."""
        knockout = self.knockout(pk)
        running.call_off_cup(actor=self.actor, knockout=knockout, **self.read(ReasonSerializer))
        return self.reply(knockout)


class TieShow(KnockoutView):
    @operation(
        "knockouts_book_tie",
        "Put a tie on a show, or take it off",
        takes=TieShowSerializer,
        gives=BracketSerializer,
        examples={"Example": {"show": 1}},
    )
    def put(self, request: Request, pk: int, number: int) -> Response:
        """Any show of the cup's season that hasn't locked."""
        knockout = self.knockout(pk, number)
        sent = self.read(TieShowSerializer)
        with self.unchanged(knockout, reading=lambda: self.tie(knockout, number)):
            if show := sent["show"]:
                ties.book_tie(actor=self.actor, knockout=knockout, tie=number, show=show)
            else:
                ties.unbook_tie(actor=self.actor, knockout=knockout, tie=number)
        return self.reply(knockout)


class TieWalkover(KnockoutView):
    @operation(
        "knockouts_walkover",
        "Give a walkover, or take one back",
        takes=WalkoverSerializer,
        gives=BracketSerializer,
        examples={"Example": {"winner": 1, "reason": "Their opponent has retired"}},
    )
    def put(self, request: Request, pk: int, number: int) -> Response:
        """Once the tie's show has locked, rule a forfeit in its match instead."""
        knockout, sent = self.knockout(pk, number), self.read(WalkoverSerializer)
        with self.unchanged(knockout, reading=lambda: self.tie(knockout, number)):
            if sent["winner"]:
                running.give_walkover(actor=self.actor, knockout=knockout, tie=number, **sent)
            else:
                reason = sent["reason"]
                running.withdraw_walkover(
                    actor=self.actor, knockout=knockout, tie=number, reason=reason
                )
        return self.reply(knockout)


class DueTies(ApiView):
    writers = Who.STAFF

    @operation("shows_add_cup_ties", "Add the cup ties that are due", gives=DueTiesSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Booking a week does this by itself. It is for extra shows, and weeks booked early."""
        show = get_object_or_404(Show, pk=pk, season__has_cups=True)
        self.read(Body)
        notes = ties.book_due_ties(actor=self.actor, show=show)
        booked = show.matches.exclude(cup_tie="").values_list("pk", flat=True)
        return Response(DueTiesSerializer({"matches": booked, "notes": notes}).data)
