from django.urls import path

from league.draft import api
from league.draft.views import board, entering, ranking, survival, upkeep

api_patterns = [
    path("seasons/<id:pk>/draft/", api.DraftBoard.as_view(), name="api-draft-board"),
    path("teams/<id:pk>/pick/", api.Pick.as_view(), name="api-team-pick"),
    path("teams/<id:pk>/ranked-list/", api.TeamRankedList.as_view(), name="api-ranked-list"),
]

urlpatterns = [
    path("seasons/<id:pk>/draft/", board.board, name="draft"),
    path("seasons/<id:pk>/draft/placing/", ranking.placing, name="draft-placing"),
    path("seasons/<id:pk>/draft/survival/", survival.book, name="draft-survival"),
    path("seasons/<id:pk>/draft/captains/", board.name_captains, name="draft-captains"),
    path("seasons/<id:pk>/draft/captains/undo/", board.unname_captains, name="draft-captains-undo"),
    path("seasons/<id:pk>/draft/start/", board.start, name="draft-start"),
    path("seasons/<id:pk>/draft/from-list/", board.pick_from_list, name="draft-pick-from-list"),
    path("seasons/<id:pk>/draft/finish/", board.finish, name="draft-finish"),
    path("seasons/<id:pk>/draft/undo/", board.undo, name="draft-undo"),
    path("seasons/<id:pk>/teams/", entering.enter, name="teams-enter"),
    path("teams/<id:pk>/pick/", board.pick, name="draft-pick"),
    path("teams/<id:pk>/ranked-list/", ranking.ranked_list, name="draft-list"),
    path("teams/<id:pk>/picture/", upkeep.picture, name="team-picture"),
    path("teams/<id:pk>/edit/", upkeep.edit, name="team-edit"),
    path("teams/<id:pk>/line-up/", upkeep.replace, name="team-replace"),
]
