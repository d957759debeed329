from django.urls import include, path, register_converter

from legion.core.converters import IdConverter
from legion.core.views import errors
from legion.ops.health import healthz

register_converter(IdConverter, "id")

urlpatterns = [
    path("", include("roster.accounts.urls")),
    path("", include("roster.applications.urls")),
    path("", include("roster.moving_in.urls")),
    path("", include("roster.wrestlers.urls")),
    path("", include("matches.exhibitions.urls")),
    path("", include("matches.results.urls")),
    path("", include("matches.shows.urls")),
    path("", include("matches.standing_orders.urls")),
    path("", include("matches.stories.urls")),
    path("", include("matches.titles.urls")),
    path("", include("league.awards.urls")),
    path("", include("league.booking.urls")),
    path("", include("league.draft.urls")),
    path("", include("league.entries.urls")),
    path("", include("league.home.urls")),
    path("", include("league.house_rules.urls")),
    path("", include("league.knockouts.urls")),
    path("", include("league.lab.urls")),
    path("", include("league.market.urls")),
    path("", include("league.pick_em.urls")),
    path("", include("league.records.urls")),
    path("", include("league.seasons.urls")),
    path("", include("league.standings.urls")),
    path("", include("league.votes.urls")),
    path("", include("legion.core.urls")),
    path("", include("legion.ops.urls")),
    path("api/v1/", include("legion.core.api.urls")),
    path("healthz", healthz, name="healthz"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
