"""Billing, feuds and time limits, as a booker sets them and a reader sees them."""

import pytest

from matches.shows.models import Match
from matches.stories.feuds import start_feud, with_feuds
from tests.support.api import Api, failure, ok
from tests.support.bouts import sheet_text
from tests.wording import Says, lines_of


def begin_feud(fed, *names):
    cast = [fed[name] for name in names]
    start_feud(actor=cast[0].handler, name="Bad Blood", synopsis="", characters=cast)


def singles(fed, one="A1", other="B1", **more):
    return {"type": "singles", "sides": [[fed[one].pk], [fed[other].pk]], **more}


def test_a_feud_match_has_its_characters_on_different_sides(fed):
    begin_feud(fed, "A1", "B1")
    line_ups = ["A1 v B1", "A1 A2 v B2 B1", "A1 B1 v A2 B2", "A1 v B2"]
    marked = with_feuds(fed.booking(line_up) for line_up in line_ups)
    assert [booking.is_feud for booking in marked] == [True, True, False, False]


def test_the_editor_sets_the_terms_and_the_card_shows_them(fed, client):
    fed.turn_on("cards", "time_limits", "stamina")
    begin_feud(fed, "A1", "B1")
    show = fed.show(1, "A2 v B2", until="announced")
    client.force_login(fed.booker)
    address = f"/shows/{show.pk}/card/add/"
    typed = {"type": "singles", "side-1": fed["A1"].pk, "side-2": fed["B1"].pk}
    refused = client.post(address, typed | {"billing": "special-event", "time_limit": 3}).text
    assert Says("time limit", "5 to 10,000") in lines_of(refused)
    assert 'value="special-event" selected' in refused
    client.post(address, typed | {"billing": "special-event", "time_limit": 25})
    match = show.matches.last()
    assert 'value="True" selected' in client.get(f"/matches/{match.pk}/change/").text
    client.logout()
    export = f"/shows/{show.pk}/card/as/bbcode/"
    for address in (show.get_absolute_url(), match.get_absolute_url(), export):
        text = client.get(address).text
        for words in ("Billed as special event", "Feud match", "25-turn time limit", "Stamina"):
            assert words in text


def test_the_editor_offers_only_what_is_on_and_keeps_the_rest(fed, client):
    show = fed.show(1, fed.booking("A1 v B1", billing="opener", time_limit=9), until="draft")
    client.force_login(fed.booker)
    address = f"/matches/{show.matches.get().pk}/change/"
    assert "House rules" not in client.get(address).text
    typed = {"type": "singles", "side-1": fed["A1"].pk, "side-2": fed["B1"].pk}
    client.post(address, typed | {"stipulation": "Cage"})
    kept = show.matches.values_list("stipulation", "billing", "time_limit").get()
    assert kept == ("Cage", "opener", 9)


def test_the_api_sets_the_terms_and_a_later_feud_changes_nothing(fed):
    fed.turn_on("cards", "time_limits")
    api, show = Api(fed.booker), fed.show(1, "A2 v B2", until="announced")
    added = ok(api.post(f"shows/{show.pk}/card/", singles(fed, billing="opener", time_limit=0)))
    terms = {"rules": ["cards", "time_limits"], "billing": "opener", "feud": False}
    assert added["house_rules"] == terms | {"time_limit": None}
    begin_feud(fed, "A1", "B1", "B2")

    def changed(body):
        return ok(api.put(f"matches/{added['id']}/booking/", body))["house_rules"]

    assert changed(singles(fed, time_limit=None)) == terms | {"time_limit": 40}
    assert changed(singles(fed, other="B2"))["feud"] is True
    assert changed(singles(fed, other="B2", feud=False))["feud"] is False


@pytest.mark.parametrize("term", [{"billing": "opener"}, {"feud": True}, {"time_limit": 20}])
def test_the_api_refuses_a_term_whose_rule_is_off(fed, term):
    reply = Api(fed.booker).post(f"shows/{fed.week(1).pk}/card/", singles(fed, **term))
    assert failure(reply) == (422, "refused", list(term))


def test_an_exhibition_may_use_the_rules_that_the_season_has_on(fed, client):
    fed.turn_on("cards", "stamina")
    typed = {"pick1": "oph", "pick2": "citizen", "billing": "main-event"}
    assert "valid choice" in client.post("/exhibition/", typed | {"house_rules": "arena"}).text
    typed["house_rules"] = ["cards", "stamina"]
    grown = client.post("/exhibition/", typed | {"add": "1"}).context["form"]
    assert grown["house_rules"].value() == ["cards", "stamina"]
    client.post("/exhibition/", typed)
    rules = Match.objects.get(show=None).bout["rules"]
    assert set(rules) == {"check", "version", "cards", "stamina"}
    assert rules["cards"]["billing"] == "main-event"


def test_a_pasted_sheet_brings_the_corner_that_the_chosen_rules_look_at(fed, client):
    fed.turn_on("cards")
    pasted = f"Fouls: never\n{sheet_text('example/citizen.txt')}"
    typed = {"pick1": "oph", "sheet2": pasted, "house_rules": "cards"}
    assert "valid choice" in client.post("/exhibition/", typed | {"billing": "dark match"}).text
    client.post("/exhibition/", typed)
    assert Match.objects.get(show=None).bout["sides"][1][0]["cards"]["fouls"] == "never"
