from django.urls import path

from roster.api import applications, awards, me, review, strategies, upkeep, wrestlers

urlpatterns = [
    path(address, view.as_view(), name=f"api-{name}")
    for address, view, name in (
        ("me/", me.Me, "me"),
        ("applications/", applications.ApplicationList, "applications"),
        ("applications/<id:pk>/", applications.ApplicationDetail, "application"),
        ("applications/<id:pk>/submit/", applications.Submit, "application-submit"),
        ("applications/<id:pk>/copy/", applications.Copy, "application-copy"),
        ("applications/<id:pk>/take-back/", applications.TakeBack, "application-take-back"),
        ("applications/<id:pk>/withdraw/", applications.Withdraw, "application-withdraw"),
        ("applications/<id:pk>/look/", review.Look, "application-look"),
        ("applications/<id:pk>/approve/", review.Approve, "application-approve"),
        ("applications/<id:pk>/request-changes/", review.RequestChanges, "application-changes"),
        ("applications/<id:pk>/decline/", review.Decline, "application-decline"),
        ("wrestlers/", wrestlers.WrestlerList, "wrestlers"),
        ("wrestlers/<id:pk>/", wrestlers.WrestlerDetail, "wrestler"),
        ("wrestlers/<id:pk>/profile/", upkeep.Profile, "wrestler-profile"),
        ("wrestlers/<id:pk>/points/", upkeep.Points, "wrestler-points"),
        ("wrestlers/<id:pk>/status/", upkeep.Status, "wrestler-status"),
        ("wrestlers/<id:pk>/strategy/", strategies.Strategy, "wrestler-strategy"),
        ("wrestlers/<id:pk>/strategy/look/", strategies.Look, "wrestler-look"),
        ("awards/", awards.AwardList, "awards"),
        ("awards/<id:pk>/revoke/", awards.Revoke, "award-revoke"),
    )
]
