"""The schedule: shows, their names and their times."""

from dataclasses import replace
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Flag, Several, Text, Version
from legion.core.api.lists import ChoiceFilter, FilterSet, IdFilter, WholeFilter
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.core.text import MAX_NOTE_LENGTH
from matches.shows import schedule
from matches.shows.actions import TIMES, set_times
from matches.shows.api.fields import MOST_PLACES, Instant, Sparse, sentences
from matches.shows.beside_the_card import billings_for
from matches.shows.billing import cards_for
from matches.shows.entry_closing import entries_are_closed
from matches.shows.finding import show_at
from matches.shows.house_rules import try_out_rules
from matches.shows.models import Match, Show, kinds_of_show
from roster.seasons.house_rules import IN_THE_RING
from roster.seasons.models import Season


class ShowSerializer(Sparse[Show]):
    only_if_set = ("trying_out",)

    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")
    season = serializers.IntegerField(source="season_id")
    week = serializers.IntegerField(
        allow_null=True, help_text="0 is draft weekend, and null an extra show."
    )
    kind = serializers.ChoiceField([kind.value for kind in Show.Kind])
    title = serializers.CharField()
    venue = serializers.CharField()
    blurb = serializers.CharField()
    date = serializers.DateField(allow_null=True, help_text="As billed. It moves no deadline.")
    state = serializers.ChoiceField(
        Show.State.values,
        help_text="It stays `locked` from the lock to publication, rolled or not.",
    )
    poster = serializers.SerializerMethodField(
        help_text="Its address on this site. Null while the card is a draft."
    )
    sheet_deadline = Instant(allow_null=True)
    rolls_on_lock = serializers.BooleanField()
    writing_deadline = Instant(allow_null=True)
    publish_at = Instant(allow_null=True)
    announced_at = Instant(allow_null=True)
    locked_at = Instant(allow_null=True)
    published_at = Instant(allow_null=True)
    called_off_at = Instant(allow_null=True, help_text="Null again once it is announced afresh.")
    trying_out = sentences(
        source="house_rules", required=False, help_text="Only if it tries out house rules."
    )
    version = Version("title", "venue", "blurb", "date", *TIMES, "rolls_on_lock", "trying_out")

    def get_poster(self, show: Show) -> str | None:
        return None if show.state == Show.State.DRAFT else reverse("show-poster", args=[show.pk])


class ShowDetailSerializer(ShowSerializer):
    entries_closed = serializers.SerializerMethodField(help_text="For its written matches.")

    def get_entries_closed(self, show: Show) -> bool:
        return entries_are_closed(show)


def show_reply(show: Show, status: int = 200) -> Response:
    return Response(ShowDetailSerializer(show).data, status)


class ShowFilter(FilterSet):
    season = IdFilter()
    week = WholeFilter(least=0, most=MOST_PLACES)
    kind = ChoiceFilter(choices=kinds_of_show())
    state = ChoiceFilter(choices=Show.State.choices)


class ExtraShowSerializer(Body):
    title = Text(schedule.MAX_TITLE_LENGTH)


@listing("shows_list", "List shows")
class ShowList(ApiList):
    """By season and week, with each season's extra shows last."""

    writers = Who.STAFF
    queryset = Show.objects.all()
    serializer_class = ShowSerializer
    filterset_class = ShowFilter

    @operation(
        "shows_add",
        "Add an extra show",
        takes=ExtraShowSerializer,
        gives=ShowDetailSerializer,
        status=201,
    )
    def post(self, request: Request) -> Response:
        """It scores nothing. Asking twice for one title gives the same draft."""
        sent = self.read(ExtraShowSerializer)
        show = schedule.add_special(actor=self.actor, season=Season.current(), **sent)
        return show_reply(show, 201)


class ShowTitleSerializer(Body):
    title = Text(schedule.MAX_TITLE_LENGTH, required=False, help_text="Blank goes by its kind.")
    venue = Text(schedule.MAX_VENUE_LENGTH, required=False)
    blurb = Text(schedule.MAX_BLURB_LENGTH, required=False)
    date = serializers.DateField(required=False, allow_null=True)
    version = Version()


