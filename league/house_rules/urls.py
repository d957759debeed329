from django.urls import path

from league.house_rules.views import deck, referees, reference, switches

urlpatterns = [
    path("rules/", reference.rules, name="rules"),
    path("moves/", reference.moves, name="moves"),
    path("seasons/<id:pk>/house-rules/", switches.house_rules, name="season-house-rules"),
    path("seasons/<id:pk>/deck/", deck.deck, name="season-deck"),
    path("seasons/<id:pk>/deck/card/", deck.card, name="season-card"),
    path("seasons/<id:pk>/deck/restore/", deck.restore, name="season-deck-restore"),
    path("seasons/<id:pk>/referees/", referees.referees, name="season-referees"),
    path("seasons/<id:pk>/try-out/", switches.try_out, name="season-try-out"),
]
