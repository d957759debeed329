from dataclasses import replace

import pytest
from django.urls import reverse

from league.lab import asking
from league.lab.models import Run
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.moves import Move
from legion.engine.sheets import format_sheet
from legion.engine.sheets.unfinished import format_entries
from matches.standing_orders.advance import file_in_advance
from roster.seasons.models import Season
from roster.wrestlers.editing import set_strategy
from roster.wrestlers.models import Wrestler
from tests.matches.standing_orders.orders import give_orders, learn_a_move, own
from tests.support.bouts import wrestler as sheet
from tests.support.lab import finish, finish_all
from tests.support.people import make_wrestler
from tests.wording import Says, lines_of

# With STR 8 and nothing else, the five moves of level 1 belong first, and they are last.
BACKWARDS = tuple(Move(f"Move {n}", 5 if n < 10 else 1) for n in range(15))


@pytest.fixture(autouse=True)
def few_matches(monkeypatch):
    monkeypatch.setattr(asking, "MATCHES", 150)
    monkeypatch.setattr(asking, "MATCHES_TO_AN_OPPONENT", 10)
    monkeypatch.setattr(asking, "SEARCH_MATCHES", 4_500)


@pytest.fixture
def mine(client, handler):
    client.force_login(handler)
    return make_wrestler("Mine", handler)


@pytest.fixture
def foe(db):
    return make_wrestler("<b>Foe</b>")


def answer(client, url, data):
    asked = client.post(url, data)
    assert asked.status_code == 302, asked.context["form"].errors
    assert "Stop" in client.get(asked.url).text
    finish_all()
    return client.get(asked.url)


def corner(wrestler):
    return reverse("lab-corner", args=[wrestler.pk])


def test_the_field_is_everyone_else_and_the_answer_is_kept(client, mine, foe):
    make_wrestler("Other")
    page = answer(client, reverse("lab"), {"build": mine.pk})
    [column] = page.context["columns"]
    assert [bar.label for bar in column["by_opponent"].bars] == [foe.name, "Other"]
    for chart in ("endings", "lengths"):
        assert sum(bar.value for bar in column[chart].bars) == pytest.approx(1)
    assert column["chance"] in page.text
    assert foe.name not in page.text
    assert "Mine against the field" in client.get(reverse("lab")).text


def test_an_applicant_compares_two_pasted_sheets(client, handler, foe):
    client.force_login(handler)
    good = format_sheet(sheet("Good"))
    poor = format_sheet(sheet("Poor", strength=8, agility=1, strategy=BACKWARDS))
    data = {"build": "pasted", "build_sheet": poor, "rival": "pasted", "against": foe.pk}
    better = answer(client, reverse("lab"), data | {"rival_sheet": good})
    assert "The better build: Good" in better.text
    assert "Too close to call" in answer(client, reverse("lab"), data | {"rival_sheet": poor}).text


def test_a_bad_sheet_is_explained_and_kept(client, mine, foe):
    page = client.post(reverse("lab"), {"build": "pasted", "build_sheet": "Name: Half Done"})
    assert page.context["form"].errors["build_sheet"]
    assert "Name: Half Done" in page.text
    assert not Run.objects.exists()


def test_a_lone_wrestler_is_told_that_there_is_no_field(client, mine):
    assert "nobody else on the roster" in client.post(corner(mine)).text


def test_changes_are_compared_but_not_saved_and_can_be_taken_further(client, mine, foe):
    url, before = reverse("lab-what-if", args=[mine.pk]), mine.sheet()
    data = {"strength": 8, "speed": 8, "agility": 8, "strategy_text": format_entries(BACKWARDS)}
    page = answer(client, url, data)
    changed = replace(before, strength=8, speed=8, agility=8, strategy=BACKWARDS)
    assert [column["build"] for column in page.context["columns"]] == [changed, before]
    assert Says("better build", "Mine, with your changes") in lines_of(page.text)
    assert Wrestler.objects.get(pk=mine.pk).sheet() == before
    again = client.get(url, {"after": page.context["run"].pk})
    assert again.context["form"].initial == data | {"against": None}
    assert client.get(url, {"after": "9" * 30}).context["form"].initial["strength"] == 5


def test_an_opponents_new_order_makes_no_new_question(mine, fed):
    def ask():
        return asking.try_out(actor=mine.handler, builds=[mine.sheet()], against=fed["B1"])

    first = ask()
    set_strategy(actor=fed["B1"].handler, wrestler=fed["B1"], strategy=sheet("").strategy[::-1])
    assert ask() == first


