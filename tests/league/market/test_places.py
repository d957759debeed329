"""What a move does to a card that is booked already."""

import pytest

from league.booking.absences import declare_absence
from league.draft.lineups import replace_member
from league.pick_em.actions import make_picks
from matches.shows import actions as shows
from matches.shows.models import Entrant
from matches.titles.actions import create_belt, set_stakes
from tests.league.market.bazaar import subjects
from tests.wording import Says


def card(show):
    """Each place as "X:A", or "X~A" on loan."""

    def place(one):
        return one.name + (f"{':~'[one.on_loan]}{one.team.name[-1]}" if one.team else "")

    return [
        " v ".join(" ".join(map(place, side)) for side in match.sides())
        for match in show.matches.all()
    ]


def sign_x_for_a2(fed):
    fed.open_round()
    fed.bid("A", "X", 5, "A2")
    fed.settle()


def looks(fed):
    return "\n".join(n.body for n in fed.booker.notices.filter(subject__contains="needs a look"))


@pytest.mark.parametrize("stage", ["draft", "announced"])
def test_a_signing_takes_the_place_of_whoever_is_released(fed, stage):
    show = fed.show(1, fed.booking("A2 v B2", stipulation="Cage"), "A1 v C1", until=stage)
    sign_x_for_a2(fed)
    assert card(show) == ["X:A v B2:B", "A1:A v C1:C"]
    assert show.matches.first().stipulation == "Cage"
    for name, news in (("X", "has been added"), ("A2", "has been changed")):
        assert any(news in one for one in subjects(fed[name].handler)) == (stage == "announced")


def test_a_pick_passes_to_the_signing(fed):
    fed.turn_on("pick_em")
    show = fed.show(1, "A2 v B2", until="announced")
    make_picks(actor=fed.booker, show=show, picks={show.matches.get().pk: fed["A2"].pk})
    sign_x_for_a2(fed)
    assert fed.booker.predictions.get().entrant.name == "X"


def test_the_released_wrestler_takes_over_the_signings_loan(fed):
    lent = fed.booking("X v B1", loans={fed["X"]: fed.teams["C"]})
    show = fed.show(1, "A2 v B2", lent, until="announced")
    sign_x_for_a2(fed)
    assert card(show) == ["X:A v B2:B", "A2~C v B1:B"]


def test_a_match_for_no_points_keeps_its_wrestlers(fed):
    show = fed.show(1, fed.booking("A2 v X", is_exhibition=True), until="announced")
    sign_x_for_a2(fed)
    assert card(show) == ["A2 v X:A"]


@pytest.mark.parametrize("why", ["belt", "written", "absent", "partner"])
def test_where_the_signing_cannot_step_in_the_released_wrestler_scores_on_loan(fed, why):
    booking = fed.booking("A2 v B2", is_written=why == "written")
    if why == "partner":
        booking = fed.booking("A2 X v B2 B3", loans={fed["X"]: fed.teams["A"]})
    show = fed.show(1, booking, until="announced")
    if why == "belt":
        belt = create_belt(actor=fed.commissioner, name="World Title", size=1)
        set_stakes(actor=fed.booker, match=show.matches.get(), belts=[belt])
    if why == "absent":
        declare_absence(actor=fed.booker, wrestler=fed["X"], show=show)
    sign_x_for_a2(fed)
    assert looks(fed) == Says("A2", "released", "stands in", "Team A")
    shows.lock_show(actor=fed.booker, show=show)
    assert card(show)[0].startswith("A2~A")


def test_traded_wrestlers_exchange_places_even_within_one_match(fed):
    show = fed.show(1, "A2 v B3", "A2 A3 v B2 B3", "B2 v C1", until="announced")
    fed.trade("A2 A3", "B2 B3")
    assert card(show) == ["B2:A v A3:B", "B2:A B3:A v A2:B A3:B", "A2:B v C1:C"]
    assert "teammates" not in looks(fed)


def test_a_trade_that_cannot_be_followed_leaves_both_and_tells_the_booker(fed):
    show = fed.show(1, fed.booking("A2 v B3", is_written=True), "B2 v C1", until="announced")
    fed.trade("A2", "B2")
    assert card(show) == ["A2:B v B3:B", "B2:A v C1:C"]
    assert looks(fed) == Says("A2", "B3", "teammates", "Team B")


def test_staffs_replacement_steps_in_too(fed):
    show = fed.show(1, "A2 v B2", until="announced")
    replace_member(
        actor=fed.booker, team=fed.teams["A"], leaving=fed["A2"], joining=fed["Y"], reason="Left"
    )
    assert card(show) == ["Y:A v B2:B"]


def test_a_release_while_the_show_is_locked_still_scores_after_an_unlock(fed):
    show = fed.show(1, "A2 v B2", until="locked")
    replace_member(actor=fed.booker, team=fed.teams["A"], leaving=fed["A2"], reason="Left")
    assert not Entrant.objects.get(name="A2").on_loan
    shows.unlock_show(actor=fed.booker, show=show, reason="Late list")
    shows.lock_show(actor=fed.booker, show=show)
    assert card(show) == ["A2~A v B2:B"]
