from django.urls import path

from matches.stables import api, views

_MEMBER = "stables/<id:pk>/members/<id:wrestler>"

api_patterns = [
    path("stables/", api.StableList.as_view(), name="api-stables"),
    path("stables/<id:pk>/", api.StableDetail.as_view(), name="api-stable"),
    path("stables/<id:pk>/members/", api.Invite.as_view(), name="api-stable-invite"),
    path(f"{_MEMBER}/accept/", api.Accept.as_view(), name="api-stable-accept"),
    path(f"{_MEMBER}/decline/", api.Decline.as_view(), name="api-stable-decline"),
    path(f"{_MEMBER}/leave/", api.Leave.as_view(), name="api-stable-leave"),
    path("stables/<id:pk>/disband/", api.Disband.as_view(), name="api-stable-disband"),
    path("stables/<id:pk>/remove/", api.Remove.as_view(), name="api-stable-remove"),
]

urlpatterns = [
    path("wrestlers/stables/", views.stable_list, name="stables"),
    path("wrestlers/stables/new/", views.new, name="stable-new"),
    path("wrestlers/stables/<id:pk>/", views.stable_page, name="stable"),
    path("wrestlers/stables/<id:pk>/edit/", views.edit, name="stable-edit"),
    path("wrestlers/stables/<id:pk>/invite/", views.invite, name="stable-invite"),
    path(f"wrestlers/{_MEMBER}/accept/", views.accept, name="stable-accept"),
    path(f"wrestlers/{_MEMBER}/decline/", views.decline, name="stable-decline"),
    path(f"wrestlers/{_MEMBER}/leave/", views.leave, name="stable-leave"),
    path("wrestlers/stables/<id:pk>/disband/", views.disband, name="stable-disband"),
    path("wrestlers/stables/<id:pk>/remove/", views.remove, name="stable-remove"),
    path("media/stables/<slug:key>.webp", views.picture, name="stable-picture"),
]
