"""What a wrestler takes into the ring, and who may know it."""

import json
from io import BytesIO
from random import Random
from unittest.mock import ANY
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.house.corner import (
    PLAIN_CORNER,
    Alignment,
    CardPreferences,
    Corner,
    Discard,
    Fouls,
    NamedList,
    Orders,
)
from legion.engine.house.legality import orders_problems
from legion.engine.house.rules import CardRules, HouseRules
from legion.engine.moves import catalogue
from legion.ops.backups.download import download_backup
from matches.shows.models import Show
from matches.standing_orders.advance import file_in_advance
from matches.standing_orders.cards import set_card_preferences, set_manager
from roster.wrestlers.careers import hand_over, set_status
from roster.wrestlers.models import Wrestler
from roster.wrestlers.refitting import refitted
from tests.matches.standing_orders.orders import backwards, give_orders, own, text_of, told
from tests.support.api import Api, failure, ok
from tests.support.people import make_wrestler
from tests.support.tabs import Tab
from tests.wording import Says

CLEAN = CardPreferences(Fouls.NEVER, ("Second Wind",), (Discard.SURE_THING,))
EVERYTHING = HouseRules(cards=CardRules(), orders=True, stamina=True, arena=True)


def manager_of(handler):
    return make_wrestler("Mouth", handler, kind="manager", strategy=[])


@pytest.fixture
def schemer(fed):
    fed.turn_on("cards", "orders", "advance_orders")
    Wrestler.objects.filter(name="A1").update(alignment="heel")
    wrestler = fed["A1"]
    give_orders(wrestler)
    set_card_preferences(**own(wrestler), preferences=CLEAN)
    set_manager(**own(wrestler), manager=manager_of(wrestler.handler))
    file_in_advance(**own(wrestler), show=fed.week(2), strategy=backwards(wrestler))
    return wrestler


def test_a_corner_holds_only_what_the_rules_look_at(schemer):
    heel = Alignment.HEEL
    assert schemer.corner(HouseRules(), defending=True) == PLAIN_CORNER
    assert schemer.corner(HouseRules(arena=True)) == Corner(heel)
    assert schemer.corner(HouseRules(stamina=True)) == Corner(level=1)
    assert schemer.corner(HouseRules(orders=True)) == Corner(orders=schemer.orders)
    whole = Corner(heel, True, True, 1, CLEAN, schemer.orders)
    assert schemer.corner(EVERYTHING, defending=True) == whole
    assert schemer.corner(EVERYTHING, public=True) == Corner(heel, True, False, 1)


def test_other_lists_stay_legal_whatever_the_moves_become():
    random = Random(8)
    for _ in range(200):
        old, new = (random.sample(catalogue()[::4], 15) for _ in range(2))
        other = (*old, *old[:-1][: random.randrange(15)])
        fitted = refitted(Orders((NamedList("Other", other),)), new)
        assert not list(orders_problems(fitted, new))
        for before, after in zip(other, fitted.lists[0].strategy, strict=True):
            assert after == before or before not in new


def test_a_manager_must_be_an_active_character_of_ones_own_or_arranged_by_staff(fed):
    fed.turn_on("cards")
    Wrestler.objects.filter(name="A1").update(manager="Mouth")
    wrestler, mouth = fed["A1"], manager_of(fed["B1"].handler)
    assert not wrestler.corner(EVERYTHING).manager
    with pytest.raises(Refusal, match="Staff can arrange"):
        set_manager(**own(wrestler), manager=mouth)
    with pytest.raises(Refusal, match="isn't an active manager"):
        set_manager(actor=fed.booker, wrestler=wrestler, manager=fed["B2"])
    set_manager(actor=fed.booker, wrestler=wrestler, manager=mouth)
    assert fed["A1"].corner(EVERYTHING).manager
    assert Says("Mouth", "manager", "A1") in [entry.summary for entry in LogEntry.objects.all()]
    assert told(mouth.handler, "the manager of A1")
    set_status(**own(mouth), status=Wrestler.Status.RETIRED)
    assert not fed["A1"].corner(EVERYTHING).manager


def test_choosing_a_manager_shows_on_the_profile(fed, client):
    fed.turn_on("cards")
    wrestler = fed["A1"]
    client.force_login(wrestler.handler)
    chosen = {"manager": manager_of(wrestler.handler).pk}
    assert "At ringside" in text_of(
        client.post(f"/wrestlers/{wrestler.pk}/manager/", chosen, follow=True)
    )


def test_preferences_are_set_on_the_page_and_a_moved_discard_takes_its_place(fed, client):
    fed.turn_on("cards")
    client.force_login(fed["A1"].handler)
    url = f"/wrestlers/{fed['A1'].pk}/cards/"
    shown = Tab(client, url)["shown"]
    ranks = {one.value: rank for rank, one in enumerate(Discard, 1)} | {"hair": 1, "juiced": 0}
    typed = {"fouls": "never", "spare": ["Low Blow"], "shown": shown, **ranks}
    assert client.post(url, typed).status_code == 302
    saved = CardPreferences(Fouls.NEVER, ("Low Blow",), (Discard.HAIR, *list(Discard)[:5]))
    assert fed["A1"].card_preferences == saved

    stale = client.post(url, typed | {"spare": ["Hot Tag"]})
    assert "changed in another tab" in text_of(stale)
    assert 'value="Hot Tag" checked' in text_of(stale)
    assert fed["A1"].card_preferences == saved


