import json
import sys

import pytest

from legion.engine.sheets import MAX_SHEET_BYTES
from tests.engine.bouts import DATA

SHEETS = DATA / "sheets"
EXPECTED = json.loads((SHEETS / "expected.json").read_bytes())


@pytest.mark.parametrize("name", [name for name in EXPECTED if "wrestler" in EXPECTED[name]])
def test_json_is_the_wrestler_as_in_a_bout(legion, name):
    status, out, _ = legion("sheet", SHEETS / name, "--format", "json")
    assert (status, json.loads(out)) == (0, EXPECTED[name]["wrestler"])


def test_a_tidied_sheet_tidies_to_itself(legion):
    tidied = legion("sheet", SHEETS / "forum-post.txt").out
    assert "Dutch Calloway" in tidied
    assert legion("sheet", "-", stdin=tidied.encode()).out == tidied


def test_every_broken_rule_is_listed_with_its_line(legion):
    status, out, err = legion("sheet", SHEETS / "three-mistakes.txt")
    assert (status, out) == (1, "")
    assert err.count(": Line ") >= 3


def test_a_warning_goes_to_standard_error_and_is_no_failure(legion):
    status, out, err = legion("sheet", SHEETS / "two-level-name.txt")
    assert status == 0
    assert "warning: Line" in err
    assert "warning" not in out


def test_oversized_input_is_refused_without_being_read_to_its_end(legion):
    status, _, err = legion("sheet", "-", stdin=b"x" * 2 * MAX_SHEET_BYTES)
    assert status == 2
    assert "the limit is 256 kB" in err
    assert sys.stdin.buffer.tell() == MAX_SHEET_BYTES + 1


def test_unused_words_and_dropped_marks_are_told_and_not_printed(legion):
    post = (SHEETS / "forum-post.txt").read_bytes() + b"Discord: jam\nPic base: A bear"
    status, out, err = legion("sheet", "-", stdin=post)
    assert (status, "Picture Base: A bear" in out, "jam" in out) == (0, True, False)
    assert "unused: Line 1: hey all" in err
    assert "Discord: jam" in err
    assert "note: Some formatting was dropped: italics." in err
