from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.shows import actions as shows
from matches.shows.line_ups import substitute
from matches.titles.actions import create_belt, crown, retire, set_stakes, vacate
from matches.titles.histories import history_of
from tests.matches.stories.looking import read
from tests.matches.titles.playing import book, decide
from tests.support.people import make_wrestler
from tests.support.queries import query_counts
from tests.wording import Says, lines_of


def holders(belt):
    return history_of(belt).holder_names if history_of(belt).holders else None


def test_a_voided_match_takes_its_title_change_away_at_once_and_all_that_followed(
    fed, belt, client
):
    first = decide(fed, book(fed, belt, 1, "A1 v B1"), 1)
    second = decide(fed, book(fed, belt, 2, "B1 v A2"), 1)
    assert holders(belt) == "A2"
    assert "the World Title changes hands" in read(client, "match", first.pk)
    assert "World Title" in read(client, "wrestler", fed["A2"].pk)

    void_match(actor=fed.booker, match=first, reason="Wrong", roll_again=False)
    assert holders(belt) == "A1"
    assert "changes hands" not in read(client, "match", first.pk)
    assert Says("no longer counts", "title") in lines_of(read(client, "match", second.pk))
    assert Says("no longer counts", "title") in lines_of(read(client, "title", belt.pk))
    assert "World Title" not in read(client, "wrestler", fed["A2"].pk)
    champions = read(client, "titles").partition("The contenders")[0]
    assert ("A1" in champions, "A2" in champions) == (True, False)

    # A late correction keeps the match's place in the lineage.
    enter_written_result(actor=fed.booker, match=first, winning_sides=[1], note="Right after all")
    assert holders(belt) == "A2"
    assert f"{first.show}</a>, {fed.season}" in read(client, "title", belt.pk)


@pytest.mark.parametrize(("by", "holder"), [("disqualification", "A1"), ("forfeit", "B1")])
def test_a_ruling_against_the_champion(fed, belt, by, holder):
    match = decide(fed, book(fed, belt, 1, "A1 v B1"), 0)
    enter_ruling(actor=fed.booker, match=match, by=by, against=0, reason="A chair")
    assert holders(belt) == holder


def test_a_champion_thrown_out_of_a_three_way_keeps_the_belt(fed, belt):
    match = decide(fed, book(fed, belt, 1, "A1 v B1 v B2"), 1)
    assert holders(belt) == "B1"
    enter_ruling(actor=fed.booker, match=match, by="disqualification", against=0, reason="A chair")
    assert holders(belt) == "A1"


def test_nothing_moves_until_the_show_is_published_even_for_staff(fed, belt, client):
    match = book(fed, belt, 1, "A1 v B1")
    assert "For the World Title" in read(client, "show", match.show_id)
    shows.lock_show(actor=fed.booker, show=match.show)
    pages = [("title", belt.pk), ("titles",), ("match", match.pk), ("wrestler", fed["B1"].pk)]
    before = [read(client, *page) for page in pages]
    decide(fed, match, 1, publish=False)
    assert [read(client, *page) for page in pages] == before
    client.force_login(fed.booker)
    assert "changes hands" not in read(client, "match", match.pk)
    assert holders(belt) == "A1"


def test_a_belt_does_not_give_away_an_unannounced_card(fed, belt, client):
    before = read(client, "title", belt.pk)
    match = fed.show(1, "A1 v B1", until="draft").matches.get()
    set_stakes(actor=fed.booker, match=match, belts=[belt])
    assert read(client, "title", belt.pk) == before
    assert "at stake" not in read(client, "log")


def test_a_substitute_does_not_defend_the_belt(fed, belt, client):
    match = book(fed, belt, 1, "A1 v B1")
    substitute(actor=fed.booker, match=match, outgoing=fed["A1"], incoming=fed["A2"], reason="Ill")
    assert "For the World Title" not in read(client, "show", match.show_id)
    decide(fed, match, 1)
    assert holders(belt) == "A1"


