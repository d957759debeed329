import pytest

from league.booking.absences import declare_absence
from legion.core.models import LogEntry
from matches.results.models import Outcome
from matches.shows.models import Match
from tests.support.api import failure, ok
from tests.support.leagues import work_the_queue
from tests.wording import Says

FRIDAY = "2090-03-24T20:00:00Z"


def at(fed, week):
    return f"shows/{fed.week(week).pk}"


def test_a_week_goes_from_booking_to_publication_with_every_step_sent_twice(fed, staff, reader):
    show = at(fed, 1)

    def twice(step, status=200):
        first = ok(staff.post(f"{show}/{step}/"), status)
        logged = LogEntry.objects.count()
        assert ok(staff.post(f"{show}/{step}/"), status) == first
        assert LogEntry.objects.count() == logged
        return first

    assert len(twice("book")["matches"]) == 2
    assert ok(reader.get("matches/"))["count"] == 0
    assert twice("announce")["state"] == "announced"
    assert twice("lock")["state"] == "locked"
    progress = twice("roll", 202)
    assert (progress["stage"], progress["rolling"], progress["decided"]) == ("rolling", True, 0)
    assert failure(staff.post(f"{show}/publish/"))[:2] == (422, "refused")

    work_the_queue(fed.week(1))
    where = staff.post(f"{show}/roll/")["Location"]
    progress = ok(staff.client.get(where))
    assert (progress["stage"], progress["decided"], progress["undecided"]) == ("rolled", 2, [])
    assert ok(reader.get(f"{show}/"))["state"] == "locked"
    assert twice("publish")["state"] == "published"
    assert [m["result"]["published"] for m in ok(reader.get("matches/"))["results"]] == [True] * 2
    assert Outcome.objects.count() == 2


def test_progress_names_a_failure_and_the_match_can_be_rolled_again(fed, staff):
    show = fed.show(1, "A1 v B1", until="locked")
    match = show.matches.get()
    ok(staff.post(f"shows/{show.pk}/roll/"))
    match.seals.all().delete()
    work_the_queue(show)
    progress = ok(staff.get(f"shows/{show.pk}/progress/"))
    assert not progress["rolling"]
    assert [(m["id"], m["failure"]) for m in progress["undecided"]] == [
        (match.pk, "Its dice aren't sealed.")
    ]
    assert ok(staff.post(f"matches/{match.pk}/roll/"), 202)["rolling"]
    work_the_queue(show)
    assert ok(staff.get(f"shows/{show.pk}/progress/"))["stage"] == "rolled"


def test_booking_says_who_is_left_over_and_why(fed, staff):
    fed.sign("Loner")
    for name in ("A2", "B2", "Loner"):
        declare_absence(actor=fed.booker, wrestler=fed[name], show=fed.week(1))
    card = ok(staff.post(f"{at(fed, 1)}/book/"))
    assert [one["why"] for one in card["left_over"]] == [
        "A2 is absent.",
        "B2 is absent.",
        "Loner is absent.",
    ]
    assert [offer["points"] for offer in card["offers"]] == [2, 2]

    ok(staff.delete(f"matches/{card['matches'][0]['id']}/"), 204)
    left_over = ok(staff.get(f"{at(fed, 1)}/card/"))["left_over"]
    assert left_over[0]["why"] == "A1 hasn't been booked."


def test_a_card_edited_by_hand_is_replaced_only_on_purpose(fed, staff):
    show = at(fed, 1)
    proposed = ok(staff.post(f"{show}/book/"))
    extra = {"type": "singles", "sides": [[fed["A1"].pk], [fed["A2"].pk]], "idempotency_key": "1"}
    added = ok(staff.post(f"{show}/card/", extra), 201)
    assert ok(staff.post(f"{show}/card/", extra))["id"] == added["id"]
    assert ok(staff.post(f"{at(fed, 2)}/card/", extra))["id"] != added["id"]

    card = ok(staff.get(f"{show}/card/"))
    assert (proposed["edited_by_hand"], card["edited_by_hand"]) == (False, True)
    assert {"match": added["id"], "message": Says("A1", "A2", "teammates", "Team A")} in card[
        "clashes"
    ]
    stale = {"replacing": proposed["fingerprint"], "discard_edits": True}
    for body in (None, stale):
        assert failure(staff.post(f"{show}/book/", body)) == (422, "refused", ["discard_edits"])
    again = ok(staff.post(f"{show}/book/", stale | {"replacing": card["fingerprint"]}))
    assert len(again["matches"]) == 2


def test_a_booker_cannot_choose_the_draw(fed, staff):
    assert failure(staff.post(f"{at(fed, 3)}/book/", {"seed": "mine"})) == (
        400,
        "invalid",
        ["seed"],
    )


