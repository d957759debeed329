"""Checking real matches: the panel, its download, and what `legion verify` makes of that."""

import json
import re
import subprocess
import sys

import pytest
from django.urls import reverse

from legion.cli.main import main
from legion.engine.errors import RuleError
from legion.engine.markup import FORMATS, render
from legion.engine.verification import Noted, verify
from matches.results import corrections
from matches.shows import actions as shows
from roster.wrestlers.models import Wrestler
from tests.support.accessibility import PHONE, assert_usable
from tests.support.leagues import roll_now, work_the_queue
from tests.support.replies import altered, leaves
from tests.wording import Says, lines_of


@pytest.fixture
def match(fed):
    """Rolled and under embargo. The secret and the word are fixed, so the dice are too."""
    Wrestler.objects.filter(name="A1").update(name='Zoë "Z" <b>')
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("matches.shows.sealing.fresh_secret", lambda: "5e" * 32)
        show = fed.show(1, "A1 v B1", until="announced")
    show.matches.get().entrants.filter(side=1).update(word="<i>trèfle")
    roll_now(actor=fed.booker, show=show)
    return show.matches.get()


def publish(fed, match):
    shows.publish_show(actor=fed.booker, show=match.show)


def roll_again(fed, match):
    corrections.void_match(actor=fed.booker, match=match, reason="Wrong list", roll_again=True)
    work_the_queue(match.show)


def panel(client, match, number=1):
    page = client.get(reverse("roll", args=[match.pk, number])).text
    return re.search(r'id="check">(.*?)</details>', page, re.DOTALL)[1]


def reply_for(client, match):
    return client.get(reverse("api-transcript", args=[match.pk])).json()


@pytest.fixture
def follow(client, tmp_path, monkeypatch, capsys):
    """Does as a panel says: downloads the match, and runs the command."""
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        name, address = re.search(r'download="([\w.-]+)" href="(.*?)"', text).groups()
        response = client.get(address)
        assert f'filename="{name}"' in response["Content-Disposition"]
        assert response.content.isascii()
        (tmp_path / name).write_bytes(response.content)
        status = main([*re.search(r"<code>legion (.*?)</code>", text)[1].split(), *options])
        return status, "".join(capsys.readouterr())

    return run


def test_the_panel_shows_the_values_and_its_download_verifies(fed, match, client, follow):
    seal = match.seals.get()
    publish(fed, match)
    text = panel(client, match)
    seed = match.outcomes.get().bout["seed"]
    for shown in (seal.commitment, seal.lock_code, seal.secret, seed, "&lt;i&gt;trèfle", "trusted"):
        assert shown in text
    assert "void" not in text
    status, said = follow(text, "--commitment", seal.commitment, "--lock-code", seal.posted_code)
    assert (status, said[:9]) == (0, "Verified:")


def test_an_exhibition_claims_no_proof(exhibit, client, follow):
    text = panel(client, exhibit())
    assert Says("nothing proves", "seed") in lines_of(text)
    assert "Commitment" not in text
    status, said = follow(text)
    assert status == 0
    assert said == Says("nothing proves", "seed")


def test_both_sides_of_an_unpublished_void_can_be_checked(fed, match, client, follow):
    announced = ("--commitment", match.seals.get().commitment)
    roll_again(fed, match)
    publish(fed, match)
    voided, fresh = panel(client, match, 1), panel(client, match, 2)
    assert "This roll was voided" in voided
    assert "followed a void" not in voided
    assert "had no public commitment" in fresh
    for text, options, expected, words in (
        (voided, announced, 0, "This roll was voided"),
        (fresh, (), 0, "had no public commitment"),
        (fresh, announced, 1, "check the voided roll too"),
    ):
        status, said = follow(text, *options)
        assert status == expected
        assert words in said


def test_a_roll_after_a_published_void_says_when_its_commitment_showed(fed, match, client):
    publish(fed, match)
    roll_again(fed, match)
    assert Says("followed a void", "on view only") in lines_of(panel(client, match, 2))


