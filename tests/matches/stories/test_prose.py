import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from legion.engine.markup import escape_bbcode, escape_markdown
from matches.stories.prose import excerpt, from_bbcode, to_bbcode, to_html, to_markdown, to_plain

PICTURE = f"/media/pictures/{'a1' * 16}.webp"
SITE = "https://fed.example"


def page(text):
    return to_html(text).replace(' rel="nofollow ugc noopener noreferrer"', "").replace("\n", "")


@pytest.mark.parametrize(
    "text",
    [
        "ANN: You again?\nBOB: Me again.",
        "[Referee]: Stop!",
        "[laughs](quietly) and [laughs] and [crowd boos]",
        "I <3 the #1 contender & <b>you</b>",
        "#1 contender",
        "f**k this s**t, 5*3*2",
        "* grabs the mic *",
        "- Later that night -",
        "~~~ Later ~~~\nwords",
        ">:(",
        "snake_case_name",
        'Zoë "O\'Dea" <3 [b]',
        "stray [/quote] and [*] and [i said so] and [code]",
        "=1+1 @everyone",
        "[x](javascript:alert(1))",
        "[x](//other.example/a/)",
        "It`s mine, and it`s staying mine.",
        "Get `em, and keep talkin` about rock `n` roll in `99`",
        "I`m here.\nYou`re not. ``So'' and ``so''",
        ">> The crowd roars <<",
        ">>> He waits\nand waits <<< and speaks",
        "> Ann enters <",
        "<< rewind >>",
        "+ + +",
        "+ Later +",
        "*~*~*",
        "~*~ Later ~*~",
        "-_- fine -_- ^_^ >_< no >_<",
        ">>>>>",
        "# # #",
        "[break] [left] [video] [table] [font of wisdom]",
    ],
)
def test_what_writers_type_stays_as_typed(text):
    assert to_plain(text) == text
    assert re.fullmatch(r"<p>([^<]|<br>)*</p>", page(text))
    assert to_plain(to_markdown(text, SITE)) == to_plain(to_bbcode(text, SITE)) == text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*grabs the mic*", "<p><em>grabs the mic</em></p>"),
        ("    One.\r\n\r\n\tTwo.\r\nThree.", "<p>One.</p><p>Two.<br>Three.</p>"),
        ("Act one\n---\nAct two", "<p>Act one</p><hr><p>Act two</p>"),
        ("## A\n#### B\n# C", "<h3>A</h3><h4>B</h4><h3>C</h3>"),
        ("2. a\n1. b", '<ol><li value="2"><p>a</p></li><li value="1"><p>b</p></li></ol>'),
        ("[B]_a!_[/b]b", "<p><strong><em>a!</em></strong>b</p>"),
        ("[u]a\n\nb[/u]", "<p><u>a</u></p><p><u>b</u></p>"),
        ("[b]a[i]b[/b]c[/i]", "<p><strong>a<em>b</em></strong><em>c</em></p>"),
        ("[b] [b]a[/b]", "<p>[b] <strong>a</strong></p>"),
        ("[color=#FF0000]a[/color]", '<p><span class="colour-red">a</span></p>'),
        ("[color=white][font=Arial][size=3]a[/size][/font][/color]", "<p>a</p>"),
        ("[size=200]a[/size]", '<p><span class="size-large">a</span></p>'),
        ("[center]# A[/center]", '<div class="centred"><h3>A</h3></div>'),
        ("[spoiler]a[/spoiler]", "<details><summary>Spoiler</summary> <p>a</p></details>"),
        ("[list]\n[*]a\n[*]b\n[/list]c", "<ul><li><p>a</p></li><li><p>b</p></li></ul><p>c</p>"),
        ("[code][b]*a*[/b][/code]", "<pre><code>[b]*a*[/b]</code></pre>"),
        ("`[quote]a[/quote]`", "<p><code>[quote]a[/quote]</code></p>"),
        ("It`s [b]mine[/b], it`s `so`", "<p>It`s <strong>mine</strong>, it`s <code>so</code></p>"),
        (">> a", "<blockquote><blockquote><p>a</p></blockquote></blockquote>"),
        ("[s][code]a\nb[/code][/s]", "<p><s><code>a b</code></s></p>"),
        ("a[hr]b", "<p>a</p><hr><p>b</p>"),
        ("[url=a.example]*b*[/url]", '<p><a href="https://a.example"><em>b</em></a></p>'),
        ("[url=javascript:x]b[/url]", "<p>b</p>"),
        ("(http://a.example/b).", '<p>(<a href="http://a.example/b">http://a.example/b</a>).</p>'),
        ("![A](http://a.example/b.png)", '<p><a href="http://a.example/b.png">A</a></p>'),
        (f"![A]({PICTURE})", f'<p><img src="{PICTURE}" alt="A" loading="lazy"></p>'),
    ],
)
def test_markup_is_understood(text, html):
    assert page(text) == html


