import pytest
from django.urls import reverse

from league.awards.progress import progress_of
from league.awards.weekly import give_weekly_award, withdraw_weekly_award
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.progression import Award
from roster.wrestlers.awards import give_award, revoke_award
from tests.league.playing import last_log, play, waiting
from tests.support.people import make_wrestler
from tests.wording import Says, lines_of


def test_one_click_on_the_show_page_gives_it_once(fed, client):
    show = play(fed, 1, "A1 v B1")
    client.force_login(fed.booker)
    assert f'name="wrestler" value="{fed["B1"].pk}"' in client.get(show.get_absolute_url()).text
    assert "Week 1" in waiting(fed.booker)
    for _ in range(2):
        reply = client.post(reverse("show-award", args=[show.pk]), {"wrestler": fed["B1"].pk})
        assert reply.url == show.get_absolute_url()
    assert fed["B1"].hp == 63
    assert waiting(fed.booker) == ""
    client.logout()
    assert Says("B1", "takes", "3 HP") in lines_of(client.get(show.get_absolute_url()).text)


def test_changing_or_withdrawing_it_needs_a_reason(fed):
    asking = {"actor": fed.booker, "show": play(fed, 1, "A1 v B1")}
    own = make_wrestler("Free Agent", fed.booker)
    give_weekly_award(wrestler=fed["A1"], **asking)
    assert not last_log().own_interest
    with pytest.raises(Refusal, match="A1 has this award"):
        give_weekly_award(wrestler=own, **asking)
    give_weekly_award(wrestler=own, reason="Wrong button", **asking)
    own.refresh_from_db()
    assert (fed["A1"].hp, own.hp, last_log().own_interest) == (60, 63, True)
    with pytest.raises(Refusal, match="reason"):
        withdraw_weekly_award(reason=" ", **asking)
    withdraw_weekly_award(reason="Copied", **asking)
    own.refresh_from_db()
    assert own.hp == 60
    assert progress_of(fed.season).weekly_missing == []


def test_a_revocation_from_the_wrestlers_page_leaves_it_to_give_again(fed):
    show = play(fed, 1, "A1 v B1")
    give_weekly_award(actor=fed.booker, show=show, wrestler=fed["A1"])
    revoke_award(actor=fed.booker, entry=fed["A1"].ledger.get(kind="weekly"), reason="Slip")
    assert progress_of(fed.season).weekly_missing == [show]
    give_weekly_award(actor=fed.booker, show=show, wrestler=fed["A1"])
    assert fed["A1"].hp == 63


def test_it_is_for_staff_and_for_published_weeks_but_the_zenith(fed):
    refused = {"Publish": fed.show(1, "A1 v B1", until="rolled"), "has no": play(fed, 6, "A1 v B1")}
    for words, show in refused.items():
        with pytest.raises(Refusal, match=words):
            give_weekly_award(actor=fed.booker, show=show, wrestler=fed["A1"])
    with pytest.raises(NotAllowed):
        give_weekly_award(actor=fed["A1"].handler, show=play(fed, 2, "A1 v B1"), wrestler=fed["A1"])


def test_amounts_are_the_seasons_own_by_hand_too(fed):
    fed.season.award_hp["weekly"] = 4
    fed.season.save()
    give_weekly_award(actor=fed.booker, show=play(fed, 1, "A1 v B1"), wrestler=fed["A1"])
    give_award(actor=fed.booker, wrestler=fed["B1"], award=Award.WEEKLY, reason="x", form_token="t")
    assert (fed["A1"].hp, fed["B1"].hp) == (64, 64)
