from django.urls import include, path

from matches.pages import corrections, exhibition, line_ups, removing, running, shows, transcripts

urlpatterns = [
    path("exhibition/", exhibition.exhibition, name="exhibition"),
    path("matches/", transcripts.match_list, name="matches"),
    path("matches/<id:pk>/", transcripts.match_page, name="match"),
    path("matches/<id:pk>/as/<slug:style>/", transcripts.match_export, name="match-export"),
    path("matches/<id:pk>/rolls/<id:number>/", transcripts.match_page, name="roll"),
    path(
        "matches/<id:pk>/rolls/<id:number>/as/<slug:style>/",
        transcripts.match_export,
        name="roll-export",
    ),
    path("matches/<id:pk>/roll/", corrections.roll_afresh, name="match-roll"),
    path("matches/<id:pk>/remove/", removing.remove, name="match-remove"),
    path("matches/<id:pk>/ruling/", corrections.ruling, name="match-ruling"),
    path("matches/<id:pk>/void/", corrections.void, name="match-void"),
    path("matches/<id:pk>/winners/", corrections.winners, name="match-winners"),
    path("matches/<id:pk>/substitute/", line_ups.substitute, name="match-substitute"),
    path("matches/<id:pk>/list/", line_ups.file_list, name="match-list"),
    path("matches/<id:pk>/words/<id:wrestler_pk>/", line_ups.lucky_word, name="match-word"),
    path("shows/", shows.schedule, name="shows"),
    path("shows/add/", running.add_special, name="show-add"),
    path("shows/<id:pk>/", shows.show_page, name="show"),
    path("shows/<id:pk>/announce/", running.announce, name="show-announce"),
    path("shows/<id:pk>/lock/", running.lock, name="show-lock"),
    path("shows/<id:pk>/roll/", running.roll, name="show-roll"),
    path("shows/<id:pk>/publish/", running.publish, name="show-publish"),
    path("shows/<id:pk>/times/", running.times, name="show-times"),
    path("shows/<id:pk>/unlock/", running.unlock, name="show-unlock"),
    path("shows/<id:pk>/title/", running.title, name="show-title"),
    path("shows/<id:pk>/rules/", running.try_out, name="show-rules"),
    path("shows/<id:pk>/remove/", running.remove_special, name="show-remove"),
    path("", include("matches.standing_orders.urls")),
    path("api/v1/", include("matches.api.urls")),
]