def test_a_match_is_changed_with_a_loan_until_the_lock(fed, staff):
    agent, show = fed.sign("Agent"), fed.show(1, "A1 v B1", until="announced")
    address = f"matches/{show.matches.get().pk}"
    loan = {"wrestler": agent.pk, "team": fed.teams["B"].pk}
    booking = {"type": "singles", "sides": [[fed["A1"].pk], [agent.pk]], "loans": [loan]}
    match = ok(staff.put(f"{address}/booking/", booking | {"stipulation": "Cage", "written": True}))
    assert (match["name"], match["stipulation"], match["written"]) == ("A1 vs. Agent", "Cage", True)
    assert (match["on_loan"], match["sides"][1][0]["team"]) == ([agent.pk], loan["team"])

    unbooked = staff.put(
        f"{address}/booking/", booking | {"sides": [[fed["A1"].pk], [fed["B1"].pk]]}
    )
    assert unbooked.json()["detail"] == Says("Agent", "on loan", "isn't in")
    ok(staff.post(f"shows/{show.pk}/lock/"))
    assert failure(staff.put(f"{address}/booking/", booking))[0] == 422
    assert failure(staff.delete(f"{address}/"))[0] == 422


@pytest.mark.parametrize(
    ("sides", "status"),
    [([], 422), ([[], []], 422), ([[987654], [987655]], 400), ([[1] * 100] * 3, 400), ([1], 400)],
)
def test_a_bad_line_up_adds_nothing(fed, staff, sides, status):
    reply = staff.post(f"{at(fed, 1)}/card/", {"type": "singles", "sides": sides})
    assert failure(reply)[0] == status
    assert not Match.objects.exists()


def test_times_keep_what_is_left_out_and_an_extension_needs_a_reason(fed, staff):
    times = f"shows/{fed.show(1, 'A1 v B1', until='announced').pk}/times/"
    show = ok(staff.patch(times, {"sheet_deadline": "2090-03-24T21:00:00+01:00"}))
    assert show["sheet_deadline"] == FRIDAY
    show = ok(staff.patch(times, {"publish_at": "2090-03-27T20:00:00Z", "rolls_on_lock": False}))
    assert (show["sheet_deadline"], show["rolls_on_lock"]) == (FRIDAY, False)
    assert failure(staff.patch(times, {"sheet_deadline": None})) == (422, "refused", ["reason"])
    assert (
        ok(staff.patch(times, {"sheet_deadline": None, "reason": "Flu"}))["sheet_deadline"] is None
    )


@pytest.mark.parametrize(
    "time", ["2090-03-24T20:00", "2090-03-24", "9999-12-31T23:59:59-12:00", "2090-02-30T20:00Z", 5]
)
def test_a_time_is_never_guessed(fed, staff, time):
    reply = staff.patch(f"{at(fed, 1)}/times/", {"publish_at": time})
    assert failure(reply) == (400, "invalid", ["publish_at"])


def test_a_show_is_unlocked_until_it_has_a_result(fed, staff):
    body = {"reason": "Too soon", "sheet_deadline": FRIDAY}
    fed.show(1, "A1 v B1", until="locked")
    show = ok(staff.post(f"{at(fed, 1)}/unlock/", body))
    assert (show["state"], show["sheet_deadline"]) == ("announced", FRIDAY)
    fed.show(2, "A1 v B1", until="rolled")
    assert failure(staff.post(f"{at(fed, 2)}/unlock/", body))[0] == 422


def test_an_extra_show_is_added_once_renamed_and_removed(fed, staff, reader):
    show = ok(staff.post("shows/", {"title": "Brawl"}), 201)
    assert ok(staff.post("shows/", {"title": "Brawl"})) == show
    assert ok(staff.patch(f"shows/{show['id']}/", {"title": "Melee"}))["name"] == "Melee"
    assert [one["id"] for one in ok(reader.get("shows/", kind="special"))["results"]] == [
        show["id"]
    ]
    ok(staff.delete(f"shows/{show['id']}/"), 204)
    assert ok(reader.get("shows/", kind="special"))["count"] == 0
    assert failure(staff.delete(f"{at(fed, 1)}/"))[0] == 422


def test_the_seals_given_out_beforehand_are_those_in_the_proof(fed, staff, reader):
    show = fed.show(1, "A1 v B1", until="announced")
    seals = f"shows/{show.pk}/seals/"
    assert ok(reader.get(seals))["seals"][0]["lock_code"] is None
    ok(staff.post(f"shows/{show.pk}/roll/"))
    [seal] = ok(reader.get(seals))["seals"]
    work_the_queue(show)
    ok(staff.post(f"shows/{show.pk}/publish/"))
    proof = ok(reader.get(f"matches/{seal['match']}/transcript/"))["proof"]
    assert (proof["commitment"], proof["lock_code"]) == (seal["commitment"], seal["lock_code"])
