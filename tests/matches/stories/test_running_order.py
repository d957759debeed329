from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from legion.core.models import Notice
from legion.core.refusals import Refusal
from legion.ops.tasks import sweep
from matches.results.corrections import void_match
from matches.shows.actions import publish_show
from matches.shows.card import remove_match
from matches.shows.models import Show
from matches.stories.owing import debts_of, nudge, warn_before_publishing
from matches.stories.running_order import move_segment, move_slot, running_order, slot_keys
from matches.stories.writers import assign_writers
from matches.stories.writing import hand_in, save_draft
from tests.matches.stories.looking import read
from tests.support.api import Api, ok
from tests.support.people import make_handler
from tests.support.stories import write
from tests.support.tabs import Tab
from tests.wording import Says, lines_of


def order(show):
    return [str(slot.match or slot.piece) for slot in running_order(show, show.pieces.all())]


def test_the_order_is_set_by_number_in_one_save_and_never_from_a_stale_tab(fed, client):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="rolled")
    write(fed["A1"].handler, title="Promo", show=show)
    write(fed["B1"].handler, title="Scene", show=show)
    first, second, promo, scene = slot_keys(show)
    client.force_login(fed.booker)
    tab, stale = (Tab(client, reverse("show-order", args=[show.pk])) for _ in "12")
    assert not tab.press("Save the order", **{promo: 2, scene: 9}).moved_on
    assert (tab[promo], tab[scene]) == ("2", "9")
    assert "from 1 to 4" in tab.text
    for typed, expected in [
        ({scene: 4}, [first, promo, second, scene]),
        ({first: 3}, [promo, second, first, scene]),
        ({first: 1, scene: 1}, [first, scene, promo, second]),
        ({first: 4, scene: 3, promo: 2, second: 1}, [second, promo, scene, first]),
    ]:
        tab.press("Save the order", **typed)
        assert slot_keys(show) == expected
    assert "nothing was done" in stale.press("Save the order", **{scene: 1}).text
    assert slot_keys(show) == expected

    api, address = Api(fed.booker), f"shows/{show.pk}/running-order/"
    body = {"keys": expected[::-1], "version": ok(api.get(address))["version"]}
    assert api.put(address, {"keys": [first] * 4}).status_code >= 400
    ok(api.put(address, body))
    assert api.put(address, body | {"keys": expected}).status_code >= 400
    assert slot_keys(show) == expected[::-1]


def test_after_publishing_segments_move_and_matches_dont(fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="rolled")
    promo = write(fed["A1"].handler, title="Promo", show=show)
    publish_show(actor=fed.booker, show=show)
    move_slot(actor=fed.booker, show=show, key=f"segment-{promo.pk}", place=1)
    with pytest.raises(Refusal, match="fixed"):
        move_slot(actor=fed.booker, show=show, key=f"match-{show.matches.last().pk}", place=1)
    assert order(show) == ["Promo", "A1 vs. B1", "A2 vs. B2"]


