"""A team's page, and the matches behind its points."""

from dataclasses import dataclass

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.home.cache import cached_page
from league.seasons.views.choosing import asked_week
from league.standings.statistics import WRESTLER, Record, career_scores, counted_scores, records_by
from league.standings.table import team_table
from league.standings.views.results import coming_cards, latest_first, results_of
from matches.results.models import ScoreQuerySet
from roster.accounts.models import Handler
from roster.teams.actions import is_captain
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

COMING_MATCHES = 4


@dataclass(frozen=True)
class Member:
    wrestler: Wrestler
    role: str
    is_present: bool
    record: Record


def _cup_scores(team: Team, week: int | None = None) -> ScoreQuerySet:
    return counted_scores(week=week).filter(entrant__team=team)


def _members(team: Team) -> list[Member]:
    """The line-up, then those who left or were borrowed, so that their points make the total."""
    records = records_by(WRESTLER, _cup_scores(team))
    places = list(team.memberships.all())
    present = {
        place.wrestler_id: "Captain" if place.is_captain else place.pick and f"Pick {place.pick}"
        for place in places
        if place.left_at is None
    }
    roles = dict(present)
    for place in places:
        roles.setdefault(place.wrestler_id, "Former member")
    for pk in sorted(records):
        roles.setdefault(pk, "On loan")
    wrestlers = Wrestler.objects.only("name", "portrait").in_bulk(list(roles))
    return [
        Member(wrestlers[pk], str(role or ""), pk in present, records.get(pk, Record()))
        for pk, role in roles.items()
    ]


@cached_page
def team(request: HttpRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team.objects.select_related("season"), pk=pk)
    viewer, members = request.user, _members(team)
    is_open = team.season.finished_at is None
    is_commissioner = isinstance(viewer, Handler) and viewer.is_commissioner
    context = {
        "team": team,
        "row": next(row for row in team_table(team.season) if row.team == team),
        "members": members,
        "captain": next((one.wrestler for one in members if one.role == "Captain"), None),
        "results": results_of(latest_first(career_scores().filter(entrant__team=team))),
        "coming": coming_cards(Q(team=team), COMING_MATCHES),
        "can_edit": is_open and (is_commissioner or is_captain(viewer, team)),
        "can_replace": is_open and viewer.is_staff,
    }
    return render(request, "standings/team.html", context)


@cached_page
def team_points(request: HttpRequest, pk: int) -> HttpResponse:
    team = get_object_or_404(Team.objects.select_related("season"), pk=pk)
    week = asked_week(request, team.season)
    results = results_of(latest_first(_cup_scores(team, week).filter(points__gt=0)))
    context = {
        "team": team,
        "week": week,
        "results": results,
        "total": sum(result.points for result in results),
    }
    return render(request, "standings/team_points.html", context)
