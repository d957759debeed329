"""The teller, held to the events. Each sentence is read back into the claim that it makes."""

import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from legion.engine import events
from legion.engine.house import events as house
from legion.engine.moves import Move
from legion.engine.rolling import roll
from legion.engine.transcript import Transcript
from matches.stories.outline import Bio, Meaning, Setting, recap, turning_points
from matches.stories.outline.commentary import phrases
from tests.engine.bouts import bout, legal_bouts, wrestler
from tests.engine.house.playing import house_bouts

NAME, MOVE = r"W\d+\.\d", r"(?:Move|Sleeper) \d+"
BLANKS = {
    "a": NAME,
    "b": NAME,
    "move": rf"a {MOVE}(?:(?:,| and) a {MOVE})*",
    "name": r"\w[\w' -]*?",
    "gone": rf"{NAME}(?:(?:,| and) (?:{NAME}|others))+",
    "finish": "climbing",
}
COVERS = re.compile(r"(?i)\b(covers?|pin(s|ned|fall)?|kick(s|ed)?.out|two-count|submi\w+|taps)\b")


def rolled(a_bout):
    return Transcript(a_bout, roll(a_bout))


def told(transcript, **setting):
    return "\n\n".join(recap(transcript, Setting(**setting)))


def with_own_finishers(a_bout):
    def own(one):
        return replace(one, finisher=f"Special {one.name.replace('.', '-')[1:]}")

    return replace(a_bout, sides=tuple(tuple(map(own, side)) for side in a_bout.sides))


def what_happened(transcript):
    """For each stock of sentences, the (doer, other, move) that it could truly be said of."""
    true, log = {}, transcript.result.events

    def note(stocks, a, b, move=None):
        for stock in stocks.split(", "):
            true.setdefault(stock, set()).add((a, b, move))

    for event, after in pairwise(log):
        match event, after:
            case events.MoveTried(a, b, move), events.Landed():
                note("teaser, hit, big hit, hold, another hit, answering hit", a, b, move)
                note("spell, another spell, answering spell, rampage", a, b, move)
            case events.MoveTried(a, b, move), events.Failed(reversed=True):
                note("reversal", b, a, move)
            case events.FinisherTried(a, b, move), events.Landed():
                note("finisher", a, b, move)
            case events.FinisherTried(a, b, move), events.Failed(reversed=True):
                note("finisher reversed", b, a, move)
            case events.FinisherTried(a, b, move), _:
                note("finisher missed", a, b, move)
            case events.PinTried(a, b), _ if event.count == 2:
                note("near fall, uncovered near fall", a, b)
            case events.Fall(a, b, by), events.Won():
                note(f"{by}, uncovered {by}" + ", foul" * (by == "disqualification"), a, b)
            case events.Fall(a, b, by), _:
                note(f"out by {by}, uncovered out by {by}, one gone", a, b)
                note("foul" if by == "disqualification" else "one gone", a, b)
            case events.Tagged(a, b), _:
                note("tag", a, b)
            case events.Opened(a), _:
                note("bell, champion's bell", a, None)
            case events.MissedThrice(b, a), _:
                note("fumble", a, b)
            case house.CardPlayed(a, b, card, effect), _:
                note(f"card {effect}", a, b, card)
            case house.CaughtBreath(a, move), _:
                note("breath", a, None, move)
            case house.Marked(b, a, mark), _:
                note(f"marked {mark}", a, b)
            case house.Warned(b), _:
                note("warned", None, b)
    return true


CLAIMS = re.compile(
    r"(\w+ )?(hit|spell)|teaser|hold|rampage|reversal|finisher.*|tag|(champion's )?bell|fumble"
    r"|card .*|breath|marked .*|warned|foul|(one|many) gone"
    r"|(uncovered )?(near fall|(out by )?(pinfall|submission|disqualification))"
)


