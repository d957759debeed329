"""Rendering is slow, so it holds up nobody else, and nobody can ask for it without end."""

from dataclasses import replace

import pytest
from django.db import connection
from django.urls import reverse

from matches.stories import previewing, search
from matches.stories.approving import approve_newcomer, key_of
from matches.stories.models import SearchCopy
from tests.support.people import make_handler
from tests.support.stories import write
from tests.support.tabs import Tab


@pytest.mark.parametrize("is_new", [False, True])
def test_a_hand_in_renders_once_and_outside_the_lock(transactional_db, booker, monkeypatch, is_new):
    locked, to_plain = [], search.to_plain

    def watched(text, **options):
        locked.append(connection.in_atomic_block)
        return to_plain(text, **options)

    monkeypatch.setattr(search, "to_plain", watched)
    writer = make_handler("writer")
    piece = write(writer, "> *Quoted*", new=is_new)
    if is_new:
        approve_newcomer(actor=booker, newcomer=writer, seen=[key_of(piece.submission)])
    assert (locked, SearchCopy.objects.get().plain) == ([False], "Quoted")


def test_every_way_to_render_a_draft_shares_one_ration(client, handler, monkeypatch):
    monkeypatch.setattr(previewing, "LONG_PREVIEWS", replace(previewing.LONG_PREVIEWS, most=2))
    text = "**Long** " + "a" * previewing.LONG
    piece = write(handler, text, hand_in=False)
    client.force_login(handler)
    replies = [client.post(reverse("writing-preview"), {"text": text}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert 0 < replies[2].json()["wait"] <= 300
    editor = Tab(client, reverse("piece-edit", args=[piece.pk]))
    for page in (
        editor.press("Preview", text=f"{text}!"),
        client.get(piece.get_absolute_url()),
        client.get(piece.revisions.first().get_absolute_url()),
        client.get(reverse("piece-export", args=[piece.pk, "bbcode"])),
    ):
        assert "The limit is 2 previews" in page.text
        assert "<strong>Long" not in page.text
    piece.refresh_from_db()
    assert piece.draft == f"{text}!"
    assert client.post(reverse("writing-preview"), {"text": "Short."}).status_code == 200
