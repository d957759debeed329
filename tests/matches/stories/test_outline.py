import re
from dataclasses import replace

from hypothesis import given, settings

from legion.engine.rolling import roll
from legion.engine.transcript import Transcript
from matches.stories.outline import outline, turning_points
from matches.stories.prose import to_plain
from tests.engine.bouts import bout, legal_bouts, wrestler


def rolled(a_bout):
    return Transcript(a_bout, roll(a_bout))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(legal_bouts())
def test_any_match_is_told_with_its_true_finish_and_no_figures_or_genders(a_bout):
    transcript = rolled(a_bout)
    text, points, fall = (
        outline(transcript),
        turning_points(transcript),
        transcript.result.falls[-1],
    )
    *_, finish, verdict = text.split("\n\n")
    assert text == outline(rolled(a_bout))
    assert all(winner.name in verdict for winner in a_bout.sides[transcript.result.winner])
    assert f"by {fall.by}" in verdict
    assert fall.loser in finish
    assert 1 <= len(points) <= 5
    assert fall.loser in points[-1]
    wording = re.sub(r"W\d\.\d|Move \d+", "", " ".join([text, *points]))
    assert not re.search(r"(?i)[\d{}]|\b(hp|he|she|him|his|her|man|woman)\b", wording)


def test_a_full_battle_royal_is_still_short():
    transcript = rolled(bout(*(wrestler(f"Wrestler {n}") for n in range(100)), seed="royal"))
    assert len(outline(transcript).split()) < 800


def test_names_stay_text():
    names = ['Zoë "O\'Dea" <3 [b]', "# *Star* [/b] {a}"]
    sides = (replace(wrestler(name), finisher="_End_") for name in names)
    transcript = rolled(bout(*sides, seed="names"))
    assert f"It is {names[0]} against {names[1]}." in to_plain(outline(transcript))
    assert "\\" not in "".join(turning_points(transcript))