def test_a_better_list_is_adopted_unless_the_moves_have_changed(client, mine, foe, booker):
    Wrestler.objects.filter(pk=mine.pk).update(strength=8, agility=1)
    set_strategy(actor=mine.handler, wrestler=mine, strategy=BACKWARDS)
    page = answer(client, corner(mine), {"do": "search", "against": foe.pk})
    assert "Adopt this list" in page.text
    run = page.context["run"]
    with pytest.raises(NotAllowed):
        asking.adopt_list(actor=booker, run=run)

    set_strategy(actor=mine.handler, wrestler=mine, strategy=(Move("New", 2), *BACKWARDS[1:]))
    adopt = reverse("lab-adopt", args=[run.pk])
    assert "have changed since this search" in client.post(adopt, follow=True).text
    set_strategy(actor=mine.handler, wrestler=mine, strategy=BACKWARDS)
    assert Says("now the list", mine.name) in lines_of(client.post(adopt, follow=True).text)
    mine.refresh_from_db()
    assert mine.strategy == run.result["strategy"]
    assert mine.strategy_list[0].level == 1


def test_a_better_list_comes_with_word_of_what_stood_in_and_what_overrides_it(client, mine, fed):
    fed.turn_on("orders", "advance_orders")
    give_orders(mine)
    learn_a_move(mine)
    file_in_advance(**own(mine), show=fed.week(2), strategy=mine.strategy_list)
    fed.show(1, "A1 v B1")

    def page_of_a_gain(against):
        run = asking.search_lists(actor=mine.handler, wrestler=mine, against=against)
        result = {"strategy": mine.strategy[::-1], "before": [400, 600, 0], "after": [600, 400, 0]}
        Run.objects.filter(pk=run.pk).update(state="done", result=result)
        return client.get(reverse("lab-answer", args=[run.pk]))

    assert "no published list" not in page_of_a_gain(fed["B1"]).text
    assert "B2 has no published list" in page_of_a_gain(fed["B2"]).text
    page = page_of_a_gain(None)
    assert Says(2, "4 opponents", "no published list") in lines_of(page.text)
    saved = client.post(reverse("lab-adopt", args=[page.context["run"].pk]), follow=True).text
    assert "Big Hello stands in for" in saved
    assert Says(fed.week(2), "still use", "filed") in lines_of(saved)


def test_a_gain_within_the_noise_is_not_offered(client, mine, foe):
    run = asking.search_lists(actor=mine.handler, wrestler=mine, against=foe)
    result = {"strategy": mine.strategy[::-1], "before": [500, 500, 0], "after": [520, 480, 0]}
    Run.objects.update(state="done", result=result)
    page = client.get(reverse("lab-answer", args=[run.pk])).text
    assert "No clear gain" in page
    assert "Adopt" not in page
    with pytest.raises(Refusal, match="hasn't found a better list"):
        asking.adopt_list(actor=mine.handler, run=run)


def test_points_in_hand_are_weighed_or_else_the_next_levels(client, mine, foe):
    assert asking.weigh_points(actor=mine.handler, wrestler=mine, against=foe).inputs["points"] == 2
    Wrestler.objects.filter(pk=mine.pk).update(highest_level=2, agility=5)
    run = finish(asking.weigh_points(actor=mine.handler, wrestler=mine, against=foe))
    page = client.get(reverse("lab-answer", args=[run.pk]))
    labels = {bar.label for bar in page.context["chart"].bars}
    assert labels == {"STR to 6", "SPD to 6", "AGY to 6", "Without them"}
    assert reverse("wrestler-points", args=[mine.pk]) in page.text
    Wrestler.objects.filter(pk=mine.pk).update(highest_level=4, strength=8, speed=7)
    assert "spent every point" in client.post(corner(mine), {"do": "points"}).text


def test_not_even_staff_take_someone_elses_wrestler_to_the_lab(mine, foe, commissioner):
    for ask in (asking.search_lists, asking.weigh_points):
        with pytest.raises(NotAllowed):
            ask(actor=commissioner, wrestler=mine, against=foe)


def test_the_search_can_be_turned_off(client, mine, foe):
    run = asking.search_lists(actor=mine.handler, wrestler=mine, against=foe)
    assert "Improve my list" in client.get(corner(mine)).text
    Season.objects.update(lab="no-search")
    assert "Improve my list" not in client.get(corner(mine)).text
    assert "turned off" in client.post(corner(mine), {"do": "search"}).text
    with pytest.raises(Refusal, match="turned off"):
        asking.adopt_list(actor=mine.handler, run=run)
    assert client.post(corner(mine), {"do": "try"}).status_code == 302


def test_the_lab_can_be_closed(client, mine, foe):
    links = [f'href="{reverse("lab")}"', f'href="{corner(mine)}"']
    assert all(link in client.get(mine.get_absolute_url()).text for link in links)
    Season.objects.update(lab="off")
    assert not any(link in client.get(mine.get_absolute_url()).text for link in links)
    assert client.get(reverse("lab")).status_code == 404
    with pytest.raises(Refusal, match="closed"):
        asking.try_out(actor=mine.handler, builds=[mine.sheet()], against=foe)
    with pytest.raises(Refusal, match="closed"):
        asking.weigh_points(actor=mine.handler, wrestler=mine, against=foe)
