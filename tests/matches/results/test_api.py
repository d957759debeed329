from legion.core.api.errors import NOTHING_HERE
from legion.engine.bout_json import bout_from_json
from legion.engine.result import result_to_json
from legion.engine.rolling import roll
from roster.accounts.models import Role
from tests.support.api import Api, ok
from tests.support.bouts import bout_of
from tests.support.people import make_handler


def test_matches_are_paged_and_a_result_is_null_until_rolled(exhibit, client):
    staff = Api(make_handler("booker", Role.BOOKER))
    rolled, waiting = exhibit(), exhibit(bout_of("Cy", "Di"), rolled=False)
    reply = ok(staff.get("matches/"))
    assert (reply["count"], reply["next"], reply["previous"]) == (2, None, None)
    first, second = reply["results"]
    alone = client.get(f"/api/v1/matches/{rolled.pk}/").json()
    assert "Ann" in alone.pop("recap")
    assert first == alone
    assert first["sides"][0] == [{"id": None, "name": "Ann", "team": None}]
    assert first["result"]["by"] == rolled.outcomes.get().result["falls"][-1]["by"]
    assert (second["id"], second["result"]) == (waiting.pk, None)
    assert client.get(f"/api/v1/matches/{waiting.pk}/transcript/").status_code == 404


def test_a_transcript_can_be_replayed_from_its_own_reply(exhibit, client):
    reply = client.get(f"/api/v1/matches/{exhibit().pk}/transcript/").json()
    assert reply["result"] == result_to_json(roll(bout_from_json(reply["bout"])))
    assert reply["text"].startswith("Match: One-on-One\n")
    assert reply["proof"] is None


def test_an_unknown_address_answers_in_json(db, client):
    for url in ("/api/v1/matches/7/", "/api/v1/nothing/"):
        response = client.get(url)
        assert (response.status_code, response.json()["detail"]) == (404, NOTHING_HERE)
