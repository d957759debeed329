"""Doing the Lab's work in this process, where no task is sent because nothing commits."""

from league.lab.feature import catch_up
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
        catch_up()
        if not waiting_steps().exists():
            return
        finish_all()
