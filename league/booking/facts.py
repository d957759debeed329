"""Reading a week from the database. Cards are read, and results never are."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import combinations

from league.booking.models import Absence, Challenge, Pair
from league.booking.week import Talent, Week, opponents, pairing
from matches.shows.card import MAX_MATCHES
from matches.shows.kinds import OrderType
from matches.shows.models import FREE_FOR_ALLS, Entrant, Show
from roster.teams.models import Membership
from roster.wrestlers.models import Wrestler


@dataclass
class History:
    wrestlers_met: Counter[tuple[int, int]] = field(default_factory=Counter)
    teams_met: Counter[tuple[int, int]] = field(default_factory=Counter)
    matches: Counter[int] = field(default_factory=Counter)
    """Each wrestler's matches for a team."""


def history_for(show: Show) -> History:
    """From the season's other public cards."""
    entrants = (
        Entrant.objects.filter(match__show__season=show.season_id)
        .exclude(match__show=show)
        .exclude(match__show__state=Show.State.DRAFT)
        .exclude(match__type__in=FREE_FOR_ALLS)
        .values_list("match", "side", "wrestler", "team", "match__is_exhibition")
    )
    history = History()
    sides: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    teams: dict[int, set[int]] = defaultdict(set)
    for match, side, wrestler, team, is_exhibition in entrants:
        sides[match][side].append(wrestler)
        if team is not None and not is_exhibition:
            teams[match].add(team)
            history.matches[wrestler] += 1
    for match, line_up in sides.items():
        history.wrestlers_met.update(pairing(*two) for two in opponents(list(line_up.values())))
        history.teams_met.update(combinations(sorted(teams[match]), 2))
    return history


def _sat_out(show: Show) -> Counter[int]:
    weeks = (
        show.season.shows.filter(week__gte=1).exclude(pk=show.pk).exclude(state=Show.State.DRAFT)
    )
    booked = set(
        Entrant.objects.filter(match__show__in=weeks).values_list("match__show", "wrestler")
    )
    absent = set(Absence.objects.filter(show__in=weeks).values_list("show", "wrestler"))
    played = {week for week, _ in booked}
    excused = Counter(wrestler for week, wrestler in booked | absent if week in played)
    everyone = Wrestler.objects.bookable().values_list("pk", flat=True)
    return Counter({pk: len(played) - excused[pk] for pk in everyone})


def roster_for(show: Show, history: History | None = None) -> dict[int, Talent]:
    """Every wrestler who can be booked, by id, in the order of their names."""
    places = Membership.objects.current().filter(season=show.season_id)
    teams = dict(places.values_list("wrestler", "team"))
    absent = set(Absence.objects.filter(show=show.pk).values_list("wrestler", flat=True))
    matches = (history or History()).matches
    return {
        pk: Talent(pk, name, teams.get(pk), handler, pk in absent, matches[pk])
        for pk, name, handler in Wrestler.objects.bookable().values_list("pk", "name", "handler")
    }


def orders_for(show: Show) -> list[tuple[int, int]]:
    if show.plan.orders is OrderType.PAIR:
        return list(Pair.objects.filter(show=show).values_list("starter", "partner"))
    if show.plan.orders is OrderType.CHALLENGE:
        accepted = Challenge.objects.filter(show=show, state=Challenge.State.ACCEPTED)
        return list(accepted.values_list("challenger", "opponent"))
    return []


def week_of(show: Show, seed: str) -> Week:
    history, sat_out = history_for(show), _sat_out(show)
    roster = roster_for(show, history).values()
    return Week(
        plan=show.plan,
        teams=dict(show.season.teams.values_list("pk", "name")),
        roster=tuple(replace(one, sat_out=sat_out[one.id]) for one in roster),
        win_points=show.season.win_points,
        seed=seed,
        wrestlers_met=history.wrestlers_met,
        teams_met=history.teams_met,
        orders=orders_for(show),
        most_matches=MAX_MATCHES,
    )
