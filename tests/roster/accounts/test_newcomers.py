"""Who is trusted, what a newcomer is told, and where their name shows."""

import pytest
from django.test import Client
from django.urls import reverse

from league.pick_em.actions import make_picks
from legion.core.models import League
from legion.core.refusals import Refusal
from matches.shows.actions import lock_show, publish_show
from roster.accounts.actions import give_role, sign_up
from roster.accounts.bans import bar_account
from roster.accounts.invitations import invite
from roster.accounts.models import Handler, Role
from roster.accounts.passwords import make_reset_link
from roster.applications.review import remove_wrestler
from roster.wrestlers.careers import hand_over
from tests.support.leagues import roll_now
from tests.support.people import PASSWORD, make_wrestler
from tests.support.tabs import Tab

SPAM = "buy-pills.example"
TOLD = "You can apply, pick and read"


def join(username=SPAM, token=""):
    return sign_up(username=username, password=PASSWORD, visitor="test", token=token)


@pytest.mark.parametrize("is_invited", [False, True])
def test_only_the_uninvited_wait_and_they_are_told(client, booker, is_invited):
    address = invite(actor=booker).get_absolute_url() if is_invited else "/signup/"
    welcome = client.post(address, {"username": "ann", "password": PASSWORD}, follow=True)
    assert Handler.objects.get(username="ann").is_trusted == is_invited
    assert (TOLD in welcome.text) == (TOLD in client.get("/account/").text) == (not is_invited)


def test_trust_outlasts_a_role_or_a_wrestler_but_not_a_mistake(commissioner):
    ann, bo, cy = map(join, ("ann", "bo", "cy"))
    for role in (Role.BOOKER, Role.HANDLER):
        give_role(actor=commissioner, handler=ann, role=role)
    hand_over(actor=commissioner, wrestler=make_wrestler("Bo", bo), to=None, reason="Busy")
    mistake = make_wrestler("Cy", cy)
    assert cy.is_trusted
    remove_wrestler(actor=commissioner, wrestler=mistake, reason="Wrong button")
    assert [one.is_trusted for one in (ann, bo, cy)] == [True, True, False]


def test_a_strangers_name_reaches_no_public_page_until_staff_vouch(fed, commissioner, client):
    fed.turn_on("pick_em")
    show, stranger = fed.show(1, "A1 v B1", until="announced"), join()
    make_picks(actor=stranger, show=show, picks={show.matches.get().pk: fed["A1"].pk})
    for step in (lock_show, roll_now, publish_show):
        step(actor=fed.booker, show=show)
    make_reset_link(actor=commissioner, handler=stranger)
    addresses = [
        stranger.get_absolute_url(),
        "/log/",
        reverse("pick-em", args=[fed.season.pk]),
        reverse("pick-em-week", args=[show.pk]),
        reverse("pick-em-player", args=[fed.season.pk, stranger.pk]),
        f"/api/v1/seasons/{fed.season.pk}/pick-em/",
        f"/api/v1/shows/{show.pk}/pick-em/",
    ]
    for address in addresses:
        page = Client().get(address).text
        assert f"Newcomer {stranger.pk}" in page, address
        assert SPAM not in page, address

    client.force_login(fed.booker)
    tab = Tab(client, stranger.get_absolute_url())
    assert SPAM in tab.text
    tab.press("Vouch for them")
    assert all(SPAM in Client().get(address).text for address in addresses)

    bar_account(actor=fed.booker, handler=stranger, reason="Spam", hide_writing=True)
    assert not any(SPAM in Client().get(address).text for address in addresses[2:])


def test_banning_a_stranger_does_not_publish_their_name(client, booker):
    bar_account(actor=booker, handler=(stranger := join()), reason="Spam")
    assert f"banned Newcomer {stranger.pk}" in client.get("/log/").text


@pytest.mark.parametrize("name", ["Newcomer 7", "NEWCOMER  12", "hidden handler 3"])
def test_nobody_can_take_a_name_that_stands_in_for_another(db, name):
    with pytest.raises(Refusal, match="is taken"):
        join(name)


def test_an_older_tab_does_not_open_sign_up_again(client, commissioner):
    client.force_login(commissioner)
    older = Tab(client, "/settings/")
    Tab(client, "/settings/").press("Save", sign_up="closed")
    assert older.press("Save", name="Ringside").moved_on
    assert (League.current().name, League.current().sign_up) == ("Ringside", "closed")
