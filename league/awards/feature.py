"""What awards add to the league."""

from collections.abc import Iterator

from django.urls import reverse

from league.awards.finish import awards_url, is_over
from league.awards.progress import progress_of
from league.awards.ropes import follow_correction, show_to_honour, shows_with_lapsed_ropes
from league.awards.weekly import weeks_for_staff_to_award
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, ToDo
from legion.core.names import award_name
from legion.engine.phrases import join_names
from matches.signals import result_corrected
from roster.accounts.models import Handler
from roster.seasons.models import Season


def to_dos(viewer: Handler, season: Season) -> Iterator[ToDo]:
    if viewer.is_staff:
        yield from _after_shows(season)
    if viewer.is_commissioner and is_over(season):
        yield from _doubts(season)


def _after_shows(season: Season) -> Iterator[ToDo]:
    weeks = weeks_for_staff_to_award(season)
    for show in weeks:
        url = f"{show.get_absolute_url()}#weekly-award"
        yield ToDo(f"{show} has no Weekly Writer's Award yet.", url, "Give the award")
    if (latest := show_to_honour(season)) and latest not in weeks:
        url = reverse("show-honours", args=[latest.pk])
        yield ToDo(f"{latest} has no honours yet.", url, "Give the honours", optional=True)
    for show in shows_with_lapsed_ropes(season):
        url = reverse("show-honours", args=[show.pk])
        yield ToDo(
            f"A correction took away an honour from {show}.", url, "Look again", optional=True
        )


def _doubts(season: Season) -> Iterator[ToDo]:
    if doubted := progress_of(season).in_doubt:
        names = join_names([award_name(award) for award in doubted])
        yield ToDo(
            f"A change of result has put {names} in doubt.", awards_url(season), "Look again"
        )


FEATURE = Feature(
    to_dos=[to_dos],
    reactions=[result_corrected.then(follow_correction)],
    backup={"league.AwardDecision": WHOLE, "league.EarlyEnd": WHOLE, "league.Rope": WHOLE},
)
