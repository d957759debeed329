"""Reading the Survival's placing. Only what is published counts, for staff too."""

from collections import Counter
from collections.abc import Sequence

from league.draft.models import Draft
from legion.core.refusals import Refusal
from legion.engine import tally
from legion.engine.result import result_from_json
from matches.results.models import Outcome
from matches.shows.models import Entrant, Show
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

MAX_RANKED = 500


def survival_of(season: Season) -> Show | None:
    """Draft weekend's show, if it has a card."""
    return season.shows.filter(week=0, matches__isnull=False).first()


def standing_roll(season: Season) -> int | None:
    """The id of the roll that gives the placing: that of the last match of draft weekend."""
    outcomes = Outcome.objects.published().filter(match__show__season=season, match__show__week=0)
    main_event = season.shows.filter(week=0).order_by("-matches__position").values("matches")[:1]
    rolls = outcomes.live().filter(kind=Outcome.Kind.ROLL, match__in=main_event)
    return rolls.values_list("pk", flat=True).first()


def placing_of(season: Season) -> list[Wrestler]:
    """Best first. It may stop short of the whole roster."""
    roll = standing_roll(season)
    if roll is None:
        return [place.wrestler for place in season.places.select_related("wrestler__handler")]
    outcome = Outcome.objects.defer("bout").get(pk=roll)
    entrants = Entrant.objects.filter(match=outcome.match_id, removed_by="").defer("sheet")
    billed = {e.name: e.wrestler for e in entrants.select_related("wrestler__handler")}
    names = tally.placing(result_from_json(outcome.result or {}))
    return [wrestler for name in names if (wrestler := billed.get(name))]


def captains_in_doubt(draft: Draft) -> bool:
    """Whether the Survival has been voided or rolled again since the captains were named."""
    return draft.named_from_id != standing_roll(draft.season)


def check_ranking(wrestlers: Sequence[Wrestler]) -> None:
    """What a placing and a ranked list must both be."""
    if len(wrestlers) > MAX_RANKED:
        raise Refusal(f"That ranks {len(wrestlers):,} wrestlers; the limit is {MAX_RANKED}.")
    times = Counter(wrestlers)
    active = set(Wrestler.objects.active().values_list("pk", flat=True))
    problems = [f"{one} is there more than once." for one in times if times[one] > 1]
    problems += [f"{one} isn't an active wrestler." for one in times if one.pk not in active]
    if problems:
        raise Refusal(*problems)
