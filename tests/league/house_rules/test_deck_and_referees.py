import pytest
from django.urls import reverse

from league.house_rules.actions import save_card, set_copies
from legion.core.models import LogEntry
from legion.core.refusals import Refusal
from legion.engine.house.deck import MAX_CARDS, STARTER_DECK, Card, Effect, Holder, When
from legion.engine.house.rules import STARTER_REFEREES, Referee, Strictness
from roster.seasons.house_rules import deck_of, referees_of
from roster.seasons.models import Season
from tests.wording import Says, lines_of

LADDER = {
    "name": "<b>Ladder</b> & co",
    "when": "foe-hurt",
    "effect": "damage:12",
    "holder": "heels",
    "dirty": "on",
    "copies": 3,
}


@pytest.fixture
def at(client, commissioner):
    client.force_login(commissioner)
    return lambda route: reverse(route, args=[Season.current().pk])


def deck():
    return deck_of(Season.current())


def copies_fields(client, at):
    form = client.get(at("season-deck")).context["form"]
    return {card.name: field.name for card, field in form.cards()}


def test_a_card_is_previewed_built_and_dealt(client, at, fed):
    preview = client.post(at("season-card"), LADDER | {"preview": "yes"}).text
    assert Says("heels only", "your turn", "half HP", "foe loses d12") in lines_of(preview)
    assert deck() == STARTER_DECK
    client.post(at("season-card"), LADDER)
    card = Card(LADDER["name"], When.FOE_HURT, Effect.DAMAGE, 12, Holder.HEELS, True, 3)
    assert deck() == (*STARTER_DECK, card)
    assert "&lt;b&gt;Ladder&lt;/b&gt; &amp; co" in client.get(at("season-deck")).text
    fed.season.refresh_from_db()
    fed.turn_on("cards")
    bout = fed.show(1, "A1 v B1").matches.get().bout
    assert bout["rules"]["cards"]["deck"][-1]["name"] == card.name


def test_a_changed_card_keeps_its_place(client, at):
    address = at("season-card") + "?name=Hot+Tag"
    assert client.get(address).context["form"]["effect"].value() == "boost:3"
    client.post(address, LADDER)
    assert (deck()[0].name, deck()[1:]) == (LADDER["name"], STARTER_DECK[1:])
    assert client.get(address).status_code == 404
    assert Says("no longer", "deck") in lines_of(client.post(address, LADDER).text)


@pytest.mark.parametrize("button", [{}, {"preview": "yes"}])
@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"name": "hot  TAG"}, "Two cards are called"),
        ({"effect": "advantage:4"}, "would do nothing"),
        ({"when": "caught"}, "be a foul"),
    ],
)
def test_a_bad_card_is_refused_and_kept_in_the_form(client, at, change, problem, button):
    response = client.post(at("season-card"), LADDER | change | button)
    assert problem in response.text
    assert response.context["form"]["holder"].value() == "heels"
    assert deck() == STARTER_DECK


def test_copies_change_cards_go_and_the_starter_deck_comes_back(client, at):
    fields = copies_fields(client, at)
    client.post(at("season-deck"), {fields["Hot Tag"]: 5, fields["Low Blow"]: 0})
    copies = {card.name: card.copies for card in deck()}
    assert (copies["Hot Tag"], copies["Steel Chair"], "Low Blow" in copies) == (5, 2, False)
    summary = LogEntry.objects.latest("pk").summary
    assert summary == Says("removed “Low Blow”", "two misses")
    assert summary == Says("“Hot Tag”", "2 to 5")
    client.post(at("season-deck-restore"))
    assert deck() == STARTER_DECK


def test_a_page_from_before_a_removal_changes_the_right_card(client, at, commissioner):
    fields = copies_fields(client, at)
    set_copies(actor=commissioner, season=Season.current(), copies={"Hot Tag": 0})
    client.post(at("season-deck"), {fields["Hot Tag"]: 2, fields["Busted Open"]: 4})
    assert [card.name for card in deck() if card.copies == 4] == ["Busted Open"]


def test_the_deck_can_be_neither_empty_nor_endless(client, at, commissioner):
    none = dict.fromkeys(copies_fields(client, at).values(), 0)
    assert "it needs 1 to" in client.post(at("season-deck"), none).text

    def add(number):
        card = Card(f"Card {number}", When.HURT, Effect.DAZE)
        save_card(actor=commissioner, season=Season.current(), card=card)

    for number in range(len(STARTER_DECK), MAX_CARDS):
        add(number)
    with pytest.raises(Refusal, match="it needs 1 to"):
        add(MAX_CARDS)


def test_a_locked_deck_and_pool_are_shown_without_controls(client, at, fed):
    fed.show(1, "A1 v B1", until="rolled")
    for route, name in (("season-deck", "Hot Tag"), ("season-referees", "Even Steven")):
        page = client.get(at(route)).text
        assert (name in page, "<select" in page) == (True, False)


def test_referees_are_added_and_removed(client, at):
    client.post(at("season-referees"), {"name-1": "", "name-7": " Zoë ", "strictness-7": "strict"})
    assert referees_of(Season.current()) == (Referee("Zoë", Strictness.STRICT),)
    assert LogEntry.objects.latest("pk").summary == Says("referees", "Season 1", "Zoë", "strict")


@pytest.mark.parametrize(
    ("typed", "problem"),
    [({}, "needs a referee"), ({"name-1": "Al", "name-9": "AL"}, "Two referees are called")],
)
def test_a_bad_pool_is_refused_and_kept_in_the_form(client, at, typed, problem):
    page = client.post(at("season-referees"), typed).text
    assert problem in page
    assert all(f'value="{name}"' in page for name in typed.values())
    assert referees_of(Season.current()) == STARTER_REFEREES
