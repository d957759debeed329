"""Doing the Lab's work in this process, where no task is sent because nothing commits."""

from league.lab.cup_chances import keep_cup_chances_current
from league.lab.expectations import keep_expectations_current
from league.lab.odds import keep_odds_current
from league.lab.tasks import take_step
from league.lab.turns import waiting_steps


def finish_all():
    while waiting_steps().exists():
        take_step()


def finish(run):
    """Returns the run, up to date. It must succeed."""
    run.refresh_from_db()
    while run.is_running and waiting_steps().exists():
        take_step()
        run.refresh_from_db()
    assert run.is_done, f"{run}: {run.problem}"
    return run


def work_out_the_odds():
    """Sweep until the site's own runs are started, done and stored."""
    while True:
        for sweeper in (keep_odds_current, keep_cup_chances_current, keep_expectations_current):
            sweeper()
        if not waiting_steps().exists():
            return
        finish_all()