@cache
def readers():
    """By a pattern for each sentence, the stocks that have it."""
    found = {}
    for stock in filter(CLAIMS.fullmatch, phrases()):
        for sentence, _ in phrases()[stock]:
            pattern, seen = "", set()
            for part in re.split(r"({\w+}|\[.*?])", sentence):
                if part.startswith("["):
                    pattern += f"(?:{'|'.join(map(re.escape, part[1:-1].split('|')))})"
                elif (blank := part[1:-1]) in BLANKS and part.startswith("{"):
                    pattern += f"(?P={blank})" if blank in seen else f"(?P<{blank}>{BLANKS[blank]})"
                    seen.add(blank)
                else:
                    pattern += "the(?:m|ir)" if part.startswith("{") else re.escape(part)
            found.setdefault(re.compile(rf"(?<![\w-]){pattern}"), []).append(stock)
    return found


def claims_in(text):
    found = [
        (said, stocks) for pattern, stocks in readers().items() for said in pattern.finditer(text)
    ]
    end = 0
    for said, stocks in sorted(found, key=lambda claim: (claim[0].start(), -claim[0].end())):
        if said.end() > end:  # One sentence may end as the whole of another does.
            end = said.end()
            yield said, stocks


def check(transcript, setting):
    text, result = "\n\n".join(recap(transcript, setting)), transcript.result
    assert 150 <= len(text.split()) <= 400
    assert not re.search(
        r"(?i)[{}\[\]|¶]|\b(hp|he|she|him|his|her)\b| [.,]|(?-i:, (The|Then)\b)", text
    )
    true, gone, unread = what_happened(transcript), [], text
    for said, stocks in claims_in(text):
        parts = said.groupdict()
        unread = unread.replace(said[0], "")
        if stocks == ["many gone"]:
            gone += re.findall(NAME, parts["gone"])
            continue
        for move in re.findall(MOVE, parts.get("move", "")) or [parts.get("name")]:
            assert any(
                parts.get("a", a) == a and parts.get("b", b) == b and move in (None, thing)
                for stock in stocks
                for a, b, thing in true.get(stock, ())
            ), said[0]
        if "b" in parts and re.search("out by|one gone", stocks[0]):
            gone.append(parts["b"])
    assert not re.search(MOVE, unread)
    assert gone == [fall.loser for fall in result.falls if fall.loser in gone], text
    if len(result.falls) <= 4 and result.winner is not None:
        assert gone == [fall.loser for fall in result.falls[:-1]], text
    check_the_verdict(transcript, setting, text)
    if setting.finish:
        assert not COVERS.search(text)


def check_the_verdict(transcript, setting, text):
    result = transcript.result
    assert ("time-limit draw" in text) == (result.winner is None)
    if result.winner is None:
        return
    by = result.by if result.by == "disqualification" else setting.finish or result.by
    assert set(re.findall(r"by (pinfall|submission|disqualification|climbing)", text)) == {by}
    verdicts = [one for stock in ("verdict", "verdict worded") for one, _ in phrases()[stock]]
    *others, last = transcript.winners
    who, s = (f"{', '.join(others)} & {last}", "") if others else (last, "s")
    assert any(verdict.format(a=who, s=s, by=by) in text for verdict in verdicts)


SETTINGS = st.builds(
    Setting,
    night=st.integers(0, 999),
    place=st.integers(0, 11),
    is_main_event=st.booleans(),
    finish=st.sampled_from(["", "", "climbing"]),
    announcers=st.sampled_from([(), ("Vi",), ("Vi", "Del")]),
    bios=st.sampled_from([{}, {"W0.0": Bio("they/them", hometown="Hull")}]),
)


@pytest.mark.parametrize("examples", [30, pytest.param(150, marks=pytest.mark.slow)])
def test_a_recap_never_contradicts_the_events(examples):
    @settings(derandomize=True, max_examples=examples, deadline=None, phases=[Phase.generate])
    @given(legal_bouts() | house_bouts(), SETTINGS)
    def holds(a_bout, setting):
        transcript = rolled(with_own_finishers(a_bout))
        check(transcript, setting)
        points = turning_points(transcript)
        assert 1 <= len(points) <= 5
        assert not re.search("[{}]", "".join(points))

    holds()


