"""The move catalogue, and the rules page with the house rules of a season or of one show."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.home.links import house_rule_pages
from league.seasons.views.choosing import asked_number
from legion.engine.house import arena, corner, deck, discards, hands, marks, referees, stamina
from legion.engine.house.rules import Billing, HouseRules
from legion.engine.match_types import MatchType
from legion.engine.moves import MOVE_LEVELS, catalogue
from legion.engine.progression import HP_PER_LEVEL, TOP_LEVEL, Award, Scale, points_at
from legion.engine.sheets import move_key
from matches.shows.house_rules import Terms, ring_rules_at, rules_for
from matches.shows.models import Show
from roster.seasons.house_rules import (
    IN_THE_OFFICE,
    IN_THE_RING,
    HouseRule,
    for_the_engine,
    rules_of,
)
from roster.seasons.models import Season

# The page takes every number from the engine, so that it can't drift.
_ENGINE = {
    "arena": arena,
    "corner": corner,
    "deck": deck,
    "hands": hands,
    "marks": marks,
    "referees": referees,
    "stamina": stamina,
    "pin_save_die": discards.PIN_SAVE_DIE,
    "double_team_die": discards.DOUBLE_TEAM_DIE,
    "billings": list(Billing),
    "singles_hands": list(hands.HAND_SIZES[MatchType.SINGLES].values()),
    "tag_hands": list(hands.HAND_SIZES[MatchType.TAG].values()),
    "discards": [(use.label, discards.IN_WORDS[use]) for use in corner.Discard],
    "costs": [(mark.replace("-", " "), attribute) for mark, attribute in marks.COSTS.items()],
}


@dataclass(frozen=True)
class InForce:
    season: Season
    show: Show | None
    rules: list[HouseRule]
    ring: HouseRules

    @property
    def name(self) -> str:
        return str(self.show or self.season)

    @property
    def has(self) -> dict[str, HouseRule]:
        return {rule.value: rule for rule in self.rules}

    @property
    def in_the_ring(self) -> list[HouseRule]:
        return [rule for rule in self.rules if rule in IN_THE_RING]

    @property
    def in_the_office(self) -> list[tuple[HouseRule, str, str]]:
        """Each with its summary, and the address of its page, if it has one."""
        urls = {rule: link.url for rule, link in house_rule_pages(self.season).items()}
        return [
            (rule, rule.summary_for(self.season), urls.get(rule, ""))
            for rule in self.rules
            if rule in IN_THE_OFFICE
        ]

    @property
    def changing(self) -> dict[str, list[HouseRule]]:
        """By the section of the standard rules."""
        changing: dict[str, list[HouseRule]] = {}
        for rule in self.in_the_ring:
            for section in IN_THE_RING[rule].changes:
                changing.setdefault(section, []).append(rule)
        return changing


class Choice(NamedTuple):
    label: str
    query: str
    is_current: bool


def house_rules_asked_for(request: HttpRequest) -> dict[str, Any]:
    """`?show=` or `?season=` says whose. With neither, they are the current season's."""
    if "show" in request.GET:
        shows = Show.objects.all() if request.user.is_staff else _announced()
        house = _of_show(get_object_or_404(shows, pk=asked_number(request, "show")))
    elif "season" in request.GET:
        house = _of_season(get_object_or_404(Season, pk=asked_number(request, "season")))
    elif season := Season.objects.last():
        house = _of_season(season)
    else:
        return {}
    return {"house": house, "choices": _choices(house), "engine": _ENGINE}


def _announced() -> QuerySet[Show]:
    return Show.objects.exclude(state=Show.State.DRAFT)


def _of_season(season: Season) -> InForce:
    rules = rules_of(season)
    return InForce(season, None, rules, for_the_engine(season, rules))


def _of_show(show: Show) -> InForce:
    """A show that has locked keeps its rules, deck and referees, whatever the season does next."""
    if show.card_is_open:
        rules = list(ring_rules_at(show))
        return InForce(show.season, show, rules, for_the_engine(show.season, rules))
    for match in show.matches.filter(locked_terms__isnull=False, bout__isnull=False)[:1]:
        rules = list(Terms.from_json(match.locked_terms or {}).rules)
        return InForce(show.season, show, rules, rules_for(match).house)
    return InForce(show.season, show, [], HouseRules())


def _choices(house: InForce) -> list[Choice]:
    """The seasons with something to read, and this one's try-outs. Empty if that is no choice."""
    try_outs = [show for show in _announced().filter(kind=Show.Kind.SPECIAL) if show.house_rules]
    with_try_outs = {show.season_id for show in try_outs}
    *past, current = Season.objects.all()
    choices = []
    for season in (current, *reversed(past)):
        if season in (current, house.season) or season.pk in with_try_outs or rules_of(season):
            is_read = season == house.season
            choices.append(Choice(season.name, f"season={season.pk}", is_read and not house.show))
            choices += [
                Choice(f"Try-out: {show}", f"show={show.pk}", show == house.show)
                for show in try_outs
                if is_read and show.season_id == season.pk
            ]
    has_any = try_outs or any(map(rules_of, (current, *past)))
    return choices if has_any and len(choices) > 1 else []


MAX_SEARCH_LENGTH = 120


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    start = Scale().starting_hp
    ladder = [(n + 1, start + n * HP_PER_LEVEL, points_at(n + 1)) for n in range(TOP_LEVEL)]
    context = {"levels": MOVE_LEVELS, "ladder": ladder, "awards": list(Award)}
    return render(request, "core/rules.html", context | house_rules_asked_for(request))


@require_safe
def moves(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "").strip()[:MAX_SEARCH_LENGTH]
    found = [move for move in catalogue() if move_key(search) in move_key(move.name)]
    levels = [
        (number, level, [move.name for move in found if move.level == number])
        for number, level in MOVE_LEVELS.items()
    ]
    context = {"levels": levels, "search": search, "found": len(found)}
    return render(request, "core/moves.html", context)
