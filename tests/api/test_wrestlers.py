from unittest.mock import ANY

import pytest

from legion.core.log import record
from legion.core.notices import notify
from legion.engine.moves import catalogue
from tests.support.api import Api, failure, ok
from tests.support.people import make_wrestler


@pytest.fixture
def ann(handler):
    return make_wrestler("Ann", handler)


def names(reply):
    return [row["name"] for row in ok(reply)["results"]]


def test_a_new_order_shows_to_nobody_but_the_handler(ann, booker):
    mine, address = Api(ann.handler), f"wrestlers/{ann.pk}/"
    public = [ok(Api(booker).get(f"{address}{part}")) for part in ("", "profile/")]
    backwards = ann.strategy[::-1]
    ok(mine.put(f"{address}strategy/", {"strategy": backwards}))
    assert ok(mine.get(f"{address}strategy/")) == {
        "finisher": "The End",
        "strategy": backwards,
        "version": ANY,
    }
    assert [ok(Api(booker).get(f"{address}{part}")) for part in ("", "profile/")] == public


def test_a_list_can_be_typed_and_a_bad_one_changes_nothing(ann):
    mine, address = Api(ann.handler), f"wrestlers/{ann.pk}/strategy/"
    typed = "\n".join(f"{move['name']} (Level {move['level']})" for move in ann.strategy[::-1])
    assert ok(mine.put(address, {"strategy_text": typed}))["strategy"] == ann.strategy[::-1]
    refused = mine.put(address, {"strategy_text": f"{typed}\nDropkcik"})
    assert failure(refused) == (422, "refused", ["strategy_text"])
    assert "Dropkick" in refused.json()["detail"]
    assert failure(mine.put(address, {"strategy": ann.strategy[:3]}))[2] == ["strategy"]
    assert failure(mine.put(address, {})) == (400, "invalid", ["strategy"])
    assert ok(mine.get(address))["strategy"] == ann.strategy[::-1]


def test_staff_s_look_and_filing_are_logged_and_told(ann, booker):
    staff, address = Api(booker), f"wrestlers/{ann.pk}/strategy/"
    assert ok(staff.post(f"{address}look/"))["strategy"] == ann.strategy
    assert failure(staff.put(address, {"strategy": ann.strategy})) == (422, "refused", ["reason"])
    ok(staff.put(address, {"strategy": ann.strategy, "reason": "By post"}))
    log = ok(Api().get("log/", about=ann.get_absolute_url(), actor=booker.pk))["results"]
    assert [entry["summary"].split()[0] for entry in log] == ["filed", "looked"]
    assert ann.handler.notices.count() == 2


def test_awards_bring_a_point_to_spend_and_revoking_takes_it_back(ann, booker, commissioner):
    mine, staff, address = Api(ann.handler), Api(booker), f"wrestlers/{ann.pk}/"
    spend = {"attribute": "agility", "to": 5}
    assert failure(mine.post(f"{address}points/", spend))[0] == 422
    gift = {"wrestler": ann.pk, "kind": "weekly", "reason": "A fine promo"}
    assert failure(staff.post("awards/", gift | {"kind": "mvp"})) == (403, "not_allowed", [])
    assert failure(staff.post("awards/", gift | {"wrestler": 999_999}))[2] == ["wrestler"]
    once = gift | {"idempotency_key": "week 1"}
    assert ok(staff.post("awards/", once), 201) == ok(staff.post("awards/", once))
    for _ in range(20):
        last = ok(staff.post("awards/", gift))
        if ok(mine.get(address))["unspent_points"]:
            break
    assert ok(mine.post(f"{address}points/", spend))["agility"] == 5

    assert ok(staff.post(f"awards/{last['id']}/revoke/", {"reason": "A slip"}))["revoked"]
    assert ok(mine.get(address))["agility"] == 4
    assert [one["id"] for one in ok(Api().get("awards/", revoked="true"))["results"]] == [
        last["id"]
    ]
    assert last["id"] not in [
        one["id"] for one in ok(mine.get("awards/", revoked="false"))["results"]
    ]


def test_a_handler_edits_the_profile_but_not_the_name(ann):
    mine, address = Api(ann.handler), f"wrestlers/{ann.pk}/profile/"
    ok(mine.patch(address, {"hometown": "Leeds"}))
    profile = ok(mine.patch(address, {"alignment": "heel"}))
    assert (profile["hometown"], profile["alignment"]) == ("Leeds", "heel")
    assert failure(mine.patch(address, {"name": "Bo"})) == (403, "not_allowed", [])


def test_the_roster_and_the_catalogue_can_be_searched(ann):
    make_wrestler("Zoë")
    ok(Api(ann.handler).put(f"wrestlers/{ann.pk}/status/", {"status": "retired"}))
    assert names(Api().get("wrestlers/", q="ZOË")) == ["Zoë"]
    assert names(Api().get("wrestlers/", status="retired")) == ["Ann"]
    assert names(Api().get("wrestlers/", handler=ann.handler_id)) == ["Ann"]
    assert names(Api().get("moves/", page_size=200)) == [move.name for move in catalogue()]
    assert "Dropkick" in names(Api().get("moves/", q="drop kick", level=2))
    assert "Dropkick" not in names(Api().get("moves/", q="drop kick", level=5))


def test_the_log_keeps_what_is_held_for_staff(booker):
    record(booker, "voided a match", held_for="show 1")
    assert (ok(Api().get("log/"))["count"], ok(Api(booker).get("log/"))["count"]) == (0, 1)


def test_notices_are_one_s_own_and_are_read_up_to_one(handler, booker):
    api = Api(handler)
    for person, subject in ((handler, "First"), (booker, "Theirs"), (handler, "Second")):
        notify([person], subject)
    second, first, *_ = ok(api.get("notices/"))["results"]
    assert (second["subject"], first["subject"]) == ("Second", "First")
    assert ok(api.get("notices/", after=first["id"]))["results"] == [second]
    ok(api.post("notices/read/", {"up_to": second["id"] - 1}), 204)
    assert ok(api.get("notices/", unread="true"))["results"] == [second]
    assert ok(api.get("me/"))["unread_notices"] == 1
    assert booker.notices.get().read_at is None
