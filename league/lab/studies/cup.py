"""Each team's share of the Cup when the rest of a season is played many times.

Teams are numbered by their place in these lists. The inputs are:

- `points`: each team's, so far.
- `booked`: for each match to come, the ways it can end, as `[weight, [[team, points], ...]]`.
- `unbooked`: for each week with no card, `{"width", "points", "draw_points", "rounds"}`. In each
  round the teams pair off, with `width` wrestlers to a side, and each winner earns `points`.
- `squads`: each team's sheets. `check` and `house`: the rules, as `ring_rules` reads them.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations
from math import ceil
from random import Random

from league.lab.studies.ring_rules import for_sides_of, rules_as_inputs, rules_in, work_factor
from league.lab.studies.study import MOST_WORK_TO_A_JOB, Job, Json, Rounds, Study, packed
from legion.engine.bout import Bout
from legion.engine.bout_json import wrestler_from_json
from legion.engine.match_types import MatchType
from legion.engine.odds import count_wins

MOST_SEASONS = 10_000
FEWEST_SEASONS = 200
MATCHES_IN_ALL_SEASONS = 4_000_000
MOST_ROLLS_TO_A_RIVALRY = 1_600
ROLLS_IN_ALL_RIVALRIES = 32_000
MOST_LINE_UPS = 16
_LOTS_TO_A_UNIT_OF_WORK = 300
_HP_TO_A_UNIT_OF_WORK = 120


def _fielding(inputs: Json) -> list[int]:
    return [team for team, squad in enumerate(inputs["squads"]) if squad]


def _line_ups(ours: int, theirs: int) -> list[tuple[int, int]]:
    """Places in two squads. With too many to try, each of ours meets the same number of theirs."""
    shifts = range(min(theirs, max(1, MOST_LINE_UPS // ours)))
    return [(place, (place + shift) % theirs) for shift in shifts for place in range(ours)]


def _meetings(inputs: Json) -> Iterator[tuple[list[int], int]]:
    """The bouts that measure each team against each other, with the work in each."""
    squads, factor = inputs["squads"], work_factor(rules_in(inputs).house)
    rivalries = list(combinations(_fielding(inputs), 2))
    most_hp = [max((sheet["hp"] for sheet in squad), default=0) for squad in squads]
    for width in sorted({week["width"] for week in inputs["unbooked"]}):
        for us, them in rivalries:
            line_ups = _line_ups(len(squads[us]), len(squads[them]))
            rolls = min(MOST_ROLLS_TO_A_RIVALRY, ROLLS_IN_ALL_RIVALRIES // len(rivalries))
            each = max(1, rolls // (2 * max(MOST_LINE_UPS, len(line_ups))))
            hp = width * (most_hp[us] + most_hp[them])
            work = ceil(2 * each * hp * factor / _HP_TO_A_UNIT_OF_WORK)
            for ours, theirs in line_ups:
                yield [width, us, them, ours, theirs, each], work


def _meeting_jobs(inputs: Json) -> list[Job]:
    common = {"squads": inputs["squads"], **rules_as_inputs(rules_in(inputs))}
    batches = packed(_meetings(inputs))
    return [Job(roll_meetings, {**common, "meetings": batch}, work) for batch, work in batches]


def roll_meetings(arguments: Json) -> Json:
    squads = [
        [replace(wrestler_from_json(one), name=f"{team}-{at}") for at, one in enumerate(squad)]
        for team, squad in enumerate(arguments["squads"])
    ]
    rules = rules_in(arguments)
    wins: Counter[str] = Counter()
    for width, us, them, ours, theirs, rolls in arguments["meetings"]:
        sides = tuple(
            tuple((squad[first:] + squad[:first])[:width])
            for squad, first in ((squads[us], ours), (squads[them], theirs))
        )
        kind = MatchType.natural_for([len(side) for side in sides])
        seed = f"cup/{us}/{them}/{ours}/{theirs}"
        # Each way round on the same dice, so that luck cancels between teams that are alike.
        for order, first, second in ((sides, us, them), (sides[::-1], them, us)):
            bout = Bout(kind, order, rules=for_sides_of(width, rules))
            won, lost = count_wins(bout, seed, 0, rolls).wins
            wins.update({f"{width} {first} {second}": won, f"{width} {second} {first}": lost})
            wins[f"{width} {first} {second} rolled"] += rolls
    return {"wins": dict(wins)}


def _chances(inputs: Json, answers: Sequence[Json]) -> Json:
    """By width, a table of each team's chance of beating each other. The rest are draws."""
    wins: Counter[str] = Counter()
    for answer in answers:
        wins.update(answer["wins"])

    def chance(width: int, us: int, them: int) -> float:
        rolled = wins[f"{width} {us} {them} rolled"] + wins[f"{width} {them} {us} rolled"]
        return wins[f"{width} {us} {them}"] / rolled if rolled else 0.5

    teams = range(len(inputs["points"]))
    widths = sorted({week["width"] for week in inputs["unbooked"]})
    return {str(w): [[chance(w, us, them) for them in teams] for us in teams] for w in widths}


