"""Each record's definition, on results that are written out."""

from league.records.book import KINDS, Line, best

BY_KEY = {kind.key: kind for kind in KINDS}
BLANK = Line(1, 1, 0, "singles", "won", 0, 0, 0, 0, 0)


def top(key, *results):
    """`(place, figure, match)`, with the matches numbered from 1."""
    lines = [BLANK._replace(match=n, **result) for n, result in enumerate(results, start=1)]
    return [(place, feat.figure, feat.line.match) for place, feat in best(BY_KEY[key], lines)]


def test_a_draw_or_a_loss_ends_a_streak_and_a_no_contest_does_not():
    verdicts = [
        "won",
        "won",
        "drawn",
        "won",
        "no-contest",
        "won",
        "won",
        "lost",
        "won",
        "no-contest",
    ]
    assert top("longest-streak", *({"verdict": one} for one in verdicts)) == [(1, 3, 7), (2, 2, 2)]


def test_a_streak_is_one_wrestlers_and_runs_on_into_the_next_season():
    results = {}, {"wrestler": 2, "verdict": "lost"}, {"season": 2}
    assert top("longest-streak", *results) == [(1, 2, 3)]


def test_only_a_singles_win_by_a_fall_is_quick_or_a_comeback():
    results = [
        {"ring_time": 2, "deficit": 50},
        {"ring_time": 3, "deficit": 50, "verdict": "drawn"},
        {"ring_time": 4, "deficit": 50, "pinfalls": 1, "type": "tag"},
        {"ring_time": 20, "deficit": 12, "pinfalls": 1},
        {"ring_time": 9, "deficit": 0, "submissions": 1},
    ]
    assert top("quickest-win", *results) == [(1, 9, 5), (2, 20, 4)]
    assert top("biggest-comeback", *results) == [(1, 12, 4)]


def test_falls_count_whoever_won_and_totals_start_again_each_season():
    results = [
        {"pinfalls": 2, "submissions": 1, "verdict": "lost"},
        {"pinfalls": 1},
        {},
        {"pinfalls": 2, "season": 2},
    ]
    assert top("most-falls-in-a-match", *results) == [(1, 3, 1), (2, 2, 4)]
    assert top("most-falls-in-a-season", *results) == [(1, 4, 2), (2, 2, 4)]
    assert top("most-wins-in-a-season", *results) == [(1, 2, 3)]


def test_five_places_are_kept_with_all_who_are_level():
    placed = top("most-damage", *({"dealt": hp} for hp in (1, 5, 9, 9, 7, 6, 5, 4)))
    assert placed == [(1, 9, 3), (1, 9, 4), (3, 7, 5), (4, 6, 6), (5, 5, 2), (5, 5, 7)]
