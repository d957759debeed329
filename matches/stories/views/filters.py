"""The filters that the archive and search share, and what each leaves of what is published."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from league.entries.searching import WRITTEN_ENTRIES
from matches.shows.models import Entrant, Match, Show, type_names
from matches.stables.models import Member, Stable
from matches.stories.models import Feud, Piece
from matches.stories.timeline import pieces_out
from roster.seasons.models import Season
from roster.teams.models import Membership, Team
from roster.wrestlers.models import Wrestler


class TeamField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} ({obj.season})"


class FilterForm(forms.Form):
    season = forms.ModelChoiceField(
        Season.objects.order_by("-number"), required=False, empty_label="Every season"
    )
    wrestler = forms.ModelChoiceField(
        Wrestler.objects.only("name"), required=False, empty_label="Anyone"
    )
    team = TeamField(
        Team.objects.select_related("season").order_by("-season__number", "number"),
        required=False,
        empty_label="Any team",
    )
    type = forms.ChoiceField(
        label="Match type", choices={"": "Any type", **type_names()}.items(), required=False
    )
    kind = forms.ChoiceField(
        label="Kind of piece", choices=[("", "Any kind"), *Piece.Kind.choices], required=False
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for field in self.fields.values():
            field.widget.attrs["class"] = "form-select"
            field.error_messages["invalid_choice"] = "That isn't one of the choices."


@dataclass(frozen=True)
class Filters:
    season: Season | None = None
    wrestler: Wrestler | None = None
    team: Team | None = None
    type: str = ""
    kind: str = ""

    def matches(self) -> QuerySet[Match]:
        matches = Match.objects.filter(show__state=Show.State.PUBLISHED).defer("bout")
        if self.season:
            matches = matches.filter(show__season=self.season)
        if self.wrestler:
            matches = matches.filter(pk__in=self.wrestler.appearances.values("match"))
        if self.team:
            matches = matches.filter(pk__in=self.team.appearances.values("match"))
        if self.type:
            matches = matches.filter(type=self.type)
        return matches.order_by("-show__published_at", "-show_id", "position")

    def shows(self) -> QuerySet[Show]:
        shows = Show.objects.filter(pk__in=self.matches().values("show")).select_related("season")
        return shows.order_by("-season__number", "-published_at", "-pk")

    def pieces(self) -> QuerySet[Any]:
        pieces = pieces_out()
        if self.season:
            pieces = pieces.filter(_in_season(self.season))
        if self.wrestler:
            in_it = Q(pk__in=self.wrestler.pieces.values("pk"))
            pieces = pieces.filter(in_it | Q(match__in=self.wrestler.appearances.values("match")))
        if self.team:
            theirs = Piece.objects.filter(characters__in=self._members, match=None).values("pk")
            segments = Q(pk__in=theirs) & _in_season(self.team.season)
            pieces = pieces.filter(segments | Q(match__in=self.team.appearances.values("match")))
        if self.type:
            pieces = pieces.filter(match__type=self.type)
        return pieces.filter(kind=self.kind) if self.kind else pieces

    def written_entries(self) -> QuerySet[Any]:
        entries = WRITTEN_ENTRIES.published()
        if self.season:
            entries = entries.filter(show__season=self.season)
        if self.wrestler:
            entries = entries.filter(wrestler=self.wrestler)
        if self.team:
            entries = entries.filter(wrestler__in=self._members, show__season=self.team.season)
        if self.type:
            places = Entrant.objects.filter(match__is_written=True, match__type=self.type)
            theirs = places.filter(wrestler=OuterRef("wrestler"), match__show=OuterRef("show"))
            entries = entries.filter(Exists(theirs))
        return entries.none() if self.kind else entries

    def wrestlers(self) -> QuerySet[Wrestler]:
        wrestlers = Wrestler.objects.all()
        if self.wrestler:
            wrestlers = wrestlers.filter(pk=self.wrestler.pk)
        if self.team:
            wrestlers = wrestlers.filter(pk__in=self._members)
        if self.season or self.type:
            entrants = Entrant.objects.filter(match__in=self.matches().values("pk"))
            wrestlers = wrestlers.filter(pk__in=entrants.values("wrestler"))
        return wrestlers.none() if self.kind else wrestlers

    def feuds(self) -> QuerySet[Feud]:
        feuds = Feud.objects.public()
        for season in filter(None, [self.season, self.team.season if self.team else None]):
            start, end = _span(season)
            feuds = feuds.exclude(ended_at__lte=start) if start else feuds
            feuds = feuds.filter(started_at__lte=end) if end else feuds
        if self.wrestler:
            feuds = feuds.filter(characters=self.wrestler)
        if self.team:
            feuds = feuds.filter(characters__in=self._members)
        if self.type:
            feuds = feuds.filter(matches__in=self.matches().values("pk"))
        return feuds.none() if self.kind else feuds.distinct()

    def stables(self) -> QuerySet[Stable]:
        stables = Stable.objects.public().defer("story")
        if self.wrestler or self.team or self.season or self.type:
            spells = Member.objects.filter(wrestler__in=self.wrestlers(), joined_at__isnull=False)
            stables = stables.filter(pk__in=spells.values("stable"))
        return stables.none() if self.kind else stables

    @cached_property
    def _members(self) -> QuerySet[Any]:
        return Membership.objects.filter(team=self.team).values("wrestler")


def _span(season: Season) -> tuple[datetime | None, datetime | None]:
    before = Season.objects.filter(number__lt=season.number).last()
    return (before.finished_at if before else None), season.finished_at


def _in_season(season: Season) -> Q:
    """A piece on no show belongs to the season in which it was posted."""
    start, end = _span(season)
    between = Q(show=None)
    if start:
        between &= Q(handed_in_at__gt=start)
    if end:
        between &= Q(handed_in_at__lte=end)
    return Q(show__season=season) | between
