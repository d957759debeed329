from unittest.mock import ANY

from tests.league.draft.weekend import Weekend
from tests.support.api import Api, failure, ok
from tests.support.leagues import Fed


def test_an_absence_is_for_its_handler_and_staff_to_see(fed, staff, handler_of):
    own, absence = handler_of("A2"), f"shows/{fed.week(1).pk}/absences/{fed['A2'].pk}/"
    for _ in range(2):
        ok(own.put(absence), 204)
    counts = [ok(api.get("absences/"))["count"] for api in (own, staff, handler_of("A1"))]
    assert counts == [1, 1, 0]
    assert ok(staff.get("absences/", show=fed.week(2).pk))["count"] == 0
    ok(own.delete(absence), 204)
    assert ok(staff.get("absences/"))["count"] == 0


def test_an_accepted_challenge_is_booked_and_other_teams_do_not_see_it(db):
    fed = Fed(teams=3)
    ann, bob, cy = (Api(fed[name].handler) for name in ("A1", "B1", "C1"))
    show, two = f"shows/{fed.week(1).pk}", {"challenger": fed["A2"].pk, "opponent": fed["B1"].pk}
    issued = ok(ann.post(f"{show}/challenges/", two), 201)
    assert ok(ann.post(f"{show}/challenges/", two)) == issued
    assert ok(bob.get(f"{show}/challenges/"))["results"] == [issued]
    assert ok(cy.get(f"{show}/challenges/"))["count"] == 0
    challenge, yes = f"challenges/{issued['id']}", {"accept": True}
    assert [failure(api.post(f"{challenge}/answer/", yes))[0] for api in (ann, cy)] == [403, 404]
    assert ok(bob.post(f"{challenge}/answer/", yes))["state"] == "accepted"
    booked = {match["name"] for match in ok(Api(fed.booker).post(f"{show}/book/"))["matches"]}
    assert booked & {"A2 vs. B1", "B1 vs. A2"}
    assert ok(ann.post(f"{challenge}/withdraw/"))["state"] == "withdrawn"


def test_pairs_are_set_and_go_stale_with_an_absence(fed, handler_of):
    captain, show = handler_of("A1"), f"shows/{fed.week(2).pk}"
    pairs = f"{show}/pairs/{fed.teams['A'].pk}/"
    pair = {"starter": fed["A2"].pk, "partner": fed["A1"].pk}
    assert failure(captain.put(pairs, {"pairs": [pair | {"starter": fed["B1"].pk}]}))[0] == 422
    [saved] = ok(captain.put(pairs, {"pairs": [pair]}))["pairs"]
    assert (saved["starter"]["name"], saved["problem"]) == ("A2", "")
    ok(captain.put(f"{show}/absences/{fed['A1'].pk}/"))
    assert "absent" in ok(captain.get(pairs))["pairs"][0]["problem"]


def test_captains_pick_by_hand_and_from_a_private_list(db):
    weekend = Weekend(wrestlers=5, size=2).started()
    first, second = Api(weekend[1].handler), Api(weekend[2].handler)
    ranked = f"teams/{weekend.team(2).pk}/ranked-list/"
    wishes = {"wrestlers": [weekend[5].pk, weekend[4].pk], "at_once": True}
    assert ok(second.put(ranked, wishes)) == wishes | {"version": ANY}
    assert ok(Api(weekend.boss).get(ranked))["wrestlers"] == []

    board = ok(Api().get(f"seasons/{weekend.season.pk}/draft/"))
    assert (board["stage"], board["turns"][0]["team"]["id"]) == ("picking", weekend.team(1).pk)
    for _ in range(2):
        pick = {"wrestler": weekend[5].pk, "number": 1}
        board = ok(first.post(f"teams/{weekend.team(1).pk}/pick/", pick))
    assert [one["wrestler"]["name"] for one in board["picks"]] == ["W5", "W4"]
    assert (board["stage"], [one["name"] for one in board["pool"]]) == ("done", ["W3"])
    members = ok(Api().get("teams/", season=weekend.season.pk))["results"][1]["members"]
    assert [(m["name"], m["captain"], m["pick"]) for m in members] == [
        ("W2", True, None),
        ("W4", False, 2),
    ]