def test_under_the_embargo_there_is_nothing_to_check_yet(fed, match, client):
    client.force_login(fed.booker)
    text, seal = panel(client, match), match.seals.get()
    assert seal.commitment in text
    for hidden in (seal.secret, match.outcomes.get().bout["seed"], "trèfle", "download="):
        assert hidden not in text
    with pytest.raises(RuleError, match=r"Download it again.* published"):
        verify(reply_for(client, match), Noted())


def test_nothing_under_the_embargo_may_be_stored(fed, match, client):
    client.force_login(fed["B1"].handler)
    routes = [("match",), ("roll", 1), ("api-transcript",)]
    routes += [("match-export", "text"), ("roll-export", 1, "bbcode")]

    def is_no_store(name, *rest):
        response = client.get(reverse(name, args=[match.pk, *rest]))
        assert response.status_code == 200
        return "no-store" in response.get("Cache-Control", "")

    assert all(is_no_store(*route) for route in routes)
    corrections.void_match(actor=fed.booker, match=match, reason="Oops", roll_again=True)
    assert is_no_store("match")
    work_the_queue(match.show)
    publish(fed, match)
    client.logout()
    assert not any(is_no_store(*route) for route in routes)


def test_a_voided_rolls_exports_say_so(fed, match, client):
    publish(fed, match)
    roll_again(fed, match)
    for style in FORMATS:
        voided, fresh = (
            client.get(reverse("roll-export", args=[match.pk, number, style])).text
            for number in (1, 2)
        )
        assert voided.startswith("VOIDED: ")
        assert voided.endswith(render(match.outcomes.get(number=1).transcript, style))
        assert "VOIDED" not in fresh


def other_values(value):
    """One of the same type, then one of another that Python or a lax reader takes for the same."""
    if isinstance(value, bool):
        return not value, int(value)
    if isinstance(value, int):
        return value + 1, bool(value) if value in (0, 1) else str(value)
    return ("x", False) if value is None else (value + "x", [value])


@pytest.mark.slow
def test_every_leaf_of_a_reply_is_checked(fed, match, client):
    publish(fed, match)
    reply = reply_for(client, match)
    verify(reply, Noted())
    changes = [(path, other) for path, value in leaves(reply) for other in other_values(value)]
    unnoticed = []
    for path, other in changes:
        try:
            verify(altered(reply, path, other), Noted())
        except RuleError:
            continue
        unnoticed.append((*path, other))
    assert len(changes) > 500
    # No code covers these three, as the docs say.
    assert unnoticed == [("voided", True), ("after_void", True), ("show", reply["show"] + 1)]


def test_the_script_in_the_docs_rebuilds_the_dice(fed, match, client, pytestconfig, tmp_path):
    guide = (pytestconfig.rootpath / "docs/help/fair-dice.md").read_text(encoding="utf-8")
    command = [sys.executable, "-I", "-S", "-c", re.search(r"```python\n(.*?)```", guide, re.S)[1]]

    def run(reply):
        (tmp_path / "match.json").write_text(json.dumps(reply), encoding="utf-16")
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    publish(fed, match)
    reply = reply_for(client, match)
    assert run(reply).stdout == f"All {len(reply['result']['dice'])} dice come from the seed.\n"
    assert "die 8" in run(altered(reply, ("result", "dice", 7, 1), 0)).stderr


@pytest.mark.slow
def test_a_visitor_on_a_phone_downloads_a_match_that_verifies(live_server, new_page, fed, match):
    roll_again(fed, match)
    publish(fed, match)
    page = new_page(viewport=PHONE)
    page.goto(live_server.url + match.get_absolute_url())
    page.get_by_text("Check this match").click()
    assert_usable(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the match").click()
    assert download.value.suggested_filename == f"legion-match-{match.pk}-roll-2.json"
    assert main(["verify", str(download.value.path())]) == 0
