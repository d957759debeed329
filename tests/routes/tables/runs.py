from league.lab.runs import start_run
from league.lab.studies.study import Study
from tests.routes.route import BUTTON, OWNER, Route


def run(world):
    study = Study("unanswered", lambda inputs: iter(()), lambda inputs: 1)
    return [start_run(actor=world.owner, study=study, inputs={}).pk]


ROUTES = [Route("run-progress", OWNER, run), Route("stop-run", OWNER, run, BUTTON)]
