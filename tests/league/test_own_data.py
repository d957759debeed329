import json
from io import BytesIO
from zipfile import ZipFile

from django.urls import reverse

from league.booking.absences import declare_absence
from league.booking.orders import issue_challenge, set_pairs
from league.seasons.rollover import say_returning
from matches.shows.line_ups import give_lucky_word
from tests.league.draft.weekend import Weekend


def download(client, handler):
    client.force_login(handler)
    with ZipFile(BytesIO(client.get(reverse("download-data")).getvalue())) as archive:
        return json.loads(archive.read("account.json"))


def column(rows, name):
    return [row[name] for row in rows]


def test_a_download_has_the_handlers_own_season_and_nobody_elses(client, fed):
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    fed.show(3, "A1 v B2", until="draft")
    for letter, other in ("AB", "BA"):
        captain, mate = fed[f"{letter}1"], fed[f"{letter}2"]
        own = {"actor": captain.handler}
        give_lucky_word(match=match, wrestler=captain, word=f"word of {captain}", **own)
        declare_absence(wrestler=captain, show=fed.week(5), **own)
        set_pairs(show=fed.week(2), team=fed.teams[letter], pairs=[(mate, captain)], **own)
        issue_challenge(show=fed.week(4), challenger=captain, opponent=fed[f"{other}2"], **own)
        say_returning(wrestler=captain, **own)

    data = download(client, fed["A1"].handler)
    assert column(data["teams"], "team__name") == ["Team A"]
    assert column(data["matches"], "word") == ["word of A1"]
    assert column(data["absences"], "show__week") == [5]
    assert column(data["pairs"], "starter__name") == ["A2"]
    assert column(data["challenges"], "opponent__name") == ["B2"]
    assert column(data["returning"], "wrestler__name") == ["A1"]


def test_a_ranked_list_is_in_its_captains_download_alone(client, db):
    weekend = Weekend().named()
    weekend.rank(1, 5, 4)
    listed = download(client, weekend[1].handler)["ranked_lists"]
    assert column(listed, "wrestler__name") == ["W5", "W4"]
    assert download(client, weekend.boss)["ranked_lists"] == []
