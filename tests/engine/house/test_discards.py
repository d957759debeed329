from legion.engine.house.corner import Alignment, CardPreferences, Discard
from tests.engine.bouts import bout, wrestler
from tests.engine.house.playing import cornered, holding, play, under

A_OPENS = "d6=6 d6=1"
SPARE = "Plead Innocent"  # never playable with no referee
THREE_COUNT = "d60=60 d60=60 d60=60"
TWO_MISSES = "d10=10 d10=10 d10=10 d10=10"
TEN_DAMAGE = "d10=1 d10=10"


def wanting(name, *discards, hp=60, **more):
    return cornered(name, hp, cards=CardPreferences(discards=discards), **more)


def test_a_free_kick_out_takes_any_card_but_only_once_and_only_in_danger():
    one = under(
        bout(wrestler("A", level=4), wanting("B", Discard.FREE_KICK_OUT)),
        cards=holding([], ["Low Blow", "Low Blow"]),
    )
    assert play(one, f"{A_OPENS} {TEN_DAMAGE} {THREE_COUNT}").lines[-1] == "A wins."
    to_thirty = f"{TEN_DAMAGE} d60=1 {TEN_DAMAGE} d60=1 {TEN_DAMAGE} d100=1 d10=10"
    pinned = f"d10=1 d10=1 {THREE_COUNT}"
    match = play(one, f"{A_OPENS} {to_thirty} {pinned} {pinned}")
    assert "B: DISCARD - Free kick-out (for Low Blow): the shoulder was up!" in match.lines
    assert match.lines[-2:] == ["A pins B.", "A wins."]


def test_a_pin_save_needs_its_roll():
    one = under(
        bout(wrestler("A", level=4), [wanting("B", Discard.PIN_SAVE), wrestler("C")]),
        cards=holding([], [SPARE]),
    )
    pinned = f"{A_OPENS} {TEN_DAMAGE} {THREE_COUNT}"
    assert play(one, f"{pinned} d6=4").lines[-1] == "C: breaks up the pin in time!"
    assert play(one, f"{pinned} d6=3").lines[-1] == "A wins."


def test_a_sure_thing_follows_two_misses_and_rolls_no_check():
    a = wanting("A", Discard.SURE_THING, moves=[("Jab", 1), ("Chop", 1), ("Superplex", 5)])
    one = under(bout(a, wrestler("B")), cards=holding([SPARE], []))
    assert play(one, f"{A_OPENS} {TWO_MISSES} d20=7").lines[-1] == "A: Superplex (7/20HP)"


def test_leaving_the_ring_spends_the_foes_try():
    one = under(
        bout(wrestler("A"), wanting("B", Discard.LEAVE_THE_RING, hp=31)), cards=holding([], [SPARE])
    )
    match = play(one, f"{A_OPENS} d10=1 d4=1 d10=1 d4=1 d31=1")
    assert match.lines[-3].startswith("B: DISCARD - Leave the ring")
    assert match.lines[-1] == "A: Pin attempt... kickout!"
    assert match.fighters[0].finisher_tries == 1


def test_a_double_team_hurts_on_tagging_in():
    team = [wrestler("A"), wanting("B", Discard.DOUBLE_TEAM)]
    one = under(bout(team, wrestler("C")), cards=holding([SPARE], []))
    match = play(one, "d6=1 d6=6 d10=1 d4=1 d10=10 d10=1 d4=1 d6=5")
    assert (match.lines[-1], match.hp["C"]) == ("B: hurts C (5/6HP)", 54)


def test_a_heel_cries_hair_in_a_hold_and_not_in_a_slam():
    a = cornered("A", moves=[("Bodyslam", 2), ("Torture Rack", 4)])
    b = wanting("B", Discard.HAIR, alignment=Alignment.HEEL)
    match = play(under(bout(a, b), cards=holding([], [SPARE])), f"{A_OPENS} d10=1 d6=1 d10=1 d4=4")
    assert match.lines[-2] == "A: Torture Rack (4/4HP)"
    assert match.lines[-1].startswith("B: DISCARD - Hair! Hair!")


def test_juicing_needs_a_feud_and_a_foe_at_half():
    pair = bout(wanting("A", Discard.JUICED, level=5), wrestler("B", 80))
    twenty = "d10=1 d20=20 d80=1"
    feud = under(pair, cards=holding([SPARE], [], feud=True))
    assert "B: is bleeding" not in play(feud, f"{A_OPENS} {twenty}").lines
    assert "B: is bleeding" in play(feud, f"{A_OPENS} {twenty} {twenty}").lines
    no_feud = under(pair, cards=holding([SPARE], []))
    assert "B: is bleeding" not in play(no_feud, f"{A_OPENS} {twenty} {twenty}").lines


def test_a_spare_card_is_kept_back_for_a_discard_that_is_wanted_more():
    pair = bout(wanting("A", Discard.FREE_KICK_OUT, Discard.SURE_THING), wrestler("B"))
    kept = play(under(pair, cards=holding([SPARE], [])), f"{A_OPENS} {TWO_MISSES} d10=1 d4=1")
    assert len(kept.hands[0]) == 1
    spent = play(under(pair, cards=holding([SPARE] * 2, [])), f"{A_OPENS} {TWO_MISSES} d4=1")
    assert len(spent.hands[0]) == 1


def test_a_card_that_may_yet_be_played_isnt_spare():
    one = under(
        bout(wanting("A", Discard.SURE_THING), wrestler("B")), cards=holding(["Second Wind"], [])
    )
    assert play(one, f"{A_OPENS} {TWO_MISSES} d10=1 d4=1").lines[-1] == "A: Move 3 (1/4HP)"