def test_a_segment_outlives_the_match_that_it_led_into(fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    promo = write(fed["A1"].handler, title="Promo", show=show)
    move_slot(actor=fed.booker, show=show, key=f"segment-{promo.pk}", place=1)
    remove_match(actor=fed.booker, match=show.matches.first())
    assert order(show) == ["A2 vs. B2", "Promo"]


def test_a_segment_moves_to_another_show_but_not_out_of_the_embargo(fed):
    out, show = fed.show(1, "A1 v B1"), fed.show(2, "A1 v B1", until="rolled")
    promo = write(fed["A1"].handler, title="Promo", show=show)
    with pytest.raises(Refusal, match="isn't out yet"):
        move_segment(actor=fed.booker, piece=promo, to=out)
    for _ in range(2):
        move_segment(actor=fed.booker, piece=promo, to=fed.week(3))
    assert (order(show), order(fed.week(3))) == (["A1 vs. B1"], ["Promo"])
    assert Notice.objects.filter(subject__contains="has moved").count() == 1


def test_the_booker_sees_who_owes_what_and_nudges_once_a_day(fed, client):
    show = fed.show(1, "A1 v B1", "A2 v B2", "A1 v B2", "A2 v B1", until="rolled")
    unassigned, assigned, drafted, done = show.matches.all()
    writer = fed["A2"].handler
    assign_writers(actor=fed.booker, match=assigned, writers=[writer])
    write(writer, match=drafted, hand_in=False)
    write(writer, match=done)
    standings = [debt.standing for debt in debts_of(show)]
    assert standings == ["unassigned", "not started", "drafted", "handed in"]
    client.force_login(fed.booker)
    assert "3 stories missing" in client.get(show.get_absolute_url()).text
    for _ in range(2):
        client.post(reverse("show-nudge", args=[show.pk]), {"key": f"match-{assigned.pk}"})
    assert Notice.objects.get(subject__contains="waiting for your story").recipient == writer
    for match, why in [(unassigned, "Assign a writer"), (done, "Nothing is owed")]:
        with pytest.raises(Refusal, match=why):
            nudge(actor=fed.booker, show=show, key=f"match-{match.pk}")


def test_a_timed_publishing_warns_once_for_each_time(fed):
    show = fed.show(
        1, "A1 v B1", "A2 v B2", fed.booking("A1 v B2", is_written=True), until="rolled"
    )
    write(fed["A1"].handler, match=show.matches.first())
    warnings = Notice.objects.filter(recipient=fed.booker, subject__contains="within a day")
    for hours, expected in [(25, 0), (23, 1), (1, 2)]:
        Show.objects.filter(pk=show.pk).update(publish_at=timezone.now() + timedelta(hours=hours))
        sweep(), sweep()
        assert warnings.count() == expected
    no_result, no_story = warnings.first().body.splitlines()
    assert no_result == Says("hold the show up", "A1 vs. B2")
    assert "A2 vs. B2" not in no_result
    assert no_story == Says("just the result", "A2 vs. B2")


def test_staff_are_told_on_the_row_and_beside_publish_what_readers_wont_get(
    fed, client, django_capture_on_commit_callbacks
):
    show = fed.show(1, "A1 v B1", "A2 v B2", "A1 v B2", "A2 v B1", until="rolled")
    writer, matches = fed["A1"].handler, list(show.matches.all())
    edited, overturned, _ = (write(writer, match=match) for match in matches[:3])
    write(make_handler("stranger"), match=matches[3], new=True)
    save_draft(actor=writer, piece=edited, version=edited.version, text="A better ending.")
    with django_capture_on_commit_callbacks(execute=True):
        void_match(actor=fed.booker, match=matches[1], reason="Wrong list", roll_again=True)
    Show.objects.filter(pk=show.pk).update(publish_at=timezone.now() + timedelta(hours=1))
    warn_before_publishing()

    def cautions():
        slots = ok(Api(fed.booker).get(f"shows/{show.pk}/running-order/"))["slots"]
        return [slot["cautions"] for slot in slots]

    assert cautions() == [["later-edits"], ["overturned"], [], ["waiting"]]
    assert ok(Api().get(f"shows/{show.pk}/running-order/"))["slots"][0]["cautions"] is None
    client.force_login(fed.booker)
    rows = read(client, "show-order", show.pk).split("<li id=")[1:]
    assert Says("edits", "aren't handed in") in lines_of(rows[0])
    assert Says("result", "overturned") in lines_of(rows[1])
    assert ["Nudge" in row for row in rows] == [True, True, False, False]
    for page in (
        *(read(client, name, show.pk) for name in ("show-order", "show-preview", "show")),
        read(client, "home"),
        fed.booker.notices.get(subject__contains="within a day").body,
    ):
        assert Says("edits", "1 piece") in lines_of(page)
        assert Says("overturned", "1 piece") in lines_of(page)
    for story in (edited, overturned):
        hand_in(actor=writer, piece=story)
    assert cautions() == [[], [], [], ["waiting"]]
