"""Every feature's to-dos, as one list for the home page."""

from django.urls import reverse
from django.utils import timezone

from league.draft.stages import Stage, stage_of
from league.seasons.checklist import Milestone, checklist, next_step
from league.seasons.weeks import overdue_week
from legion.core.features import ToDo, features
from roster.accounts.models import Handler
from roster.seasons.models import Season


def for_viewer(viewer: Handler, season: Season) -> list[ToDo]:
    """Trouble with the site, then what is soonest due, and then what has no deadline."""
    asked = (of for feature in features() if feature.is_on(season) for of in feature.to_dos)
    to_dos = [to_do for of in asked for to_do in of(viewer, season)]
    if viewer.is_commissioner:
        to_dos = [*_for_commissioner(season, to_dos), *to_dos]
    elif viewer.is_staff and stage_of(season) in (Stage.PLACED, Stage.CAPTAINS_NAMED):
        # The draft board tells everyone that it is waiting for the booker.
        to_dos = [*_next_step(season, to_dos), *to_dos]
    distinct = {(to_do.url, to_do.text): to_do for to_do in to_dos}.values()
    now = timezone.now()
    return sorted(distinct, key=lambda one: (not one.is_trouble, one.due is None, one.due or now))


def _for_commissioner(season: Season, others: list[ToDo]) -> list[ToDo]:
    if overdue := overdue_week(season):
        text = f"The schedule has fallen behind: {overdue} wasn't announced by its deadline."
        url = reverse("schedule-move-on", args=[season.pk])
        return [ToDo(text, url, "Move the schedule on", press=True, due=overdue.sheet_deadline)]
    return _next_step(season, others)


def _next_step(season: Season, others: list[ToDo]) -> list[ToDo]:
    step = next_step(checklist(season))
    if step is None or any(_covers(to_do, step) for to_do in others):
        return []
    return [ToDo(f"{step.title}. {step.note}".strip(), step.url, step.button, due=step.due)]


def _covers(to_do: ToDo, step: Milestone) -> bool:
    """A page's buttons have addresses below its own, and a show's to-dos start with its name."""
    return to_do.url.startswith(step.url) or to_do.text.startswith(f"{step.title} ")
