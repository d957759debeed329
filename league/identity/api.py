"""Who the league is."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.views import ApiView, operation
from legion.core.models import League
from matches.stories.pages import public_pages


class LeaguePageSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    url = serializers.CharField(source="get_absolute_url", help_text="Its address on this site.")


class LeagueSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    tagline = serializers.CharField(help_text="Blank if it has none.")
    logo = serializers.CharField(allow_null=True, help_text="Its address on this site, or null.")
    pages = LeaguePageSerializer(many=True, help_text="Its own pages, in the menu's order.")


class TheLeague(ApiView):
    @operation("league_read", "Read who the league is", gives=LeagueSerializer)
    def get(self, request: Request) -> Response:
        """The same for every reader."""
        league = League.current()
        about = {
            "name": league.name,
            "tagline": league.tagline,
            "logo": league.logo.url if league.logo else None,
            "pages": public_pages(),
        }
        return Response(LeagueSerializer(about).data)
