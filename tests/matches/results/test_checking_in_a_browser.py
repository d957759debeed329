"""The button that checks a roll in the reader's own browser."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from legion.engine import proof
from matches.results.corrections import void_match
from matches.results.models import Outcome, Seal
from matches.results.views import transcripts
from matches.shows.actions import publish_show
from roster.wrestlers.models import Wrestler
from tests.support.accessibility import PHONE, assert_usable
from tests.support.bouts import bout_of
from tests.support.house import EVERY_RING_RULE, give_standing_orders
from tests.support.leagues import roll_now, work_the_queue
from tests.support.replies import altered

PASSES, FAILS = "The dice check out.", "This match fails the check."


def rolled(fed, line_up="A1 v B1"):
    Wrestler.objects.filter(name="A1").update(name='Zoë "Z" <b> \\ 雷 🔥')
    show = fed.show(1, line_up, until="announced")
    show.matches.get().entrants.filter(side=1).update(word="<i>trèfle 🍀")
    roll_now(actor=fed.booker, show=show)
    return show.matches.get()


def published(fed, line_up="A1 v B1"):
    match = rolled(fed, line_up)
    publish_show(actor=fed.booker, show=match.show)
    return match


@pytest.fixture
def check(live_server, page):
    def press(address, verdict):
        page.goto("about:blank")
        page.goto(live_server.url + address)
        page.get_by_role("link", name="Check the dice").click()
        expect(page.locator("[data-verdict]")).to_contain_text(verdict)
        return " ".join(page.locator("#dice-check .fails").all_text_contents())

    return press


def test_it_is_offered_once_the_secret_is_out(fed, client):
    match = rolled(fed)
    client.force_login(fed.booker)
    assert "dice-check" not in client.get(match.get_absolute_url()).text
    publish_show(actor=fed.booker, show=match.show)
    assert "js/dice-check" in client.get(match.get_absolute_url()).text
    assert "dice-check" not in client.get(match.show.get_absolute_url()).text


@pytest.mark.slow
def test_it_passes_on_a_phone_and_compares_noted_codes(fed, page, check):
    match = published(fed)
    seal, panel = match.seals.get(), page.locator("#dice-check")
    page.set_viewport_size(PHONE)
    check(match.get_absolute_url(), PASSES)
    expect(panel).to_contain_text(f"All {len(match.outcomes.get().result['dice'])} dice")
    expect(panel).to_contain_text("<i>trèfle 🍀")
    expect(page.locator("[data-unnoted]")).to_be_visible()
    assert_usable(page)

    def compare(lock_code, words):
        page.get_by_label("The lock code that you noted").fill(lock_code)
        page.get_by_role("button", name="Compare").click()
        expect(panel).to_contain_text(words)

    page.get_by_label("The commitment that").fill(f" Commitment: {seal.commitment.upper()} ")
    compare(seal.lock_code, "lock code is the one that you noted")
    expect(panel).to_contain_text(PASSES)
    expect(page.locator("[data-unnoted]")).to_be_hidden()
    compare("0" * 64, FAILS)
    compare(seal.lock_code[:60], "isn't a whole lock code")


@pytest.mark.slow
def test_it_fails_whatever_was_tampered_with(fed, check):
    match = published(fed)
    outcome = match.outcomes.get()
    result = outcome.result
    sides, value = result["dice"][7]
    blow = next(n for n, event in enumerate(result["events"]) if event["kind"] == "Landed")
    other_roll = result["events"][blow]["roll"] % 2 + 1
    for model, field, forged, words in (
        (Outcome, "result", altered(result, ("dice", 7, 1), value % sides + 1), "Die 8 shows"),
        (Outcome, "result", altered(result, ("dice", 7, 0), 300), "300 sides"),
        (Outcome, "result", result | {"dice": result["dice"][:3]}, "Die 4 is different"),
        (Outcome, "result", altered(result, ("events", blow, "roll"), other_roll), "play-by-play"),
        (Outcome, "bout", altered(outcome.bout, ("sides", 0, 0, "hp"), 61), "lock code"),
        (Seal, "secret", "0" * 64, "behind the commitment"),
        (Seal, "words", ["", "trefle"], "don't make the seed"),
    ):
        honest = getattr(model.objects.get(), field)
        model.objects.update(**{field: forged})
        assert words in check(match.get_absolute_url(), FAILS)
        model.objects.update(**{field: honest})
    check(match.get_absolute_url(), PASSES)


@pytest.mark.slow
def test_it_passes_a_battle_royal_under_house_rules_and_its_second_roll(fed, check, monkeypatch):
    monkeypatch.setattr(transcripts, "LINES_TO_A_PAGE", 20)
    fed.turn_on(*EVERY_RING_RULE)
    give_standing_orders(fed["B1"])
    fed.sign("Émile")
    match = published(fed, "A1 v B1 v A2 v B2 v Émile")
    void_match(actor=fed.booker, match=match, reason="Wrong list", roll_again=True)
    work_the_queue(match.show)
    assert match.outcomes.count() == 2
    for address in (reverse("roll", args=[match.pk, 1]), f"{match.get_absolute_url()}?page=2"):
        check(address, PASSES)


@pytest.mark.slow
def test_keys_are_hashed_in_pythons_order_and_a_missing_proof_fails(fed, page, check, client):
    match = published(fed)
    address = reverse("api-transcript", args=[match.pk])
    reply = client.get(address).json()
    reply["bout"]["later"] = {"9": -1, "10": None, "🔥": "\n\x01\x7f", "\uff21": True, "a": []}
    reply["proof"]["lock_code"] = proof.lock_code(reply["proof"]["secret"], reply["bout"])
    match.seals.update(lock_code=reply["proof"]["lock_code"])
    page.route(f"**{address}*", lambda route: route.fulfill(json=reply))
    check(match.get_absolute_url(), PASSES)
    reply["proof"] = None
    check(match.get_absolute_url(), "missing or unreadable")


@pytest.mark.slow
def test_an_exhibition_passes_and_claims_no_proof(check, page, exhibit):
    check(exhibit(bout_of("Zoë", "Bo", seed="trèfle 🍀")).get_absolute_url(), PASSES)
    expect(page.get_by_text("How the seed was chosen.")).to_be_visible()


@pytest.mark.slow
def test_a_browser_that_cannot_check_says_why(live_server, new_page, fed):
    address = published(fed).get_absolute_url()
    page = new_page(java_script_enabled=False)
    page.goto(live_server.url + address)
    expect(page.get_by_text("needs JavaScript")).to_be_hidden()
    page.get_by_role("link", name="Check the dice").click()
    expect(page.get_by_text("needs JavaScript")).to_be_visible()

    # Browsers trust loopback, so the test's server answers under another name.
    page, plain = new_page(), "http://legion.test"

    def relay(route):
        url = route.request.url.replace(plain, live_server.url)
        route.fulfill(response=route.fetch(url=url))

    page.route("**/*", relay)
    page.goto(plain + address)
    page.get_by_role("link", name="Check the dice").click()
    expect(page.locator("[data-verdict]")).to_contain_text("plain HTTP")
    page.unroute_all(behavior="wait")
