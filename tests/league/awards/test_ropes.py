"""The honours of the night, and the columns that came with them."""

import csv
from collections import Counter
from hashlib import sha256
from itertools import count

import pytest
from django.urls import reverse

from league.awards.performances import performances_in
from league.awards.ropes import contenders_on, give_ropes, proposal_from, ropes_of
from league.awards.weekly import weekly_entry
from league.standings.statistics import wrestler_table
from legion.core.models import Notice
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.rolling import roll
from legion.engine.transcript import Transcript
from matches.results.corrections import enter_ruling, void_match
from matches.results.models import Outcome
from matches.shows import sealing
from tests.league.playing import last_log, play, waiting
from tests.support.api import Api, failure, ok
from tests.support.bouts import bout_of
from tests.wording import Says, lines_of


@pytest.fixture(autouse=True)
def _seeded_secrets(monkeypatch):
    numbers = count()
    monkeypatch.setattr(sealing, "fresh_secret", lambda: sha256(b"%d" % next(numbers)).hexdigest())


@pytest.fixture
def show(fed):
    return fed.show(1, "A1 v B1", "A2 v B2")


def holders(show):
    return {rope.place: rope.wrestler.name for rope in ropes_of(show)}


def give(fed, show, *names, **more):
    wrestlers = [name and fed[name] for name in names]
    give_ropes(**{"actor": fed.booker, "show": show, "wrestlers": wrestlers} | more)


def figures(column):
    rows = wrestler_table(None)
    return {row.wrestler.name: getattr(row, column) for row in rows if getattr(row, column)}


@pytest.mark.slow
def test_the_measure_favours_neither_long_nor_crowded_matches_and_lets_losers_place():
    placed = Counter()
    for night in range(100):
        line_ups = ["AB", "CD", "EF", "GH", "STUVWXYZ"]
        bouts = [bout_of(*names, seed=f"{night}{names}") for names in line_ups]
        rolls = sorted((Transcript(b, roll(b)) for b in bouts), key=lambda t: len(t.result.dice))
        marks = [
            (performance.marks, length, one, name)
            for length, one in enumerate(rolls)
            for name, performance in performances_in(one).items()
        ]
        for _, length, one, name in sorted(marks, key=lambda mark: -mark[0])[:3]:
            placed["royal" if len(one.bout.sides) > 2 else "long" if length > 1 else "short"] += 1
            placed["loser"] += name != one.bout.sides[one.result.winner][0].name
    assert 45 < placed["royal"] <= 150  # it has half the wrestlers
    assert 2 / 3 < placed["long"] / placed["short"] < 3 / 2
    assert 15 < placed["loser"] < 100


def test_the_awards_one_click_confirms_the_dices_choice(fed, show, client):
    client.force_login(fed.booker)
    fields = client.get(show.get_absolute_url()).context["honours"]["fields"]
    sent = {field.name: field.value() for field in fields}
    client.post(reverse("show-award", args=[show.pk]), sent | {"wrestler": fed["B1"].pk})
    best = sorted(contenders_on(show), key=lambda one: -one.performance.marks)[:3]
    assert list(holders(show).values()) == [one.wrestler.name for one in best]
    assert last_log().summary == Says("as the dice proposed")
    assert (waiting(fed.booker), figures("golden_ropes")) == ("", {best[0].wrestler.name: 1})
    assert [fed[name].hp for name in ("A1", "A2", "B1", "B2")] == [60, 60, 63, 60]

    client.logout()
    top = best[0]
    fold = client.get(show.get_absolute_url()).text.split('<details class="result honours">')[1]
    assert top.wrestler.face_url in fold.split("</details>")[0]
    copy = client.get(reverse("show-export", args=[show.pk, "bbcode"])).text
    assert f"Top Rope: {top.wrestler}" in copy
    assert top.citation in copy
    assert Says("Top Rope", "Week 1") in lines_of(client.get(top.wrestler.get_absolute_url()).text)
    assert Notice.objects.filter(recipient=top.wrestler.handler, subject__contains="Top Rope")


def test_a_refused_rope_gives_no_award_either(fed, show, client):
    client.force_login(fed.booker)
    sent = dict.fromkeys(["wrestler", "top", "center"], fed["A1"].pk)
    reply = client.post(reverse("show-award", args=[show.pk]), sent)
    assert Says("A1", "only one") in lines_of(reply.text)
    assert (weekly_entry(show), holders(show)) == (None, {})


