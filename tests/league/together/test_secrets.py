"""With every house rule on, what is secret changes no byte that anyone else can get."""

import pytest
from django.urls import reverse

from league.knockouts.actions.ties import book_due_ties
from league.pick_em.actions import make_picks
from league.votes.actions import close_vote
from legion.engine.house.corner import CardPreferences, Fouls
from legion.ops.backups.download import download_backup
from matches.results.corrections import enter_ruling, void_match
from matches.shows.actions import announce_show, lock_show, publish_show
from matches.standing_orders.advance import file_in_advance
from matches.standing_orders.cards import set_card_preferences
from matches.standing_orders.check_ins import check_in
from matches.titles.actions import create_belt, crown, set_stakes
from roster.wrestlers.editing import set_strategy
from tests.backups.files import tables
from tests.league.fans import pick, vote
from tests.league.knockouts.playing import start
from tests.league.market.bazaar import browser
from tests.league.together.full_house import FullHouse, addresses_about, changed, pages_at, sweep
from tests.matches.standing_orders.orders import backwards, give_orders, own, with_a_new_move
from tests.support.crawling import fetch
from tests.support.house import SECRET_LIST, SECRET_SPARE, give_standing_orders
from tests.support.leagues import roll_now, work_the_queue

pytestmark = pytest.mark.slow


@pytest.fixture
def fed(commissioner):
    """Week 1 is in a vote, week 2 is locked, week 3 is announced, and a round of bids is open."""
    fed = FullHouse(commissioner)
    fed.show(1, "A1 v B1")
    start(fed, "A2 B2")
    belt = create_belt(name="The Tin Belt", size=1, **fed.staff)
    crown(belt=belt, holders=[fed["A1"]], reason="The first", **fed.staff)
    give_standing_orders(fed["B1"])
    locked = fed.show(2, "A1 v B1", "A1 A2 v B1 B2", until="draft")
    set_stakes(match=locked.matches.first(), belts=[belt], **fed.staff)
    book_due_ties(show=locked, **fed.staff)
    announce_show(show=locked, **fed.staff)
    picks = {match.pk: fed["A1"].pk for match in locked.matches.filter(cup_tie="")}
    make_picks(actor=fed["C1"].handler, show=locked, picks=picks)
    lock_show(show=locked, **fed.staff)
    check_in(actor=fed["A1"].handler, show=fed.show(3, "A1 v C1", until="announced"))
    fed.open_round()
    sweep()
    return fed


def snapshots(fed, people, shows):
    addresses = list(addresses_about(fed, shows, [fed["A1"]]))
    addresses.append(reverse("bid", args=[fed.round.pk, fed.teams["C"].pk, fed["X"].pk]))
    clients = [browser(person) for person in people]
    for client in clients:
        client.get("/rules/")  # for the cookie that its forms need
    return [(client, pages_at(client, addresses)) for client in clients]


def test_a_roll_that_is_not_published_changes_nothing_for_an_outsider(fed):
    show = fed.week(2)
    seen = snapshots(fed, [None, fed["C1"].handler], [show])

    roll_now(show=show, **fed.staff)
    title_match, _, final = show.matches.all()
    void_match(match=title_match, reason="The wrong list", roll_again=True, **fed.staff)
    enter_ruling(match=final, by="disqualification", against=0, reason="A chair", **fed.staff)
    work_the_queue(show)
    sweep()
    assert [changed(*snapshot) for snapshot in seen] == [[], []]

    publish_show(show=show, **fed.staff)
    client, pages = seen[0]
    telling = [
        reverse("knockout", args=[fed.season.knockouts.get().pk]),
        reverse("api-pick-em", args=[fed.season.pk]),
        reverse("api-records"),
        reverse("hall-of-fame"),
        reverse("votes", args=[fed.season.pk]),
    ]
    assert changed(client, {address: pages[address] for address in telling}) == telling


def make_secret_plans(fed):
    schemer = fed["A1"]
    fed.bid("A", "X", 37, release="A3")
    fed.offer("A2", "B2")
    vote(fed, "week-1", A1="B1")
    pick(schemer.handler, fed.week(3), "C1")
    preferences = CardPreferences(Fouls.NEVER, spare=("Steel Chair",))
    set_card_preferences(**own(schemer), preferences=preferences)
    give_orders(schemer)
    for week in (3, 4):
        file_in_advance(
            **own(schemer), show=fed.week(week), strategy=with_a_new_move(schemer.strategy_list)
        )
    set_strategy(**own(schemer), strategy=backwards(schemer))
    sweep()


def test_a_handlers_plans_change_nothing_for_a_rival_or_for_staff(fed):
    seen = snapshots(fed, [fed["C1"].handler, fed.commissioner], [fed.week(3)])
    make_secret_plans(fed)
    assert [changed(*snapshot) for snapshot in seen] == [[], []]

    fed.settle()
    close_vote(season=fed.season, key="week-1", **fed.staff)
    lock_show(show=fed.week(3), **fed.staff)
    client, pages = seen[0]
    telling = [
        reverse("api-bids", args=[fed.round.pk]),
        reverse("api-vote", args=[fed.season.pk, "week-1"]),
        reverse("api-pick-em-week", args=[fed.week(3).pk]),
    ]
    assert changed(client, {address: pages[address] for address in telling}) == telling


def test_nor_do_they_change_the_commissioners_download(fed, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "media"

    def download():
        with download_backup(actor=fed.commissioner) as file:
            return tables(file)

    before = download()
    make_secret_plans(fed)
    after = download()
    assert "downloaded a backup" in after["core_logentry"].pop()["summary"]
    assert after == before


def test_a_locked_corner_stays_secret_from_staff_and_opponents_until_it_is_published(fed):
    show = fed.week(2)
    roll_now(show=show, **fed.staff)
    addresses = [one for one in addresses_about(fed, [show], [fed["B1"]]) if "/matches/" in one]
    addresses += [reverse("download-data"), show.get_absolute_url()]
    for person in (fed["A1"].handler, fed.commissioner):
        everything = str(pages_at(browser(person), addresses))
        assert [word for word in (SECRET_LIST, SECRET_SPARE) if word in everything] == []
    publish_show(show=show, **fed.staff)
    transcript = reverse("api-transcript", args=[show.matches.first().pk])
    assert SECRET_LIST in fetch(browser(), transcript)[2]
