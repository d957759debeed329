"""Posts as ProBoards, Jcink, phpBB, XenForo and MyBB keep them."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageColor

from matches.stories.prose import from_bbcode, notes_on, to_bbcode, to_html, to_markdown, to_plain
from tests.matches.stories.test_prose import SITE, page
from tests.wording import Says

SAMPLES = Path(__file__).parents[2] / "data/pastes/prose"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
PNG = "https://a.example/b.png"
VIDEO = "https://www.youtube.com/watch?v=abcdefghijk"
ELEMENTS = {"bold": "strong", "italic": "em", "coloured": 'span class="colour-', "linked": "a "}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(name):
    html, expected = page((SAMPLES / name).read_text()), EXPECTED[name]
    for look, opener in ELEMENTS.items():
        inside = re.findall(f"<{opener}.*?</{opener.split()[0]}>", html)
        assert all(any(words in one for one in inside) for words in expected.get(look, []))
    seen = re.sub("<.*?>", "", html).replace("&gt;", ">").replace("&lt;", "<")
    assert all(words in seen for words in expected["says"])
    assert not any(words in seen for words in expected["never"])


KEPT = [
    # ProBoards
    ('[font color="#cc0000"]{}[/font]', "[color=red]{}[/color]"),
    ('[font size="6" color="19e6e6"]{}[/font]', "[color=teal][size=7]{}[/size][/color]"),
    ('[div align="center"]{}[/div]', "[center]{}[/center]"),
    (
        '[div style="text-align:center;\ncolor:navy"]{}[/div]',
        "[center][color=blue]{}[/color][/center]",
    ),
    ('[span style="font-weight:700; font-style:italic"]{}[/span]', "[b][i]{}[/i][/b]"),
    ("[span style='text-decoration: line-through']{}[/span]", "[s]{}[/s]"),
    ('[b style="color:rgba(0, 128, 0, 0.9)"]{}[/b]', "[b][color=green]{}[/color][/b]"),
    ('[a href="https://a.example/?b=1&amp;copy=2"]{}[/a]', "[url=a.example/?b=1&copy=2]{}[/url]"),
    ('[ul type="disc"][li]{}[/li][/ul]', "[list][*]{}[/list]"),
    ('[ol type="decimal"][li]{}[/li][/ol]', "[list=1][*]{}[/list]"),
    (
        '[quote author="Ann" source="/post/1/thread" timestamp="2"]{}[/quote]',
        "[quote=Ann]{}[/quote]",
    ),
    ("[blockquote]{}[/blockquote]", "[quote]{}[/quote]"),
    ("[h2]{}[/h2]", "## {}\n"),
    ("x[br]{}", "x\n{}"),
    ("[noubbc][b]{}[/b][/noubbc]", "\\[b]{}\\[/b]"),
    # phpBB
    ("[b:1x2y3z4w]{}[/b:1x2y3z4w]", "[b]{}[/b]"),
    ("[color=#FF0000:1x2y3z4w]{}[/color:1x2y3z4w]", "[color=red]{}[/color]"),
    ("[quote=&quot;Ann&quot;:1x2y3z4w]{}[/quote:1x2y3z4w]", "[quote=Ann]{}[/quote]"),
    ('[quote:0a1b2c3d4e="Ann"]{}[/quote:0a1b2c3d4e]', "[quote=Ann]{}[/quote]"),
    ("[url=http&#58;//a&#46;example:1x2y3z4w]{}[/url:1x2y3z4w]", "[url=http://a.example]{}[/url]"),
    ("[list=1:1x2y3z4w][*:1x2y3z4w]{}[/*:m:1x2y3z4w][/list:o:1x2y3z4w]", "[list=1][*]{}[/list]"),
    # XenForo
    ("[COLOR=rgb(184, 49, 47)]{}[/COLOR]", "[color=red]{}[/color]"),
    ("[HEADING=1]{}[/HEADING]", "# {}\n"),
    ("[URL='https://a.example']{}[/URL]", "[url=a.example]{}[/url]"),
    ('[SPOILER="The mask"]{}[/SPOILER]', "[spoiler=The mask]{}[/spoiler]"),
    ("[ICODE]{}[/ICODE]", "`{}`"),
    ("[PLAIN]*{}*[/PLAIN]", "\\*{}\\*"),
    # MyBB and Jcink
    ("[quote='Ann O'Dea' pid='1' dateline='2']{}[/quote]", "[quote=Ann O'Dea]{}[/quote]"),
    ("[size=xx-large]{}[/size]", "[size=200]{}[/size]"),
    ("[php]{}[/php]", "[code]{}[/code]"),
    ("[SQL]{}[/SQL]", "[code]{}[/code]"),
]
NAMED = [
    ('[font face="Georgia"]{}[/font]', "Font"),
    ("[FONT=Courier New]{}[/FONT]", "Font"),
    ("[tt]{}[/tt]", "Font"),
    ('[span style="background-color:#ff0"]{}[/span]', "background"),
    ('[div style="width:500px"][attr="class","box"]{}[/div]', "Widths"),
    ("[newclass=.box]color:red;[/newclass]{}", "styling"),
    ("[RIGHT]{}[/RIGHT]", "alignment"),
    ("[align=justify]{}[/align]", "alignment"),
    ("[INDENT=2]{}[/INDENT]", "indents"),
    ("[glow=red,2,300]{}[/glow]", "Glows"),
    ("[color=#fff]{}[/color]", "white"),
    ("[color=reddish]{}[/color]", "colour"),
    ("[size=huge]{}[/size]", "size"),
    ("[USER=12]{}[/USER]", "mention"),
    ("[abbr=Gold]{}[/abbr]", "pointer"),
    ("[url=ftp://a.example]{}[/url]", "link"),
    ("[dohtml]<style>p { top: 0 }</style><!-- x --><x-y>{}</x-y>[/dohtml]", "HTML"),
]


@pytest.mark.parametrize(("theirs", "ours"), KEPT)
def test_a_forums_mark_is_kept(theirs, ours):
    text = theirs.replace("{}", "word")
    assert page(text) == page(ours.replace("{}", "word")) != page("word")
    assert notes_on(text) == []


@pytest.mark.parametrize(("theirs", "named"), NAMED)
def test_a_mark_that_is_dropped_is_named_once(theirs, named):
    text = theirs.replace("{}", "word")
    assert page(text) == page("word")
    assert [named in note for note in notes_on(text * 2)] == [True]


def test_marks_that_overlap_each_end_at_their_own_closer():
    assert page('[font color="red"]a[color=blue]b[/font]c[/color]d[sub]e[/sub][sup]f[/sup]') == (
        '<p><span class="colour-red">a</span><span class="colour-blue">bc</span>'
        "d<sub>e</sub><sup>f</sup></p>"
    )


@pytest.mark.parametrize(
    "picture",
    [
        f'[img src="{PNG}" style="max-width:100%;"]',
        f"[img src={PNG}][/img]",
        f"[img={PNG}]",
        f'[img src="{PNG.removeprefix("https:")}"]',
        f"[img=100x50]{PNG}[/img]",
        f"[img align=left]{PNG}[/img]",
        f'[IMG width="20px"]\n{PNG}\n[/IMG]',
        f"[img:1x2y3z4w]{PNG.replace(':', '&#58;')}[/img:1x2y3z4w]",
        f"[dohtml]<img src='{PNG}'/>[/dohtml]",
    ],
)
def test_a_picture_elsewhere_is_a_link_here_and_a_picture_in_exports(picture):
    assert page(picture) == f'<p><a href="{PNG}">{PNG}</a></p>'
    assert to_bbcode(picture, SITE) == f"[img]{PNG}[/img]"
    assert to_markdown(picture, SITE) == f"![]({PNG})"
    assert Says("another host", "a.example", "link", "Upload") in notes_on(picture)


@pytest.mark.parametrize(
    ("opener", "pair"),
    [
        (f'[img src="{PNG}"]', f"[img]{PNG}[/img]"),
        (f"[img]{PNG}", f"[img]{PNG}[/img]"),
        ("[url]a.example", "[url=b.example]c[/url]"),
        ("[url=a.example]", "[url]b.example[/url]"),
        ("[youtube]", "[youtube]abcdefghijk[/youtube]"),
        ("[attachment=12]", "[attachment=0]a.png[/attachment]"),
        ("[code]", "[code]a[/code]"),
        ("[plain]", "[plain]a[/plain]"),
        ("[blockquote]", "[quote]a[/quote]"),
    ],
)
def test_an_opener_never_takes_anothers_closer(opener, pair):
    between = "One [b]two[/b]."
    assert page(f"{opener}\n\n{between}\n\n{pair}") == page(opener) + page(between) + page(pair)


@pytest.mark.parametrize(
    "video",
    [
        "[MEDIA=youtube]abcdefghijk[/MEDIA]",
        f"[video=youtube]{VIDEO}[/video]",
        f"[video]{VIDEO}[/video]",
        f'[video src="{VIDEO}"][/video]',
        f"[flash=425,350]{VIDEO}[/flash]",
        f'[dohtml]<iframe src="{VIDEO}"></iframe>[/dohtml]',
    ],
)
def test_a_video_is_a_labelled_link(video):
    assert page(video) == f'<p><a href="{VIDEO}">Video on youtube.com</a></p>'
    assert Says("video", "link") in notes_on(video)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('[ATTACH type="full" alt="belt.png"]12[/ATTACH]', "belt.png"),
        ("[attachment=0]belt.png[/attachment]", "belt.png"),
        ("[attachment=12]", "12"),
        ('[attachment id="12" thumbnail="1"]', "12"),
    ],
)
def test_an_attachment_leaves_its_name(text, name):
    assert to_plain(text) == f"(attachment {name})"
    assert Says("attachment", "Upload") in notes_on(text)


def test_a_pictures_name_may_have_spaces():
    assert "/my%20belt.png" in to_markdown("[img]https://a.example/my belt.png[/img]", SITE)


@pytest.mark.parametrize("title", ['He said "no", twice', "Ann's: the end", '"Boxcar" Goliath'])
@pytest.mark.parametrize("form", ['"{}"', "'{}'", "{}"])
def test_a_title_keeps_all_its_words(form, title):
    assert to_plain(f"[quote={form.format(title)}]a[/quote]") == f"{title}: a"


def test_a_tag_with_no_partner_is_pointed_out():
    assert to_plain("[color=red]a") == "[color=red]a"
    assert Says("[color]", "partner") in notes_on("[color=red]a")


@pytest.mark.parametrize(
    "table",
    [
        '[table style="width:100%"]\n[tbody]\n[tr][th colspan="2"]Belts[/th][/tr]\n'
        '[tr]\n[td style="padding:3px;"]#[/td]\n[td][b]Ann[/b][/td]\n[/tr]\n[/tbody]\n[/table]',
        "[TABLE][TR][TH colspan=2]Belts[TR][TD]#[TD]**Ann**[/TABLE]",
        "[dohtml]<table><tr><th colspan=2>Belts<tr><td>#</td><td><b>Ann</b></table>[/dohtml]",
    ],
)
def test_a_table_is_a_table_here_and_a_line_to_a_row_elsewhere(table):
    assert page(table) == (
        '<div class="table-responsive" tabindex="0"><table><tbody>'
        '<tr><th colspan="2"><p>Belts</p></th></tr>'
        "<tr><td><p>#</p></td><td><p><strong>Ann</strong></p></td></tr></tbody></table></div>"
    )
    assert to_plain(table) == "Belts\n\n# · Ann"
    assert to_markdown(table, SITE) == "Belts\n\n\\# · **Ann**"
    assert from_bbcode(table) == table


def test_a_table_of_whole_passages_keeps_them_apart():
    table = "[table][tr][td]Ann[/td][td]One.\n\nTwo.[/td][/tr][/table]"
    assert '<table class="passages">' in page(table)
    assert to_plain(table) == "Ann\n\nOne.\n\nTwo."


def test_every_colour_but_black_and_white_shows():
    palest_and_darkest_in_docs = "d9d2e9 d0e0e3 ead1dc d9ead3 fff2cc 0c343d 20124d 434343 efefef"
    plain = {
        name
        for name in (*ImageColor.colormap, *palest_and_darkest_in_docs.split(), "hsl(9, 90%, 9%)")
        if "colour-" not in to_html(f"[color={name}]a[/color]")
    }
    assert plain == {"black", "white", "whitesmoke", "ghostwhite", "snow", "mintcream"}


WRAPPERS = [
    *(
        (theirs, "")
        for theirs, _ in KEPT
        if not re.search("(?i)noubbc|icode|plain|php|sql", theirs)
    ),
    *NAMED,
    ("[table][tr][td]{}[/td][/tr][/table]", ""),
]
STRAYS = ["", "", " ", "\n", "\n\n", "[td]", "[/tr]", "[/img]", f'[img src="{PNG}"]', "[*]", "it`s"]
posts = st.recursive(
    st.just((" {} ", ())),
    lambda inner: st.builds(
        lambda wrapper, parts, stray: (
            wrapper[0].replace("{}", stray.join(text for text, _ in parts)),
            (wrapper[1], *(name for _, names in parts for name in names)),
        ),
        st.sampled_from(WRAPPERS),
        st.lists(inner, min_size=1, max_size=3),
        st.sampled_from(STRAYS),
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(posts)
def test_every_word_is_kept_and_every_dropped_mark_named(post):
    shape, dropped = post
    words = [f"word{n}x" for n in range(shape.count("{}"))]
    text = "".join(map("".join, zip(shape.split("{}"), [*words, ""], strict=True)))
    for shown in (to_html(text), to_plain(text), to_markdown(text, SITE), to_bbcode(text, SITE)):
        assert re.findall(r"word\d+x", shown) == words
    assert all(name in " ".join(notes_on(text)) for name in dropped)
    assert from_bbcode(text).count("&#") <= text.count("&#")
