"""The Lab's results, laid out for its pages."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Any

from league.lab.asking import found_a_gain
from league.lab.models import Run
from league.lab.studies.balance.figures import Figure
from league.lab.studies.orders import neutral_order
from league.lab.studies.points import POINTS
from league.lab.studies.ring_rules import rules_in
from league.lab.studies.search import SEARCH
from league.lab.studies.study import Json
from league.lab.studies.try_out import TRY_OUT, Field, builds_in, gap_between, share_of
from league.lab.views.charts import Bar, BarChart, percent
from legion.engine import wrestler as engine
from legion.engine.house.registry import in_force
from legion.engine.odds import Odds

Context = dict[str, Any]
_COLOURS = ("red", "blue")
_BANDS = 7
_TURNS_ROUNDED_TO = 5
_BEFORE_THE_LAST_BAND = 0.97


def title_of(run: Run) -> str:
    inputs = run.inputs
    foe = inputs["opponents"][0]["name"] if inputs["against"] else "the field"
    names = list(dict.fromkeys(build["name"] for build in inputs["builds"]))
    if len(names) < len(inputs["builds"]):
        names = [f"Two builds of {names[0]}"]
    return f"{' or '.join(names)} against {foe}"


def rules_in_words(run: Run) -> str:
    """The house rules that it was rolled under, which may no longer be the season's."""
    house = rules_in(run.inputs).house
    names = [rule.label.lower() for rule in in_force(house) if rule.usual]
    if house.time_limit:
        names.append(f"a time limit of {house.time_limit:,} turns")
    return ", ".join(names)


def _bar(label: str, record: Sequence[int], colour: str) -> Bar:
    share = share_of(record)
    return Bar(label, share.value, f"{percent(share.value)} ± {100 * share.margin:.1f}", colour)


def _gap(gap: Figure) -> Context:
    size, margin = f"{100 * abs(gap.value):.1f}", f"{100 * gap.margin:.1f}"
    return {"size": size, "margin": margin, "is_clear": not gap.is_noise}


def _try_out(inputs: Json, result: Json) -> Context:
    builds, showings = builds_in(inputs), result["builds"]
    labels = [build.name for build in builds]
    if len(set(labels)) < len(labels):
        own = inputs["wrestler"]
        kinds = ("with your changes", "unchanged") if own else ("first build", "second build")
        labels = [f"{labels[0]}, {kind}" for kind in kinds]
    width = max(_band_width(showing["lengths"]) for showing in showings)
    foes = [opponent["name"] for opponent in inputs["opponents"]]
    columns = []
    for build, label, showing, colour in zip(builds, labels, showings, _COLOURS, strict=False):
        won, lost, drawn = showing["record"]
        odds = Odds((won, lost), drawn)
        by_opponent = zip(foes, showing["by_opponent"], strict=True)
        bars = [_bar(foe, record, colour) for foe, record in by_opponent]
        columns.append(
            {
                "build": build,
                "label": label,
                "colour": colour,
                "chance": percent(odds.chances[0]),
                "margin": f"{100 * odds.margin:.1f}",
                "matches": f"{odds.matches:,}",
                "endings": _endings(showing, colour),
                "turns": round(sum(turns * n for turns, n in showing["lengths"]) / odds.matches),
                "lengths": _lengths(showing["lengths"], width, colour),
                "by_opponent": BarChart(bars) if len(bars) > 1 else None,
            }
        )
    if len(columns) == 1:
        return {"columns": columns}
    gap = gap_between(*(showing["record"] for showing in showings))
    return {"columns": columns, "gap": _gap(gap), "leader": labels[gap.value < 0]}


def _endings(showing: Json, colour: str) -> BarChart:
    ways = ["pinfall", "submission", *["disqualification"] * any(showing["disqualifications"])]
    shares = [
        (f"{verb} by {way}", showing[f"{way}s"][side] / sum(showing["record"]), shade)
        for side, (verb, shade) in enumerate([("Wins", colour), ("Loses", "grey")])
        for way in ways
    ]
    if drawn := showing["record"][2]:
        shares.append(("A time-limit draw", drawn / sum(showing["record"]), "gold"))
    return BarChart([Bar(label, share, percent(share), shade) for label, share, shade in shares])


def _band_width(lengths: Sequence[Sequence[int]]) -> int:
    """Wide enough that only a few very long matches fall in the last band."""
    left = _BEFORE_THE_LAST_BAND * sum(count for _, count in lengths)
    longest = next(turns for turns, count in lengths if (left := left - count) <= 0)
    return ceil(longest / (_BANDS - 1) / _TURNS_ROUNDED_TO) * _TURNS_ROUNDED_TO


def _lengths(lengths: Sequence[Sequence[int]], width: int, colour: str) -> BarChart:
    bands: Counter[int] = Counter()
    for turns, count in lengths:
        bands[min(_BANDS - 1, (turns - 1) // width)] += count
    labels = [f"{band * width + 1} to {(band + 1) * width} turns" for band in range(_BANDS - 1)]
    labels.append(f"Over {(_BANDS - 1) * width} turns")
    shares = [bands[band] / bands.total() for band in range(_BANDS)]
    pairs = zip(labels, shares, strict=True)
    return BarChart([Bar(label, share, percent(share), colour) for label, share in pairs])


def opponents_in(inputs: Json) -> list[tuple[engine.Wrestler, bool]]:
    """Each with whether they had no published list, and so fought with a neutral one."""
    return [(foe, foe.strategy == neutral_order(foe.moves)) for foe in Field.of(inputs).opponents]


def _search(inputs: Json, result: Json) -> Context:
    bars = [_bar("The list you had", result["before"], "grey")]
    if result["strategy"] != inputs["builds"][0]["strategy"]:
        bars.append(_bar("The best list found", result["after"], "red"))
    return {
        "chart": BarChart(bars),
        "gap": _gap(gap_between(result["after"], result["before"])),
        "is_better": found_a_gain(result),
        "strategy": result["strategy"],
        "stand_ins": [foe.name for foe, is_neutral in opponents_in(inputs) if is_neutral],
        "matches": f"{sum(result['after']):,}",
    }


def _points(inputs: Json, result: Json) -> Context:
    [build], choices = builds_in(inputs), result["choices"]
    best = choices[0]["record"]

    def spending(choice: Json) -> str:
        after = choice["attributes"]
        raised = (name for name, now in build.attributes.items() if after[name] != now)
        return ", ".join(f"{name} to {after[name]}" for name in raised)

    close = [one for one in choices if gap_between(best, one["record"]).is_noise]
    bars = [
        _bar(spending(one), one["record"], "red" if one in close else "blue") for one in choices
    ]
    return {
        "chart": BarChart([*bars, _bar("Without them", result["now"], "grey")]),
        "best": spending(choices[0]),
        "as_good": [spending(choice) for choice in close[1:]],
        "matches": f"{sum(best):,}",
    }


# By study: what the Lab calls the question, the template for its answer, and what fills that.
ANSWERS = {
    TRY_OUT.name: ("Try-out", "lab/answer_try_out.html", _try_out),
    SEARCH.name: ("A better list", "lab/answer_search.html", _search),
    POINTS.name: ("Next points", "lab/answer_points.html", _points),
}
