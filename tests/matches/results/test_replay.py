import re

from matches.results.views.replay import Replay


def test_bars_mark_the_eliminated_from_the_line_that_says_so(client, fed):
    match = fed.show(1, fed.booking("A1 v B1 v A2 v B2", elimination=True)).matches.get()
    transcript = match.outcomes.get().transcript
    at, line = next(one for one in enumerate(transcript.lines) if "is eliminated" in one[1].text)

    def out(start, stop):
        bars = Replay(transcript, ["red"] * 4, start, stop).bars
        return [(b.wrestler.name, b.is_out_before) for b in bars if b.is_out_after]

    loser = line.text.split()[0]
    assert out(0, at) == []
    assert out(0, at + 1) == [(loser, False)]
    assert out(at + 1, at + 1) == [(loser, True)]
    assert client.get(match.get_absolute_url()).text.count(' out" data-bar') == 3


def test_advantage_dice_say_whose_they_are(client, fed):
    match = fed.show(1, "A1 v B1").matches.get()
    page = client.get(match.get_absolute_url()).text
    dice = re.findall(r"(\w+): advantage d\d+ <b>(\d+)</b>", page)[:2]
    assert match.outcomes.get().transcript.lines[0].text.endswith(", ".join(map(" ".join, dice)))
    assert [name for name, _ in dice] == ["A1", "B1"]
