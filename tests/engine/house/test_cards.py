import pytest

from legion.engine.house.corner import Alignment, CardPreferences, Fouls
from legion.engine.house.deck import STARTER_DECK, Card, Effect, When
from legion.engine.house.events import Dealt
from legion.engine.house.rules import STARTER_REFEREES, Billing, CardRules
from legion.engine.odds import estimate_odds
from legion.engine.rolling import roll
from tests.engine.bouts import bout, wrestler
from tests.engine.house.playing import cornered, holding, play, under

A_OPENS = "d6=6 d6=1"
MISS = "d10=10 d10=10"
HEEL = Alignment.HEEL


def hand_sizes(one, billing):
    result = roll(under(one, cards=CardRules(billing=billing)))
    dealt = {e.side: len(e.cards) for e in result.events if isinstance(e, Dealt)}
    return [dealt.get(side, 0) for side in range(len(one.sides))]


@pytest.mark.parametrize(
    ("billing", "singles", "tag"), list(zip(Billing, (0, 1, 2, 3), (0, 2, 4, 4), strict=True))
)
def test_hands_follow_the_billing_with_more_for_a_manager_or_a_title(billing, singles, tag):
    star = cornered("A", manager=True, defending=True)
    b, c, d = map(wrestler, "BCD")
    assert hand_sizes(bout(star, b, seed="s"), billing) == [singles + 2, singles]
    assert hand_sizes(bout([star, b], [c, d], seed="s"), billing) == [tag + 1, tag]
    assert hand_sizes(bout(star, b, c, seed="s"), billing) == [2, 1, 1]


def test_cards_are_drawn_from_what_is_left_and_an_empty_deck_is_made_up_afresh():
    deck = tuple(Card(name, When.HURT, Effect.DAZE) for name in "XYZ")
    cards = CardRules(deck, Billing.SPECIAL_EVENT)
    match = play(under(bout(wrestler("A"), wrestler("B")), cards=cards), "d3=2 d2=2 d3=3")
    assert match.lines == ["A is dealt Y, Z.", "B is dealt X, Z."]


def test_a_card_is_played_once_and_never_takes_the_last_hp():
    one = under(
        bout(wrestler("A"), wrestler("B", 3)), cards=holding(["Attack Before the Bell"], [])
    )
    match = play(one, f"{A_OPENS} d6=6 {MISS}")
    assert match.lines[3:] == [
        "A: CARD - Attack Before the Bell",
        "A: hurts B (6/6HP)",
        "A: Move 1 missed",
    ]
    assert match.hp["B"] == 1


def test_a_hot_tag_raises_the_next_three_checks():
    sides = [wrestler("A"), wrestler("B")], [wrestler("C"), wrestler("D")]
    hit = "d10=1 d4=1"
    script = f"d6=1 d6=6 {hit} d10=10 d10=1 d4=1 {hit} {hit} {hit} {hit}"
    match = play(under(bout(*sides), cards=holding(["Hot Tag"], [])), script)
    assert "B: CARD - Hot Tag (+2 on the next 3 checks)" in match.lines
    assert match.needed[2:] == ["7 or less"] * 3 + ["5 or less"]


def test_fighting_spirit_follows_a_kick_out():
    one = under(bout(wrestler("A", level=4), wrestler("B")), cards=holding([], ["Fighting Spirit"]))
    assert play(one, f"{A_OPENS} d10=1 d10=9").lines[-1] == "A: Move 1 (9/10HP)"
    assert play(one, f"{A_OPENS} d10=1 d10=10 d60=1").lines[-1].startswith("B: CARD - Fighting")


@pytest.mark.parametrize(("rolled", "attacker"), [(5, "B"), (4, "A")])
def test_interference_may_take_the_advantage_for_one_in_trouble(rolled, attacker):
    one = under(
        bout(wrestler("A", level=5), wrestler("B", 80)), cards=holding([], ["Interference"])
    )
    match = play(one, f"{A_OPENS} d10=1 d20=20 d80=1 d10=1 d20=20 d80=1 d6={rolled}")
    assert match.attacker.name == attacker


