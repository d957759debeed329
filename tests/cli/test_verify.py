import json
import unicodedata

import pytest

from legion.engine.verification import MAX_REPLY_BYTES
from tests.cli.test_process import run
from tests.support.bouts import bout_of
from tests.support.replies import altered, exhibition_reply, show_reply

REPLY = show_reply()
TEXT = json.dumps(REPLY, ensure_ascii=False)
PROOF, RESULT = REPLY["proof"], REPLY["result"]
NOTED = ("--commitment", PROOF["commitment"], "--lock-code", PROOF["lock_code"])


@pytest.fixture
def check(legion):
    return lambda reply, *options: legion("verify", "-", *options, stdin=json.dumps(reply).encode())


def test_a_sound_match_is_told_what_is_proved_and_what_is_not(check):
    status, out, err = check(REPLY)
    assert (status, err) == (0, "")
    proved, not_proved = out.split("Not proved:")
    assert proved.startswith("Verified: Zoë vs. Bo.")
    assert f"All {len(RESULT['dice'])} dice" in proved
    assert 'Bo: "trèfle"' in proved
    assert all(words in not_proved for words in ("--commitment", "--lock-code", "database"))
    assert "This roll was voided" not in out


def test_a_match_saved_from_the_first_release_is_still_verified(legion, pytestconfig):
    status, out, err = legion("verify", pytestconfig.rootpath / "tests/data/saved-match.json")
    assert (status, err) == (0, "")
    assert out.startswith("Verified: Zoë vs. Bo.")