@pytest.mark.parametrize(
    "tag",
    [
        "[quote=Ann O'Dea]",
        '[QUOTE="Ann O\'Dea, post: 12, member: 3"]',
        "[quote=Ann O'Dea;123]",
        '[quote="Ann O\'Dea" post_id=4 time=5]',
        "[quote author=Ann O'Dea link=topic=1 date=2]",
    ],
)
def test_each_forums_way_of_naming_a_quote_is_read(tag):
    assert to_plain(f"{tag}Hello[/quote]") == "Ann O'Dea: Hello"


def test_videos_and_other_hosts_pictures_become_links():
    html = page("[youtube]abcdefghijk[/youtube] [img]https://a.example/b_c_.png[/img]")
    addresses = ["https://www.youtube.com/watch?v=abcdefghijk", "https://a.example/b_c_.png"]
    assert re.findall('<a href="(.*?)"', html) == addresses


def test_exports_have_the_leagues_address():
    text = f"![A]({PICTURE}) [b]ANN:[/b]see [this](/shows/1/)"
    assert to_bbcode(text, SITE) == (
        f"[img]{SITE}{PICTURE}[/img] [b]ANN:[/b]see [url={SITE}/shows/1/]this[/url]"
    )
    assert MarkdownIt().render(to_markdown(text, SITE)) == (
        f'<p><img src="{SITE}{PICTURE}" alt="A" /> <strong>ANN:</strong>see '
        f'<a href="{SITE}/shows/1/">this</a></p>\n'
    )


def test_bbcode_becomes_markdown_only_when_nothing_is_lost():
    assert from_bbcode("[b]a[/b] [url=https://a.example]b[/url]") == "**a** [b](https://a.example)"
    assert from_bbcode("[b]a[/b] [spoiler]b[/spoiler]") == "[b]a[/b] [spoiler]b[/spoiler]"


@pytest.mark.parametrize("line", ["[b]ANN:[/b]Listen", 'He[i]"said"[/i]so', "[s]No![/s]Yes"])
def test_converting_writes_no_character_reference(line):
    assert from_bbcode(f"[b]Later[/b]\n\n{line}") == f"**Later**\n\n{line}"


@pytest.mark.parametrize("struck", ["~~I respect you~~", "[s]I [b]respect[/b] you[/s]"])
def test_struck_words_are_never_a_plain_statement(struck):
    text = f"{struck} I hate you"
    assert excerpt(text) == "I hate you"
    assert to_plain(text) == "(struck out: I respect you) I hate you"
    assert re.fullmatch(r"(~~[^~]+~~ ?|\*\*| )+I hate you", to_markdown(text, SITE))


@pytest.mark.parametrize(
    "text",
    [
        "[spoiler=The mask]Bo[/spoiler]",
        "It is [ISPOILER]Bo[/ISPOILER]",
        "[quote]" * 12 + "[spoiler]Bo[/spoiler]" + "[/quote]" * 12,
        "[list][*][spoiler]Ann [*]Bo[/spoiler][/list]",
        "[table][tr][td]Winner[/td][td][spoiler]Bo[/spoiler][/td][/tr][/table]",
    ],
)
def test_a_spoiler_is_hidden_or_said_to_be_one(text):
    assert re.search("<details>.*Bo.*</details>", page(text))
    assert "Bo" not in excerpt(text)
    for written in (to_markdown(text, SITE), to_plain(text)):
        assert re.search("(?s)Spoiler.*Bo", written)


