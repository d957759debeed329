"""The row that an address names."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from league.pick_em.models import Prediction
from matches.shows.models import Show
from roster.accounts.models import Viewer
from roster.seasons.models import Season


def _is_played(season: Season, viewer: Viewer) -> bool:
    """Whether there is anything to read: what was played stays after the rule is turned off."""
    picks = Prediction.objects.visible_to(viewer).filter(match__show__season=season)
    return season.has_pick_em or picks.exists()


def pick_em_season(viewer: Viewer, pk: int) -> Season:
    season = get_object_or_404(Season, pk=pk)
    if not _is_played(season, viewer):
        raise Http404
    return season


def pick_em_week(viewer: Viewer, pk: int) -> Show:
    weeks = Show.objects.filter(week__gte=1).exclude(state=Show.State.DRAFT)
    show = get_object_or_404(weeks.select_related("season"), pk=pk)
    if not _is_played(show.season, viewer):
        raise Http404
    return show