def test_it_needs_no_django(tmp_path):
    (tmp_path / "match.json").write_text(TEXT, encoding="utf-8")
    done = run("verify", str(tmp_path / "match.json"), PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "legion.engine.verification" in imported
    assert not imported & {"django", "celery"}


@pytest.mark.parametrize(
    "saved",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        json.dumps(REPLY, indent=4, sort_keys=True).replace("\n", "\r\n").encode(),
        f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n{TEXT}".encode(),
        f"```json\n{TEXT}\n```\n".encode(),
    ],
    ids=["BOM", "UTF-16", "unmarked UTF-16", "Windows", "sorted", "headers", "fenced"],
)
def test_how_it_was_saved_makes_no_difference(legion, check, folder, saved):
    (folder / "match.json").write_bytes(saved)
    assert legion("verify", "match.json") == (0, check(REPLY).out, "")


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (("proof", "secret"), "6e" * 32, "The secret or the commitment was changed"),
        (("proof", "secret"), None, "proof.secret: expected text, found null"),
        (("proof", "secret"), "\ud800", "proof.secret: expected text"),
        (("proof", "words"), ["trèfle", ""], "A lucky word, the secret or the seed was changed"),
        (("proof", "words"), ["trèfle"], "proof.words: expected a list of 2 words"),
        (("proof", "words", 0), 0, "proof.words[0]: expected text, found 0"),
        (("proof",), False, "proof: expected an object or null, found false"),
        (("bout", "seed"), "x", f'bout.seed: expected "{REPLY["bout"]["seed"]}"'),
        (("bout", "seed"), None, "There is no seed"),
        (("bout", "sides", 0, 0, "finisher"), "Other", "proof.lock_code: expected"),
        (("bout", "sides", 0, 0, "str"), True, "sides[0][0].str must be a whole number"),
        (("bout", "sides", 0, 0, "name"), "\ud800", "In the bout"),
        (
            ("result", "dice", 7),
            [7, 7],
            f"Die 8, at result.dice[7]: expected {RESULT['dice'][7]}, found [7, 7].",
        ),
        (("result", "dice"), RESULT["dice"][:-1], "found nothing"),
        (("result", "dice"), [*RESULT["dice"], [6, 1]], "expected nothing, found [6, 1]"),
        (("result", "events", 0, "kind"), "Won", "Event 1, at result.events[0].kind: expected"),
        (("result", "events", 0, "note"), 1, "events[0].note: expected nothing, found 1"),
        (("result", "winner"), bool(RESULT["winner"]), "result.winner: expected"),
        (("result", "winner"), float(RESULT["winner"]), "result.winner: expected"),
        (("result", "hp", "Bo"), 99, f"result.hp.Bo: expected {RESULT['hp']['Bo']}, found 99"),
        (("result", "belt"), "Bo", 'doesn\'t give the key "belt"'),
        (("result",), [], "result: expected an object, found []"),
        (
            ("text",),
            REPLY["text"].replace("Regulation", "Cage"),
            'Line 2 of the text: expected "Modifier: Regulation", found "Modifier: Cage".',
        ),
        (("text",), None, "text: expected the transcript, found null"),
        (("voided",), 1, "voided: expected true or false, found 1"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_change_fails_and_says_where(check, path, value, said):
    status, out, err = check(altered(REPLY, path, value))
    assert (status, out) == (1, "")
    assert said in err


def test_accents_that_an_editor_took_apart_are_named_as_a_cause(legion):
    status, _, err = legion("verify", "-", stdin=unicodedata.normalize("NFD", TEXT).encode())
    assert status == 1
    assert "stores accents apart from their letters" in err


def test_another_matchs_result_gives_a_short_report(check):
    other = show_reply(words=("a", "b"))
    status, _, err = check(REPLY | {"result": other["result"], "text": other["text"]})
    assert status == 1
    assert "more differences further on in result.dice" in err
    assert len(err.splitlines()) < 25


def test_a_forgery_from_end_to_end_is_caught_only_by_the_noted_codes(check):
    forged = show_reply(secret="6e" * 32)
    assert check(forged).status == 0
    for option in (NOTED[:2], NOTED[2:]):
        status, _, err = check(forged, *option)
        assert status == 1
        assert f'expected "{option[1]}" (as you noted)' in err
    status, out, _ = check(REPLY, *NOTED[:3], f" {NOTED[3].upper()}\n")
    assert status == 0
    assert "The lock code is the one that you noted" in out
    assert "--commitment" not in out


@pytest.mark.parametrize("code", ["", "abc", "g" * 64])
def test_a_mistyped_code_is_wrong_usage(check, code):
    status, _, err = check(REPLY, "--commitment", code)
    assert status == 2
    assert "64 characters" in err


def test_an_exhibition_is_replayed_but_not_called_proved(check):
    reply = exhibition_reply(bout_of("Ann", "Bo", seed=REPLY["bout"]["seed"]))
    status, out, _ = check(reply)
    assert status == 0
    assert "Nothing proves how the seed was chosen" in out
    assert "Verified" not in out
    assert check(altered(reply, ("bout", "seed"), "other")).status == 1
    assert check(reply, *NOTED).status == 1


def test_a_shows_match_fails_without_its_proof(check):
    stripped = REPLY | {"proof": None}
    for reply in (stripped, {key: stripped[key] for key in stripped if key != "show"}):
        status, _, err = check(reply)
        assert status == 1
        assert "this match is from a show" in err


def test_words_cannot_drive_the_terminal(check):
    assert "\\x1b[2J" in check(show_reply(words=("\x1b[2J", ""))).out


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        ("", "There is no JSON here. Use the download"),
        ("<!doctype html><p>Match</p>", "not valid JSON"),
        (TEXT[:-40], "not valid JSON"),
        (TEXT + TEXT, "a file holds one match"),
        (TEXT.replace('"winner":', '"winner": 9, "winner":', 1), '"winner" is given twice'),
        ('{"bout":' + "[" * 200_000, "nested far too deeply"),
        (f"[{TEXT}]", "it isn't a JSON object"),
        ('{"detail": "Not found."}', 'the site\'s refusal, "Not found."'),
        (json.dumps(REPLY["bout"]), 'it has no "bout" or "result"'),
        (TEXT.replace('"proof"', '"gone"'), 'it has no "proof"'),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_is_not_a_reply_is_unusable(legion, saved, said):
    status, out, err = legion("verify", "-", stdin=saved.encode())
    assert (status, out) == (2, "")
    assert said in err
    assert "card" not in err


def test_a_missing_or_oversized_file_is_unusable(legion, folder):
    assert legion("verify", "none.json") == (2, "", "none.json: There is no such file.\n")
    with (folder / "big.json").open("wb") as file:
        file.truncate(MAX_REPLY_BYTES + 1)
    status, _, err = legion("verify", "big.json")
    assert status == 2
    assert "the limit is 64 MB" in err