class ShowDetail(ApiView):
    writers = Who.STAFF

    @operation("shows_read", "Read a show", gives=ShowDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Its matches are at `matches/?show=ID`."""
        return show_reply(show_at(pk))

    @operation("shows_rename", "Name a show", takes=ShowTitleSerializer, gives=ShowDetailSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """What is left out stays as it is."""
        show = show_at(pk)
        sent = self.read(ShowTitleSerializer)
        with self.unchanged(show):
            bill = replace(schedule.Bill.of(show), **sent)
            schedule.bill_show(actor=self.actor, show=show, bill=bill)
        return show_reply(show)

    @operation("shows_remove", "Remove an extra show")
    def delete(self, request: Request, pk: int) -> Response:
        """Until it locks. Its card goes with it."""
        schedule.remove_special(actor=self.actor, show=show_at(pk))
        return Response(status=204)


class TimesSerializer(Body):
    sheet_deadline = Instant(required=False, allow_null=True, help_text="The show locks then.")
    rolls_on_lock = Flag(required=False, help_text="Roll as soon as that deadline passes.")
    writing_deadline = Instant(required=False, allow_null=True)
    publish_at = Instant(required=False, allow_null=True)
    reason = Text(
        MAX_NOTE_LENGTH, required=False, help_text="Needed to move an announced deadline."
    )
    version = Version()


class ShowTimes(ApiView):
    writers = Who.STAFF

    @operation(
        "shows_set_times",
        "Set a show's times",
        takes=TimesSerializer,
        gives=ShowDetailSerializer,
        examples={"Example": {"sheet_deadline": "2090-03-24T20:00:00Z", "reason": "A holiday"}},
    )
    def patch(self, request: Request, pk: int) -> Response:
        """What is left out stays as it is. Null leaves that step to be done by hand."""
        show = show_at(pk)
        sent = self.read(TimesSerializer)
        with self.unchanged(show, reading=lambda: show_reply(show).data):
            kept = {name: getattr(show, name) for name in (*TIMES, "rolls_on_lock")}
            set_times(actor=self.actor, show=show, **kept | sent)
        return show_reply(show)


class TryOutSerializer(Body):
    rules = Several(serializers.ChoiceField([rule.value for rule in IN_THE_RING]), len(IN_THE_RING))
    version = Version()


class ShowRules(ApiView):
    writers = Who.STAFF

    @operation(
        "shows_try_out_rules",
        "Try out house rules",
        takes=TryOutSerializer,
        gives=ShowDetailSerializer,
        examples={"Example": {"rules": ["cards", "referees"]}},
    )
    def put(self, request: Request, pk: int) -> Response:
        """On an extra show, until it locks: these and no others, as well as the season's."""
        show = show_at(pk)
        sent = self.read(TryOutSerializer)
        with self.unchanged(show, reading=lambda: show_reply(show).data):
            try_out_rules(actor=self.actor, show=show, **sent)
        return show_reply(show)


class SealSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField()
    commitment = serializers.CharField()
    lock_code = serializers.CharField(allow_null=True, help_text="Null until the lock.")


class SealsSerializer(serializers.Serializer[Any]):
    seals = SealSerializer(many=True, help_text="A roll after a void adds one, once published.")


class ShowSeals(ApiView):
    @operation("shows_seals", "Read a show's sealed dice", gives=SealsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The codes to note down before the roll, in order to check it afterwards."""
        show, reader = show_at(pk), AnonymousUser()
        cards = cards_for(Match.objects.visible_to(reader).filter(show=show), reader)
        seals = [
            {
                "match": seal.match_id,
                "commitment": seal.commitment,
                "lock_code": seal.posted_code or seal.lock_code or None,
            }
            for billing in billings_for(show, cards, reader)
            for seal in billing.seals
        ]
        return Response(SealsSerializer({"seals": seals}).data)
