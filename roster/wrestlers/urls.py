from django.urls import path

from roster.wrestlers.api import awards as awards_api
from roster.wrestlers.api import strategies, upkeep, wrestlers
from roster.wrestlers.views import (
    awards,
    career,
    cropping,
    directory,
    editing,
    points,
    portraits,
    profile,
)

api_patterns = [
    path("wrestlers/", wrestlers.WrestlerList.as_view(), name="api-wrestlers"),
    path("wrestlers/<id:pk>/", wrestlers.WrestlerDetail.as_view(), name="api-wrestler"),
    path("wrestlers/<id:pk>/profile/", upkeep.Profile.as_view(), name="api-wrestler-profile"),
    path("wrestlers/<id:pk>/points/", upkeep.Points.as_view(), name="api-wrestler-points"),
    path("wrestlers/<id:pk>/status/", upkeep.Status.as_view(), name="api-wrestler-status"),
    path(
        "wrestlers/<id:pk>/strategy/", strategies.Strategy.as_view(), name="api-wrestler-strategy"
    ),
    path("wrestlers/<id:pk>/strategy/look/", strategies.Look.as_view(), name="api-wrestler-look"),
    path("awards/", awards_api.AwardList.as_view(), name="api-awards"),
    path("awards/<id:pk>/revoke/", awards_api.Revoke.as_view(), name="api-award-revoke"),
]

urlpatterns = [
    path("wrestlers/<id:pk>/bio/", editing.bio, name="wrestler-bio"),
    path("wrestlers/<id:pk>/crop/", cropping.crop, name="wrestler-crop"),
    path("wrestlers/<id:pk>/moves/", editing.moves, name="wrestler-moves"),
    path("media/portraits/<slug:key>.webp", portraits.portrait, name="portrait"),
    path("media/faces/<slug:key>.webp", portraits.face, name="face"),
    path("media/masks/<slug:key>.webp", portraits.mask, name="mask"),
    path("wrestlers/", directory.roster, name="roster"),
    path("wrestlers/<id:pk>/", profile.profile, name="wrestler"),
    path("wrestlers/<id:pk>/strategy/", profile.strategy, name="wrestler-strategy"),
    path("wrestlers/<id:pk>/points/", points.spend, name="wrestler-points"),
    path("wrestlers/<id:pk>/points/share/", points.share, name="wrestler-share"),
    path("wrestlers/<id:pk>/status/", career.status, name="wrestler-status"),
    path("wrestlers/<id:pk>/hand-over/", career.handover, name="wrestler-handover"),
    path("wrestlers/<id:pk>/award/", awards.give, name="award-give"),
    path("awards/<id:pk>/revoke/", awards.revoke, name="award-revoke"),
]
