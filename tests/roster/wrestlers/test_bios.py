"""A bio's fields, and its prose, wherever they are shown."""

import re
from html import unescape
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils.html import linebreaks, strip_tags

from matches.stories.prose import to_html
from roster.accounts.bans import bar_account, let_back_in
from roster.applications.actions import save_application, submit_application
from roster.applications.models import Application
from roster.applications.review import approve_application
from roster.wrestlers.models import Character, Wrestler
from tests.support.api import Api, ok
from tests.support.people import make_wrestler, sheet_fields
from tests.support.tabs import Tab

UPGRADE = import_module("roster.migrations.0006_bios_as_prose")
MARKED = {
    name: f"[b]Bold {name}[/b] *and* <script>x</script> [url=javascript:x]y[/url]"
    for name in Character.PROSE_FIELDS
}
SHORT = {"nicknames": "The *Keeper*", "picture_base": "A <lighthouse>"}
AWKWARD = [
    *("* * *", "# 1 contender", "1.", "2015. A year", "3) Go", "<b>", "&amp;", "&#76;", "\\"),
    *("\\*", "[b]", "[/b]", "[hr]", "[*]", "[img]", "[/img]", "[url=http://a.example]", "[/url]"),
    *("[spoiler]", "[/spoiler]", "[a](http://a.example)", "<http://a.example>", "<a@b.example>"),
    *("*spits*", "**", "_", "__so__", "snake_case", "~~", "~~~", "`", "```", "don`t", ">", ">>"),
    *("<<", "-", "---", "- - -", "+", "===", "|", "|---|---|", ":-:", "##", "!", "Niño", "word"),
    *("[table]", "[/table]", "http://a.example/_b_*c*", "    ", "\t"),
    *("</b>", "<br>", "https://youtu.be/abcdefghijk", "https://a.example/lamp.png", "[/quote]"),
    *("[quote]", "[br]", "||", "&nbsp;", "(1)", "[/color]", "[color=red]"),
]


def assert_shown(page, *, but=()):
    for name in MARKED.keys() - but:
        assert f"<strong>Bold {name}</strong> <em>and</em> &lt;script&gt;" in page, name
    assert "The *Keeper*" in page
    assert "A &lt;lighthouse&gt;" in page
    assert "<script>x" not in page
    assert 'href="javascript' not in page


def test_a_bio_shows_its_marks_from_the_draft_to_the_profile(client, handler, booker):
    fields = sheet_fields("Ann") | MARKED | SHORT
    application = save_application(actor=handler, application=None, fields=fields)
    client.force_login(handler)
    assert_shown(client.get(application.get_absolute_url()).text)
    submit_application(actor=handler, application=application)
    client.force_login(booker)
    assert_shown(client.get(reverse("review", args=[application.pk])).text)
    ann = approve_application(actor=booker, application=application)
    client.logout()
    assert_shown(client.get(ann.get_absolute_url()).text)


def test_a_writer_is_briefed_with_the_bio_as_its_handler_edited_it(client, fed):
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    client.force_login(fed["A1"].handler)
    Tab(client, reverse("wrestler-bio", args=[fed["A1"].pk])).press(
        "Save the bio", **MARKED, **SHORT
    )
    assert_shown(client.get(reverse("brief", args=[match.pk])).text, but={"promo"})
    briefed, _ = ok(Api(fed["B1"].handler).get(f"matches/{match.pk}/brief/"))["cast"]
    assert briefed.items() >= (MARKED | SHORT).items()


def as_seen(html):
    """Paragraphs of lines of words."""
    return [
        [unescape(strip_tags(line)).split() for line in paragraph.split("<br>")]
        for paragraph in re.findall("<p>(.*?)</p>", html, re.DOTALL)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_a_bio_that_was_plain_text_shows_as_it_did(seed):
    luck = Random(seed)

    def line():
        return luck.choice(["", " "]).join(luck.choices(AWKWARD, k=luck.randint(1, 4)))

    texts = [*AWKWARD, *(f"Above\n{one}\n{one} below" for one in AWKWARD)] if seed == 0 else []
    for _ in range(100):
        lines = [one for _ in range(5) if (one := line()).strip()]
        texts.append("".join(one + luck.choice(["\n", "\n\n"]) for one in lines))
    for text in texts:
        if text.strip() and not re.search(r"\n[ \t]+\n", text):
            shown = to_html(UPGRADE.as_prose(text.strip()))
            assert as_seen(shown) == as_seen(linebreaks(text.strip(), autoescape=True)), text
            assert set(re.findall(r"<(\w+)", shown)) <= {"p", "br", "a"}, text


def test_upgrading_leaves_ordinary_words_as_they_are():
    text = "He's 6'2\" (1.88 m) - a #1 pick & more!\n\n1999 was his_year: 3 < 4, ~5."
    assert UPGRADE.as_prose(text) == text


def test_upgrading_reaches_every_copy_of_a_bio(handler, booker):
    old, new = "# 1 contender", r"\# 1 contender"
    hidden = make_wrestler("Hidden", handler, persona=old, hometown=old)
    bar_account(actor=booker, handler=handler, reason="Abuse", hide_writing=True)
    make_wrestler("Shown", attire=old, promo=old, hometown=old)
    application = Application.objects.create(
        handler=handler, finisher_description=old, as_sent={"persona": old, "name": old}
    )

    UPGRADE.keep_bios_as_they_showed(apps, SimpleNamespace(connection=connection))

    let_back_in(actor=booker, handler=handler, reason="Sorry")
    for row in (hidden, application):
        row.refresh_from_db()
    shown = Wrestler.objects.get(name="Shown")
    assert (hidden.persona, shown.attire, shown.promo) == (new, new, new)
    assert (hidden.hometown, shown.hometown, application.finisher_description) == (old, old, new)
    application.nicknames = "Not sent yet"
    sent = application.as_read_by(booker)
    assert (sent.persona, sent.name, sent.nicknames) == (new, old, "")
