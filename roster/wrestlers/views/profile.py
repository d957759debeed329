"""A character's own page, with their career's HP, and staff's logged look at a strategy list."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from league.home.cache import cached_page
from league.standings.views.careers import career_context
from legion.core.charts import LineChart, Series, line_chart
from legion.engine.checks import Check, chance_to_land
from legion.engine.legality import MAX_ATTRIBUTE
from legion.engine.moves import MOVE_LEVELS
from matches.standing_orders.views.cards import try_outs
from roster.accounts.decorators import HandlerRequest, staff_only
from roster.applications.models import Application
from roster.permissions import handles
from roster.seasons.models import Season
from roster.wrestlers.awards import may_revoke
from roster.wrestlers.ledger import Account, accounts_of
from roster.wrestlers.models import LedgerEntry, Wrestler
from roster.wrestlers.points import may_spend
from roster.wrestlers.strategies import look_at_strategy, own_strategy

LONGEST_BILLED = {"Known as": 120, "From": 60, "Height": 30, "Weight": 30}
"""The facts that go beside the face, unless they are longer than this. The bio has the rest."""


@dataclass(frozen=True)
class Line:
    entry: LedgerEntry
    label: str
    hp: int
    """The wrestler's HP after this entry."""
    over_cap: int
    is_revoked: bool
    can_revoke: bool


@dataclass(frozen=True)
class SeasonLines:
    season: Season
    lines: Sequence[Line]


def season_lines(account: Account, viewer: object, current: Season) -> SeasonLines:
    labels = {entry.pk: entry.get_kind_display() for entry in account.entries}
    revoked = {entry.revokes_id for entry in account.entries}
    standing, scale = account.awards, account.season.scale
    gains = accumulate(entry.hp for entry in account.entries)
    lines = [
        Line(
            entry=entry,
            label=f"{labels[entry.revokes_id]} revoked" if entry.revokes_id else labels[entry.pk],
            hp=scale.hp_with([gain]),
            over_cap=max(0, scale.starting_hp + gain - scale.cap),
            is_revoked=entry.pk in revoked,
            can_revoke=entry in standing and may_revoke(viewer, entry, current),
        )
        for entry, gain in zip(account.entries, gains, strict=True)
    ]
    return SeasonLines(account.season, lines)


def hp_chart(name: str, seasons: Sequence[SeasonLines]) -> LineChart:
    """Each season has an equal width, with its entries spread evenly across it."""
    points = [
        (index + place / len(season.lines), line.hp)
        for index, season in enumerate(seasons)
        for place, line in enumerate(season.lines)
    ]
    hps = [hp for _, hp in points]
    return line_chart(
        [Series(name, "red", [*points, (len(seasons), hps[-1])])],
        description=f"HP over the career: from {hps[0]} to {hps[-1]}, with a best of {max(hps)}.",
        x_title="Season",
        stepped=True,
        y_from=(min(hps) - 1) // 10 * 10,
        x_labels=[*(str(season.season.number) for season in seasons), "Now"],
    )


@cached_page
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    wrestlers = Wrestler.objects.select_related("handler", "managed_by")
    wrestler = get_object_or_404(wrestlers.annotate(**try_outs()), pk=pk)
    billed = {
        label: value
        for label, value in wrestler.facts
        if len(value) <= LONGEST_BILLED.get(label, 0)
    }
    context: dict[str, Any] = {
        "wrestler": wrestler,
        "is_own": handles(request.user, wrestler),
        "can_remove": request.user.is_staff
        and not Application.objects.filter(wrestler=wrestler).exists(),
        "facts": [fact for fact in wrestler.facts if fact[0] not in billed],
        "nicknames": billed.pop("Known as", ""),
        "billed": billed,
    }
    if wrestler.wrestles:
        context |= _sheet(wrestler, request.user)
        if wrestler.has_manager and context["season"].has_cards:
            context["facts"].append(("At ringside", wrestler.managed_by))
    return render(request, "wrestlers/profile.html", context)


def _sheet(wrestler: Wrestler, viewer: object) -> dict[str, Any]:
    season = Season.current()
    seasons = [season_lines(account, viewer, season) for account in accounts_of(wrestler)]
    moves, check = wrestler.moves, Check(season.move_check)
    return {
        **career_context(wrestler, season),
        "season": season,
        "most": MAX_ATTRIBUTE,
        "move_levels": [
            (number, level, round(100 * chance_to_land(wrestler.attributes, number, check)), known)
            for number, level in MOVE_LEVELS.items()
            if (known := [move.name for move in moves if move.level == number])
        ],
        "seasons": seasons,
        "chart": hp_chart(wrestler.name, seasons),
        "strategy": own_strategy(viewer, wrestler),
        "can_spend": may_spend(viewer, wrestler),
    }


@require_POST
@staff_only
def strategy(request: HandlerRequest, pk: int) -> HttpResponse:
    """The list is the reply to the POST, so that no address shows it without a line in the log."""
    wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
    moves = look_at_strategy(actor=request.user, wrestler=wrestler)
    context = {"wrestler": wrestler, "strategy": moves, "is_own": handles(request.user, wrestler)}
    return render(request, "wrestlers/strategy.html", context)
