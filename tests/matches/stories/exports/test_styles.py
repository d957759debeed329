import pytest
from hypothesis import given
from hypothesis import strategies as st

from legion.core.forums import ANY_FORUM
from matches.stories.exports.document import Bullets, Heading, Line, Paragraph, Table
from matches.stories.exports.styles import STYLES
from tests.matches.stories.exports.reading import ODD, shown

BITS = [*"[]()*_`#<>&!\\-+=~|@.1é虎 ", "[/code]", "[code]", "[b]", "[/url]", "```", "&lt;", "[*]"]
names = (
    st.lists(st.sampled_from(BITS), min_size=1, max_size=6)
    .map(lambda b: " ".join("".join(b).split()))
    .filter(bool)
)


def write(style, *blocks):
    return STYLES[style]("https://fed.example", ANY_FORUM).write(blocks)


@pytest.mark.parametrize("style", STYLES)
@given(name=names | st.just(ODD))
def test_a_name_is_the_same_text_in_every_block(style, name):
    for block in [
        Heading(name),
        Heading(name, is_title=True),
        Paragraph([Line(name)]),
        Paragraph([Line(name, is_bold=True)]),
        Paragraph([Line(name, "https://fed.example/")]),
        Bullets([Line(name)]),
    ]:
        assert shown(write(style, block), style).strip() == name
    assert name in shown(write(style, Table(["#", "Team", "Points"], [[1, name, 7]])), style)


def test_columns_line_up_whatever_the_script():
    table = Table(["#", "Team", "Points"], [[1, "虎虎虎", 12], [10, "Zoe\u0308", 3]])
    assert write("bbcode", table).splitlines() == [
        "[code]",
        " #  Team    Points",
        " 1  虎虎虎      12",
        "10  Zoe\u0308          3",
        "[/code]",
    ]


def test_a_name_that_would_end_the_code_block_turns_the_table_into_a_list():
    text = write("bbcode", Table(["#", "Team", "Points"], [[1, "The [/CODE]", 12]]))
    assert text.startswith("[list]")
    assert shown(text, "bbcode").strip() == "1. The [/CODE]: Points 12"


def test_an_address_with_brackets_is_written_out():
    line = Line("Here", "http://[::1]:8000/")
    assert write("bbcode", Paragraph([line])) == "Here: http://[::1]:8000/\n"
