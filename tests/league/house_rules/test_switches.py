import pytest
from django.urls import reverse

from league.house_rules.actions import (
    add_try_out,
    change_house_rules,
    restore_starter_deck,
    ring_is_locked,
    set_copies,
    set_referees,
)
from league.seasons.settings import locked_settings
from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.house.rules import STARTER_REFEREES
from matches.results.corrections import void_match
from matches.shows import actions as shows
from matches.shows.card import set_card
from roster.seasons.house_rules import IN_THE_RING, HouseRule, rules_of
from tests.support.leagues import roll_now
from tests.support.tabs import Tab
from tests.wording import Says

FIGURES = {"time_limit": 40, "last_trade_week": 4, "bid_budget": 100}


@pytest.fixture
def url(client, commissioner, fed):
    client.force_login(commissioner)
    return reverse("season-house-rules", args=[fed.season.pk])


def roll_extra_show(fed, show):
    set_card(actor=fed.booker, show=show, bookings=[fed.booking("A1 v B1")])
    shows.announce_show(actor=fed.booker, show=show)
    roll_now(actor=fed.booker, show=show)


def test_every_rule_has_a_switch_and_each_ring_rule_an_estimate(client, url):
    page = client.get(url).text
    assert all(f'name="{rule.column}"' in page for rule in HouseRule)
    assert page.count("Rolling trial matches") >= len(IN_THE_RING)


def test_a_change_is_saved_logged_and_told(client, url, fed):
    fed.turn_on("stamina")
    client.post(url, FIGURES | {"has_cards": "on", "has_trades": "on", "time_limit": ""})
    fed.season.refresh_from_db()
    assert (rules_of(fed.season), fed.season.time_limit) == (["cards", "trades"], None)
    assert LogEntry.objects.latest("pk").summary == Says(
        "Season 1", "on strategy cards & trades", "off stamina", "time limit", 40, "none"
    )
    assert fed["A2"].handler.notices.filter(subject__contains="house rules").count() == 1


def test_saving_no_change_logs_nothing(client, url):
    before = LogEntry.objects.count()
    assert client.post(url, FIGURES).status_code == 302
    assert LogEntry.objects.count() == before


def test_a_bad_figure_saves_nothing_and_keeps_the_form(client, url, fed):
    response = client.post(url, FIGURES | {"has_arena": "on", "time_limit": 4})
    assert "Nothing was saved" in response.text
    assert response.context["form"]["has_arena"].value()
    fed.season.refresh_from_db()
    assert not rules_of(fed.season)


@pytest.mark.parametrize(
    "settings",
    [{"time_limit": 501}, {"bid_budget": None}, {"last_trade_week": 0}, {"has_cups": "no"}],
)
def test_the_action_checks_for_itself(commissioner, fed, settings):
    with pytest.raises(Refusal, match="must be"):
        change_house_rules(actor=commissioner, season=fed.season, **settings)


def test_a_booker_cant_change_them(fed):
    with pytest.raises(NotAllowed):
        change_house_rules(actor=fed.booker, season=fed.season, has_cups=True)
    with pytest.raises(NotAllowed):
        restore_starter_deck(actor=fed.booker, season=fed.season)


def test_the_first_weekly_roll_locks_the_ring_for_good(commissioner, fed):
    show = fed.show(1, "A1 v B1", until="locked")
    assert not ring_is_locked(fed.season)
    roll_now(actor=fed.booker, show=show)
    void_match(actor=commissioner, match=show.matches.get(), reason="A slip.", roll_again=False)
    for change, arguments in [
        (change_house_rules, {"has_stamina": True}),
        (change_house_rules, {"time_limit": 20}),
        (set_copies, {"copies": {"Hot Tag": 1}}),
        (restore_starter_deck, {}),
        (set_referees, {"referees": STARTER_REFEREES[:1]}),
    ]:
        with pytest.raises(Refusal, match="has rolled a weekly show"):
            change(actor=commissioner, season=fed.season, **arguments)


def test_the_office_stays_open_once_the_ring_is_locked(client, url, fed):
    fed.turn_on("stamina")
    fed.show(1, "A1 v B1", until="rolled")
    client.post(url, {"has_votes": "on", "last_trade_week": 4, "bid_budget": 100})
    fed.season.refresh_from_db()
    assert rules_of(fed.season) == ["stamina", "votes"]


def test_a_page_loaded_before_the_lock_is_refused_and_not_ignored(client, url, fed):
    tab = Tab(client, url)
    fed.show(1, "A1 v B1", until="rolled")
    assert "has rolled a weekly show" in tab.press("Save the house rules", has_cards=True).text


def test_the_lock_shows_on_no_public_page(client, fed):
    fed.turn_on("cards", "referees")
    show = fed.show(1, "A1 v B1", until="locked")
    urls = ["/rules/", f"/rules/?show={show.pk}", fed.season.get_absolute_url(), "/api/v1/seasons/"]
    before = [client.get(url).text for url in urls]
    roll_now(actor=fed.booker, show=show)
    assert [client.get(url).text for url in urls] == before


def test_a_try_out_uses_its_rules_and_locks_nothing(client, url, fed):
    chosen = {"title": "Trial", "rules": ["stamina", "arena"]}
    response = client.post(reverse("season-try-out", args=[fed.season.pk]), chosen)
    show = fed.season.shows.get(title="Trial")
    assert response.url == reverse("show-card", args=[show.pk])
    roll_extra_show(fed, show)
    match = show.matches.get()
    assert match.is_exhibition
    assert match.bout["rules"].keys() >= {"stamina", "arena"}
    assert (locked_settings(fed.season), rules_of(fed.season)) == ((), [])
    assert "Stamina, the arena." in client.get(url).text


@pytest.mark.parametrize("rules", [[], ["trades"]])
def test_a_refused_try_out_leaves_no_show(commissioner, fed, rules):
    with pytest.raises(Refusal):
        add_try_out(actor=commissioner, season=fed.season, title="Trial", rules=rules)
    assert not fed.season.shows.filter(title="Trial")


def test_an_office_rule_is_linked_only_while_it_is_on(client, url, fed):
    urls = ["/moves/", fed.season.get_absolute_url(), reverse("office")]
    assert not any("Between shows" in client.get(url).text for url in urls)
    fed.turn_on("votes")
    assert [client.get(url).text.count(">Votes</a>") for url in urls] == [1, 3, 2]


def test_the_masthead_marks_a_rule_on_all_its_pages(client, fed):
    fed.turn_on("pick_em", "trades")
    show = fed.show(1, "A1 v B1", until="announced")
    client.force_login(fed["A1"].handler)

    def marked(route, pk):
        links = client.get(reverse(route, args=[pk])).context["between_shows"]
        return [link.label for link, is_current in links if is_current]

    assert marked("pick-em-picks", show.pk) == marked("pick-em", fed.season.pk) == ["Pick'em"]
    assert marked("trade-offer", fed.teams["A"].pk) == ["Market"]
    assert marked("show", show.pk) == []
