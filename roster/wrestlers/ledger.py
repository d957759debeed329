"""Writing the HP ledger. These are steps of actions, which check who is asking and log."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from legion.core.names import award_name
from legion.core.notices import notify
from legion.engine.progression import Award, highest_level, take_back_points
from roster.seasons.models import Season
from roster.signals import sheet_changed
from roster.wrestlers.models import (
    CARRY_OVER,
    DEBUT,
    OPENING,
    REVOCATION,
    STARTS,
    LedgerEntry,
    Wrestler,
)


@dataclass(frozen=True)
class Account:
    """One season of a wrestler's ledger."""

    season: Season
    entries: Sequence[LedgerEntry]

    @property
    def start_hp(self) -> int:
        return self.season.scale.hp_with(e.hp for e in self.entries if e.kind in STARTS)

    @property
    def hp(self) -> int:
        return self.season.scale.hp_with(entry.hp for entry in self.entries)

    @property
    def awards(self) -> list[LedgerEntry]:
        """Those that stand."""
        revoked = {entry.revokes_id for entry in self.entries}
        return [e for e in self.entries if e.kind in list(Award) and e.pk not in revoked]


def accounts_of(wrestler: Wrestler) -> list[Account]:
    """Oldest season first."""
    entries = wrestler.ledger.prefetch_related("season").order_by("season__number", "pk")
    return [Account(season, list(own)) for season, own in groupby(entries, lambda e: e.season)]


def settle_figures(wrestler: Wrestler) -> None:
    """Rebuild what is copied from the ledger, and take back any points that are no longer due."""
    accounts = accounts_of(wrestler)
    if not accounts:
        return
    wrestler.refresh_from_db(fields=["strength", "speed", "agility", "points_spent"])
    first, latest = accounts[0].entries[0], accounts[-1]
    wrestler.hp = latest.hp
    wrestler.level = latest.season.scale.level_at(latest.hp)
    wrestler.highest_level = highest_level(
        ((account.season.scale, account.hp) for account in accounts), first.level_brought
    )
    wrestler.cups = first.cups_brought + sum(
        entry.kind == Award.DUNN_CUP for account in accounts for entry in account.awards
    )
    attributes, wrestler.points_spent = take_back_points(
        wrestler.attributes, wrestler.points_spent, wrestler.points
    )
    wrestler.set_attributes(attributes)
    figures = ["hp", "level", "highest_level", "cups"]
    wrestler.save(update_fields=[*figures, "strength", "speed", "agility", "points_spent"])
    sheet_changed.send()


def open_account(
    wrestler: Wrestler, *, hp: int | None = None, level: int = 1, cups: int = 0
) -> None:
    """Start a new wrestler's ledger: a debut or, given `hp`, a move from another site."""
    season = Season.current()
    wrestler.ledger.create(
        season=season,
        kind=DEBUT if hp is None else OPENING,
        hp=0 if hp is None else hp - season.starting_hp,
        level_brought=level,
        cups_brought=cups,
    )
    settle_figures(wrestler)


def carried_into(last: Account, season_number: int) -> int:
    """What is left of the HP won in `last`. It halves at each rollover, sat out or not."""
    scale, gain = last.season.scale, last.hp - last.season.starting_hp
    for _ in range(last.season.number, season_number):
        gain = scale.carried_over(scale.starting_hp + gain)
    return gain


def carry_over(wrestler: Wrestler, season: Season) -> None:
    """Bring a wrestler into a season, unless they are in it already."""
    accounts = accounts_of(wrestler)
    if accounts and accounts[-1].season.number < season.number:
        last = accounts[-1]
        wrestler.ledger.create(
            season=season,
            kind=CARRY_OVER,
            hp=carried_into(last, season.number),
            note=f"From {last.hp} HP in {last.season}",
        )
        settle_figures(wrestler)


def enter_award(
    wrestler: Wrestler,
    season: Season,
    award: Award,
    *,
    hp: int,
    source: str,
    note: str = "",
    about: str = "",
) -> LedgerEntry:
    """While a source's award stands, entering it again changes nothing."""
    from_source = LedgerEntry.objects.filter(wrestler=wrestler, source=source)
    if standing := from_source.standing_awards().first():
        return standing
    carry_over(wrestler, season)
    entry = wrestler.ledger.create(
        season=season,
        kind=award,
        hp=hp,
        note=note,
        source=source,
        times_revoked=from_source.count(),
    )
    subject = f"{wrestler} has been given the {entry}"
    _settle_and_tell(wrestler, subject, note, about, spoils=award == Award.ZENITH)
    return entry


def enter_revocation(entry: LedgerEntry, *, note: str, about: str = "") -> bool:
    """False, and nothing changes, if the award was revoked already."""
    if LedgerEntry.objects.filter(revokes=entry).exists():
        return False
    LedgerEntry.objects.create(
        wrestler=entry.wrestler,
        season=entry.season,
        kind=REVOCATION,
        hp=-entry.hp,
        note=note,
        revokes=entry,
    )
    _settle_and_tell(
        entry.wrestler, f"The {entry} of {entry.wrestler} has been revoked", note, about
    )
    return True


def _settle_and_tell(
    wrestler: Wrestler, subject: str, note: str, about: str, *, spoils: bool = False
) -> None:
    """Told here, so that the handler hears however an award came or went."""
    before = Wrestler.objects.select_related("handler").get(pk=wrestler.pk)
    settle_figures(wrestler)
    body = "\n\n".join(filter(None, [note, " ".join(_changes(before, wrestler))]))
    link = wrestler.get_absolute_url()
    notify([before.handler], subject, body=body, link=link, spoils=spoils, about=about, lasts=True)


def _changes(before: Wrestler, after: Wrestler) -> Iterator[str]:
    if after.hp == before.hp:
        is_capped = after.hp == Season.current().hp_cap
        yield f"HP stays at {after.hp}{', which is the cap' if is_capped else ''}."
    else:
        yield f"HP goes from {before.hp} to {after.hp}."
    if after.level != before.level:
        yield f"That is level {after.level}."
    if after.points > before.points:
        yield f"There are {after.points - before.points} new attribute points to spend."
    elif after.points < before.points:
        yield f"{before.points - after.points} attribute points are taken back."
    for name, value in after.attributes.items():
        if value != before.attributes[name]:
            yield f"{name} goes from {before.attributes[name]} to {value}."


def settle_award(
    winners: Collection[Wrestler],
    season: Season,
    award: Award,
    *,
    hp: int,
    source: str,
    note: str = "",
    about: str = "",
) -> None:
    """Make `winners`, and nobody else, hold the award from this source. `about` names a show."""
    standing = LedgerEntry.objects.standing_awards().filter(source=source)
    for entry in standing.exclude(wrestler__in=winners):
        enter_revocation(entry, note=f"{entry.note or award_name(award)}: corrected", about=about)
    for wrestler in winners:
        enter_award(wrestler, season, award, hp=hp, source=source, note=note, about=about)


def champion_ids(season: Season) -> set[int]:
    """Who opens as a champion in this season's matches."""
    if season.champions == Season.Champions.EVER:
        return set(Wrestler.objects.filter(cups__gt=0).values_list("pk", flat=True))
    cups = LedgerEntry.objects.standing_awards().filter(kind=Award.DUNN_CUP)
    last = cups.order_by("season__number").last()
    return (
        set(cups.filter(season=last.season).values_list("wrestler", flat=True)) if last else set()
    )
