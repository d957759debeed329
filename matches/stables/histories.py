"""What a stable has done. Only what is published counts, for staff too."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Prefetch

from legion.engine.phrases import join_names
from matches.results.models import Score
from matches.stables.models import Member, Stable, StableQuerySet
from matches.titles.champions import holdings
from matches.titles.lineage import Reign
from matches.titles.models import Belt
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Profile:
    stable: Stable
    spells: list[Member]
    """With no invitations, and nobody who left before it formed."""
    record: Counter[str]
    reigns: list[tuple[Belt, Reign]]

    @property
    def members(self) -> list[Wrestler]:
        """Today's, or the last that it had."""
        ends = (None, self.stable.disbanded_at)
        return [spell.wrestler for spell in self.spells if spell.left_at in ends]

    @property
    def belts(self) -> list[Belt]:
        """Those that it holds today."""
        members = {spell.wrestler_id for spell in self.spells if not spell.left_at}
        return [belt for belt, reign in self.reigns if not reign.ended and reign.holders <= members]

    @property
    def timeline(self) -> list[tuple[datetime, str]]:
        """Newest first."""
        stable, events = self.stable, []
        if not (formed := stable.formed_at):
            return []
        founders = [s.wrestler.name for s in self.spells if s.joined_at and s.joined_at <= formed]
        events.append((formed, f"Formed by {join_names(founders)}" if founders else "Formed"))
        for spell in self.spells:
            if spell.joined_at and spell.joined_at > formed:
                events.append((spell.joined_at, f"{spell.wrestler} joined"))
            if spell.left_at and spell.left_at != stable.disbanded_at:
                events.append((spell.left_at, f"{spell.wrestler} left"))
        events += [(old.until, f"Gave up the name {old.name}") for old in stable.former_names.all()]
        for belt, reign in self.reigns:
            events.append((max(formed, reign.began.at), f"Became holders of {belt.the_name}"))
            if reign.ended:
                events.append((reign.ended.at, f"The reign with {belt.the_name} ended"))
        if stable.disbanded_at:
            events.append((stable.disbanded_at, "Disbanded"))
        return sorted(events, key=lambda event: event[0])[::-1]


def for_profiles(stables: StableQuerySet) -> StableQuerySet:
    wrestlers = Wrestler.objects.only("name", "portrait", "handler")
    return stables.with_authors().prefetch_related(Prefetch("members__wrestler", wrestlers))


def profiles_of(stables: Iterable[Stable]) -> list[Profile]:
    """Of stables read `for_profiles`, in the same few queries however many."""
    listed = list(stables)
    scores = Score.objects.published().filter(entrant__stable__in=listed).order_by()
    verdicts = scores.values_list("entrant__stable", "verdict")
    records: dict[int, Counter[str]] = defaultdict(Counter)
    for pk, verdict, count in verdicts.annotate(count=Count("outcome", distinct=True)):
        records[pk][verdict] = count
    reigns = defaultdict(list)
    for holding in holdings():
        for reign in holding.lineage.reigns:
            if reign.team:
                reigns[reign.team.id].append((holding.belt, reign))
    return [Profile(one, _spells(one), records[one.pk], reigns[one.pk]) for one in listed]


def _spells(stable: Stable) -> list[Member]:
    formed = stable.formed_at
    spells = (one for one in stable.members.all() if one.joined_at)
    return [one for one in spells if not one.left_at or (formed and one.left_at >= formed)]
