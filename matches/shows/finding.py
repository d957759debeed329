"""Looking up the show or the match that an address names."""

from django.shortcuts import get_object_or_404

from matches.shows.models import Match, Show
from roster.accounts.models import Viewer


def show_at(pk: int) -> Show:
    return get_object_or_404(Show.objects.select_related("season"), pk=pk)


def league_match(viewer: Viewer, pk: int) -> Match:
    """One that is on a show, unlike a visitor's exhibition."""
    matches = Match.objects.visible_to(viewer).exclude(show=None)
    return get_object_or_404(matches.select_related("show__season"), pk=pk)
