"""Each forum's tags, and posts that fit."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from legion.core.forums import FORUMS, SHORTEST_POST
from legion.core.models import League, LogEntry
from matches.stories.exports.document import Heading, Section, Table, Writing
from matches.stories.exports.styles import BBCode, Markdown, size_on_a_forum
from matches.stories.models import Piece
from matches.stories.prose import to_bbcode, to_html, to_plain
from matches.stories.prose.document import Paragraph, Run
from matches.stories.prose.plain import plain_of
from matches.stories.prose.splitting import Together, split
from tests.support.stories import write
from tests.support.tabs import Tab

SITE = "https://fed.example"
EVERYWHERE = "b i u url img quote code "
KNOWN = {
    "proboards": "s spoiler div font hr ul ol li table tr td th",
    "jcink": "s spoiler align color size list * email",
    "phpbb": "color size list * email",
    "xenforo": "s spoiler center color size heading hr list * email media table tr td th",
    "mybb": "s align color size hr list * email video",
    "other": "color list *",
}
_TAG = re.compile(r"\[code\].*?\[/code\]|\[(/?)([a-z]+|\*)(?:[= ][^\[\]]*)?\]", re.DOTALL)


def assert_balanced(post, forum):
    opened = []
    for slash, name in _TAG.findall(post):
        assert not name or name in (EVERYWHERE + KNOWN[forum]).split()
        if name in ("", "*", "hr"):
            continue
        if slash:
            assert opened.pop() == name
        else:
            opened.append(name)
    assert opened == []


def marked(text):
    """Each numbered word as Legion reads it, with whether it is struck, and whether hidden."""
    found, opened = [], []
    for slash, name, word in re.findall(r"<(/?)(s|details|summary)>|(w\d+é)", to_html(text)):
        if word:
            found.append((word, "s" in opened, opened.count("details") > opened.count("summary")))
        elif slash:
            opened.pop()
        else:
            opened.append(name)
    return found


def posts_of(*blocks, style=BBCode, forum="xenforo"):
    return style(SITE, replace(FORUMS[forum], longest_post=SHORTEST_POST)).posts(blocks)


WRAPPERS = [
    *(f"[{tag}]{{}}[/{tag}]" for tag in ("b", "i", "u", "s", "quote", "spoiler", "center")),
    *("[color=gold]{}[/color]", "[size=7]{}[/size]", "[url=https://a.example/b]{}[/url]"),
    *("[quote=@]{}[/quote]", "[spoiler=@]{}[/spoiler]", "[email=a@b.example]{}[/email]"),
    *("[list][*]@[*]{}[/list]", "[list=1][*]@[*]{}[*]@[/list]", "\n\n# @\n\n{}", "{}[hr]"),
    "[table][tr][th]@[/th][th]@[/th][/tr][tr][td]@[/td][td]{}[/td][/tr][/table]",
    "{} [img]https://pictures.example/a.png[/img] ",
]
passages = st.builds(
    lambda gap, count: gap.join([" @"] * count) + " ",
    st.sampled_from(["", ".", "\n", "\n\n", ' "\\[" ']),
    st.sampled_from([1, 3, 60, 300]),
)
writing = st.recursive(
    passages | passages.map("\n[code]{}[/code]\n".format),
    lambda inner: st.builds(
        lambda wrapper, parts: wrapper.format("".join(parts)),
        st.sampled_from(WRAPPERS),
        st.lists(inner, min_size=1, max_size=2),
    ),
    max_leaves=4,
).map(lambda text: numbered(text))


def numbered(text):
    numbers = iter(range(len(text)))
    return re.sub("@(?!b)", lambda _: f"w{next(numbers)}é", text)


def check_posts(text, forum):
    expected = marked(text)
    words = [word for word, _, _ in expected]
    posts = posts_of(Writing(text), forum=forum)
    for post in posts:
        assert size_on_a_forum(post) <= SHORTEST_POST
        assert_balanced(post, forum)
    # The label of a box is said again in each post that the box reaches.
    assert list(dict.fromkeys(re.findall(r"w\d+é", " ".join(posts)))) == words
    read_back = {word: marks for post in posts for word, *marks in marked(post)}
    assert list(read_back) == words
    if FORUMS[forum].strike:
        assert [read_back[word][0] for word in words] == [struck for _, struck, _ in expected]
    if FORUMS[forum].spoiler:
        assert [read_back[word][1] for word in words] == [hidden for _, _, hidden in expected]
    whole = to_bbcode(text, SITE, FORUMS[forum])
    assert [word for word, _, _ in marked(whole)] == words
    markdown = posts_of(Writing(text), style=Markdown)
    assert max(map(size_on_a_forum, markdown)) <= SHORTEST_POST
    assert list(dict.fromkeys(word for post in markdown for word, _, _ in marked(post))) == words


@settings(derandomize=True, max_examples=30, deadline=None)
@given(writing, st.sampled_from(list(FORUMS)))
def test_posts_fit_and_are_balanced_and_hold_every_word_in_order(text, forum):
    check_posts(text, forum)


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(writing, st.sampled_from(list(FORUMS)))
def test_the_same_of_many_more(text, forum):
    check_posts(text, forum)


@pytest.mark.parametrize("forum", FORUMS)
def test_a_forums_copy_reads_back_as_the_same_words(forum):
    text = (
        "# Title\n\n[center][size=7]Big[/size] [color=red]red[/color][/center]\n\n"
        "[quote=Ann]Said *so*[/quote]\n\n1. one\n2. two\n\n- three\n\n***\n\n"
        "I ~~respect~~ hate [u]\\[you\\][/u] [spoiler]Bo wins[/spoiler]\n\n"
        "[table][tr][td]left[/td][td]right[/td][/tr][/table]\n\n[youtube]abcdefghijk[/youtube]"
    )
    copy = to_bbcode(text, SITE, FORUMS[forum])
    assert_balanced(copy, forum)
    assert re.findall(r"\w+", to_plain(copy)) == re.findall(r"\w+", to_plain(text))
    assert to_plain(copy).count("[") == 1


@pytest.mark.parametrize(
    ("forum", "text", "expected"),
    [
        ("phpbb", "~~I **respect** you~~ No", "(struck out: I [b]respect[/b] you) No"),
        ("mybb", "~~Yes~~ No", "[s]Yes[/s] No"),
        ("phpbb", "[spoiler=End]Bo[/spoiler]", "[quote][b]Spoiler (End):[/b]\nBo[/quote]"),
        ("xenforo", "[spoiler=End]Bo[/spoiler]", "[b]End:[/b]\n[spoiler]Bo[/spoiler]"),
        ("phpbb", "[Me](mailto:a@b.example?subject=x)", "[email=a@b.example]Me[/email]"),
        ("other", "[Me](mailto:a@b.example)", "Me (a@b.example)"),
        ("phpbb", "[center]Hi[/center]", "Hi"),
        ("proboards", "[center]Hi[/center]", '[div align="center"]Hi[/div]'),
        ("jcink", "![A](https://p.example/a.png)", "[img]https://p.example/a.png[/img]"),
        ("phpbb", "> > > > Deep", "[quote][quote][quote]Deep[/quote][/quote][/quote]"),
        ("mybb", "[u]\\[b\\][/u]", "[u][[i][/i]b][/u]"),
        ("mybb", "## A **b**", "[b]A b[/b]"),
        ("xenforo", "3. a\n4. b", "3. a\n4. b"),
        ("xenforo", "[youtube]abcdefghijk[/youtube]", "[media=youtube]abcdefghijk[/media]"),
    ],
)
def test_what_a_forum_is_given(forum, text, expected):
    assert to_bbcode(text, SITE, FORUMS[forum]) == expected


@pytest.mark.parametrize("forum", FORUMS)
def test_a_secret_stays_marked_on_both_sides_of_a_cut(forum):
    posts = posts_of(Writing(f"[spoiler][s]{'Bo wins. ' * 600}[/s][/spoiler]"), forum=forum)
    assert len(posts) > 2
    for number, post in enumerate(posts, start=1):
        opening = f"Part {number} of {len(posts)} Spoiler: (struck out: Bo wins."
        assert " ".join(to_plain(post).split()).startswith(opening)


def test_a_match_is_cut_only_if_it_is_too_long_and_then_between_paragraphs():
    def match(name, paragraphs):
        return Section([Heading(name), Writing(f"{name} {'x' * 590}\n\n" * paragraphs)])

    posts = posts_of(match("A", 1), match("B", 1), match("C", 2), match("D", 2), match("E", 5))
    assert ["".join(re.findall("([A-E]) x{590}", post)) for post in posts] == [
        *("AB", "CC", "DD", "EEE", "EE")
    ]


LONG_ADDRESS = "https://a.example/" + "p" * 1_980


@pytest.mark.parametrize("style", [BBCode, Markdown])
@pytest.mark.parametrize(
    "text",
    [
        "虎" * 5_000,
        "[code]" + "虎" * 5_000 + "[/code]",
        f"[url={LONG_ADDRESS}]{'虎 ' * 5_000}[/url]",
        f"[img]{LONG_ADDRESS}[/img]" + "虎" * 5_000,
        f"[spoiler={'虎' * 2_500}]{'虎' * 2_500}[/spoiler]",
        "[list=1][*]" * 5
        + "> " * 9
        + "[b][i][u][s]"
        + "虎\\[" * 5_000
        + "[/s][/u][/i][/b]"
        + "[/list]" * 5,
    ],
    ids=["a word", "code", "a link", "a picture", "a label", "deep"],
)
def test_what_has_nowhere_to_be_cut_still_fits(text, style):
    posts = posts_of(Writing(text), style=style, forum="proboards")
    assert max(map(size_on_a_forum, posts)) <= SHORTEST_POST
    assert "".join(posts).count("虎") == 5_000
    assert sum(map(size_on_a_forum, posts)) > len(posts) * SHORTEST_POST / 2


@pytest.mark.parametrize("forum", ["phpbb", "xenforo"])
def test_a_long_table_is_cut_between_rows(forum):
    rows = [[n, f"Team{n}", n * 2] for n in range(200)]
    posts = posts_of(Table(["#", "Team", "Points"], rows), forum=forum)
    assert len(posts) > 1
    for post in posts:
        assert_balanced(post, forum)
    found = [
        row for post in posts for row in re.findall(r"(\d+)\W+(Team\d+)\W+(\d+)", to_plain(post))
    ]
    assert found == [tuple(map(str, row)) for row in rows]


def test_the_splitter_takes_any_writer():
    whole = Together([Paragraph([Run("text", "One two. Three four five. Six seven eight.")])])
    posts = split(whole, lambda blocks: plain_of(blocks, spoilers=True), limit=41)
    assert [" ".join(post.split()) for post in posts] == [
        "Part 1 of 2 One two. Three four five.",
        "Part 2 of 2 Six seven eight.",
    ]


def test_the_commissioner_chooses_the_forum_and_a_long_piece_comes_in_posts(
    client, commissioner, handler
):
    piece = write(handler, "~~Old~~ </textarea> words.\n\n" * 150)
    address = reverse("piece-export", args=[piece.pk, "bbcode"])
    assert "Longest-Post" not in client.get(address)
    client.force_login(commissioner)
    tab = Tab(client, reverse("league-settings"))
    tab.press("Save", forum="xenforo", longest_post="1999")
    assert (tab["forum"], League.current().forum) == ("xenforo", "other")
    tab.press("Save", longest_post="2000")
    assert "XenForo" in LogEntry.objects.first().summary
    client.logout()

    whole = client.get(address)
    assert (whole.text.count("[s]Old[/s]"), whole["Longest-Post"]) == (150, "2000")
    page = client.get(address + "?posts").text
    boxes = list(map(unescape, re.findall(r"readonly>(.*?)</textarea>", page, re.DOTALL)))
    links = re.findall(r'data-copy="post-\d+"[^>]* href="([^"]*)"', page)
    assert [client.get(address + link).text for link in links] == boxes
    assert "".join(boxes).count("[s]Old[/s]") == 150
    for number in (0, len(boxes) + 1, "x"):
        assert client.get(address, {"post": number}).status_code == 404


@pytest.mark.parametrize("_forget_on_direct_writes", [None])  # so only the site empties the cache
def test_posts_are_cut_once_for_all_their_buttons(transactional_db, client, handler, monkeypatch):
    cuts, posts = [], BBCode.posts
    monkeypatch.setattr(BBCode, "posts", lambda *given: cuts.append(None) or posts(*given))
    draft = write(handler, "Before.", hand_in=False)
    client.force_login(handler)
    address = reverse("piece-export", args=[draft.pk, "bbcode"])
    assert all("Before." in client.get(address + query).text for query in ("?posts", "?post=1"))
    assert len(cuts) == 1
    Piece.objects.update(draft="After.")
    assert "After." in client.get(address + "?post=1").text


def test_a_transcript_comes_in_posts_too(client, fed):
    League(pk=1, longest_post=SHORTEST_POST).save()
    match = fed.show(1, "A1 A2 v B1 B2").matches.get()
    address = reverse("match-export", args=[match.pk, "bbcode"])
    boxes = re.findall(r"readonly>(.*?)</textarea>", client.get(address + "?posts").text, re.DOTALL)
    joined = re.sub(r"\[b\]Part \d+ of \d+\[/b\]", "", unescape(" ".join(boxes)))
    assert joined.split() == client.get(address).text.split()