def test_they_are_given_alone_and_to_as_few_as_there_are(fed, client):
    show = fed.show(1, "A1 v B1")
    first, second = proposal_from(contenders_on(show))
    client.force_login(fed.booker)
    sent = {"top": second.wrestler.pk, "center": first.wrestler.pk, "bottom": ""}
    client.post(reverse("show-honours", args=[show.pk]), sent)
    assert holders(show) == {1: second.wrestler.name, 2: first.wrestler.name}
    assert last_log().summary == Says("in place of the dice")
    assert weekly_entry(show) is None


def test_a_written_show_has_no_proposal_but_staff_may_choose(fed):
    show = play(fed, 1, "A1 v B1")
    assert proposal_from(contenders_on(show)) == []
    give(fed, show, "B1")
    assert holders(show) == {1: "B1"}


def test_who_may_give_them_when_and_to_whom(fed, show):
    fed.sign("Idle")
    with pytest.raises(NotAllowed):
        give(fed, show, "A1", actor=fed["A1"].handler)
    with pytest.raises(Refusal, match="Idle has no result"):
        give(fed, show, "Idle")
    rolled = fed.show(2, "A1 v B1", until="rolled")
    with pytest.raises(Refusal, match="Publish"):
        give(fed, rolled, "A1")
    assert contenders_on(rolled) == []
    give(fed, show, "A1", "B1")
    with pytest.raises(Refusal, match="reason"):
        give(fed, show, "B1", "A1")
    give(fed, show, "B1", "A1", reason="The wrong way round")
    assert figures("golden_ropes") == {"B1": 1}


def test_an_honour_lapses_with_its_result(fed, show):
    give(fed, show, "A1", "A2")
    void_match(actor=fed.booker, match=show.matches.first(), reason="Wrong list", roll_again=False)
    assert (holders(show), figures("golden_ropes")) == ({2: "A2"}, {})
    assert "correction" in waiting(fed.booker)
    latest = Notice.objects.filter(about=show.key, is_replaced=False)
    told = {one.recipient.username: f"{one.subject} {one.summary}" for one in latest}
    assert ("Rope" in told["a1"], "Rope" in told["a2"]) == (False, True)
    assert "no longer stands" in told["a1"]
    give(fed, show, "B2", "A2")
    assert holders(show) == {1: "B2", 2: "A2"}
    assert "correction" not in waiting(fed.booker)


def test_old_programs_give_the_award_alone_and_only_the_latest_show_is_asked_for(fed, show):
    api, latest = Api(fed.booker), fed.show(2, "A1 v B1")
    for one in (show, latest):
        assert ok(api.put(f"shows/{one.pk}/award/", {"wrestler": fed["A1"].pk}))["ropes"] == []
    assert waiting(fed.booker) == f"{latest} has no honours yet."

    path = f"shows/{latest.pk}/award/"
    assert len(ok(api.get(path))["proposed_ropes"]) == 2
    assert failure(api.put(path, {}))[2] == ["wrestler"]
    assert failure(api.put(path, {"ropes": [None] * 4}))[2] == ["ropes"]
    ok(api.put(path, {"ropes": [None, fed["B1"].pk]}))
    read = ok(Api().get(path))
    assert [(rope["place"], rope["wrestler"]["name"]) for rope in read["ropes"]] == [(2, "B1")]
    assert (read["winner"]["name"], read["proposed_ropes"], waiting(fed.booker)) == ("A1", [], "")


def test_the_new_columns_come_last(fed, client):
    show = fed.show(1, "A1 v B1", "A2 v B2", "A1 v B2")
    ruled, abandoned, rolled = show.matches.all()
    enter_ruling(actor=fed.booker, match=ruled, by="disqualification", against=1, reason="Chair")
    enter_ruling(actor=fed.booker, match=abandoned, by="no-contest", reason="Fire alarm")
    Outcome.objects.filter(match=rolled).update(disqualified_sides=[1])
    give(fed, show, "A1")
    expected = {"A1": [1, 0, 0], "A2": [0, 0, 1], "B1": [0, 1, 0], "B2": [0, 1, 1]}

    headings, *rows = csv.reader(client.get(reverse("statistics-csv")).text.splitlines())
    assert headings[-3:] == ["Golden Ropes", "Disqualifications", "No contests"]
    assert {row[0]: list(map(int, row[-3:])) for row in rows} == expected
    table = ok(Api().get(f"seasons/{fed.season.pk}/standings/"))["wrestlers"]
    assert {row["name"]: list(row.values())[-3:] for row in table} == expected
    copy = client.get(reverse("statistics-export", args=["markdown"])).text
    assert Says("Golden Ropes", "DQ", "NC") in copy.splitlines()
    profile = client.get(fed["B2"].get_absolute_url()).text
    assert "<td>0</td><td>1</td><td>1</td>\n</tr>" in profile
