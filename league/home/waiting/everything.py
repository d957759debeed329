"""Every area's tasks, as one list for the home page."""

from django.urls import reverse
from django.utils import timezone

from league.draft.stages import Stage, stage_of
from league.home.waiting import (
    Task,
    accounts,
    booking,
    discord,
    draft,
    ending,
    fans,
    health,
    knockouts,
    market,
    roster,
    shows,
    standing_orders,
    writing,
)
from league.seasons.checklist import Step, checklist, next_step
from league.seasons.weeks import overdue_week
from legion.core.features import features
from roster.accounts.models import Handler
from roster.seasons.models import Season


def for_viewer(viewer: Handler, season: Season) -> list[Task]:
    """Trouble with the site, then what is soonest due, and then what has no deadline."""
    # House rules are given the season, so that one which is off costs no query.
    house_rules = (standing_orders, market, fans, knockouts)
    asked = (of for feature in features() if feature.is_on(season) for of in feature.to_dos)
    tasks = [task for of in asked for task in of(viewer, season)]
    tasks += [task for area in house_rules for task in area.for_viewer(viewer, season)]
    tasks += [
        task
        for area in (draft, shows, writing, booking, ending, roster, discord, accounts)
        for task in area.for_viewer(viewer)
    ]
    if viewer.is_commissioner:
        tasks = [*_for_commissioner(season, tasks), *tasks]
    elif viewer.is_staff and stage_of(season) in (Stage.PLACED, Stage.CAPTAINS_NAMED):
        # The draft board tells everyone that it is waiting for the booker.
        tasks = [*_next_step(season, tasks), *tasks]
    distinct = {(task.url, task.text): task for task in tasks}.values()
    now = timezone.now()
    by_deadline = sorted(distinct, key=lambda task: (task.due is None, task.due or now))
    return [*health.for_viewer(viewer), *by_deadline]


def _for_commissioner(season: Season, others: list[Task]) -> list[Task]:
    if overdue := overdue_week(season):
        text = f"The schedule has fallen behind: {overdue} wasn't announced by its deadline."
        url = reverse("schedule-move-on", args=[season.pk])
        return [Task(text, url, "Move the schedule on", press=True, due=overdue.sheet_deadline)]
    return _next_step(season, others)


def _next_step(season: Season, others: list[Task]) -> list[Task]:
    step = next_step(checklist(season))
    if step is None or any(_covers(task, step) for task in others):
        return []
    return [Task(f"{step.title}. {step.note}".strip(), step.url, step.button, due=step.due)]


def _covers(task: Task, step: Step) -> bool:
    """A page's buttons have addresses below its own, and a show's tasks start with its name."""
    return task.url.startswith(step.url) or task.text.startswith(f"{step.title} ")
