from datetime import timedelta

import pytest
from django.db.models import F
from django.utils.html import escape

from legion.core.models import Attempt
from legion.engine.sheets import MAX_SHEET_BYTES, format_sheet
from matches.exhibitions import actions as exhibitions
from matches.shows.models import Match
from tests.support.bouts import sheet_text, wrestler

pytestmark = pytest.mark.django_db

OPH, CITIZEN = sheet_text("example/oph.txt"), sheet_text("example/citizen.txt")
PAIR = {"sheet1": OPH, "sheet2": CITIZEN}


def sheets(*names, **changes):
    return "\n".join(format_sheet(wrestler(name, **changes)) for name in names)


def booked_sides():
    return [[w["name"] for w in side] for side in Match.objects.get().bout["sides"]]


def errors_of(response):
    return " ".join(
        error for errors in response.context["form"].errors.values() for error in errors
    )


def test_pasted_sheets_are_stored_and_rolled(client, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        response = client.post("/exhibition/", {**PAIR, "seed": "week 1", "check": "each"})
    match = Match.objects.get()
    assert response.url == f"/matches/{match.pk}/"
    bout = match.outcomes.get().bout
    assert (bout["type"], bout["seed"], bout["rules"]["check"]) == ("singles", "week 1", "each")


def test_a_picked_wrestler_can_face_a_pasted_one(client):
    client.post("/exhibition/", {"pick1": "oph", "sheet2": sheets("Bo")})
    assert booked_sides() == [["OPH"], ["Bo"]]


@pytest.mark.parametrize(
    ("form", "kind", "sides"),
    [
        ({"sheet1": sheets(*"ABC")}, "three-way", ["A", "B", "C"]),
        ({"sheet1": sheets(*"ABCDE")}, "battle-royal", ["A", "B", "C", "D", "E"]),
        ({"sheet1": sheets(*"AB"), "sheet2": sheets("C"), "type": "tag"}, "tag", ["AB", "C"]),
        ({"sheet1": sheets(*"ABCD"), "type": "tornado"}, "tornado", ["AB", "CD"]),
        (
            {"sheet1": sheets("A"), "sheet2": sheets("B"), "sheet3": sheets("C")}
            | {"team1": "1", "team3": "1"},
            "tag",
            ["AC", "B"],
        ),
    ],
)
def test_the_line_up_follows_from_boxes_teams_and_type(client, form, kind, sides):
    client.post("/exhibition/", form)
    assert Match.objects.get().type == kind
    assert ["".join(side) for side in booked_sides()] == sides


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "two wrestlers or more"),
        ({**PAIR, "type": "tag"}, "at least one of them a team"),
        ({**PAIR, "pick1": "oph"}, "Clear one of them"),
        ({"sheet1": OPH, "sheet2": OPH}, "names must be unique"),
        ({"sheet1": sheets(*"ABC"), "type": "tag"}, "which team"),
        ({**PAIR, "sheet1": "x" * (MAX_SHEET_BYTES + 1)}, "256 kB"),
        ({**PAIR, "sheet1": "a\0b"}, "Null characters"),
        ({"sheet1": sheets(*(f"W{n}" for n in range(30))), "sheet2": OPH}, "the limit is 30"),
        ({"sheet1": sheets(*(f"W{n}" for n in range(13)), hp=250)}, "the limit is 3,000"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(client, form, cause):
    assert cause in errors_of(client.post("/exhibition/", form))
    assert not Match.objects.exists()


def test_every_fault_is_shown_and_what_was_typed_is_kept(client):
    faulty = sheet_text("sheets/three-mistakes.txt")
    response = client.post("/exhibition/", {"sheet1": faulty, "sheet2": CITIZEN})
    assert all(words in errors_of(response) for words in ("Line 2", "14", "German Suplex"))
    assert escape(faulty) in response.text
    assert "Head Scissor Takedown" in response.text


def test_adding_a_wrestler_keeps_the_form_and_rolls_nothing(client):
    response = client.post("/exhibition/", {**PAIR, "add": "1"})
    assert 'name="sheet3"' in response.text
    assert "Head Scissor Takedown" in response.text
    assert not Match.objects.exists()


def test_warnings_reach_whoever_pasted_and_nobody_else(client):
    form = {"sheet1": sheet_text("sheets/two-level-name.txt"), "sheet2": OPH}
    response = client.post("/exhibition/", form, follow=True)
    assert "Big Sur: Line" in response.text
    assert "Big Sur: Line" not in type(client)().get(response.request["PATH_INFO"]).text


def test_a_double_click_makes_one_match_and_a_changed_form_another(client):
    first, second = (client.post("/exhibition/", {**PAIR, "token": "t"}) for _ in range(2))
    assert first.url == second.url
    assert client.post("/exhibition/", {**PAIR, "token": "t", "seed": "x"}).url != first.url


def test_each_visitor_is_limited_in_rate_for_a_while(client):
    for _ in range(exhibitions.PER_VISITOR.most):
        assert client.post("/exhibition/", PAIR).status_code == 302
    refused = client.post("/exhibition/", PAIR)
    assert refused.status_code == 429
    assert "Try again in 10 minutes" in refused.text
    assert "Head Scissor Takedown" in refused.text
    assert Match.objects.count() == exhibitions.PER_VISITOR.most
    assert client.post("/exhibition/", PAIR, REMOTE_ADDR="127.0.0.2").status_code == 302
    Attempt.objects.update(expires_at=F("expires_at") - timedelta(minutes=10))
    assert client.post("/exhibition/", PAIR).status_code == 302


def test_an_oversized_form_is_refused_with_the_limit(client, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
    response = client.post("/exhibition/", {"sheet1": "x" * 2**21})
    assert (response.status_code, "1 MB" in response.text) == (413, True)
