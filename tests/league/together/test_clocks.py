"""The office's deadlines, against remembered pages and against each other."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils import timezone

from league.home.cache import STAFF_LIFETIME
from legion.core.cache import renew_edition
from matches.shows.models import Entrant
from tests.league.fans import vote
from tests.league.market.bazaar import from_now
from tests.league.test_remembered_pages import afresh, browser_of, is_remembered
from tests.league.together.full_house import FullHouse, sweep
from tests.support.crawling import fetch


@pytest.mark.slow
def test_no_page_outlasts_a_deadline_however_late_the_sweep_is(transactional_db, commissioner):
    fed = FullHouse(commissioner, last_trade_week=2)
    published, announced = fed.show(1, "A1 v B1"), fed.show(2, "A1 v B1", until="announced")
    fed.agree("A2", "B2")
    fed.open_round()
    sweep()
    start = timezone.now()
    deadlines = [start + STAFF_LIFETIME * quarter / 4 for quarter in (1, 2, 3)]
    fed.season.votes.update(closes_at=deadlines[0])
    fed.season.bid_rounds.update(deadline=deadlines[1])
    # This one closes picks and trades.
    fed.season.shows.filter(week=2).update(sheet_deadline=deadlines[2])
    renew_edition()

    addresses = ["/", published.get_absolute_url(), announced.get_absolute_url()]
    addresses += [reverse("team", args=[fed.teams["A"].pk]), fed["X"].get_absolute_url()]
    clients = [browser_of(person) for person in (fed.captain("A"), commissioner)]
    visits = [(client, address) for client in clients for address in addresses]
    before = None
    for now in (start, *deadlines):
        with patch("django.utils.timezone.now", return_value=now):
            pages = [fetch(*visit) for visit in visits]
            assert pages == [afresh(*visit) for visit in visits]
            assert all(is_remembered(*visit) for visit in visits)
        assert pages != before
        before = pages


@pytest.mark.parametrize(
    ("order", "hp", "team"),
    [
        (["vote", "round", "show"], 63, None),
        (["vote", "show", "round"], 63, "Team A"),
        (["round", "show", "vote"], 60, None),
        (["show", "round", "vote"], 60, "Team A"),
    ],
)
def test_after_downtime_a_vote_a_round_and_a_lock_fall_in_their_order(
    commissioner, order, hp, team
):
    fed = FullHouse(commissioner)
    fed.show(1, "A2 v B2")
    vote(fed, "week-1", B1="A2")
    # For no points, so that X doesn't take the place.
    show = fed.show(2, fed.booking("A2 v B2", is_exhibition=True), until="announced")
    fed.open_round()
    fed.bid("A", "X", 5, release="A2")
    at = {event: from_now(days=-1) + timedelta(hours=place) for place, event in enumerate(order)}
    fed.season.votes.update(closes_at=at["vote"])
    fed.season.bid_rounds.update(deadline=at["round"])
    fed.season.shows.filter(week=2).update(sheet_deadline=at["show"])
    sweep()
    locked = Entrant.objects.filter(match__show=show, name="A2")
    assert locked.values_list("sheet__hp", "team__name").get() == (hp, team)
    assert (fed["A2"].hp, fed.squad("A")) == (63, "A1 A3 X")
