"""A move still goes through on a card whose loans were overtaken while it was locked."""

from league.draft.lineups import replace_member
from matches.shows import actions as shows
from tests.league.market.test_places import card, sign_x_for_a2


def replace_b2_while_locked(fed, booking, joining):
    show = fed.show(1, booking, until="locked")
    replace_member(
        actor=fed.booker, team=fed.teams["B"], leaving=fed["B2"], joining=joining, reason="Left"
    )
    shows.unlock_show(actor=fed.booker, show=show, reason="Late list")
    return show


def test_a_round_settles_though_an_opponent_on_loan_has_since_joined_the_team(fed):
    lent = fed.booking("A2 v Y", loans={fed["Y"]: fed.teams["B"]})
    show = replace_b2_while_locked(fed, lent, fed["Y"])
    sign_x_for_a2(fed)
    assert card(show) == ["X:A v Y:B"]


def test_an_opponent_who_has_since_been_released_still_scores(fed):
    show = replace_b2_while_locked(fed, "A2 v B2", None)
    sign_x_for_a2(fed)
    assert card(show) == ["X:A v B2~B"]
