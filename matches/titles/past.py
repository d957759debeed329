"""Reigns from before a belt's history here, whose holders need not be on the roster."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from difflib import get_close_matches

from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.text import checked_name, name_key
from legion.engine.legality import MAX_NAME_LENGTH
from matches.stories.folding import fold
from matches.titles.histories import lineages
from matches.titles.lineage import Decree, Reign
from matches.titles.models import Belt, PastReign
from roster.accounts.models import Handler
from roster.permissions import has_interest, require_staff
from roster.wrestlers.masks.addresses import mask_url
from roster.wrestlers.models import Wrestler

EARLIEST_REIGN = date(1980, 1, 1)
MOST_PAST_REIGNS = 200
_ALIKE = 0.8


@dataclass(frozen=True)
class OffRoster:
    """Stands where a wrestler would, with a mask and no page."""

    name: str

    def __str__(self) -> str:
        return self.name

    @property
    def face_url(self) -> str:
        return mask_url(self.name)


def noon_on(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time(12)))


def past_reigns(belt: Belt) -> list[PastReign]:
    return list(belt.past_reigns.prefetch_related("holders"))


def champions_of(past: PastReign) -> list[Wrestler | OffRoster]:
    return [*past.holders.all(), *map(OffRoster, past.off_roster)]


def as_reign(past: PastReign) -> Reign:
    holders = frozenset(one.pk for one in past.holders.all())
    began, ended = (Decree(past.pk, noon_on(day)) for day in (past.began, past.ended))
    return Reign(holders, began, ended)


@action
def save_past_reign(
    *,
    actor: Handler,
    belt: Belt,
    names: Sequence[str],
    began: date,
    ended: date,
    reign: PastReign | None = None,
    spelt_right: bool = False,
) -> PastReign:
    """A name that is nearly a wrestler's is refused, unless it is said to be `spelt_right`."""
    require_staff(actor)
    verb = "corrected" if reign else "added"
    if reign is None and belt.past_reigns.count() >= MOST_PAST_REIGNS:
        raise Refusal(f"A belt can have {MOST_PAST_REIGNS} past reigns.")
    reign = reign or PastReign(belt=belt)
    found = [_champion(name, trusted=spelt_right or name in reign.off_roster) for name in names]
    if not len(found) == len({name_key(one.name) for one in found}) == belt.size:
        needs = "one name" if belt.size == Belt.Size.SINGLES else "two different names"
        raise Refusal(f"A reign with {belt.the_name} needs {needs}.")
    reign.began, reign.ended = began, ended
    _check_days(reign)
    reign.off_roster = [one.name for one in found if isinstance(one, OffRoster)]
    reign.save()
    before = list(reign.holders.all())
    reign.holders.set(one for one in found if isinstance(one, Wrestler))
    _log(actor, verb, reign, [*before, *reign.holders.all()])
    return reign


@action
def remove_past_reign(*, actor: Handler, reign: PastReign) -> None:
    require_staff(actor)
    _log(actor, "removed", reign, list(reign.holders.all()))
    reign.delete()


def _log(actor: Handler, verb: str, reign: PastReign, concerned: Sequence[Wrestler]) -> None:
    """Without the names, so that one which is taken out is gone."""
    summary = f"{verb} a past reign with {reign.belt.the_name}, from {in_words(reign.began)}"
    link = reign.belt.get_absolute_url()
    record(actor, summary, link=link, own_interest=has_interest(actor, concerned))


def _champion(typed: str, *, trusted: bool) -> Wrestler | OffRoster:
    name = checked_name(typed, "A champion's name", limit=MAX_NAME_LENGTH, field=None)
    roster = Wrestler.objects.only("name", "name_key", "former_names")
    if wrestler := roster.filter(name_key=name_key(name)).first():
        return wrestler
    known = {_bare(called): one for one in roster for called in (*one.former_names, one.name)}
    if not trusted and (alike := get_close_matches(_bare(name), known, 1, _ALIKE)):
        raise Refusal(
            f"Nobody on the roster is called {name}. Did you mean {known[alike[0]]}? "
            "Correct the name, or tick this box.",
            field="spelt_right",
        )
    return OffRoster(name)


def _bare(name: str) -> str:
    return fold(name).removeprefix("the ")


def _check_days(reign: PastReign) -> None:
    for field in ("began", "ended"):
        if not EARLIEST_REIGN <= getattr(reign, field) <= timezone.localdate():
            raise Refusal(f"Give a day from {EARLIEST_REIGN.year} up to today.", field=field)
    if reign.ended < reign.began:
        raise Refusal("A reign can't end before it began.", field="ended")
    steps = lineages()[reign.belt_id].steps
    if steps and reign.ended > (first := timezone.localdate(steps[0][0].at)):
        raise Refusal(
            f"The belt's history here begins on {in_words(first)}, so a past reign ends by then.",
            field="ended",
        )
    others = reign.belt.past_reigns.exclude(pk=reign.pk)
    if other := others.filter(began__lt=reign.ended, ended__gt=reign.began).first():
        days = f"from {in_words(other.began)} to {in_words(other.ended)}"
        raise Refusal(f"That overlaps the reign {days}.", field="began")


def in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
