import json
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legion.core.refusals import Refusal
from matches.stories import newcomers
from matches.stories.pasting import bounds, html
from matches.stories.pasting.parsing import parsed
from matches.stories.pasting.source import source_of
from matches.stories.prose import notes_on, to_html, to_plain
from matches.stories.prose.document import paragraphs_in
from matches.stories.prose.reading import read
from tests.matches.stories.pasting.samples import CLIPBOARD, embedded, long_promo, marked


def test_a_paste_from_google_docs(paste):
    expected = json.loads((CLIPBOARD / "expected.json").read_text())["google-docs.html"]
    pasted = paste((CLIPBOARD / "google-docs.html").read_text())
    kinds = {"bold": "bold", "italic": "italic", "coloured": "colour", "linked": "link"}
    for key, kind in kinds.items():
        assert marked(pasted.text, kind) == expected[key]
    assert f" {expected['plain'][0]} " in to_html(pasted.text)
    assert (pasted.notes, pasted.is_plain) == ([], False)


def test_a_paste_from_word(paste):
    pasted = paste((CLIPBOARD / "word.html").read_text(encoding="utf-8"))
    assert pasted.text.strip().split("\n\n") == [
        "# Night at the pier",
        "[center][color=red][b]El Niño:[/b][/color] I’m [u]not[/u] [s]sorry[/s] for "
        "[color=green][b]anything[/b][/color].[/center]",
        "- One ladder\n  - [i]A tall one[/i]",
        "3. Third fall",
        "The belt",
        "\\#1 is [url=https://example.org/rank]ranked[/url]",
    ]
    dropped, picture = pasted.notes
    assert "highlighting" in dropped
    assert picture.startswith("1 picture left out")


def test_a_long_promo_keeps_all_sixty_passages_its_link_and_its_picture(paste, writer):
    pasted = paste(long_promo())
    for first, kind in enumerate(("bold", "italic", "colour")):
        assert marked(pasted.text, kind) == [f"passage {n}," for n in range(first, 60, 3)]
    assert marked(pasted.text, "link") == ["the card"]
    upload = writer.uploads.get()
    assert pasted.text.endswith(upload.markdown)
    assert upload.is_waiting
    assert pasted.notes == notes_on(pasted.text) == []


@pytest.mark.parametrize(
    ("copied", "typed"),
    [
        ("un<b>believ</b>able", "un[b]believ[/b]able"),
        ("<b><p>One</p><p>Two</p></b>", "[b]One[/b]\n\n[b]Two[/b]"),
        ("<font color=FF0000><center>x</center></font>", "[center][color=red]x[/color][/center]"),
        ("<i>a</i><br>b<br><br>c", "[i]a[/i]\nb\n\nc"),
        ("<b>a</b> [b]*x*[/b] $5 a_b", "[b]a[/b] \\[b]\\*x\\*\\[/b] $5 a_b"),
        ("<p style='color:#2c3e50'>a <b>b</b></p>", "a [b]b[/b]"),
        ("<p style='color:#666'>grey page <b>b</b></p>", "grey page [b]b[/b]"),
        ("a dark page <font color=#999>b</font>", "a dark page [color=silver]b[/color]"),
        ("usual <span style='font-size:30px'>big</span>", "usual [size=150]big[/size]"),
        ("1<sup>st</sup>", "1[sup]st[/sup]"),
        ("<ol start=2><li>a</li><ul><li>b</li></ul><li>c</li></ol>", "2. a\n   - b\n3. c"),
        ("<ul><li>a<ul><li aria-level=2>b</li></ul></li></ul>", "- a\n  - b"),
        ("<ul><li>a</li></ul><ul><li data-aria-level=2>b</li></ul>", "- a\n  - b"),
        ("<ul><li><blockquote>a</blockquote></li></ul>", "[list]\n[*][quote]a[/quote]\n[/list]"),
        ("<table><tr><td><b>a</b></td></tr></table>", "[b]a[/b]"),
        (
            "<table><tr><th colspan=2>a<tr><td><td>c</table>",
            "[table]\n[tr][th colspan=2]a[/th][/tr]\n[tr][td][/td][td]c[/td][/tr]\n[/table]",
        ),
        ("<details><summary>Who?</summary>Me</details>", "[spoiler]\nWho?\n\nMe\n[/spoiler]"),
        ("<b>a</b><pre>[b]\n x</pre><hr>", "[b]a[/b]\n\n```\n[b]\n x\n```\n\n---"),
        ("<b>a</b> <img class=smilie alt=:) src=https://example.org/s.gif>", "[b]a[/b] :)"),
        ("<img src='https://example.org/a b.png' alt=x>", "![x](https://example.org/a%20b.png)"),
        ("<iframe src=//example.org/v></iframe>", "https://example.org/v"),
        ("<b>a</b><script>b()</script></body></html><i>c</i>", "[b]a[/b][i]c[/i]"),
        ("<span style='font-family:Courier;color:red'>a</span>", "[color=red]a[/color]"),
    ],
)
def test_what_a_page_becomes(paste, copied, typed):
    pasted = paste(copied)
    assert (pasted.text.strip(), pasted.is_plain) == (typed, False)