def test_an_excerpt_is_short_and_keeps_spoilers():
    assert excerpt("**One** [spoiler]Ann wins[/spoiler] two,\nthree four", 12) == "One two…"
    assert excerpt("x" * 50, 10) == "x" * 9 + "…"


@pytest.mark.parametrize(
    ("before", "after"), [("[quote]", "[/quote]"), ("> ", ""), ("- ", ""), ("[", "]"), ("*", "*")]
)
def test_words_survive_any_depth_of_nesting(before, after):
    assert "word" in to_html(before * 2_000 + "word" + after * 2_000)


MARKUP = [
    *(
        f"[{slash}{name}]"
        for slash in ("", "/")
        for name in ["b", "I", "u", "s", "quote", "code", "url", "img"]
    ),
    *("[list]", "[list=1]", "[/list]", "[*]", "[hr]", "[center]", "[/center]", "[/color]"),
    *("[color=red]", '[color="x" onclick="y"]', "[size=7]", "[/size]", "[spoiler]", "[/spoiler]"),
    *('[quote="<script>"]', "[url=https://a.example]", "[url=javascript:x]", "[youtube]"),
    *("*", "**", "_", "~~", "`", "\n```\n", "\n", "\n\n", "\n> ", "\n- ", "\n1. ", "\n# ", "    "),
    *("[", "]", "![", "](https://a.example)", "](data:x)", f"]({PICTURE})", PICTURE, "\\", "&"),
    *("<script>", "<img src=x onerror=y>", "<https://a.example>", "\0", "'\ufdd00'", '"', "!"),
]
writing = st.lists(st.sampled_from(MARKUP) | st.just(None), max_size=30).map(
    lambda parts: "".join(part or f" word{n}x " for n, part in enumerate(parts))
)
ALLOWED = {
    **dict.fromkeys(
        [
            "p",
            "h3",
            "h4",
            "h5",
            "h6",
            "pre",
            "hr",
            "blockquote",
            "cite",
            "details",
            "summary",
            "ul",
            "ol",
        ],
        (),
    ),
    **dict.fromkeys(["strong", "em", "u", "s", "br", "code"], ()),
    **{"a": ("href", "rel"), "img": ("src", "alt", "loading"), "li": ("value",)},
    **{"div": ("class",), "span": ("class",)},
}


class Inspector(HTMLParser):
    def handle_starttag(self, tag, attrs):
        values = dict(attrs)
        assert set(values) <= set(ALLOWED[tag])
        if tag == "a":
            assert re.match(r"https?://|mailto:|/\w", values["href"])
            assert "nofollow" in values["rel"]
        if tag == "img":
            assert values["src"] == PICTURE


@settings(derandomize=True, max_examples=400, deadline=None)
@given(writing)
def test_nothing_unlisted_comes_out_and_no_word_is_lost(text):
    html, bbcode, markdown = to_html(text), to_bbcode(text, SITE), to_markdown(text, SITE)
    Inspector().feed(html)
    words = re.findall(r"word\d+x", text)
    for shown in (html, to_plain(text), markdown):
        assert re.findall(r"word\d+x", shown) == words
    assert "<script" not in MarkdownIt().render(markdown)
    outside_code = re.sub(r"(?s)\[code\].*?\[/code\]|\[(?=\[([uib]|color=red)\]\[/)", "", bbcode)
    safe = {"b", "i", "u", "quote", "url", "img", "color", "list", "*"}
    assert set(re.findall(r"\[/?([^\]=]*)", outside_code)) <= safe


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([m for m in MARKUP if m.isprintable()]), min_size=1, max_size=8))
def test_an_escaped_name_is_the_same_text(parts):
    name = f"A {' '.join(''.join(parts).split())} Z"
    assert to_plain(escape_markdown(name)) == name


def test_text_escaped_for_a_forum_can_be_pasted_back():
    assert to_plain(escape_bbcode("[b]Ann[/b]")) == "[b]Ann[/b]"
