"""The balance report for a season's settings."""

from league.lab.models import Run
from league.lab.opponents import usual_rules
from league.lab.runs import find_run, start_run
from league.lab.studies.balance.plan import BALANCE, balance_inputs
from league.lab.studies.study import Json
from legion.engine.progression import Award
from roster.accounts.models import Handler
from roster.permissions import require_commissioner
from roster.seasons.models import Season


def _inputs(season: Season) -> Json:
    captains_hp = season.award_hp[Award.CAPTAIN]
    return balance_inputs(season.scale, usual_rules(season), season.caps, captains_hp)


def find_balance_report(season: Season) -> Run | None:
    return find_run(BALANCE, _inputs(season))


def start_balance_report(*, actor: Handler, season: Season) -> Run:
    require_commissioner(actor)
    return start_run(actor=actor, study=BALANCE, inputs=_inputs(season))
