from django.urls import include, path

from matches.standing_orders.api import corner, weeks
from matches.standing_orders.views import advance, cards, check_ins, conditional

wrestler_api = [
    path("card-preferences/", corner.CardPreferences.as_view(), name="api-card-preferences"),
    path("conditional-orders/", corner.ConditionalOrders.as_view(), name="api-conditional-orders"),
    path("advance-lists/", weeks.AdvanceLists.as_view(), name="api-advance-lists"),
]

api_patterns = [
    path("wrestlers/<id:pk>/", include(wrestler_api)),
    path(
        "shows/<id:pk>/advance-lists/<id:wrestler_pk>/",
        weeks.AdvanceListDetail.as_view(),
        name="api-advance-list",
    ),
    path("shows/<id:pk>/check-in/", weeks.CheckIn.as_view(), name="api-check-in"),
    path("seasons/<id:pk>/check-ins/", weeks.SeasonCheckIns.as_view(), name="api-check-ins"),
]

wrestler_pages = [
    path("cards/", cards.preferences, name="wrestler-cards"),
    path("manager/", cards.manager, name="wrestler-manager"),
    path("orders/", conditional.orders, name="wrestler-orders"),
    path("orders/lists/<id:number>/", conditional.other_list, name="other-list"),
    path("orders/lists/check/", conditional.check_other_list, name="other-list-check"),
    path("orders/lists/remove/", conditional.remove_list, name="other-list-remove"),
    path("advance/", advance.weeks, name="wrestler-advance"),
    path("advance/<id:show_pk>/", advance.file, name="advance-list"),
    path("advance/<id:show_pk>/withdraw/", advance.withdraw, name="advance-withdraw"),
    path("standing-orders/", cards.look, name="standing-orders-look"),
]

urlpatterns = [
    path("wrestlers/<id:pk>/", include(wrestler_pages)),
    path("seasons/<id:pk>/check-ins/", check_ins.record, name="check-ins"),
    path(
        "seasons/<id:pk>/check-ins/<id:handler_pk>/clear/", check_ins.clear, name="check-in-clear"
    ),
    path("shows/<id:pk>/check-in/", check_ins.check_in, name="check-in"),
    path(
        "shows/<id:pk>/check-in/<id:handler_pk>/excuse/", check_ins.excuse, name="check-in-excuse"
    ),
]
