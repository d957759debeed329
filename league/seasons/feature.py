"""What seasons add to the league."""

from collections.abc import Iterator

from django.urls import reverse

from league.awards.finish import is_over, weeks_left
from league.seasons.models import ReturnAnswer
from legion.core.backup_policy import WHOLE
from legion.core.features import Feature, Rows, ToDo
from legion.engine.phrases import count_of, join_names
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def to_dos(viewer: Handler, season: Season) -> Iterator[ToDo]:
    own = list(Wrestler.objects.active().filter(handler=viewer))
    yield from _points(own, season)
    yield from _returns(own, season)
    if season.resharing_open:
        yield from _left_behind(viewer, season)


def _returns(own: list[Wrestler], season: Season) -> Iterator[ToDo]:
    """Asked from the last week on."""
    if not own or not ((weeks_left(season) == 1 and len(season.weeks) > 1) or is_over(season)):
        return
    answered = set(season.return_answers.values_list("wrestler", flat=True))
    if names := [wrestler.name for wrestler in own if wrestler.pk not in answered]:
        yield ToDo(f"Will {join_names(names)} be back next season?", reverse("returning"), "Answer")


def _left_behind(viewer: Handler, season: Season) -> Iterator[ToDo]:
    for wrestler in Wrestler.objects.competitors().filter(
        handler=viewer, status=Wrestler.Status.INACTIVE
    ):
        text = f"{wrestler} is sitting out {season}. There is still time to be in its draft."
        yield ToDo(text, reverse("wrestler-status", args=[wrestler.pk]), "Bring them back")


def _points(own: list[Wrestler], season: Season) -> Iterator[ToDo]:
    for wrestler in own:
        if season.resharing_open and wrestler.has_attributes:
            text = f"Until the draft, you may share out the {wrestler.points} points of {wrestler}."
            yield ToDo(text, reverse("wrestler-share", args=[wrestler.pk]), "Share them out")
        elif (spare := wrestler.unspent_points) > 0:
            text = f"{wrestler} has {count_of(spare, 'attribute point')} to spend."
            yield ToDo(text, reverse("wrestler-points", args=[wrestler.pk]), "Spend")


def _returning(handler: Handler) -> Rows:
    answers = ReturnAnswer.objects.filter(wrestler__handler=handler).order_by("pk")
    return answers.values("wrestler__name", "season__name", "is_returning")


FEATURE = Feature(
    to_dos=[to_dos],
    personal_data={"returning": _returning},
    backup={"league.ClosingSheet": WHOLE, "league.ReturnAnswer": WHOLE, "roster.Season": WHOLE},
)
