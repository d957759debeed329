"""Awards, Zenith entries, returns and points that are waiting for somebody."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from league.awards.finish import awards_url, is_over, weeks_left
from league.awards.progress import progress_of
from league.entries.models import WrittenEntry
from league.home.waiting import Task
from league.votes.agenda import weeks_for_staff_to_award
from legion.engine.phrases import count_of, join_names
from matches.results.models import Outcome
from matches.shows.models import ZENITH, Entrant, Match, Show
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def for_viewer(viewer: Handler) -> list[Task]:
    season = Season.current()
    own = list(Wrestler.objects.bookable().filter(handler=viewer))
    tasks = [*_entries_to_write(viewer, season), *_points(own, season), *_returns(own, season)]
    if season.resharing_open:
        tasks += _left_behind(viewer, season)
    if viewer.is_staff:
        tasks += [*_weekly_awards(season), *_zeniths_to_judge(season)]
    if viewer.is_commissioner and is_over(season):
        tasks += _doubts(season)
    return tasks


def _undecided_zeniths(season: Season) -> QuerySet[Match]:
    running = Match.objects.filter(
        type=ZENITH, show__season=season, show__state__in=[Show.State.ANNOUNCED, Show.State.LOCKED]
    )
    return running.exclude(Exists(Outcome.objects.live().filter(match=OuterRef("pk"))))


def _closed() -> Q:
    return Q(show__writing_deadline__lte=timezone.now()) | Q(show__entry_closing__isnull=False)


def _entries_to_write(viewer: Handler, season: Season) -> Iterator[Task]:
    written = WrittenEntry.objects.filter(
        show=OuterRef("match__show"), wrestler=OuterRef("wrestler")
    )
    places = Entrant.objects.filter(
        ~Exists(written),
        wrestler__handler=viewer,
        match__in=_undecided_zeniths(season).exclude(_closed()),
    )
    for match, wrestler, name, due in places.values_list(
        "match", "wrestler", "name", "match__show__writing_deadline"
    ):
        url = reverse("entry-write", args=[match, wrestler])
        yield Task(f"{name} is in the Zenith, and has no entry yet.", url, "Write it", due=due)


def _zeniths_to_judge(season: Season) -> Iterator[Task]:
    ready = _undecided_zeniths(season).filter(_closed() | Q(show__writing_deadline=None))
    for match in ready.select_related("show").defer("bout"):
        url = reverse("entries", args=[match.pk])
        yield Task(f"{match.show} has no winners yet.", url, "Judge the Zenith")


def _weekly_awards(season: Season) -> Iterator[Task]:
    for show in weeks_for_staff_to_award(season):
        url = f"{show.get_absolute_url()}#weekly-award"
        yield Task(f"{show} has no Weekly Writer's Award yet.", url, "Give the award")


def _doubts(season: Season) -> Iterator[Task]:
    if doubted := progress_of(season).in_doubt:
        names = join_names([award.label for award in doubted])
        yield Task(
            f"A change of result has put {names} in doubt.", awards_url(season), "Look again"
        )


def _returns(own: list[Wrestler], season: Season) -> Iterator[Task]:
    """Asked from the last week on."""
    is_last_week = weeks_left(season) == 1 and len(season.weeks) > 1
    if not own or not (is_last_week or is_over(season)):
        return
    answered = set(season.return_answers.values_list("wrestler", flat=True))
    if names := [wrestler.name for wrestler in own if wrestler.pk not in answered]:
        yield Task(f"Will {join_names(names)} be back next season?", reverse("returning"), "Answer")


def _left_behind(viewer: Handler, season: Season) -> Iterator[Task]:
    for wrestler in Wrestler.objects.competitors().filter(
        handler=viewer, status=Wrestler.Status.INACTIVE
    ):
        text = f"{wrestler} is sitting out {season}. There is still time to be in its draft."
        yield Task(text, reverse("wrestler-status", args=[wrestler.pk]), "Bring them back")


def _points(own: list[Wrestler], season: Season) -> Iterator[Task]:
    for wrestler in own:
        if season.resharing_open:
            text = f"Until the draft, you may share out the {wrestler.points} points of {wrestler}."
            yield Task(text, reverse("wrestler-share", args=[wrestler.pk]), "Share them out")
        elif (spare := wrestler.unspent_points) > 0:
            text = f"{wrestler} has {count_of(spare, 'attribute point')} to spend."
            yield Task(text, reverse("wrestler-points", args=[wrestler.pk]), "Spend")
