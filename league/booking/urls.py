from django.urls import path

from league.booking.api import absences as absences_api
from league.booking.api import cards
from league.booking.api import orders as orders_api
from league.booking.views import absences, card, match, orders

api_patterns = [
    path("me/away/", absences_api.Away.as_view(), name="api-away"),
    path("absences/", absences_api.AbsenceList.as_view(), name="api-absences"),
    path(
        "shows/<id:pk>/absences/<id:wrestler_pk>/",
        absences_api.AbsenceDetail.as_view(),
        name="api-absence",
    ),
    path("shows/<id:pk>/challenges/", orders_api.ChallengeList.as_view(), name="api-challenges"),
    path(
        "challenges/<id:pk>/answer/",
        orders_api.AnswerChallenge.as_view(),
        name="api-challenge-answer",
    ),
    path(
        "challenges/<id:pk>/withdraw/",
        orders_api.WithdrawChallenge.as_view(),
        name="api-challenge-withdraw",
    ),
    path("shows/<id:pk>/pairs/<id:team_pk>/", orders_api.Pairs.as_view(), name="api-pairs"),
    path("shows/<id:pk>/book/", cards.BookWeek.as_view(), name="api-show-book"),
    path("shows/<id:pk>/card/", cards.ShowCard.as_view(), name="api-show-card"),
    path("matches/<id:pk>/booking/", cards.MatchBooking.as_view(), name="api-match-booking"),
]

urlpatterns = [
    path("shows/add/", match.add_show, name="show-add"),
    path("shows/<id:pk>/title/", match.change_show, name="show-title"),
    path("shows/<id:pk>/book/", card.book, name="show-book"),
    path("shows/<id:pk>/card/", card.editor, name="show-card"),
    path("shows/<id:pk>/card/add/", match.add, name="card-match-add"),
    path("matches/<id:pk>/change/", match.change, name="card-match-change"),
    path("shows/<id:pk>/orders/", orders.orders, name="show-orders"),
    path("absences/", absences.absences, name="absences"),
    path("absences/away/", absences.away, name="away"),
    path("absences/back/", absences.back, name="away-end"),
]