def test_preferences_by_the_api(fed):
    fed.turn_on("cards")
    api, path = Api(fed["A1"].handler), f"wrestlers/{fed['A1'].pk}/card-preferences/"
    sent = {"fouls": None, "spare": ["Hot Tag"], "discards": ["hair"]}
    assert ok(api.put(path, sent)) == ok(api.get(path)) == sent | {"version": ANY}
    assert failure(api.put(path, sent | {"spare": ["Joker"]})) == (422, "refused", ["spare"])
    assert failure(api.put(path, sent | {"discards": ["hair"] * 2}))[2] == ["discards"]


def test_nobody_else_sets_or_sees_them_unlogged(schemer, fed, client):
    with pytest.raises(NotAllowed):
        set_card_preferences(actor=fed.booker, wrestler=schemer, preferences=CLEAN)
    show = fed.show(1, "A1 v B1", until="locked")
    client.force_login(fed.booker)
    for url in (schemer, show, show.matches.get()):
        assert "Desperation" not in text_of(client.get(url.get_absolute_url()))
    seen = text_of(client.post(f"/wrestlers/{schemer.pk}/standing-orders/"))
    assert all(words in seen for words in ("Desperation", "Second Wind", "Week 2"))
    assert [entry.summary for entry in LogEntry.objects.all()].count(
        Says("looked", "standing orders", "A1")
    ) == 1
    assert told(schemer.handler, "looked at the standing orders")


def test_they_go_with_the_wrestler_to_a_new_handler(schemer, fed):
    former, path = schemer.handler, f"wrestlers/{schemer.pk}/advance-lists/"
    hand_over(actor=fed.booker, wrestler=schemer, to=fed["B1"].handler, reason="Swap.")
    assert Api(former).get(path).status_code == 403
    assert [one["week"] for one in ok(Api(fed["B1"].handler).get(path))["results"]] == [2]


def test_they_are_in_the_handlers_download_and_not_the_commissioners(
    schemer, fed, client, commissioner, settings, tmp_path
):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "media"
    fed.show(1, "A1 v B1", until="locked")
    with download_backup(actor=commissioner) as file, ZipFile(file) as backup:
        tables = {name: backup.read(name).decode() for name in backup.namelist()}
    assert any("Mouth" in table for table in tables.values())
    assert not [name for name, table in tables.items() if "Desperation" in table]
    assert not [name for name, table in tables.items() if "sure-thing" in table]
    assert not [
        name for name, table in tables.items() if "advancelist" in name and "level" in table
    ]

    client.force_login(schemer.handler)
    archive = ZipFile(BytesIO(b"".join(client.get("/account/data/").streaming_content)))
    data = json.loads(archive.read("account.json"))
    assert data["standing_orders"][0]["orders"] == schemer.stored_orders
    assert data["advance_lists"][0]["show__week"] == 2


def test_rules_that_are_off_leave_no_trace_and_keep_what_was_set(schemer, fed, client):
    fed.turn_on(has_cards=False, has_orders=False, has_advance_orders=False)
    show, pk = fed.show(1, "A1 v B1", until="announced"), schemer.pk
    traces = ("preferences", "conditional", "in advance", "standing orders", "check in", "ringside")
    for person in (fed.booker, schemer.handler):
        client.force_login(person)
        for url in ("/", schemer.get_absolute_url(), show.get_absolute_url()):
            with CaptureQueriesContext(connection) as queries:
                page = text_of(client.get(url)).lower()
            assert [trace for trace in traces if trace in page] == []
            assert not [q for q in queries if "checkin" in q["sql"] or "advancelist" in q["sql"]]
    for page in ("cards", "manager", "orders", "orders/lists/1", "advance", f"advance/{show.pk}"):
        assert client.get(f"/wrestlers/{pk}/{page}/").status_code == 404
    assert client.get(f"/seasons/{fed.season.pk}/check-ins/").status_code == 404
    for path in ("card-preferences", "conditional-orders", "advance-lists"):
        assert Api(schemer.handler).get(f"wrestlers/{pk}/{path}/").status_code == 404
    with pytest.raises(Refusal, match="doesn't use the house rule"):
        give_orders(schemer)
    assert fed["A1"].card_preferences == CLEAN


def test_a_show_that_tries_a_rule_out_opens_its_page_until_the_lock(fed, client):
    show = Show.objects.create(season=fed.season, kind="special", house_rules=["orders"])
    wrestler = fed["A1"]
    client.force_login(wrestler.handler)
    profile = text_of(client.get(wrestler.get_absolute_url()))
    assert "Conditional orders" in profile
    assert "Card preferences" not in profile
    give_orders(wrestler)
    Show.objects.filter(pk=show.pk).update(state="locked", locked_at=wrestler.debut_at)
    assert client.get(f"/wrestlers/{wrestler.pk}/orders/").status_code == 404
