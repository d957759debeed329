from django.urls import reverse

from matches.shows.actions import lock_show, publish_show, unlock_show
from matches.shows.line_ups import substitute
from matches.stables.actions import disband_stable, edit_stable, remove_stable
from matches.stables.members import leave
from matches.stories.discord.wording import messages_for
from matches.stories.models import Post
from matches.titles.actions import create_belt, crown, set_stakes, vacate
from matches.titles.histories import history_of
from tests.support.api import Api, ok
from tests.support.leagues import roll_now
from tests.support.queries import query_counts
from tests.wording import Says, lines_of

TAG = "A1 A2 v B1 B2"


def bill(show):
    return [str(match) for match in show.matches.all()]


def rename(fed, stable, name):
    edit_stable(actor=fed["A1"].handler, stable=stable, name=name)


def test_an_open_card_follows_its_teams_and_a_locked_one_does_not(fed, form):
    show = fed.show(1, TAG, until="announced")
    form("Firm", "A1 A2 B1", "stable")
    form("Bees", "B1 B2", agreed=False)
    assert bill(show) == ["Firm vs. B1 & B2"]
    anvils = form("Anvils", "A1 A2")
    lock_show(actor=fed.booker, show=show)
    rename(fed, anvils, "Hammers")
    leave(actor=fed["A2"].handler, stable=anvils, wrestler=fed["A2"])
    assert bill(show) == ["Anvils vs. B1 & B2"]
    unlock_show(actor=fed.booker, show=show, reason="Too soon.")
    assert bill(show) == ["Firm vs. B1 & B2"]


def test_nobody_alone_or_against_their_own_is_billed_as_a_stable(fed, form):
    form("Firm", "A1 A2 B1 B2", "stable")
    assert bill(fed.show(1, TAG, until="draft")) == ["A1 & A2 vs. B1 & B2"]
    fed.sign("C1")
    assert bill(fed.show(2, "A1 v C1", until="draft")) == ["A1 vs. C1"]


def test_a_substitute_changes_only_their_own_side(fed, form):
    anvils = form("Anvils", "A1 A2")
    form("Bees", "B1 B2")
    match = fed.show(1, TAG, until="locked").matches.get()
    rename(fed, anvils, "Hammers")
    swap = {"outgoing": fed["B2"], "incoming": fed.sign("C1")}
    substitute(actor=fed.booker, match=match, reason="Ill.", **swap)
    assert bill(match.show) == ["Anvils vs. B1 & C1"]


def test_a_title_match_from_the_roll_to_the_record(fed, form, client):
    teams = [form("Anvils", "A1 A2"), form("Bees", "B1 B2")]
    belt = create_belt(actor=fed.booker, name="Tag Gold", size=2)
    show = fed.show(1, TAG, until="announced")
    match = show.matches.get()
    set_stakes(actor=fed.booker, match=match, belts=[belt])
    roll_now(actor=fed.booker, show=show)

    def read(stable):
        return ok(Api(fed.booker).get(f"stables/{stable.pk}/"))

    assert [(sum(read(one)["record"].values()), read(one)["titles"]) for one in teams] == [
        (0, [])
    ] * 2
    publish_show(actor=fed.booker, show=show)
    reply = ok(Api().get(f"matches/{match.pk}/"))
    assert reply["stables"] == [{"id": one.pk, "name": one.name} for one in teams]
    assert [one["name"] for one in reply["sides"][0]] == ["A1", "A2"]
    (side,) = reply["result"]["winning_sides"]
    winner, loser = teams[side], teams[1 - side]
    assert reply["result"]["summary"].startswith(f"{winner} ({'AB'[side]}1 & ")
    assert read(winner)["record"] == {"won": 1, "lost": 0, "drawn": 0}
    assert read(loser)["record"] == {"won": 0, "lost": 1, "drawn": 0}
    assert [one["id"] for one in read(winner)["titles"]] == [belt.pk]
    assert Says(winner) in lines_of(client.get(reverse("titles")).text)
    assert fed[f"{'AB'[side]}2"].handler.notices.filter(subject=f"{winner} won the Tag Gold")
    assert "Anvils: A1" in str(messages_for(Post(show=show, kind=Post.Kind.RESULTS)))
    in_full = Says("Anvils", "A1", "A2", "vs", "Bees", "B1", "B2")
    assert in_full in client.get(reverse("feed")).text.splitlines()
    assert "Anvils" not in str(match.outcomes.get().bout)


def test_pick_em_and_a_wrestlers_results_name_the_team(fed, form, client):
    fed.turn_on("pick_em")
    form("Anvils", "A1 A2")
    fed.show(1, TAG)
    assert "B1 &amp; B2 vs. Anvils" in client.get(fed["B1"].get_absolute_url()).text
    show = fed.show(2, TAG, until="announced")
    client.force_login(fed["B1"].handler)
    assert "Anvils (A1 &amp; A2)" in client.get(reverse("pick-em-picks", args=[show.pk])).text


def test_a_reign_that_is_over_keeps_the_name_that_it_ended_with(fed, form):
    belt = create_belt(actor=fed.booker, name="Tag Gold", size=2)

    def reign_of(*holders):
        crown(actor=fed.booker, belt=belt, holders=[fed[one] for one in holders], reason="Won.")

    reign_of("B1", "B2")
    reign_of("A1", "A2")
    form("Bees", "B1 B2")
    anvils = form("Anvils", "A1 A2")
    rename(fed, anvils, "Hammers")
    vacate(actor=fed.booker, belt=belt, reason="Lost it.")
    rename(fed, anvils, "Tongs")
    reign_of("A1", "A2")
    disband_stable(actor=fed["A1"].handler, stable=anvils)
    reigns = history_of(belt).lineage.reigns
    assert [one.team and one.team.name for one in reigns] == [None, "Hammers", "Tongs"]


def test_staff_can_strike_a_name_from_old_cards(fed, form, client):
    stable = form("Rude", "A1 A2")
    show = fed.show(1, TAG)
    assert "Rude" in client.get(stable.get_absolute_url()).text
    edit_stable(actor=fed.booker, stable=stable, name="Polite", forget_old_names=True, reason="No.")
    assert "Rude" not in client.get(stable.get_absolute_url()).text
    assert bill(show) == ["Polite vs. B1 & B2"]
    remove_stable(actor=fed.booker, stable=stable, reason="Still no.")
    assert bill(show) == ["A1 & A2 vs. B1 & B2"]


def test_staff_who_hide_a_handlers_writing_are_shown_the_names_that_stay(fed, form, client):
    stable, other = form("Rude", "A1 A2"), form("Bees", "B1 B2")
    disband_stable(actor=fed["A1"].handler, stable=stable)
    client.force_login(fed.booker)
    ban = {"kind": "ban", "hide_writing": True, "reason": "Abuse."}
    form_page = reverse("bar-account", args=[fed["A1"].handler.pk])
    page = client.post(form_page, ban, follow=True).text
    assert (edit := reverse("stable-edit", args=[stable.pk])) in page
    assert reverse("stable-edit", args=[other.pk]) not in page
    assert "Strike its earlier names" in client.get(edit).text


def test_more_teams_and_matches_cost_no_more_queries(fed, form, client):
    pages = ["/wrestlers/stables/", "/api/v1/stables/", form("Anvils", "A1 A2").get_absolute_url()]
    fed.show(1, TAG)
    before = query_counts(client, pages)
    form("Bees", "B1 B2")
    fed.show(2, TAG)
    assert query_counts(client, pages) == before
