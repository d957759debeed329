import json
import re
from dataclasses import replace
from hashlib import sha256
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from legion.engine.bout import Bout
from legion.engine.bout_json import bout_from_json
from legion.engine.labels import labels_for
from legion.engine.markup import render
from legion.engine.match_types import MatchType
from legion.engine.rolling import roll
from legion.engine.transcript import Transcript
from tests.support.bouts import AWKWARD_NAMES, DATA, bout_of, sheet_text, wrestler


def transcript_of(bout):
    return Transcript(bout, roll(bout))


@pytest.fixture(scope="module")
def conformance():
    lines = (DATA / "conformance.jsonl").read_text(encoding="utf-8").splitlines()
    return [transcript_of(bout_from_json(json.loads(line)["bout"])) for line in lines]


def test_the_rulebooks_example_prints_line_for_line():
    bout = bout_from_json(json.loads(sheet_text("example/bout.json")))
    assert transcript_of(bout).text() == sheet_text("example/transcript.txt")


def test_every_die_is_shown_once_and_in_order(conformance):
    for transcript in conformance:
        shown = [(t.sides, t.value) for line in transcript.lines for t in line.throws]
        assert shown == list(transcript.result.dice)


def test_the_wording_never_changes(conformance):
    # Stored bouts replay to the same text for good, so this digest is never to be updated.
    everything = "".join(transcript.text() for transcript in conformance)
    assert sha256(everything.encode()).hexdigest() == (
        "a0cba547ba50acf7cc04351354ec368b4ca7ff3c3609a71eddf4a92f6aa6f614"
    )


def test_a_tag_elimination_reads_in_the_examples_voice():
    team = (wrestler("Ann", hp=31, champion=True), wrestler("Abe", hp=31))
    rivals = (wrestler("Cy", hp=1), wrestler("Di", hp=1))
    bout = Bout(MatchType.TAG, (rivals, team), elimination=True)
    bout = replace(bout, dice=(1, 1, 10, 1, 1, 100, 10, 10, 1, 2))
    assert transcript_of(bout).text().splitlines() == [
        "Match: Tag Team",
        "Modifier: Elimination",
        "Cy (C)(1HP) & Di (D)(1HP) vs. Ann (An)(31HP) & Abe (Ab)(31HP)",
        "Cy starts in the ring.",
        "Ann starts in the ring.",
        "Ann has Champion's Advantage.",
        "An: Body Punch (1/4HP)",
        "Cy's HP expired.",
        "Cy is eliminated by Ann.",
        "Di comes in for Cy.",
        "An: Throat Thrust reversed",
        "D: reversed Throat Thrust (1/4HP)",
        "D: FINISHER - The End missed",
        "D: Body Punch reversed",
        "An: reversed Body Punch (2/4HP)",
        "Di's HP expired.",
        "Di is eliminated by Ann.",
        "Ann & Abe win.",
    ]


def test_a_pinfall_counts_to_three():
    bout = replace(bout_of("Ann", "Bo"), seed=None)
    bout = replace(bout, dice=(6, 1, 1, 4, 1, 4, 1, 2, 60, 51, 55))
    assert transcript_of(bout).text().splitlines()[-3:] == [
        "A: Pin attempt... 1... 2... 3!",
        "Ann pins Bo.",
        "Ann wins.",
    ]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["OPH", "Citizen"], ["O", "C"]),
        (["The Moth", "Mina Voss"], ["Mo", "MV"]),
        (["W1", "W2", "W12"], ["W1", "W2", "W12"]),
        (["!!!", "???"], ["W1", "W2"]),
    ],
)
def test_labels_are_as_short_as_they_can_be(names, labels):
    assert list(labels_for(names).values()) == labels


@given(st.lists(st.text("aAbß1 -é", min_size=1, max_size=4), unique=True, max_size=40))
def test_labels_are_unique_whatever_the_case(names):
    labels = labels_for(names)
    assert len({label.casefold() for label in labels.values()}) == len(names)


def test_markdown_shows_the_same_text():
    names = [*AWKWARD_NAMES, "- dash", "# hash", "a &amp; b", "`x` _y_ ~~z~~ \\"]
    transcript = transcript_of(bout_of(*names))
    html = MarkdownIt().enable("strikethrough").render(render(transcript, "markdown"))
    assert unescape(re.sub(r"</?(p|strong)>|<br />", "", html)) == transcript.text()


def test_bbcode_lets_no_tag_in_a_name_form():
    transcript = transcript_of(bout_of(*AWKWARD_NAMES, "[url=x]y[/url]", "[/b][u][/u]"))
    bbcode = render(transcript, "bbcode")
    tag = r"\[/?[a-z]+(?:=[^\[\]]*)?\]"
    assert re.sub(tag, "", bbcode) == transcript.text()
