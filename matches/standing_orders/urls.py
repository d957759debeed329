from django.urls import path

from matches.standing_orders.api import corner, weeks
from matches.standing_orders.pages import advance, cards, check_ins, conditional, looking

pages = [
    path(address, view, name=name)
    for address, view, name in (
        ("wrestlers/<id:pk>/cards/", cards.preferences, "wrestler-cards"),
        ("wrestlers/<id:pk>/manager/", cards.manager, "wrestler-manager"),
        ("wrestlers/<id:pk>/orders/", conditional.orders, "wrestler-orders"),
        ("wrestlers/<id:pk>/orders/lists/<id:number>/", conditional.other_list, "other-list"),
        ("wrestlers/<id:pk>/orders/lists/check/", conditional.check_other_list, "other-list-check"),
        ("wrestlers/<id:pk>/orders/lists/remove/", conditional.remove_list, "other-list-remove"),
        ("wrestlers/<id:pk>/advance/", advance.weeks, "wrestler-advance"),
        ("wrestlers/<id:pk>/advance/<id:show_pk>/", advance.file, "advance-list"),
        ("wrestlers/<id:pk>/advance/<id:show_pk>/withdraw/", advance.withdraw, "advance-withdraw"),
        ("wrestlers/<id:pk>/standing-orders/", looking.look, "standing-orders-look"),
        ("seasons/<id:pk>/check-ins/", check_ins.record, "check-ins"),
        ("seasons/<id:pk>/check-ins/<id:handler_pk>/clear/", check_ins.clear, "check-in-clear"),
        ("shows/<id:pk>/check-in/", check_ins.check_in, "check-in"),
        ("shows/<id:pk>/check-in/<id:handler_pk>/excuse/", check_ins.excuse, "check-in-excuse"),
    )
]

api = [
    path(f"api/v1/{address}", view.as_view(), name=f"api-{name}")
    for address, view, name in (
        ("wrestlers/<id:pk>/card-preferences/", corner.CardPreferences, "card-preferences"),
        ("wrestlers/<id:pk>/conditional-orders/", corner.ConditionalOrders, "conditional-orders"),
        ("wrestlers/<id:pk>/advance-lists/", weeks.AdvanceLists, "advance-lists"),
        ("shows/<id:pk>/advance-lists/<id:wrestler_pk>/", weeks.AdvanceListDetail, "advance-list"),
        ("shows/<id:pk>/check-in/", weeks.CheckIn, "check-in"),
        ("seasons/<id:pk>/check-ins/", weeks.SeasonCheckIns, "check-ins"),
    )
]

urlpatterns = [*pages, *api]
