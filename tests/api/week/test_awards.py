from unittest.mock import ANY

from roster.wrestlers.models import Wrestler
from tests.league.playing import overturn, play
from tests.support.api import Api, failure, ok
from tests.support.leagues import Fed
from tests.support.stories import write


def test_the_weekly_award_is_given_once_and_moved_with_a_reason(fed, staff, reader):
    award, before = f"shows/{fed.week(1).pk}/award/", fed["A1"].hp
    assert ok(reader.get(award))["state"] == "not-due"
    assert failure(staff.put(award, {"wrestler": fed["A1"].pk}))[0] == 422
    write(fed["A1"].handler, match=play(fed, 1, "A1 v B1").matches.get())
    assert ok(staff.get(award))["candidates"] == [
        {"id": fed["A1"].pk, "name": "A1", "wrote": ["A1 vs. B1"]}
    ]
    assert ok(reader.get(award)) == {
        "state": "to-give",
        "winner": None,
        "hp": 3,
        "candidates": [],
        "ropes": [],
        "proposed_ropes": [],
        "version": ANY,
    }

    for _ in range(2):
        assert ok(staff.put(award, {"wrestler": fed["A1"].pk}))["winner"]["name"] == "A1"
    assert fed["A1"].hp == before + 3
    assert failure(staff.put(award, {"wrestler": fed["B1"].pk})) == (422, "refused", ["reason"])
    assert ok(staff.put(award, {"wrestler": None, "reason": "Copied"}))["state"] == "not-given"
    assert fed["A1"].hp == before


def test_the_commissioner_gives_the_awards_and_the_cup(commissioner):
    fed, boss = Fed(weeks=["challenge"]), Api(commissioner)
    season = f"seasons/{fed.season.pk}"
    assert failure(boss.post(f"{season}/cup/give/"))[0] == 422
    match = play(fed, 1, "A1 v B1").matches.get()
    mvp = ok(boss.post(f"{season}/awards/confirm/"))["awards"][0]
    assert mvp["shortlist"] == [{"id": fed["A1"].pk, "name": "A1", "figure": 2}]
    assert (mvp["kind"], mvp["holders"]) == ("mvp", mvp["nominees"])

    other = {"kind": "mvp", "winners": [fed["B2"].pk]}
    assert failure(boss.post(f"{season}/awards/decide/", other))[2] == ["reason"]
    decided = ok(boss.post(f"{season}/awards/decide/", other | {"reason": "Heart"}))
    assert decided["awards"][0]["holders"][0]["name"] == "B2"

    for _ in range(2):
        assert ok(boss.post(f"{season}/cup/give/"))["cup"]["teams"][0]["name"] == "Team A"
    assert fed["A2"].cups == 1
    overturn(fed, match)
    assert ok(Api().get(f"{season}/awards/"))["cup"]["in_doubt"]
    assert not ok(boss.post(f"{season}/cup/keep/", {"reason": "Too late"}))["cup"]["in_doubt"]


def test_an_award_cannot_go_to_somebody_who_had_no_part_in_the_season(commissioner):
    fed = Fed(weeks=["challenge"])
    play(fed, 1, "A1 v B1")
    veteran = fed.sign("Veteran")
    veteran.ledger.all().delete()
    Wrestler.objects.filter(pk=veteran.pk).update(status="retired")
    body = {"kind": "mvp", "winners": [veteran.pk], "reason": "Old times"}
    reply = Api(commissioner).post(f"seasons/{fed.season.pk}/awards/decide/", body)
    assert failure(reply) == (422, "refused", ["winners"])


def test_level_teams_get_one_playoff(commissioner):
    fed, boss = Fed(weeks=["challenge"]), Api(commissioner)
    season = f"seasons/{fed.season.pk}"
    play(fed, 1, "A1 v B1", "B2 v A2")
    playoff = ok(boss.post(f"{season}/cup/playoff/"))
    assert ok(boss.post(f"{season}/cup/playoff/")) == playoff
    cup = ok(boss.get(f"{season}/awards/"))["cup"]
    assert (len(cup["leaders"]), cup["playoff"]) == (2, playoff["id"])