@pytest.mark.parametrize(
    "copied",
    [
        "<pre><code>[b]Ann[/b] **wins**</code></pre>",
        "<p style='color:#000;font-weight:400;background:#fff'>[b]Ann[/b] **wins**</p>",
        "<code style='color:rgb(46, 139, 87)'>[b]Ann[/b] **wins**</code>",
        "<div style='font-family:Consolas,monospace;white-space:pre;background-color:#1e1e1e'><div>"
        "<span style='color:#ce9178'>[b]Ann[/b] </span><b style='color:#569cd6'>**wins**</b></div>",
        "<b style='font-weight:normal'><p><span>[b]Ann[/b] **wins**</span></p></b>",
    ],
)
def test_source_stays_source(paste, copied):
    pasted = paste(copied)
    assert (pasted.text, pasted.is_plain, pasted.notes) == ("[b]Ann[/b] **wins**", True, [])


@pytest.mark.parametrize(
    ("copied", "named"),
    [
        ("<mark>x</mark>", "highlighting"),
        ("<p align=right>x</p>", "right-aligned"),
        ("<font face=Impact>x</font>", "fonts"),
        ("<a href='javascript:go()'>x</a>", "links"),
        ("<a href='/topic/4/'>x</a>", "links"),
        ("<ol type=a><li>x</ol>", "letters"),
        ("<span style='color:oklch(.6 .2 20)'>x</span>", "colours"),
        ("<span style='color:rgb(1e999%,0%,0%)'>x</span>", "colours"),
        ("<blockquote>" * 12 + "x", "nesting"),
        ("<img alt=x src='data:image/png;base64,AAAA'>", "isn't a JPEG"),
    ],
)
def test_what_is_dropped_is_named_and_keeps_its_words(paste, copied, named):
    pasted = paste(f"<b>Bold</b> {copied}")
    assert named in " ".join(pasted.notes)
    assert "x" in to_plain(pasted.text).split()


def test_pasted_pictures_are_held_to_the_limits_on_uploads(paste, writer, monkeypatch):
    monkeypatch.setattr(newcomers, "MOST_WAITING", 1)
    pasted = paste(embedded("red") * 2 + embedded("blue"))
    assert pasted.text.count(writer.uploads.get().markdown) == 2
    assert "waiting for staff" in pasted.notes[0]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "<div>" * 300 + "x", "too much formatting"),
        (lambda: f"<p title='{'x' * 2**22}'>x", "too much formatting"),
        (lambda: f"<p style='color:{'(' * 9000}'>x", "too much formatting"),
        (lambda: f"<p style='width:{'1' * 9000}'>x", "too much formatting"),
        (lambda: embedded() + "x" * 200_001, "200,000 characters"),
        (lambda: embedded() + "*" * 100_001, "200,000 characters"),
        (lambda: f"<a href='https://a.org/{'x' * 1900}'>{'x<br>' * 200}", "200,000 characters"),
    ],
)
def test_too_much_is_refused_and_leaves_no_picture_behind(paste, writer, make, cause):
    with pytest.raises(Refusal, match=cause):
        paste(make())
    assert not writer.uploads.exists()


def test_reading_stops_when_its_time_is_up(paste, monkeypatch):
    monkeypatch.setattr(bounds, "SECONDS_TO_READ", -1)
    with pytest.raises(Refusal, match="too much formatting"):
        paste("<b>x</b>")


AWKWARD = r"* ** _ ` ``` ~ ~~ # - + > >> << 1. 2) [b] [/b] [*] [hr] ! ( ) (/a/b) \ &amp; & < | = é"
TAGS = {"b": "bold", "i": "italic", "u": "underline", "s": "strike", "font color=red": "colour"}
TAGS["a href=https://example.org/(x)"] = "link"
BOXES = ["p", "h2", "blockquote", "center", "ul li", "ol li", "ul li ol li", "table tr td", "div"]
words = st.lists(st.sampled_from([*AWKWARD.split(), "Ann", " ", " ", "<a@b.org>"]), max_size=4)
stretches = st.tuples(words.map("".join), st.lists(st.sampled_from(list(TAGS)), unique=True))
passages = st.tuples(st.lists(st.sampled_from(BOXES), max_size=3), st.lists(stretches, max_size=4))


def inside(tags, content):
    for tag in reversed(tags):
        content = f"<{tag}>{content}</{tag.split()[0]}>"
    return content


@settings(max_examples=60)
@given(st.lists(passages, min_size=1, max_size=4))
def test_every_character_keeps_its_place_and_its_marks(page):
    copied, expected = "", []
    for boxes, line in page:
        content = "".join(inside(tags, escape(text)) for text, tags in line)
        copied += inside(["div", *" ".join(boxes).split()], content)
        for text, tags in line:
            kinds = {TAGS[tag] for tag in tags}
            kinds -= {"bold" if "h2" in boxes else "", "underline" if "link" in kinds else ""}
            expected += [(letter, kinds) for letter in text if letter != " "]
    reading = html.read(parsed(copied.encode()), bounds.Budget())
    typed = source_of(reading.blocks, {})
    runs = [run for paragraph in paragraphs_in(read(typed)[0]) for run in paragraph.runs]
    shown = [(c, set(dict(run.marks))) for run in runs for c in run.text if c != " "]
    assert shown == expected, typed
