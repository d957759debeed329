import pytest
from django.urls import reverse
from django.utils.html import escape

from league.draft.captains import unname_captains
from league.draft.feature import to_dos
from league.draft.picks import undo_pick
from league.draft.placing import placing_of
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler
from tests.support.queries import queries_of

AWKWARD = 'Zoë "O\'Dea" <3 [b]'


def page_of(weekend, route):
    return reverse(route, args=[weekend.season.pk])


def places(weekend, **typed):
    return {f"place-{weekend[int(name[1:])].pk}": text for name, text in typed.items()}


def test_a_placing_is_ordered_by_numbers_and_buttons_and_kept_until_saved(weekend, client):
    client.force_login(weekend.boss)
    url, typed = page_of(weekend, "draft-placing"), places(weekend, W5=" 10 ", W2="3")

    def after(move):
        reply = client.post(url, typed | {"move": move})
        return [one.name for one in reply.context["ranking"].ranked]

    assert after(f"up-{weekend[5].pk}") == after(f"down-{weekend[2].pk}") == ["W5", "W2"]
    assert after(f"up-{weekend[2].pk}") == after("up-nobody") == ["W2", "W5"]
    assert after(f"add-{weekend[1].pk}") == ["W2", "W5", "W1"]
    assert after(f"drop-{weekend[2].pk}") == ["W5"]
    assert placing_of(weekend.season) == []
    client.post(url, typed)
    assert placing_of(weekend.season) == [weekend[2], weekend[5]]


@pytest.mark.parametrize(
    ("text", "why"),
    [("1", "both have place 1"), *((bad, "whole number") for bad in ("0", "²", "x", "9" * 5000))],
    ids=range(5),
)
def test_numbers_that_give_no_order_are_explained_and_kept(weekend, client, text, why):
    client.force_login(weekend.boss)
    reply = client.post(page_of(weekend, "draft-placing"), places(weekend, W1="1", W2=text))
    assert why in reply.text
    assert reply.context["ranking"].rows[1] == (weekend[2], text)
    assert placing_of(weekend.season) == []


def test_a_ranked_list_is_hidden_even_from_the_commissioner(weekend, client):
    url = reverse("draft-list", args=[weekend.named().team(1).pk])
    client.force_login(weekend[1].handler)
    client.post(url, places(weekend, W7="1", W4="2"))
    assert client.get(url).context["ranking"].ranked == [weekend[7], weekend[4]]
    client.force_login(weekend.boss)
    assert client.get(url).context["ranking"].ranked == []


def test_a_poll_gets_the_board_only_when_it_has_changed(weekend, client):
    url = page_of(weekend.started(), "draft")
    seen = {"seen": client.get(url).context["version"]}
    assert client.get(url, seen, headers={"HX-Request": "true"}).status_code == 204
    weekend.pick(3)
    assert "Team W2 to pick" in client.get(url, seen, headers={"HX-Request": "true"}).text


@pytest.mark.parametrize("wrestler", ["", "\0", "9" * 40, "987654"])
def test_a_garbled_pick_gets_a_message(weekend, client, wrestler):
    client.force_login(weekend.started().boss)
    url = reverse("draft-pick", args=[weekend.team(1).pk])
    assert "alert-danger" in client.post(url, {"wrestler": wrestler, "number": 1}, follow=True).text
    assert weekend.turn.number == 1


def test_the_teams_form_keeps_what_was_typed_and_names_stay_text(weekend, client):
    client.force_login(weekend.boss)
    url = page_of(weekend, "teams-enter")
    data = {"name-1": AWKWARD, "captain-1": weekend[1].pk, "member-2-2": weekend[3].pk}
    refused = client.post(url, data).text
    assert "This team needs a captain" in refused
    assert escape(AWKWARD) in refused
    board = client.post(url, data | {"captain-2": weekend[2].pk}, follow=True).text
    assert escape(AWKWARD) in board
    assert AWKWARD not in board
    assert weekend.sides() == ["W1", "W2 W3"]


@pytest.mark.slow
def test_no_page_asks_more_of_the_database_as_the_league_grows(weekend, client):
    client.force_login(weekend.boss)
    Wrestler.objects.filter(name="W2").update(handler=weekend.boss)

    def count(act, *arguments):
        return len(queries_of(act, *arguments))

    def fetch(url):
        assert client.get(url).status_code == 200

    def counts(picks):
        routes = ["draft", "draft-placing", "draft-survival", "teams-enter"]
        urls = [page_of(weekend.placed(), route) for route in routes]
        found = [count(fetch, url) for url in urls]
        weekend.started().rank(2, *picks)
        weekend.pick(*picks)
        team = weekend.team(2).pk
        urls += [reverse(name, args=[team]) for name in ("draft-list", "team-edit", "team-replace")]
        found += [count(fetch, url) for url in urls] + [
            count(to_dos, weekend.boss, Season.current())
        ]
        for _ in picks:
            weekend.run(undo_pick)
        weekend.run(unname_captains, reason="Again")
        return found

    fetch(page_of(weekend, "draft"))
    small = counts([7])
    weekend.sign(12)
    Season.objects.update(team_count=4, team_size=4)
    assert counts(range(5, 14)) == small


def test_a_finished_draft_offers_no_refresh(weekend, client):
    url = page_of(weekend.started(), "draft")
    assert "Refresh" in client.get(url).text
    weekend.pick(7, 6, 5, 4)
    assert "Refresh" not in client.get(url).text