@pytest.mark.parametrize("field", [20, pytest.param(100, marks=pytest.mark.slow)])
def test_a_battle_royal_fits_with_all_that_it_meant(field):
    transcript = rolled(
        with_own_finishers(bout(*(wrestler(f"W{n}.0") for n in range(field)), seed="r"))
    )
    meanings = [Meaning("belt won", {"belt": "the World Title"})] * 2
    for is_main_event in (False, True):
        check(
            transcript, Setting(is_main_event=is_main_event, meanings=meanings, announcers=["Vi"])
        )


def test_the_shortest_match_is_still_told_at_length_and_a_main_event_is_longer():
    for seed in range(30):
        check(rolled(bout(wrestler("W0.0", 1), wrestler("W1.0", 1), seed=str(seed))), Setting(seed))
    transcript = rolled(bout(wrestler("Ann", 90), wrestler("Bo", 90), seed="long"))
    assert len(told(transcript, is_main_event=True).split()) > len(told(transcript).split()) + 50


def test_what_is_said_of_the_lead_and_of_the_whole_match_is_so():
    seen = Counter()
    for seed in range(60):
        transcript = rolled(bout(wrestler("Ann"), wrestler("Bo"), seed=str(seed)))
        text, (winner,) = told(transcript, night=seed), transcript.winners
        blows = [one for one in transcript.result.events if isinstance(one, events.Landed)]
        for a, b in (("Ann", "Bo"), ("Bo", "Ann")):
            leads = list(accumulate(one.roll * (1 if one.striker == a else -1) for one in blows))
            truths = {"ahead": max(leads) > 0}
            if a == winner:
                truths["moral squash"] = leads[-1] > sum(one.roll for one in blows) / 2
                truths["moral theft"] = leads[-1] < 0
                truths["moral comeback"] = min(leads) <= -10
            for stock, is_true in truths.items():
                if any(one.format(a=a, b=b, s="s") in text for one, _ in phrases()[stock]):
                    seen[stock] += 1
                    assert is_true, text
    assert len(seen) == 4


def test_pronouns_are_those_of_the_bios_and_holds_are_not_blows():
    ann = replace(wrestler("Ann"), strategy=tuple(Move(f"Sleeper {n}", 2) for n in range(15)))
    bios = {"Ann": Bio("She/Her"), "Bo": Bio("ask me")}
    rolls = [rolled(bout(ann, wrestler("Bo"), seed=str(seed))) for seed in range(20)]
    text = " ".join(told(one, night=night, bios=bios) for night, one in enumerate(rolls))
    assert set(re.findall(r"\b([Hh]e|[Ss]he|him|his|her)\b", text)) == {"She", "her"}
    assert re.search(r"She [^.]*Sleeper", text)
    assert not re.search(r"She (catches|rocks|follows up|takes charge)[^.]*Move", text)
    assert not re.search(r"(rocks|staggers|rattles) Bo with a Sleeper", text)


def test_entrances_come_from_the_bios_and_announcers_speak():
    transcript = rolled(bout(wrestler("Ann"), wrestler("Bo"), seed="s"))
    bios = {
        "Ann": Bio(entrance="Walks out with Dr. Fog. " + "Very slowly, " * 50),
        "Bo": Bio(hometown="The far side", entrance_music="N/A"),
    }
    text = told(transcript, bios=bios, is_main_event=True, announcers=["Vi Vox"])
    assert "Ann walks out with Dr. Fog." in text
    assert "the far side" in text
    assert "Vi Vox" in text
    assert not re.search("Very slowly|N/A", text)


def test_another_process_says_the_same():
    program = (
        "from tests.engine.bouts import bout, wrestler; from legion.engine.rolling import roll;"
        "from legion.engine.transcript import Transcript; import matches.stories.outline as o;"
        "b = bout(*map(wrestler, 'ABCDE'), seed='s');"
        "print(ascii(o.recap(Transcript(b, roll(b)), o.Setting())))"
    )
    said = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert said.stdout.strip() == ascii(
        recap(rolled(bout(*map(wrestler, "ABCDE"), seed="s")), Setting())
    )
