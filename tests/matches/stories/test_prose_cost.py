"""Whatever is typed, what it costs to show stays in proportion."""

import random
import re
from html import escape

import pytest
from django.core.cache import caches
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it.rules_block import StateBlock

from matches.stories import prose
from matches.stories.prose import forms

LONGEST_SITE = f"https://{'a' * 253}:65535"
LONG_LINK = "https://example.org/" + "&" * 1_900
SWOLLEN = f"[url={LONG_LINK}]" + "a\n\n" * 1_000 + "[/url]"


def every_form(text):
    return [
        prose.to_html(text),
        prose.to_plain(text),
        prose.to_plain(text, spoilers=False),
        prose.to_bbcode(text, LONGEST_SITE),
        prose.to_markdown(text, LONGEST_SITE),
    ]


WRAPPERS = [
    *((f"[url={address}]", "[/url]") for address in (LONG_LINK, "a.co/" + "😀" * 90, "/a/")),
    ("[", f"]({LONG_LINK})"),
    *((f"[{name}]", f"[/{name}]") for name in ("b", "i", "u", "s", "code", "spoiler", "center")),
    ("[color=indigo][size=7][b][i][u][s]", "[/s][/u][/i][/b][/size][/color]"),
    ("[quote]" * 10, "[/quote]" * 10),
    ("[list=1][*]" * 5, "[/list]" * 5),
    ("999999999. " * 5, ""),
    (">" * 9, ""),
    ("[table]" * 3, "[/table]" * 3),
    ("[dohtml]", "[/dohtml]"),
    ('[div style="color:red;font-weight:bold;text-decoration:underline line-through"]', "[/div]"),
    ("```\n", "\n```"),
]
UNITS = [
    "a",
    "\n",
    "\n\n",
    "\n- ",
    "\n1.",
    "\n#",
    "\n>",
    ">" * 9,
    '"',
    "[",
    "*",
    "`",
    "[hr]",
    "[*]",
]
UNITS += ["[td]", "[tr]", "[br]", "<p>", "[img]a.co[/img]", "[attach=1]"]
UNITS += ["[a](/a/)", "http://a ", "😀", "&#xFDD0;", " "]


@st.composite
def repetitive(draw):
    text = "".join(draw(st.lists(st.sampled_from(UNITS), min_size=1, max_size=4)))
    text = "a" + text * draw(st.sampled_from([1, 20, 400])) + "a"
    for before, after in draw(st.lists(st.sampled_from(WRAPPERS), max_size=4)):
        text = before + text + after
    return text


@settings(max_examples=250)
@given(repetitive() | st.text(max_size=5))
@example(SWOLLEN)
@example("[" + "a\n" * 1_000 + f"]({LONG_LINK})")
@example("[url=/a/]" + "a\n" * 1_000 + "[/url]")
@example("[list=1]" * 5 + "[code]a" + "\n" * 2_000 + "a[/code]" + "[/list]" * 5)
@pytest.mark.slow
def test_no_form_is_over_fifty_times_its_source(text):
    for written in every_form(text):
        assert len(escape(written, quote=False)) <= 50 * len(text)
        assert len(written.encode()) <= 50 * len(text.encode())


def test_a_text_too_swollen_for_its_marks_keeps_its_words_and_its_secrets():
    text = f"[quote=Ann]{SWOLLEN}[spoiler]Bo wins[/spoiler][/quote]"
    html = prose.to_html(text)
    assert (html.count("<p>a</p>"), "<p>Ann</p>" in html) == (1_000, True)
    assert html.endswith("<details><summary>Spoiler</summary> <p>Bo wins</p></details>")
    assert "Bo wins" not in prose.to_plain(text, spoilers=False)


def test_a_swollen_text_says_so_and_its_struck_words_stay_struck():
    text = f"{SWOLLEN}[s]I respect you[/s] I hate you"
    assert prose.to_html(text).endswith("<p><s>I respect you</s> I hate you</p>")
    assert prose.to_markdown(text).endswith("~~I respect you~~ I hate you")
    assert ["too much formatting" in note for note in prose.notes_on(text)] == [True]


def test_an_ordinary_link_may_span_many_paragraphs():
    text = "[url=https://example.org/a/long/way/down][b]" + "Yes!\n\n" * 500 + "[/b][/url]"
    assert prose.to_html(text).count("<a href") == prose.to_markdown(text).count("](") == 500


def test_no_text_can_pose_as_the_leagues_address():
    for written in every_form(
        "\ufdd0 &#xFDD0; &#64976; [url=a.co/\ufdd0]a[/url] ![&#xFDD0;](a.co)"
    ):
        assert LONGEST_SITE not in written


@pytest.mark.parametrize("text", ["> " * 9 + "a\n" * 20_000, "> # a\nb\n" * 3_000])
def test_quotes_look_at_each_line_only_a_few_times(text, monkeypatch):
    looks = 0

    def counted(state, line):
        nonlocal looks
        looks += 1
        return False

    monkeypatch.setattr(StateBlock, "is_code_block", counted)  # which every rule asks first
    assert re.findall("[ab]", forms.all_forms(text)["plain"]) == re.findall("[ab]", text)
    assert 0 < looks < 20 * text.count("\n")


def test_a_text_is_read_once_for_all_its_forms(monkeypatch):
    read, readings = forms.read, []
    monkeypatch.setattr(forms, "read", lambda text: readings.append(text) or read(text))
    text = "Read [once](/shows/1/), and **only** once."
    assert every_form(text) == every_form(text)
    assert prose.to_markdown(text, "https://b.example/").count("(https://b.example/shows/1/)") == 1
    assert readings == [text]


def test_what_is_kept_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(caches["prose"], "most_bytes", 100_000)
    letters = random.Random(1)
    for _ in range(20):
        prose.to_html(letters.randbytes(5_000).hex())
    assert 50_000 < caches["prose"].size <= 100_000
