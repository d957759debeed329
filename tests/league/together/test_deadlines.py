"""A deadline holds at its instant, with no sweep."""

import pytest
from django.urls import reverse

from league.knockouts.actions.ties import book_due_ties
from league.pick_em.actions import make_picks
from legion.core.refusals import Refusal
from legion.core.timeline import keep_time
from legion.engine.house.corner import CardPreferences, Fouls
from legion.engine.progression import Award
from matches.results.corrections import void_match
from matches.shows import actions as shows
from matches.shows.counts_from import counts_from
from matches.shows.line_ups import give_lucky_word
from matches.shows.models import Match, Show
from matches.standing_orders.advance import file_in_advance
from matches.standing_orders.cards import set_card_preferences, set_manager
from matches.standing_orders.check_ins import check_in
from roster.wrestlers.awards import give_award
from roster.wrestlers.editing import set_strategy
from roster.wrestlers.models import Wrestler
from roster.wrestlers.points import share_out_again, spend_point
from tests.league.knockouts.playing import play, rule, start, ties_on
from tests.league.market.bazaar import browser, from_now
from tests.league.together.full_house import FullHouse
from tests.matches.standing_orders.orders import backwards, give_orders, locked_sheet, own, text_of
from tests.support.api import Api, ok
from tests.support.people import make_wrestler
from tests.support.tabs import Tab
from tests.wording import Says, lines_of


@pytest.fixture
def fed(commissioner):
    return FullHouse(commissioner, last_trade_week=1)


def fell_due(show, **ago):
    times = {name: from_now(seconds=-seconds) for name, seconds in ago.items()}
    Show.objects.filter(pk=show.pk).update(**times)


def new_list(fed):
    set_strategy(**own(fed["A1"]), strategy=backwards(fed["A1"]))


def new_orders(fed):
    give_orders(fed["A1"])


def new_preferences(fed):
    set_card_preferences(**own(fed["A1"]), preferences=CardPreferences(Fouls.NEVER))


def new_manager(fed):
    set_manager(**own(fed["A1"]), manager=Wrestler.objects.get(name="Mouth"))


def spent_point(fed):
    spend_point(**own(fed["A1"]), attribute="AGY", to=5)


def given_hp(fed):
    give_award(
        actor=fed.commissioner, wrestler=fed["A1"], award=Award.MVP, reason="Why", form_token="1"
    )


@pytest.mark.parametrize(
    "change", [new_list, new_orders, new_preferences, new_manager, spent_point, given_hp]
)
def test_a_late_change_to_a_sheet_waits_for_the_next_show(fed, change):
    make_wrestler("Mouth", fed["A1"].handler, kind="manager", strategy=[])
    Wrestler.objects.filter(name="A1").update(agility=4, speed=4)
    before = fed.show(1, "A1 v B1", until="locked")
    late = fed.show(2, "A1 v B1", until="announced")
    fell_due(late, sheet_deadline=2)
    change(fed)
    after = fed.show(3, "A1 v B1", until="locked")
    keep_time()
    sheets = [locked_sheet(show, fed["A1"]) for show in (before, late, after)]
    assert sheets[0] == sheets[1] != sheets[2]


def lucky_word(fed, show):
    give_lucky_word(**own(fed["A1"]), match=show.matches.get(), word="clover")


def advance_list(fed, show):
    file_in_advance(**own(fed["A1"]), show=show, strategy=backwards(fed["A1"]))


def checking_in(fed, show):
    check_in(actor=fed["A1"].handler, show=show)


def pick(fed, show):
    make_picks(actor=fed["A2"].handler, show=show, picks={show.matches.get().pk: fed["A1"].pk})


def trade(fed, show):
    fed.offer("A2", "B2")


def sharing_out(fed, show):
    share_out_again(**own(fed["A1"]), attributes={"STR": 4, "SPD": 5, "AGY": 5})


def extension(fed, show):
    times = {"sheet_deadline": from_now(days=1), "writing_deadline": None, "publish_at": None}
    shows.set_times(**fed.staff, show=show, **times, rolls_on_lock=True, reason="More time")


