import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from legion.engine.progression import Award
from roster.seasons.models import Season
from roster.wrestlers.awards import revoke_award
from roster.wrestlers.ledger import carry_over
from roster.wrestlers.models import Wrestler
from tests.league.standings.conftest import written
from tests.support.bouts import AWKWARD_NAMES
from tests.support.people import make_wrestler
from tests.wording import Says, lines_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({}, "Mouth, Søren, Zoë O'Dea, Abe"),
        ({"q": "ZOË"}, "Zoë O'Dea"),
        ({"q": "o\u2019dea  zoe"}, "Zoë O'Dea"),
        ({"q": "soren"}, "Søren"),
        ({"q": "HANDLER"}, "Mouth, Zoë O'Dea"),
        ({"q": "%"}, ""),
        ({"alignment": "heel"}, "Søren"),
        ({"kind": "manager"}, "Mouth"),
        ({"level": "1"}, "Zoë O'Dea"),
        ({"status": "retired"}, "Abe"),
        ({"no_handler": "on", "sort": "name"}, "Abe, Søren"),
        ({"sort": "hp"}, "Søren, Abe, Zoë O'Dea, Mouth"),
        ({"sort": "cups"}, "Abe, Søren, Zoë O'Dea, Mouth"),
        (
            {"q": "\0", "level": "9" * 30, "page": "x", "sort": "strategy", "kind": "manager"},
            "Mouth",
        ),
    ],
)
def test_the_roster_is_searched_filtered_and_sorted(client, handler, query, names):
    make_wrestler("Zoë O'Dea", handler)
    make_wrestler("Søren", hp=85, alignment="heel")
    make_wrestler("Mouth", handler, kind="manager")
    Wrestler.objects.filter(pk=make_wrestler("Abe", hp=70, cups=1).pk).update(status="retired")
    page = client.get("/wrestlers/", query).context["page"]
    assert ", ".join(wrestler.name for wrestler in page) == names


def test_queries_do_not_grow_with_the_roster_or_the_ledger(
    client, commissioner, ann, give, next_season
):
    def queries():
        urls = ["/wrestlers/?q=a", ann.get_absolute_url(), "/api/v1/wrestlers/"]
        with CaptureQueriesContext(connection) as captured:
            for url in [*urls, f"/api/v1/wrestlers/{ann.pk}/"]:
                assert client.get(url).status_code == 200
        return len(captured)

    client.force_login(commissioner)
    client.get("/rules/")  # A page that sets a cookie is never kept, and so asks less.
    few = queries()
    for number in range(4):
        make_wrestler(f"Extra {number}", ann.handler)
        next_season()
        revoke_award(actor=commissioner, entry=give(ann, Award.MVP), reason="Oops")
        give(ann, Award.WEEKLY)
    assert queries() == few


def test_the_ledger_marks_revoked_awards_and_explains_the_cap(client, commissioner, give):
    ann = make_wrestler("Ann", hp=92)
    mvp = give(ann, Award.MVP)
    give(ann, Award.ZENITH)
    revoke_award(actor=commissioner, entry=mvp, reason="Miscounted")
    reply = client.get(ann.get_absolute_url())
    lines = reply.context["seasons"][0].lines
    assert [(line.label, line.hp, line.over_cap, line.is_revoked) for line in lines] == [
        ("Moved in", 92, 0, False),
        ("MVP", 98, 0, True),
        ("Zenith", 100, 3, False),
        ("MVP revoked", 97, 0, False),
    ]
    assert Says("capped", 100, 3) in lines_of(reply.text)
    assert "/revoke/" not in reply.text


def test_a_manager_has_a_bio_and_no_sheet(client, commissioner):
    mouth = make_wrestler("Mouth", kind="manager", persona="Never stops.")
    client.force_login(commissioner)
    text = client.get(mouth.get_absolute_url()).text
    assert "Never stops." in text
    assert not any(words in text for words in ("Tale of the tape", "Give an award", "HP over"))


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_and_bios_stay_text(client, name):
    wrestler = make_wrestler(name, persona="<i>me</i>", hometown="<i>here</i>")
    for url in ("/wrestlers/", wrestler.get_absolute_url()):
        text = client.get(url).text
        assert escape(name) in text
        assert "<i>" not in text


def test_the_api_gives_the_rulebooks_season(client, commissioner, give, next_season):
    oph = make_wrestler("OPH")
    awards = [Award.CAPTAIN, Award.WEEKLY, Award.WEEKLY, Award.ZENITH, Award.IRON_MAN]
    first = Season.current()
    for award in awards:
        give(oph, award)
    revoke_award(actor=commissioner, entry=give(oph, Award.MVP), reason="Miscounted")
    carry_over(oph, second := next_season())
    reply = client.get(f"/api/v1/wrestlers/{oph.pk}/").json()
    assert [reply[key] for key in ("hp", "level", "highest_level", "points")] == [74, 2, 3, 18]
    standing = [{"kind": award.value, "hp": award.hp} for award in awards]
    assert reply["seasons"] == [
        {"season": first.pk, "start_hp": 60, "hp": 87, "awards": standing},
        {"season": second.pk, "start_hp": 74, "hp": 74, "awards": []},
    ]


def test_the_api_lists_those_who_wrestle_unless_asked(client, ann):
    make_wrestler("Mouth", kind="manager")

    def listed(**query):
        return [
            (w["name"], w["hp"]) for w in client.get("/api/v1/wrestlers/", query).json()["results"]
        ]

    assert listed() == [("Ann", 60)]
    assert listed(kind="manager") == [("Mouth", None)]
    assert listed(kind="all") == [("Ann", 60), ("Mouth", None)]
    assert client.get("/api/v1/wrestlers/?kind=ref").status_code == 400


def test_forty_characters_fit_on_one_page(client):
    Wrestler.objects.bulk_create(
        Wrestler(name=f"Extra {n}", name_key=f"extra {n}", kind="other") for n in range(40)
    )
    assert client.get("/wrestlers/").text.count('class="roster-card') == 40


def test_a_card_has_the_published_record_even_for_staff(fed, client):
    written(fed, 1, "A1 v B1")
    fed.show(2, "A1 v B1", until="rolled")
    client.force_login(fed.booker)
    cards = re.findall(r"<article.*?</article>", client.get("/wrestlers/").text, re.DOTALL)
    records = {
        name: re.search(r"(\d)\W(\d)\W(\d)</b>", card).groups()
        for name in ("A1", "B1", "A2")
        for card in cards
        if f">{name}<" in card
    }
    assert records == {"A1": tuple("100"), "B1": tuple("010"), "A2": tuple("000")}


def test_a_fact_too_long_to_go_beside_the_face_is_whole_in_the_bio(client):
    far = "a long way past the edge of the map, " * 3 + "and then left"
    wrestler = make_wrestler("Ann", hometown=far, height="Six feet", nicknames="The Anvil")
    billing, _, bio = client.get(wrestler.get_absolute_url()).text.partition('id="bio"')
    billing = billing.partition("<main")[2]
    facts = (far, "Six feet", "The Anvil")
    assert [fact in billing for fact in facts] == [False, True, True]
    assert [fact in bio for fact in facts] == [True, False, False]
