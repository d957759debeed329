"""Which tag team or stable held a belt. It is worked out from who was in which, and when."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import product

from matches.stables.models import Member, Stable
from matches.titles.lineage import Banner, Reign

_STILL = datetime.max.replace(tzinfo=UTC)


def name_the_teams(reigns: Sequence[Reign]) -> None:
    """Each pair gets the last team that it was in during its reign, by the name of that day."""
    pairs = [reign for reign in reigns if len(reign.holders) == 2]
    champions = {pk for reign in pairs for pk in reign.holders}
    spells = Member.objects.filter(
        wrestler__in=champions, joined_at__isnull=False, stable__formed_at__isnull=False
    )
    by_wrestler = defaultdict(list)
    spells = spells.select_related("stable").defer("stable__story")
    for spell in spells.prefetch_related("stable__former_names"):
        by_wrestler[spell.wrestler_id].append(spell)
    for reign in pairs:
        if teams := list(_teams_during(reign, *(by_wrestler[pk] for pk in reign.holders))):
            at, stable = max(teams, key=lambda one: (one[0], one[1].is_tag_team, -one[1].pk))
            former = (one.name for one in stable.former_names.all() if one.until > at)
            reign.team = Banner(stable.pk, next(former, stable.name))


def _teams_during(
    reign: Reign, ours: Sequence[Member], theirs: Sequence[Member]
) -> Iterator[tuple[datetime, Stable]]:
    """Each with the last moment of the reign at which both were in it."""
    end = reign.ended.at if reign.ended else _STILL
    for one, other in product(ours, theirs):
        last = min(end, one.left_at or end, other.left_at or end)
        first = max(filter(None, [reign.began.at, one.joined_at, other.joined_at]))
        if one.stable_id == other.stable_id and first <= last:
            yield last, one.stable