def test_busted_open_cuts_with_conditions_off():
    one = under(bout(wrestler("A", level=3), wrestler("B")), cards=holding(["Busted Open"], []))
    assert play(one, f"{A_OPENS} d10=1 d8=2").lines[-2:] == [
        "A: CARD - Busted Open",
        "B: is bleeding",
    ]


@pytest.mark.parametrize(
    ("corner", "plays"),
    [
        ({"alignment": HEEL}, True),
        ({}, False),
        ({"alignment": HEEL, "cards": CardPreferences(Fouls.NEVER)}, False),
        ({"alignment": HEEL, "cards": CardPreferences(spare=("Heel Double Team",))}, False),
    ],
)
def test_a_card_is_played_only_by_one_who_may_and_will(corner, plays):
    sides = [cornered("A", **corner), wrestler("B")], wrestler("C")
    match = play(under(bout(*sides), cards=holding(["Heel Double Team"], [])), A_OPENS)
    assert ("A: CARD - Heel Double Team" in match.lines) == plays


def refereed(*sides, hand, **options):
    hands = [hand] + [[]] * (len(sides) - 1)
    return under(bout(*sides, **options), cards=holding(*hands), referees=STARTER_REFEREES)


TWO_FOULS = ["Attack Before the Bell"] * 2


@pytest.mark.parametrize(("drawn", "sees_up_to"), [(1, 3), (2, 5), (3, 8)])
def test_the_referee_drawn_sets_the_chance_that_a_foul_is_seen(drawn, sees_up_to):
    one = refereed(wrestler("A"), wrestler("B"), hand=TWO_FOULS[:1])
    start = f"d3={drawn} {A_OPENS} d6=1"
    assert play(one, f"{start} d10={sees_up_to}").lines[-1] == "A is warned."
    assert play(one, f"{start} d10={sees_up_to + 1}").lines[-1].endswith("misses the foul.")


def test_a_second_offence_is_a_disqualification():
    one = refereed(cornered("A", alignment=HEEL), wrestler("B"), hand=TWO_FOULS)
    match = play(one, f"d3=2 {A_OPENS} d6=1 d10=1 d6=1 d10=1")
    assert match.lines[-2:] == ["A is disqualified.", "B wins."]
    assert match.won_by == "disqualification"


def test_anyone_but_a_heel_stops_fouling_once_warned():
    one = refereed(wrestler("A"), wrestler("B"), hand=TWO_FOULS)
    match = play(one, f"d3=2 {A_OPENS} d6=1 d10=1 {MISS}")
    assert match.lines[-2:] == ["A is warned.", "A: Move 1 missed"]


def test_pleading_innocent_may_leave_an_offence_uncounted():
    one = refereed(
        cornered("A", alignment=HEEL), wrestler("B"), hand=[*TWO_FOULS, "Plead Innocent"]
    )
    match = play(one, f"d3=2 {A_OPENS} d6=1 d10=1 d6=4 d6=1 d10=1")
    assert (match.lines[-1], match.is_over) == ("A is warned.", False)
    assert play(one, f"d3=2 {A_OPENS} d6=1 d10=1 d6=3 d6=1 d10=1").lines[-1] == "B wins."


def test_under_elimination_a_disqualified_wrestler_leaves_and_the_victim_has_the_advantage():
    three = cornered("A", alignment=HEEL), wrestler("B"), wrestler("C")
    one = refereed(*three, hand=TWO_FOULS, elimination=True)
    match = play(one, f"d3=2 {A_OPENS} d6=1 d6=6 d6=1 d10=1 d6=1 d10=1 {MISS}")
    assert match.lines[-2:] == ["A is eliminated by C.", "C: Move 1 missed"]


@pytest.mark.parametrize("card", STARTER_DECK, ids=lambda card: card.name)
@pytest.mark.slow
def test_no_starter_card_moves_a_singles_match_past_sixty_forty(card):
    moves = [(f"Move {number}", 1 + number % 5) for number in range(15)]
    alignment = Alignment.FACE if card.holder == "faces" else HEEL
    twins = [cornered(name, moves=moves, alignment=alignment, champion=True) for name in "AB"]
    odds = estimate_odds(under(bout(*twins), cards=holding([card.name], [])), "worth", 1500)
    assert 0.5 - odds.margin < odds.chances[0] < 0.6
