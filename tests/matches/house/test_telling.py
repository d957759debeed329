"""Any match under any house rules, as the page and the commentary tell it."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from legion.engine.house import events
from legion.engine.house.corner import Alignment
from legion.engine.house.rules import STARTER_REFEREES
from legion.engine.rolling import roll
from legion.engine.transcript import Transcript
from matches.results.views import replay as replay_page
from matches.results.views.replay import Replay
from matches.stories.outline import Setting, arena_moments, recap, turning_points
from matches.stories.outline.commentary import phrases
from tests.engine.bouts import bout
from tests.engine.house.playing import cornered, holding, house_bouts, under
from tests.support.house import SUCKER_PUNCH


def rolled(a_bout):
    return Transcript(a_bout, roll(a_bout))


def replay_of(transcript, start=0, stop=None):
    colours = ["red"] * len(transcript.bout.sides)
    return Replay(transcript, colours, start, stop or len(transcript.lines))


def those(transcript, *kinds):
    return [event for event in transcript.result.events if isinstance(event, kinds)]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(house_bouts())
@pytest.mark.slow
def test_any_match_is_told_with_its_true_finish(a_bout):
    transcript = rolled(a_bout)
    text, points = " ".join(recap(transcript, Setting())), turning_points(transcript)
    assert transcript.result.by in text
    assert all(winner in text for winner in transcript.winners)
    assert 1 <= len(points) <= 5
    assert not re.search(r"(?i)[{}]|\b(hp|he|she|him|his|her)\b", " ".join([text, *points]))
    if cards := those(transcript, events.CardPlayed):
        in_full = " ".join(recap(transcript, Setting(is_main_event=True)))
        assert cards[-1].card in in_full or len(transcript.result.falls) > 3
    assert len(arena_moments(transcript)) == min(12, len(those(transcript, events.ArenaChanged)))


def test_a_match_that_ends_before_the_bell_is_told_without_one():
    heel = cornered("Ann", alignment=Alignment.HEEL)
    cards = holding([SUCKER_PUNCH.name] * 2, [], deck=(SUCKER_PUNCH,))
    a_bout = under(bout(heel, cornered("Bo")), cards=cards, referees=STARTER_REFEREES[-1:])
    tries = (rolled(replace(a_bout, seed=str(seed))) for seed in range(20))
    transcript = next(one for one in tries if one.result.by == "disqualification")
    story = " ".join(recap(transcript, Setting()))
    assert "Eagle-Eye Bylaw" in story
    assert any(sentence in story for sentence, _ in phrases()["jump start"])
    assert story.count("Sucker Punch") == 2
    assert any("Bo" in one and "by disqualification" in one for one in story.split(". "))
    assert "disqualif" in turning_points(transcript)[-1]


def test_the_page_follows_hp_cards_and_marks_to_the_end(monkeypatch):
    monkeypatch.setattr(replay_page, "line_chart", lambda series, **words: series)

    @settings(derandomize=True, max_examples=100, deadline=None)
    @given(house_bouts())
    def check(a_bout):
        transcript = rolled(a_bout)
        replay, hp = replay_of(transcript), dict(transcript.result.hp)
        assert {bar.wrestler.name: bar.hp_after for bar in replay.bars} == hp
        assert {one.name: one.points[-1][1] for one in replay.chart()} == hp
        for expired in those(transcript, events.TimeExpired):
            assert max(one.points[-1][0] for one in replay.chart()) == expired.turns
        if not replay.ringside:
            return
        fates = [held.fate for hand in replay.ringside.hands for held in hand.cards if held.fate]
        assert len(fates) == len(those(transcript, events.CardPlayed, events.Discarded))
        for fate in fates:
            assert transcript.lines[fate.start - 1].text.startswith(("CARD", "DISCARD"))
        marks = [sign for bar in replay.bars for sign in bar.signs if sign.text != "Warned"]
        saves = sum(save.saved for save in those(transcript, events.SaveTried))
        assert len(marks) == len(those(transcript, events.Marked))
        assert sum(sign.stop is not None for sign in marks) == saves
        middle = len(transcript.lines) // 2
        for signs in replay_of(transcript, middle, middle + 1).ringside.arena.values():
            assert [sign.stop for sign in signs] in ([None], [1, None])

    check()
