import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.identity.actions import change_names
from legion.core import names
from legion.core.cache import get_or_set, holding_the_league, the_league
from legion.core.models import Edition, League, LogEntry, Notice
from legion.core.refusals import NotAllowed, Refusal
from matches.shows.models import Show
from tests.league.test_queries import League as BusyLeague
from tests.support.tabs import Tab

OWN = {
    "cup": "The <x>Crown",
    "challenge": "Grudge Night",
    "synergy": "Two {by} Two",
    "roulette": "La Rueda",
    "zenith": "=King of the <x>Mountain",
    "survival": "The Gauntlet",
}
# "Zenith: " is a label of pasted results, which is the same in every league.
USUAL = re.compile("Dunn|[Tt]he Cup|Zenith(?!: Ann)|Synergy|Roulette|Survival|: Challenge|<x>")


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ("", ("the Dunn Cup", "The Dunn Cup", "Dunn Cup", "the Cup", "Dunn Cup")),
        ("THE  Crown", ("the Crown", "The Crown", "Crown", "the Crown", "Crown win")),
        (
            "Their Cup",
            ("the Their Cup", "The Their Cup", "Their Cup", "the Their Cup", "Their Cup"),
        ),
        ("La Copa", ("La Copa", "La Copa", "La Copa", "La Copa", "La Copa win")),
    ],
)
def test_a_name_takes_one_article_and_no_plural(commissioner, typed, forms):
    change_names(actor=commissioner, names={"cup": typed})
    cup = names.CUP
    assert (cup.the, cup.opening, cup.bare, cup.short.the, cup.win) == forms


def test_the_rules_give_an_award_one_article(client, commissioner):
    change_names(actor=commissioner, names={"zenith": "Le Chaos"})
    rules = client.get("/rules/").text
    assert "award of Le Chaos" in rules
    assert "the Le Chaos" not in rules


def test_the_form_sets_names_and_puts_them_back(client, commissioner):
    client.force_login(commissioner)
    tab = Tab(client, "/look/")
    tab.press("Save", cup="The Crown", zenith="crown", tagline="Loud")
    assert (tab["zenith"], League.current().names, League.current().tagline) == ("crown", {}, "")
    tab.press("Save", zenith="Summit")
    assert "the Crown" in Client().get("/standings/").text
    assert "Summit" in LogEntry.objects.first().summary
    tab.press("Save", cup="")
    assert League.current().names == {"zenith": "Summit"}


@pytest.mark.parametrize("typed", ["x" * 41, "A\x01", "\u200b", "the roulette"])
def test_a_bad_name_is_refused(commissioner, typed):
    with pytest.raises(Refusal) as refused:
        change_names(actor=commissioner, names={"synergy": typed})
    assert refused.value.field == "synergy"


def test_a_booker_cannot_rename(booker):
    with pytest.raises(NotAllowed):
        change_names(actor=booker, names=OWN)


def test_calendars_are_told_of_a_new_name(fed, commissioner):
    show = fed.show(1, "A1 v B1", until="announced")
    Show.objects.filter(pk=show.pk).update(sheet_deadline="2999-01-01T00:00Z")
    change_names(actor=commissioner, names={show.kind: "Grudge Night"})
    show.refresh_from_db()
    assert (str(show), show.calendar_changes["sheets"][0]) == ("Week 1: Grudge Night", 1)


def test_a_page_reads_the_league_once(fed, client):
    fed.show(1, "A1 v B1", until="published")
    for address in ("/", reverse("shows"), reverse("rules")):
        with CaptureQueriesContext(connection) as asked:
            client.get(address)
        assert sum('FROM "core_league"' in query["sql"] for query in asked) == 1, address


@pytest.mark.django_db(transaction=True)
def test_an_old_name_is_not_kept_in_a_new_edition():
    Edition(pk=1, stamp="a1").save()
    with holding_the_league():
        assert the_league().names == {}
        League(pk=1, names={"cup": "Crown"}).save()  # As another process would.
        Edition(pk=1, stamp="a2").save()
        assert get_or_set("a page", lambda: names.CUP.the) == "the Crown"


@pytest.mark.slow
@pytest.mark.django_db
def test_no_page_of_a_renamed_league_has_a_usual_name():
    League(pk=1, names=OWN).save()
    league = BusyLeague(teams=2, size=2, free_agents=1, weeks=3, past_seasons=1)
    said = {"notices": "\n".join(f"{one.subject} {one.body}" for one in Notice.objects.all())}
    said["notices"] = said["notices"].replace("<x>", "")
    for viewer in (None, league.boss):
        client = Client()
        if viewer:
            client.force_login(viewer)
        for page, address in league.addresses():
            # The help and the API's description are the same in every league.
            if not address.startswith(("/help/", "/api/v1/schema", "/api/docs", "/look/")):
                reply = client.get(address)
                text = reply.getvalue().decode(errors="replace")
                is_marked_up = "html" in reply.get("Content-Type", "")
                said[page, str(viewer)] = text if is_marked_up else text.replace("<x>", "")
    assert "the &lt;x&gt;Crown" in said["standings", "None"]
    assert set(re.findall("(.)=King", said["results-csv (past)", "None"])) == {"'"}
    found = {
        text[max(0, match.start() - 30) : match.end() + 30]: page
        for page, text in said.items()
        for match in USUAL.finditer(text)
    }
    assert found == {}