def _batches_of_seasons(inputs: Json) -> Iterator[tuple[int, int]]:
    """How many seasons each job plays, and the work in it. A long season is played less often."""
    rounds = sum(week["rounds"] for week in inputs["unbooked"])
    teams = len(inputs["points"])
    lots = teams + len(inputs["booked"]) + rounds * (teams // 2)
    seasons = max(FEWEST_SEASONS, min(MOST_SEASONS, MATCHES_IN_ALL_SEASONS // lots))
    size = max(1, MOST_WORK_TO_A_JOB * _LOTS_TO_A_UNIT_OF_WORK // lots)
    for start in range(0, seasons, size):
        count = min(size, seasons - start)
        yield count, ceil(count * lots / _LOTS_TO_A_UNIT_OF_WORK)


def round_robin(teams: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Rounds in which every two teams meet once. With an odd number, each sits one out."""
    turning = len(teams) - 1 + len(teams) % 2
    rounds = []
    for first in range(turning):
        steps = range(1, turning // 2 + 1)
        pairs = [(teams[(first + n) % turning], teams[(first - n) % turning]) for n in steps]
        rounds.append(pairs if len(teams) % 2 else [*pairs, (teams[first], teams[-1])])
    return rounds


def play_seasons(arguments: Json) -> Json:
    luck, sizes = Random(f"cup/{arguments['batch']}"), arguments["sizes"]
    booked = [
        (list(accumulate(weight for weight, _ in sides)), [gains for _, gains in sides])
        for sides in arguments["booked"]
    ]
    seats = [team for team, size in enumerate(sizes) if size]
    rota = round_robin(range(len(seats)))
    rounds = []
    for week in arguments["unbooked"]:
        purses, shared = (
            [min(week["width"], size) * week[result] for size in sizes]
            for result in ("points", "draw_points")
        )
        rounds += [(arguments["chances"][str(week["width"])], purses, shared)] * week["rounds"]

    cups = [0.0] * len(sizes)
    for _ in range(arguments["seasons"]):
        points = list(arguments["points"])
        for marks, gains in booked:
            for team, gain in gains[bisect(marks, luck.random() * marks[-1])]:
                points[team] += gain
        luck.shuffle(seats)
        for number, (chances, purses, shared) in enumerate(rounds):
            for one, other in rota[number % len(rota)]:
                us, them = seats[one], seats[other]
                lot = luck.random()
                if lot < chances[us][them]:
                    points[us] += purses[us]
                elif lot >= 1 - chances[them][us]:
                    points[them] += purses[them]
                else:
                    points[us] += shared[us]
                    points[them] += shared[them]
        most = max(points)
        level = [team for team, total in enumerate(points) if total == most]
        for team in level:
            cups[team] += 1 / len(level)
    return {"cups": cups}


def _rounds(inputs: Json) -> Rounds:
    meetings = _meeting_jobs(inputs)
    answers = (yield meetings) if meetings else []
    season = {
        **{key: inputs[key] for key in ("points", "booked", "unbooked")},
        "sizes": [len(squad) for squad in inputs["squads"]],
        "chances": _chances(inputs, answers),
    }
    batches = list(_batches_of_seasons(inputs))
    answers = yield [
        Job(play_seasons, {**season, "batch": batch, "seasons": count}, work)
        for batch, (count, work) in enumerate(batches)
    ]
    seasons = sum(count for count, _ in batches)
    by_team = zip(*(answer["cups"] for answer in answers), strict=True)
    return {"seasons": seasons, "chances": [sum(cups) / seasons for cups in by_team]}


def _work(inputs: Json) -> int:
    meetings = sum(work for _, work in _meetings(inputs))
    return meetings + sum(work for _, work in _batches_of_seasons(inputs))


CUP_CHANCES = Study("cup-chances", _rounds, _work)