def test_a_stake_is_refused_with_the_reason(fed, belt):
    show = fed.show(1, "A2 v B1", "A1 A2 v B1 B2", "A1 v B2", until="announced")
    absent, tag, fit = show.matches.all()
    for match, reason in ((absent, "held by A1"), (tag, "one wrestler on every side")):
        with pytest.raises(Refusal, match=reason):
            set_stakes(actor=fed.booker, match=match, belts=[belt])
    with pytest.raises(NotAllowed):
        set_stakes(actor=fed["A1"].handler, match=fit, belts=[belt])
    retire(actor=fed.booker, belt=belt, reason="Melted")
    with pytest.raises(Refusal, match="retired"):
        set_stakes(actor=fed.booker, match=fit, belts=[belt])
    vacate(actor=fed.booker, belt=belt, reason="Recast")
    set_stakes(actor=fed.booker, match=absent, belts=[belt])
    shows.lock_show(actor=fed.booker, show=show)
    with pytest.raises(Refusal, match="locked"):
        set_stakes(actor=fed.booker, match=absent, belts=[])


def test_tag_champions_defend_together(fed):
    belt = create_belt(actor=fed.booker, name="Tag Titles", size=2)
    decide(fed, book(fed, belt, 1, "A1 A2 v B1 B2"), 1)
    assert [one.name for one in history_of(belt).holders] == ["B1", "B2"]
    with pytest.raises(Refusal, match="must be one side"):
        book(fed, belt, 2, "A1 B1 v A2 B2")
    with pytest.raises(Refusal, match="two different"):
        crown(actor=fed.booker, belt=belt, holders=[fed["A1"], fed["A1"]], reason="Twice")


def test_decisions_need_a_reason_happen_once_and_mark_own_interest(fed, belt):
    own = make_wrestler("Pet", fed.booker)
    with pytest.raises(Refusal, match="reason"):
        vacate(actor=fed.booker, belt=belt, reason=" ")
    for _ in range(2):
        crown(actor=fed.booker, belt=belt, holders=[own], reason="Mine")
    entry = LogEntry.objects.get(reason="Mine")
    assert (entry.summary, entry.own_interest) == (Says("gave", "World Title", "Pet"), True)
    own.delete()
    assert holders(belt) is None


def test_staff_bring_in_an_old_lineage_in_the_browser(fed, client):
    client.force_login(fed.booker)
    name = 'Zoë "O\'Dea" <3 [b]'
    address = client.post(reverse("title-new"), {"name": name, "size": 1}).url
    assert "already" in client.post(reverse("title-new"), {"name": name.upper(), "size": 1}).text

    def hand_over(holder, since):
        form = {"holder": fed[holder].pk, "since": since, "reason": "From the forum"}
        return client.post(f"{address}crown/", form)

    hand_over("A1", date(2020, 1, 1))
    hand_over("B1", date(2020, 2, 1))
    assert "can&#x27;t start earlier" in hand_over("A2", date(2020, 1, 15)).text
    assert "up to today" in hand_over("A2", timezone.localdate() + timedelta(2)).text
    page = client.get(address)
    assert page.context["reigns"][-1]["days"] == 31
    assert "&lt;3 [b]" in page.text
    assert "<3" not in page.text


@pytest.mark.slow
def test_queries_do_not_grow_with_a_lineage(fed, belt, client):
    first = decide(fed, book(fed, belt, 1, "A1 v B1"), 1)
    pages = [reverse("titles"), belt.get_absolute_url(), first.get_absolute_url()]
    pages += [fed["A1"].get_absolute_url(), reverse("stories")]
    before = query_counts(client, pages)
    for week, line_up in enumerate(["B1 v A2", "A2 v B2", "B2 v A1", "A1 v B1"], start=2):
        decide(fed, book(fed, belt, week, line_up), 1)
    other = create_belt(actor=fed.booker, name="Other", size=1)
    crown(actor=fed.booker, belt=other, holders=[fed["A1"]], reason="Why not")
    assert query_counts(client, pages) == before
