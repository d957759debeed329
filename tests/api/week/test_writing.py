from unittest.mock import ANY

from matches.stories.models import Piece, Revision
from roster.accounts.models import Handler
from tests.support.api import failure, ok
from tests.support.stories import write


def test_two_handlers_write_a_story_without_overwriting_each_other(fed, staff, reader, handler_of):
    show = fed.show(1, "A1 v B1", until="rolled")
    match, ann, bob = f"matches/{show.matches.get().pk}", handler_of("A1"), handler_of("B1")
    assert failure(handler_of("A2").post(f"{match}/claim/"))[0] == 422
    assert [one["name"] for one in ok(ann.post(f"{match}/claim/"))["writers"]] == ["a1"]
    brief = ok(bob.get(f"{match}/brief/"))
    assert brief["why_not_claim"].startswith("Somebody is writing")
    assert brief["turning_points"]
    assert not brief["match"]["result"]["published"]
    assert [one["finisher"] for one in brief["cast"]] == ["The End"] * 2
    assert "strategy" not in brief["cast"][0]
    ok(ann.post(f"{match}/share/", {"co_writer": fed["B1"].handler_id}))

    story = ok(ann.post(f"{match}/story/"))
    assert ok(bob.post(f"{match}/story/")) == story
    draft, piece = f"drafts/{story['id']}/", f"pieces/{story['id']}/"
    save = {"version": 0, "title": "A war", "text": "**Bell** <script>"}
    assert ok(ann.put(draft, save))["version"] == ok(ann.put(draft, save))["version"] == 1
    assert failure(bob.put(draft, save | {"text": "Mine"})) == (422, "refused", ["version"])
    assert Revision.objects.get(kind=Revision.Kind.CLASH).text == "Mine"
    assert failure(bob.post(f"{draft}hand-in/", {"version": 0}))[0] == 422
    assert ok(bob.post(f"{draft}hand-in/", {"version": 1}))["state"] == "handed-in"
    assert failure(reader.get(piece))[0] == 404

    ok(staff.post(f"shows/{show.pk}/publish/"))
    edited = ok(ann.put(draft, {"version": 1, "text": "Second thoughts"}))
    assert (edited["title"], edited["has_later_edits"]) == ("A war", True)
    out = ok(reader.get(piece))
    assert out["text"] == save["text"]
    assert "<strong>Bell</strong> &lt;script&gt;" in out["html"]
    assert ok(ann.post(f"{draft}take-back/"))["state"] == "draft"
    assert failure(reader.get(piece))[0] == 404


def test_an_assigned_writer_knows_the_result_until_giving_it_up(fed, staff, handler_of):
    match = f"matches/{fed.show(1, 'A1 v B1', until='rolled').matches.get().pk}"
    writer = handler_of("A2")
    ok(staff.put(f"{match}/writers/", {"writers": [fed["A2"].handler_id]}))
    assert ok(writer.get(f"{match}/brief/"))["match"]["result"]
    ok(writer.delete(f"{match}/claim/"), 204)
    assert failure(writer.get(f"{match}/brief/"))[0] == 403
    assert ok(writer.get(f"{match}/"))["result"] is None


def test_whoever_knows_a_result_must_vouch_for_what_goes_out_at_once(fed, handler_of):
    fed.show(1, "A1 v B1", until="rolled")

    def hand_in(name, **vouched):
        piece = write(fed[name].handler, hand_in=False)
        return handler_of(name).post(f"drafts/{piece.pk}/hand-in/", {"version": 1, **vouched})

    assert failure(hand_in("A1")) == (422, "refused", ["spoiler_free"])
    assert ok(hand_in("A1", spoiler_free=True))["state"] == "published"
    assert ok(hand_in("A2"))["state"] == "published"


def test_a_segment_is_started_once_moved_and_deleted(fed, handler_of):
    ann, week = handler_of("A1"), fed.week(1).pk
    promo = {"kind": "promo", "characters": [fed["A1"].pk], "idempotency_key": "k"}
    draft = ok(ann.post("drafts/", promo), 201)
    assert ok(ann.post("drafts/", promo)) == draft
    assert ok(handler_of("B1").post("drafts/", promo))["id"] != draft["id"]
    moved = ok(ann.patch(f"drafts/{draft['id']}/details/", {"show": week}))
    assert moved == draft | {"show": week, "details_version": ANY}
    assert [one["id"] for one in ok(ann.get("drafts/", handed_in="false"))["results"]] == [
        draft["id"]
    ]
    assert ok(ann.get("drafts/", handed_in="true"))["count"] == 0
    ok(ann.delete(f"drafts/{draft['id']}/"), 204)
    assert ok(ann.get("drafts/"))["count"] == 0


def test_what_the_form_does_not_offer_is_refused(fed, staff, handler_of):
    ann, closed = handler_of("A1"), fed["B2"].handler_id
    Handler.objects.filter(pk=closed).update(is_active=False)
    promo = {"kind": "promo"}
    assert failure(ann.post("drafts/", {"kind": "news"}))[0] == 403
    assert failure(ann.post("drafts/", promo | {"on_behalf_of": fed.booker.pk}))[0] == 403
    assert failure(ann.post("drafts/", promo | {"co_writers": [closed]}))[2] == ["co_writers"]
    assert failure(staff.post("drafts/", promo | {"on_behalf_of": closed}))[2] == ["on_behalf_of"]
    fed.season.finished_at = fed["A1"].debut_at
    fed.season.save()
    assert failure(ann.post("drafts/", promo | {"show": fed.week(1).pk}))[0] == 422
    assert not Piece.objects.exists()


def test_published_pieces_are_filtered(fed, reader):
    match = fed.show(1, "A1 v B1").matches.get()
    story = write(fed["A1"].handler, match=match)
    promo = write(fed["A2"].handler, characters=[fed["B2"]])
    write(fed["A2"].handler, characters=[fed["B2"]], show=fed.week(2))

    def found(**filters):
        return [piece["id"] for piece in ok(reader.get("pieces/", **filters))["results"]]

    assert found() == [promo.pk, story.pk]
    assert found(match=match.pk) == found(season=fed.season.pk) == found(kind="story") == [story.pk]
    assert found(wrestler=fed["B2"].pk) == found(author=fed["A2"].handler_id) == [promo.pk]
    assert found(show=fed.week(2).pk) == []


def test_staff_order_a_show_and_readers_see_its_segments_once_it_is_out(fed, staff, reader):
    show = fed.show(1, "A1 v B1", until="rolled")
    match, order = show.matches.get(), f"shows/{show.pk}/running-order/"
    promo = write(fed["A2"].handler, show=show)
    write(fed["A1"].handler, match=match, hand_in=False)
    slots = ok(staff.post(f"{order}move/", {"key": f"segment-{promo.pk}", "place": 1}))["slots"]
    assert [(one["name"], one["standing"]) for one in slots] == [
        ("A word", "handed-in"),
        ("A1 vs. B1", "drafted"),
    ]
    ok(staff.post(f"{order}nudge/", {"key": slots[1]["key"]}), 204)
    assert fed["A1"].handler.notices.filter(subject__contains="is waiting for your").count() == 1

    public = slots[1] | {"piece": None, "standing": None, "cautions": None, "writers": None}
    assert ok(reader.get(order))["slots"] == [public]
    ok(staff.post(f"shows/{show.pk}/publish/"))
    assert [one["piece"] for one in ok(reader.get(order))["slots"]] == [promo.pk, None]