@pytest.mark.parametrize(
    "change", [lucky_word, advance_list, checking_in, pick, trade, sharing_out, extension]
)
def test_what_a_deadline_closes_is_refused_two_seconds_after_it(fed, change):
    fed.turn_on(resharing_open=True)
    show = fed.show(1, "A1 v B1", until="announced")
    change(fed, show)
    fell_due(show, sheet_deadline=2)
    with pytest.raises(Refusal):
        change(fed, show)
    assert fed.week(1).state == "locked"


def test_the_handler_is_told_which_show_a_late_list_starts_from(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    tab = Tab(browser(fed["A1"].handler), reverse("wrestler-moves", args=[fed["A1"].pk]))
    assert counts_from(fed["A1"]) == Says("counts from", show)
    fell_due(show, sheet_deadline=2)
    tab.press("Save the list", finisher="The Very End")
    assert Says("counts from", fed.week(2), show, "locked") in lines_of(tab.text)
    assert counts_from(fed["A2"]) == Says("counts from", fed.week(2))


def test_after_a_long_stop_the_api_names_the_show_though_the_last_is_already_out(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    api, address = Api(fed["A1"].handler), f"wrestlers/{fed['A1'].pk}/strategy/"
    strategy = ok(api.get(address))["strategy"]
    fell_due(show, sheet_deadline=6 * 3600, publish_at=3600)
    assert ok(api.put(address, {"strategy": strategy[::-1]}))["counts_from"] == fed.week(2).pk
    assert fed.week(1).is_published
    assert locked_sheet(show, fed["A1"])["strategy"] == strategy


def test_a_late_lucky_word_stays_in_its_box(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    address = reverse("match-word", args=[show.matches.get().pk, fed["A1"].pk])
    client = browser(fed["A1"].handler)
    fell_due(show, sheet_deadline=2)
    page = text_of(client.post(address, {"word": "clover"}))
    assert (f"{show} has locked" in page, 'value="clover"' in page) == (True, True)
    assert show.matches.get().seals.get().words == ["", ""]


def overtaken_final(fed):
    start(fed)
    semi_final = play(fed, 1, "A1", "A2").matches.first()
    final = fed.week(2)
    book_due_ties(**fed.staff, show=final)
    shows.announce_show(**fed.staff, show=final)
    return semi_final, final


def test_a_corrected_cup_locks_the_right_pair_whatever_else_is_due(fed):
    semi_final, final = overtaken_final(fed)
    fed.open_round()
    rule(fed, semi_final, "B2")
    fed.pass_the_deadline()
    fell_due(final, sheet_deadline=3 * 3600)
    keep_time()
    assert (fed.week(2).state, ties_on(final)) == ("locked", [("Iron Cup: Final", "B2 vs. A2")])
    assert fed.season.bid_rounds.get().first_week == 3


def test_so_does_a_booker_who_locks_before_the_sweep(fed):
    semi_final, final = overtaken_final(fed)
    rule(fed, semi_final, "B2")
    shows.lock_show(**fed.staff, show=final)
    assert ties_on(final) == [("Iron Cup: Final", "B2 vs. A2")]


def test_a_fresh_roll_that_was_left_in_the_queue_comes_before_the_next_lock(fed):
    voided = fed.show(1, "A1 v B1").matches.get()
    show = fed.show(2, "A1 v B1", until="announced")
    void_match(**fed.staff, match=voided, reason="A slip", roll_again=True)
    fell_due(show, sheet_deadline=2)
    keep_time()
    assert Match.objects.get(pk=voided.pk).outcomes.live().get().created_at < fed.week(2).locked_at


def test_a_show_that_cannot_lock_stops_nobody_from_mending_it(fed, monkeypatch, caplog):
    show = fed.show(1, "A1 v B1", until="announced")
    fell_due(show, sheet_deadline=2)
    monkeypatch.setattr(shows, "copy_stakes", lambda show, match: 1 / 0)
    extension(fed, show)
    assert fed.week(1).sheet_deadline > from_now()
    assert Says("could not", f"show {show.pk}") in caplog.messages
