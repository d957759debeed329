"""What can be asked of the Lab. `against` is a wrestler, or None for the whole field."""

from collections.abc import Sequence
from dataclasses import replace

from league.lab.models import Run
from league.lab.opponents import public_sheets, usual_rules
from league.lab.runs import find_run, start_run
from league.lab.studies.balance.plan import BALANCE, balance_inputs
from league.lab.studies.points import POINTS, ways_to_spend
from league.lab.studies.ring_rules import rules_as_inputs
from league.lab.studies.search import SEARCH, names_matter
from league.lab.studies.study import Json, Study
from league.lab.studies.try_out import TRY_OUT, Field, gap_between
from legion.core.actions import action, private_action
from legion.core.refusals import NotAllowed, Refusal
from legion.engine import legality
from legion.engine import wrestler as engine
from legion.engine.bout_json import wrestler_to_json
from legion.engine.house.legality import corner_problems
from legion.engine.moves import Move
from legion.engine.progression import POINTS_PER_LEVEL, TOP_LEVEL, Award
from roster.accounts.models import Handler
from roster.permissions import require_commissioner, require_handler_of
from roster.seasons.models import Season
from roster.wrestlers.editing import set_strategy
from roster.wrestlers.ledger import champion_ids
from roster.wrestlers.models import Wrestler

MATCHES = 10_000
SEARCH_MATCHES = 600_000
MATCHES_TO_AN_OPPONENT = 500
MOST_MATCHES_ON_POINTS = 150_000
MOST_OPPONENTS = 60
MOST_WORK = 2_500_000
"""House rules make a match dearer, so a question that would take more has fewer matches."""
_SEED = "lab"


def own_build(actor: Handler, wrestler: Wrestler) -> engine.Wrestler:
    """As it stands, secret list, orders and all, so for its handler alone."""
    require_handler_of(actor, wrestler)
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler} doesn't wrestle.")
    if wrestler.lacks:
        raise Refusal(f"Finish the sheet of {wrestler} first.")
    season = Season.current()
    sheet = wrestler.sheet(champion=wrestler.pk in champion_ids(season))
    return replace(sheet, corner=wrestler.corner(usual_rules(season).house))


@private_action
def try_out(
    *,
    actor: Handler,
    builds: Sequence[engine.Wrestler],
    against: Wrestler | None,
    wrestler: Wrestler | None = None,
) -> Run:
    """One build, or two to compare. `wrestler` is the actor's own that the first is based on."""
    season = _open_season()
    if wrestler:
        require_handler_of(actor, wrestler)
    if len(builds) not in (1, 2):
        raise Refusal("The Lab tries one build, or compares two.")
    for build in builds:
        faults = [
            *legality.wrestler_problems(build),
            *corner_problems(build),
            *legality.cap_problems(build.strategy, season.caps),
        ]
        if faults:
            raise Refusal(*(f"{build.name}: {fault.message}" for fault in faults))
    inputs = _question(season, builds, wrestler, against)
    matches = max(MATCHES, MATCHES_TO_AN_OPPONENT * len(inputs["opponents"]))
    return _ask(actor, TRY_OUT, inputs | {"matches": matches})


@private_action
def search_lists(*, actor: Handler, wrestler: Wrestler, against: Wrestler | None) -> Run:
    season, build = _open_season(for_search=True), own_build(actor, wrestler)
    has_one_level = len({move.level for move in build.moves}) == 1
    if has_one_level and not names_matter(usual_rules(season).house):
        raise Refusal(f"The moves of {wrestler} are all of one level, so any order is as good.")
    inputs = _question(season, [build], wrestler, against) | {"matches": SEARCH_MATCHES}
    return _ask(actor, SEARCH, inputs)


@action
def adopt_list(*, actor: Handler, run: Run) -> Wrestler:
    _open_season(for_search=True)
    asked = Run.objects.visible_to(actor).filter(pk=run.pk, study=SEARCH.name).exists()
    wrestler = Wrestler.objects.filter(pk=run.inputs["wrestler"]).first() if asked else None
    if not wrestler:
        raise NotAllowed("Only a list that you searched for, for your wrestler, can be adopted.")
    require_handler_of(actor, wrestler)
    found = run.result
    if not (found and found_a_gain(found)):
        raise Refusal("This search hasn't found a better list.")
    strategy = [Move(**entry) for entry in found["strategy"]]
    if set(strategy) != set(wrestler.moves):
        raise Refusal(f"The moves of {wrestler} have changed since this search. Search again.")
    return set_strategy(actor=actor, wrestler=wrestler, strategy=strategy)


def found_a_gain(result: Json) -> bool:
    gap = gap_between(result["after"], result["before"])
    return gap.value > gap.margin


@private_action
def weigh_points(*, actor: Handler, wrestler: Wrestler, against: Wrestler | None) -> Run:
    """The points that are unspent, or else those that the next level brings."""
    season, build = _open_season(), own_build(actor, wrestler)
    points = wrestler.unspent_points
    if points < 1 and wrestler.highest_level < TOP_LEVEL:
        points = POINTS_PER_LEVEL
    ways = len(ways_to_spend(build, points)) if points > 0 else 0
    if not ways:
        raise Refusal(f"{wrestler} has spent every point that a wrestler can earn.")
    matches = min(MATCHES, MOST_MATCHES_ON_POINTS // (ways + 1))
    inputs = _question(season, [build], wrestler, against) | {"points": points, "matches": matches}
    return _ask(actor, POINTS, inputs)


def _ask(actor: Handler, study: Study, inputs: Json) -> Run:
    if (work := study.work(inputs)) > MOST_WORK:
        inputs = inputs | {"matches": inputs["matches"] * MOST_WORK // work}
    return start_run(actor=actor, study=study, inputs=inputs)


def _open_season(*, for_search: bool = False) -> Season:
    season = Season.current()
    if season.lab == Season.Lab.OFF:
        raise Refusal("The commissioner has closed the Strategy Lab for this season.")
    if for_search and season.lab == Season.Lab.NO_SEARCH:
        raise Refusal("The commissioner has turned off the Lab's search for this season.")
    return season


def _question(
    season: Season,
    builds: Sequence[engine.Wrestler],
    own: Wrestler | None,
    against: Wrestler | None,
) -> Json:
    sheets = public_sheets(season)
    if against and against.pk not in sheets:
        raise Refusal(against.why_not_bookable, field="against")
    opponents: tuple[engine.Wrestler, ...]
    if against:
        opponents = (sheets[against.pk],)
    else:
        opponents = tuple(sheet for pk, sheet in sheets.items() if not own or pk != own.pk)
    if not opponents:
        raise Refusal("There is nobody else on the roster to face yet.", field="against")
    field = Field(opponents, usual_rules(season)).sample(MOST_OPPONENTS)
    return {
        "wrestler": own and own.pk,
        "against": against and against.pk,
        "builds": [wrestler_to_json(build) for build in builds],
        "opponents": [wrestler_to_json(opponent) for opponent in field.opponents],
        "field_size": len(opponents),
        **rules_as_inputs(field.rules),
        "seed": _SEED,
    }


def _balance_inputs(season: Season) -> Json:
    captains_hp = season.award_hp[Award.CAPTAIN]
    return balance_inputs(season.scale, usual_rules(season), season.caps, captains_hp)


def find_balance_report(season: Season) -> Run | None:
    return find_run(BALANCE, _balance_inputs(season))


def start_balance_report(*, actor: Handler, season: Season) -> Run:
    require_commissioner(actor)
    return start_run(actor=actor, study=BALANCE, inputs=_balance_inputs(season))
