from django.urls import path

from league.votes import api, views

api_patterns = [
    path("seasons/<id:pk>/votes/", api.SeasonVotes.as_view(), name="api-votes"),
    path("seasons/<id:pk>/votes/<slug:key>/", api.VoteDetail.as_view(), name="api-vote"),
    path("seasons/<id:pk>/votes/<slug:key>/ballot/", api.OwnBallot.as_view(), name="api-ballot"),
    path("seasons/<id:pk>/votes/<slug:key>/time/", api.ClosingTime.as_view(), name="api-vote-time"),
    path("seasons/<id:pk>/votes/<slug:key>/close/", api.CloseVote.as_view(), name="api-vote-close"),
]

urlpatterns = [
    path("seasons/<id:pk>/votes/", views.votes, name="votes"),
    path("seasons/<id:pk>/votes/close/", views.close_all, name="votes-close"),
    path("seasons/<id:pk>/votes/<slug:key>/", views.vote, name="vote"),
    path("seasons/<id:pk>/votes/<slug:key>/ballot/", views.cast, name="vote-cast"),
    path("seasons/<id:pk>/votes/<slug:key>/close/", views.close, name="vote-close"),
    path("seasons/<id:pk>/votes/<slug:key>/time/", views.closing_time, name="vote-time"),
]
