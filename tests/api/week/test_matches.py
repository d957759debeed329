from unittest.mock import ANY

from matches.results.corrections import enter_ruling
from matches.shows.actions import publish_show
from matches.titles.actions import create_belt
from matches.titles.models import Belt
from roster.wrestlers.api.characters import EXAMPLE_LIST
from tests.league.playing import book_zenith, play
from tests.support.api import failure, ok
from tests.support.leagues import roll_now, work_the_queue


def names(api, **filters):
    return [match["name"] for match in ok(api.get("matches/", **filters))["results"]]


def test_each_filter_picks_its_matches(fed, reader):
    fed.sign("Agent")
    play(fed, 1, "A1 v B1")
    show = fed.show(
        2, "A1 A2 v B1 B2", fed.booking("A2 v Agent", is_exhibition=True), until="locked"
    )
    first, tag, friendly = "A1 vs. B1", "A1 & A2 vs. B1 & B2", "A2 vs. Agent"
    expected = [
        ({"season": fed.season.pk}, [first, tag, friendly]),
        ({"show": show.pk}, [tag, friendly]),
        ({"week": 1}, [first]),
        ({"type": "tag"}, [tag]),
        ({"wrestler": fed["A2"].pk}, [tag, friendly]),
        ({"team": fed.teams["B"].pk}, [first, tag]),
        ({"written": "true"}, [first]),
        ({"exhibition": "false"}, [first, tag]),
        ({"decided": "false"}, [tag, friendly]),
        ({"winner": fed["A1"].pk}, [first]),
        ({"winner": fed["B1"].pk}, []),
    ]
    assert [(filters, names(reader, **filters)) for filters, _ in expected] == expected


def test_no_filter_tells_of_an_embargoed_result_or_a_draft_card(fed, reader, staff, handler_of):
    match = fed.show(1, "A1 v B1", until="locked").matches.get()
    enter_ruling(actor=fed.booker, match=match, by="forfeit", against=1, reason="No show")
    draft = fed.show(2, "A2 v B2", until="draft")
    secrets = [{"decided": "true"}, {"winner": fed["A1"].pk}]
    unannounced = [{"wrestler": fed["A2"].pk}, {"show": draft.pk}, {"week": 2}]
    for outsider in (reader, handler_of("A2")):
        assert [names(outsider, **one) for one in secrets + unannounced] == [[]] * 5
        assert names(outsider, decided="false") == ["A1 vs. B1"]
        assert ok(outsider.get(f"shows/{draft.pk}/running-order/")) == {"slots": []}
    assert [names(handler_of("B1"), **one) for one in secrets] == [["A1 vs. B1"]] * 2
    assert [names(staff, **one) for one in unannounced] == [["A2 vs. B2"]] * 3


def test_a_lucky_word_is_its_handlers_alone_and_goes_into_the_dice(fed, staff, reader, handler_of):
    show = fed.show(1, "A1 v B1", until="announced")
    match, own = f"matches/{show.matches.get().pk}", handler_of("A1")
    word = f"{match}/words/{fed['A1'].pk}/"
    assert (
        ok(own.put(word, {"word": " trèfle "}))
        == ok(own.get(word))
        == {"word": "trèfle", "version": ANY}
    )
    assert failure(staff.get(word))[0] == 403
    roll_now(actor=fed.booker, show=show)
    assert failure(own.put(word, {"word": "late"}))[0] == 422
    publish_show(actor=fed.booker, show=show)
    assert ok(reader.get(f"{match}/transcript/"))["proof"]["words"] == ["trèfle", ""]


