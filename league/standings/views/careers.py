"""A wrestler's record: on the profile, match by match, and against one opponent."""

from collections import Counter, defaultdict
from typing import Any

from django import forms
from django.db.models import F, Q, Sum
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from league.awards.models import Rope
from league.home.cache import cached_page
from league.seasons.views.choosing import asked_number, asked_season, asked_week
from league.standings.rivalries import Rivalry, meetings, rivalries
from league.standings.statistics import (
    SEASON,
    WRESTLER,
    Record,
    career_scores,
    records_by,
    streak_of,
    total_of,
)
from league.standings.views.results import coming_cards, latest_first, results_of
from legion.core.forms import offer_choices
from legion.core.names import CUP
from legion.core.paging import page_of
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

RECENT_MATCHES = 5
COMING_MATCHES = 2
TAPE = {
    "Matches": "matches",
    "Wins": "wins",
    "Points": "points",
    "Pinfalls": "pinfalls",
    "Submissions": "submissions",
    "Finishers hit": "finishers_hit",
    "HP margin": "hp_margin",
    "Ring time": "ring_time",
}


def career_context(wrestler: Wrestler, current: Season) -> dict[str, Any]:
    """What a profile shows of their matches, behind and to come."""
    scores = career_scores().filter(entrant__wrestler=wrestler)
    records = records_by(SEASON, scores)
    places = list(wrestler.memberships.select_related("team").order_by("pk"))
    teams: dict[int, dict[Team, None]] = defaultdict(dict)
    for place in places:
        teams[place.season_id][place.team] = None
    seasons = Season.objects.filter(pk__in={*records, *teams}).only("name").reverse()
    results = list(latest_first(scores).annotate(season=F(SEASON)))
    thrown_out = Counter(vars(score)["season"] for score in results if score.is_disqualification)
    career = total_of(records.values())
    ropes = Rope.objects.standing().filter(score__entrant__wrestler=wrestler)
    ropes = ropes.select_related("show__season").order_by("-show__published_at")
    return {
        "place": next((p for p in places if p.season_id == current.pk and not p.left_at), None),
        "career": career if records else None,
        "career_disqualifications": thrown_out.total(),
        "ropes_won": ropes[:RECENT_MATCHES] if career.ropes else [],
        "streak": streak_of(score.verdict for score in results),
        "career_seasons": [
            (s, list(teams[s.pk]), records.get(s.pk, Record()), thrown_out[s.pk]) for s in seasons
        ],
        "results": results_of(results[:RECENT_MATCHES]),
        "coming": coming_cards(Q(wrestler=wrestler), COMING_MATCHES),
    }


@cached_page
def wrestler_matches(request: HttpRequest, pk: int) -> HttpResponse:
    """Every match, or those of a season (to a week) or for a team, or only those that scored."""
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    season = asked_season(request) if request.GET.get("season") else None
    week = asked_week(request, season) if season else None
    scores = career_scores(season, week).filter(entrant__wrestler=wrestler)
    team = None
    if (team_id := asked_number(request, "team")) is not None:
        team = get_object_or_404(Team, pk=team_id)
        scores = scores.filter(entrant__team=team)
    if scoring := request.GET.get("only") == "points":
        scores = scores.filter(points__gt=0)
    page = page_of(request, latest_first(scores))
    context = {
        "wrestler": wrestler,
        "season": season,
        "week": week,
        "team": team,
        "scoring": scoring,
        "total": scores.aggregate(total=Sum("points", default=0))["total"],
        "page": page,
        "results": results_of(page),
    }
    return render(request, "standings/wrestler_matches.html", context)


class Pairing(forms.Form):
    wrestler = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)
    opponent = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        names = [("", "Choose…"), *Wrestler.objects.competitors().values_list("pk", "name")]
        for field in self.fields.values():
            offer_choices(field, names)
            field.error_messages["invalid_choice"] = "Choose a wrestler from the list."

    def clean(self) -> None:
        wrestler = self.cleaned_data.get("wrestler")
        if wrestler and wrestler == self.cleaned_data.get("opponent"):
            self.add_error("opponent", "Choose two different wrestlers.")

    def chosen(self) -> list[Wrestler]:
        self.is_valid()
        pks = [pk for name in self.fields if (pk := self.cleaned_data.get(name))]
        found = Wrestler.objects.in_bulk(pks)
        return [found[pk] for pk in pks]


@cached_page
def head_to_head(request: HttpRequest) -> HttpResponse:
    form = Pairing(request.GET)
    context: dict[str, Any] = {"form": form}
    match form.chosen():
        case [wrestler]:
            context |= {"wrestler": wrestler, "rivals": rivalries(wrestler)}
        case [wrestler, opponent]:
            page = page_of(request, latest_first(meetings(wrestler, opponent)))
            faced = (one for one in rivalries(wrestler) if one.opponent == opponent)
            context |= {
                "wrestler": wrestler,
                "opponent": opponent,
                "rivalry": next(faced, Rivalry(opponent, 0, 0, 0, 0)),
                "tape": _tale_of_the_tape(wrestler, opponent),
                "page": page,
                "results": results_of(page),
            }
    return render(request, "standings/head_to_head.html", context)


def _tale_of_the_tape(*pair: Wrestler) -> list[tuple[str, list[int]]]:
    records = records_by(WRESTLER, career_scores().filter(entrant__wrestler__in=pair))
    careers = [records.get(wrestler.pk, Record()) for wrestler in pair]
    return [
        ("HP", [wrestler.hp for wrestler in pair]),
        (f"{CUP.win}s", [wrestler.cups for wrestler in pair]),
        *((label, [getattr(one, name) for one in careers]) for label, name in TAPE.items()),
    ]
