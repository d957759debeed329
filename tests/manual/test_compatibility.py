"""What docs/compatibility.md promises is still there."""

import pytest

from tests.manual.surface import offered, promised


@pytest.fixture(scope="module")
def today():
    return offered()


def test_nothing_promised_has_gone(today):
    assert sorted(promised() - today) == []


def test_whatever_is_new_is_recorded(today):
    assert sorted(today - promised()) == [], "To promise these: python -m tests.manual.surface"


@pytest.mark.parametrize(
    ("name", "headings"),
    [
        ("teams", "Rank,Team,Points,Won,Lost,Drawn,HP margin,Tie-break"),
        (
            "wrestlers",
            "Wrestler,Points,Matches,Won,Lost,Drawn,Win percentage,Wins above expectation,Pinfalls,"
            "Submissions,HP margin,Ring time,Finishers hit,Finishers tried,Streak,Team",
        ),
        (
            "results",
            "Week,Show,Match,Type,Side,Wrestler,Team,On loan,Result,By,Points,Pinfalls,Submissions,"
            "Damage dealt,Damage taken,Ring time,Finishers hit,Finishers tried",
        ),
    ],
)
def test_a_table_keeps_its_columns(client, fed, name, headings):
    reply = client.get(f"/standings/{name}.csv")
    assert reply.content.decode("utf-8-sig").startswith(headings)
