"""Billing a side by its team's name. The name is kept on the entrants, so a card asks nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from matches.shows.models import Entrant, Show
from matches.stables.models import Member, Stable


def bill_open_cards() -> None:
    """A step: until its lock, a card follows who is in which team, and what that is called."""
    is_open = [Show.State.DRAFT, Show.State.ANNOUNCED]
    bill_sides(Entrant.objects.filter(match__show__state__in=is_open))


def bill_sides(places: QuerySet[Entrant]) -> None:
    """A step, for the places of whole sides."""
    sides = defaultdict(list)
    for place in places.only("match", "side", "wrestler", "stable", "billed_as"):
        sides[place.match_id, place.side].append(place)
    partners = [place.wrestler_id for side in sides.values() if side[1:] for place in side]
    line_ups = _line_ups(partners)
    stables = {key: _stable_of(side, line_ups) for key, side in sides.items()}
    billings = Counter((match, stable) for (match, _), stable in stables.items())
    for (match, number), side in sides.items():
        stable = stables[match, number]
        # A stable that fights itself is billed by its members.
        pk, name = (
            (stable.pk, stable.name) if stable and billings[match, stable] == 1 else (None, "")
        )
        if behind := [one.pk for one in side if (one.stable_id, one.billed_as) != (pk, name)]:
            Entrant.objects.filter(pk__in=behind).update(stable=pk, billed_as=name)


def _line_ups(wrestlers: Collection[int | None]) -> dict[Stable, set[int]]:
    """Which of these are in each stable. Tag teams come first, and then the oldest."""
    members = Member.objects.current().filter(wrestler__in=wrestlers).select_related("stable")
    line_ups = defaultdict(set)
    for member in members.defer("stable__story"):
        line_ups[member.stable].add(member.wrestler_id)
    return dict(sorted(line_ups.items(), key=lambda pair: (not pair[0].is_tag_team, pair[0].pk)))


def _stable_of(side: Sequence[Entrant], line_ups: dict[Stable, set[int]]) -> Stable | None:
    wrestlers = {place.wrestler_id for place in side}
    fitting = (stable for stable, members in line_ups.items() if wrestlers <= members)
    return next(fitting, None) if side[1:] else None
