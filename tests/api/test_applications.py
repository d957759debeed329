from pathlib import Path

from legion.core.models import LogEntry
from tests.support.api import Api, failure, ok
from tests.support.people import make_handler, sheet_fields
from tests.support.review import submitted

SHEET = (Path(__file__).parents[2] / "examples" / "oph.txt").read_text(encoding="utf-8")


def test_from_a_pasted_sheet_to_the_roster(handler, booker):
    mine, staff = Api(handler), Api(booker)
    draft = ok(mine.post("applications/", {"sheet": SHEET, "speed": 9}), 201)
    address = f"applications/{draft['id']}/"
    assert (draft["name"], draft["state"], len(draft["strategy"])) == ("OPH", "draft", 15)
    refused = mine.post(f"{address}submit/")
    assert failure(refused) == (422, "refused", [None, None])
    assert [problem["message"] for problem in refused.json()["problems"]] == draft["problems"]
    assert ok(mine.patch(address, {"speed": 5}))["problems"] == []
    assert ok(staff.get("applications/"))["count"] == 0

    ok(mine.post(f"{address}submit/"))
    [waiting] = ok(staff.get("applications/", state="submitted"))["results"]
    assert waiting["handler"] == {"id": handler.pk, "username": "handler"}
    first = ok(staff.get(address))["version"]
    assert failure(staff.post(f"{address}request-changes/")) == (400, "invalid", ["note"])
    ok(staff.post(f"{address}request-changes/", {"note": "Where from?"}))
    assert ok(mine.patch(address, {"hometown": "Leeds"}))["note"] == "Where from?"
    ok(mine.post(f"{address}submit/"))

    assert "has changed" in staff.post(f"{address}approve/", {"version": first}).json()["detail"]
    latest = ok(staff.get(address))["version"]
    approved = ok(staff.post(f"{address}approve/", {"version": latest}))
    assert [one["id"] for one in ok(mine.get("me/"))["wrestlers"]] == [approved["wrestler"]]
    assert ok(Api().get(f"wrestlers/{approved['wrestler']}/profile/"))["hometown"] == "Leeds"


def test_a_sheet_s_faults_come_back_with_their_lines(handler):
    api = Api(handler)
    draft = ok(api.post("applications/", {"sheet": SHEET.replace("DEF: 4", "DEF: 9")}))
    assert draft["warnings"][0].startswith("Line 5:")
    status, code, fields = failure(api.post("applications/", {"sheet": "Hello there"}))
    assert (status, code, set(fields)) == (422, "refused", {"sheet"})


def test_the_same_key_makes_one_application(handler):
    api, body = Api(handler), sheet_fields("Ann") | {"idempotency_key": "first"}
    assert ok(api.post("applications/", body))["id"] == ok(api.post("applications/", body))["id"]


def test_staff_get_the_list_only_by_a_logged_look(handler, booker):
    application, staff = submitted("Ann", handler), Api(booker)
    address = f"applications/{application.pk}/"
    assert ok(staff.get(address))["strategy"] is None
    assert not LogEntry.objects.exists()
    assert ok(staff.post(f"{address}look/"))["strategy"] == application.strategy
    assert "looked at the strategy list" in LogEntry.objects.get().summary
    assert ok(staff.post(f"{address}decline/", {"note": "Full"}))["strategy"] is None


def test_a_draft_that_is_taken_back_is_private_again(handler, booker):
    address, mine = f"applications/{submitted('Ann', handler).pk}/", Api(handler)
    assert Api(make_handler("other")).get(address).status_code == 404
    assert ok(mine.post(f"{address}withdraw/"))["state"] == "withdrawn"
    assert ok(mine.post(f"{address}take-back/"))["state"] == "draft"
    assert Api(booker).get(address).status_code == 404
    assert ok(Api(booker).get("applications/"))["count"] == 0
    ok(mine.delete(address), 204)
    assert not handler.applications.exists()