def test_a_substitute_and_a_filed_list_are_what_is_rolled(fed, staff, reader):
    agent, show = fed.sign("Agent"), fed.show(1, "A1 v B1", until="locked")
    match = f"matches/{show.matches.get().pk}"
    swap = {"outgoing": fed["B1"].pk, "incoming": agent.pk, "reason": "Away"}
    assert ok(staff.post(f"{match}/substitute/", swap))["on_loan"] == [agent.pk]
    assert failure(staff.post(f"{match}/substitute/", swap)) == (422, "refused", ["outgoing"])
    filed = {"wrestler": agent.pk, "strategy": EXAMPLE_LIST, "reason": "By post"}
    short = staff.post(f"{match}/list/", filed | {"strategy": EXAMPLE_LIST[:2]})
    assert set(failure(short)[2]) == {"strategy"}
    ok(staff.post(f"{match}/list/", filed))
    roll_now(actor=fed.booker, show=show)
    publish_show(actor=fed.booker, show=show)
    [sheet] = ok(reader.get(f"{match}/transcript/"))["bout"]["sides"][1]
    assert (sheet["name"], sheet["strategy"]) == ("Agent", EXAMPLE_LIST)


def test_a_void_sent_twice_leaves_the_fresh_roll_standing(fed, staff, reader):
    show = fed.show(1, "A1 v B1")
    match = f"matches/{show.matches.get().pk}"
    void = {"reason": "The wrong list", "roll_again": True, "seen": 1}
    assert ok(staff.post(f"{match}/void/", void))["result"] is None
    work_the_queue(show)
    assert failure(staff.post(f"{match}/void/", void))[0] == 422
    assert ok(reader.get(f"{match}/"))["result"]["number"] == 2

    ruling = {"by": "disqualification", "against": 0, "reason": "A chair", "seen": 2}
    result = ok(staff.post(f"{match}/ruling/", ruling))["result"]
    assert (result["summary"], result["note"]) == ("B1 wins by disqualification", "A chair")
    assert failure(staff.post(f"{match}/ruling/", ruling))[0] == 422


def test_entries_are_sealed_then_judged_then_public(fed, staff, reader, handler_of):
    zenith, a1 = book_zenith(fed, 6), fed["A1"].pk
    match, own = f"matches/{zenith.pk}", handler_of("A1")
    entry, verdict = f"{match}/entries/{a1}/", {"winners": [a1], "seen": 0}
    assert ok(own.put(entry, {"version": 0, "text": "First"}))["version"] == 1
    assert failure(own.put(entry, {"version": 0, "text": "From elsewhere"}))[0] == 422

    def readers():
        people = {"own": own, "rival": handler_of("B1"), "staff": staff, "reader": reader}
        listed = [who for who, api in people.items() if ok(api.get(f"{match}/entries/"))["count"]]
        assert listed == [who for who, api in people.items() if b"First" in api.get(entry).content]
        return listed

    assert readers() == ["own"]
    assert failure(staff.post(f"{match}/winners/", verdict))[0] == 422
    assert ok(staff.post(f"{match}/entries/close/"))["entries_closed"]
    assert readers() == ["own", "staff"]
    assert failure(own.put(entry, {"version": 1, "text": "Late"}))[0] == 422
    for _ in range(2):
        result = ok(staff.post(f"{match}/winners/", verdict))["result"]
        assert (result["winners"], result["number"]) == ([a1], 1)
    ok(staff.post(f"shows/{zenith.show_id}/publish/"))
    assert readers() == ["own", "rival", "staff", "reader"]


def test_a_title_changes_hands_only_with_publication(fed, staff, reader, commissioner):
    belt = create_belt(actor=commissioner, name="The Belt", size=Belt.Size.SINGLES)
    show = fed.show(1, "A1 v B1", "A1 A2 v B1 B2", until="announced")
    singles, tag = show.matches.all()
    stakes = {"titles": [belt.pk]}
    assert failure(staff.put(f"matches/{tag.pk}/titles/", stakes)) == (422, "refused", ["titles"])
    assert ok(staff.put(f"matches/{singles.pk}/titles/", stakes))["titles"] == [belt.pk]
    assert names(reader, title=belt.pk) == ["A1 vs. B1"]
    roll_now(actor=fed.booker, show=show)
    assert ok(staff.get("titles/"))["results"][0]["holders"] == []
    publish_show(actor=fed.booker, show=show)
    title, match = ok(reader.get(f"titles/{belt.pk}/")), ok(reader.get(f"matches/{singles.pk}/"))
    assert [holder["id"] for holder in title["holders"]] == match["result"]["winners"]
    assert [(one["won_in"], one["ended_at"]) for one in title["reigns"]] == [(singles.pk, None)]
