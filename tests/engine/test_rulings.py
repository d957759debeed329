"""A few given dice for each rule. A script names each die too, so that it pins their order."""

from contextlib import suppress
from dataclasses import replace

import pytest

from legion.engine import events
from legion.engine.match import Match
from tests.engine.bouts import bout, wrestler

A, B, C, D = map(wrestler, "ABCD")
CHAMPION = wrestler("A", champion=True)
"""Opens with no roll, which keeps scripts short."""

MISS = "d10=10 d10=10 "
FINISHER_MISS = "d100=1 d10=10 "


def hit(damage, die=4):
    return f"d10=1 d{die}={damage} "


class ScriptEndedError(Exception):
    pass


class Script:
    """Plays a match as far as the dice go. `next_die` is None if the match was over by then."""

    def __init__(self, dice, *sides, **options):
        self.left = [tuple(map(int, die[1:].split("="))) for die in dice.split()]
        self.next_die = None
        self.match = Match(bout(*sides, **options), recording=True)
        with suppress(ScriptEndedError):
            self.match.play(self)
        assert not self.left
        self.attacker = self.match.attacker.name
        self.hp = {fighter.name: fighter.hp for fighter in self.match.fighters}

    def roll(self, sides):
        if not self.left:
            self.next_die = sides
            raise ScriptEndedError
        expected, value = self.left.pop(0)
        assert sides == expected
        return value

    def finish(self):
        pass

    def all(self, kind):
        return [event for event in self.match.events if isinstance(event, kind)]


class TestWrestlers:
    @pytest.mark.parametrize(("roll", "attacker"), [(2, "B"), (3, "A")])
    def test_def_is_the_two_lowest_halved_and_rounded_down(self, roll, attacker):
        played = Script(f"d10=10 d10={roll}", CHAMPION, wrestler("B", attributes=(8, 2, 3)))
        assert played.attacker == attacker

    def test_the_list_wraps_round(self):
        played = Script(hit(1) * 10 + "d250=1 " + hit(1) * 6, CHAMPION, wrestler("B", hp=250))
        assert [move.move for move in played.all(events.MoveTried)][-2:] == ["Move 15", "Move 1"]

    def test_an_entry_is_used_up_whatever_happens_and_each_keeps_their_place(self):
        played = Script(MISS + "d10=10 d10=1 d4=1 " + MISS * 4, CHAMPION, B)
        tried = [move.attacker + move.move[-1] for move in played.all(events.MoveTried)]
        assert tried == ["A1", "A2", "B1", "B2", "B3", "A3"]

    @pytest.mark.parametrize(
        ("level", "damage", "reversal"), [(1, 4, 4), (2, 6, 4), (3, 8, 6), (4, 10, 8), (5, 20, 10)]
    )
    def test_each_level_has_its_dice(self, level, damage, reversal):
        attacker = wrestler("A", level=level, champion=True)
        assert Script("d10=1", attacker, B).next_die == damage
        assert Script("d10=10 d10=1", attacker, B).next_die == reversal


class TestOpening:
    def test_those_tied_for_the_highest_roll_again(self):
        assert Script("d6=5 d6=2 d6=5 d6=3 d6=3 d6=1 d6=2", A, B, C).attacker == "C"

    def test_a_lone_champion_needs_no_roll(self):
        assert Script("", B, CHAMPION).attacker == "A"

    def test_only_champions_roll(self):
        assert Script("d6=1 d6=2", CHAMPION, B, replace(C, champion=True)).attacker == "C"

    def test_a_tag_side_starts_with_its_highest_hp_and_the_first_listed_on_a_tie(self):
        played = Script("d6=2 d6=1", [A, wrestler("B", hp=61)], [C, D])
        assert [entry.wrestler for entry in played.all(events.Entered)] == ["B", "C"]

    def test_a_champion_on_the_apron_lends_the_advantage_to_a_tag_partner(self):
        assert Script("", [C, D], [B, CHAMPION]).attacker == "B"

    def test_a_tornado_champion_lends_nothing(self):
        assert Script("", [C, D], [B, CHAMPION], match_type="tornado").attacker == "A"


class TestTags:
    def test_a_partner_with_equal_hp_stays_out(self):
        assert Script(MISS, [CHAMPION, B], C).all(events.Tagged) == []

    def test_the_partner_with_the_most_hp_comes_in_and_the_first_listed_on_a_tie(self):
        team = [CHAMPION, wrestler("E", hp=59), B, C]
        played = Script("d10=10 d10=1 d4=4 " + MISS * 3, team, D)
        assert played.all(events.Tagged) == [events.Tagged("A", "B")]

    def test_only_the_attacker_tags(self):
        played = Script(hit(4) * 2, CHAMPION, [B, C])
        assert played.hp == {"A": 60, "B": 52, "C": 60}

    def test_a_tag_does_not_reset_the_misses(self):
        reversed_finisher_then_a_missed_one = "d100=1 d10=1 d20=1 " + FINISHER_MISS
        team = [wrestler("B", hp=31), wrestler("C", hp=31)]
        dice = hit(1) + reversed_finisher_then_a_missed_one + MISS * 2
        played = Script(dice, replace(CHAMPION, hp=31), team)
        assert played.all(events.MissedThrice) == [events.MissedThrice("C", "A")]


class TestTargets:
    @pytest.mark.parametrize(
        ("foes", "die"),
        {2: 6, 3: 6, 4: 8, 5: 10, 6: 6, 7: 7, 8: 8, 9: 9, 11: 11, 12: 12, 20: 20, 99: 99}.items(),
    )
    def test_foes_take_equal_consecutive_ranges_of_the_first_die_that_fits(self, foes, die):
        others = [wrestler(f"Foe {number}") for number in range(foes)]
        plays = [Script(f"d{die}={roll}", CHAMPION, *others) for roll in range(1, die + 1)]
        targets = [played.all(events.Targeted)[0].target for played in plays]
        assert targets == [other.name for other in others for _ in range(die // foes)]

    def test_a_partner_is_no_foe_and_one_foe_needs_no_roll(self):
        assert Script(hit(2), [CHAMPION, B], C, match_type="tornado").hp["C"] == 58


class TestChecks:
    @pytest.mark.parametrize(
        ("check", "level", "highest"),
        [
            *(("lowest", level, n) for level, n in {1: 7, 2: 2, 3: 4, 4: 2, 5: 2}.items()),
            *(("average", level, n) for level, n in {1: 7, 2: 3, 3: 6, 4: 5, 5: 5}.items()),
        ],
    )
    def test_one_d10_is_rolled_against_the_levels_attributes(self, check, level, highest):
        attacker = wrestler("A", attributes=(7, 2, 4), level=level, champion=True)
        die = {1: 4, 2: 6, 3: 8, 4: 10, 5: 20}[level]
        assert Script(f"d10={highest} d{die}=1", attacker, B, check=check).hp["B"] == 59
        assert Script(f"d10={highest + 1} d10=10", attacker, B, check=check).all(events.Failed)

    @pytest.mark.parametrize(
        ("dice", "next_die"),
        [("d10=7 d10=2 d10=4", 20), ("d10=8 d10=1 d10=1", 10), ("d10=1 d10=3 d10=1", 10)],
    )
    def test_each_rolls_every_die_in_the_tables_order_and_all_must_pass(self, dice, next_die):
        attacker = wrestler("A", attributes=(7, 2, 4), level=5, champion=True)
        played = Script(dice, attacker, B, check="each")
        assert played.all(events.MoveTried)[0].thresholds == (7, 2, 4)
        assert played.next_die == next_die


class TestMisses:
    def test_the_third_miss_gives_the_advantage_to_that_moves_target(self):
        played = Script(("d6=1 " + MISS) * 2 + "d6=6 " + MISS, CHAMPION, B, C)
        assert played.attacker == "C"

    def test_damage_resets_the_count(self):
        assert Script(MISS * 2 + hit(1) + MISS * 2, CHAMPION, B).attacker == "A"

    def test_a_reversal_resets_the_count(self):
        assert Script(MISS * 2 + "d10=10 d10=4 d4=1 " + MISS * 2, CHAMPION, B).attacker == "B"

    def test_a_change_of_advantage_resets_the_count(self):
        assert Script(MISS * 5, CHAMPION, B).attacker == "B"
        assert Script(MISS * 6, CHAMPION, B).attacker == "A"


class TestFinishers:
    def test_exactly_30_hp_counts_and_the_finisher_takes_the_place_of_the_pin(self):
        assert Script(hit(1), CHAMPION, wrestler("B", hp=32)).next_die == 10
        assert Script(hit(2), CHAMPION, wrestler("B", hp=32)).next_die == 100

    @pytest.mark.parametrize(("roll", "next_die"), [(49, 10), (50, 30), (99, 30), (100, 10)])
    def test_it_hits_from_50_to_99_and_00_misses(self, roll, next_die):
        played = Script(hit(1) + f"d100={roll}", CHAMPION, wrestler("B", hp=31))
        assert played.next_die == next_die

    def test_a_miss_earns_no_pin_and_counts_toward_the_three(self):
        played = Script(hit(1) + FINISHER_MISS + MISS * 2, CHAMPION, wrestler("B", hp=31))
        assert played.attacker == "B"

    def test_it_uses_up_no_list_entry(self):
        played = Script(hit(1) + FINISHER_MISS + MISS, CHAMPION, wrestler("B", hp=31))
        assert [move.move for move in played.all(events.MoveTried)] == ["Move 1", "Move 2"]

    def test_a_reversed_one_does_a_d20(self):
        played = Script(hit(1) + "d100=1 d10=4 d20=9", CHAMPION, wrestler("B", hp=31))
        assert (played.attacker, played.hp["A"]) == ("B", 51)

    def test_it_is_tried_once_in_a_band(self):
        dice = hit(1) + FINISHER_MISS + hit(1)
        assert Script(dice, CHAMPION, wrestler("B", hp=23)).next_die == 23
        assert Script(dice, CHAMPION, wrestler("B", hp=22)).next_die == 100

    def test_once_hit_it_is_never_tried_again(self):
        played = Script(hit(1) + "d100=50 d30=15", CHAMPION, wrestler("B", hp=31))
        assert played.next_die == 31

    def test_bands_are_kept_for_each_victim_and_the_three_tries_for_the_match(self):
        foes = [wrestler(name, hp=31) for name in "BCDE"]
        tries = "".join(f"d8={roll} " + hit(1) + FINISHER_MISS for roll in (1, 3, 5))
        assert Script(tries + "d8=7 " + hit(1), CHAMPION, *foes).next_die == 31

    def test_reversed_finishers_chain(self):
        dice = hit(1) + "d100=1 d10=1 d20=1 " + "d100=1 d10=1 d20=10 " + "d100=99 d30=20"
        played = Script(dice, replace(CHAMPION, hp=31), wrestler("B", hp=31))
        assert [tried.attacker for tried in played.all(events.FinisherTried)] == ["A", "B", "A"]
        assert played.all(events.Fall) == [events.Fall("A", "B", "submission")]


class TestPins:
    def test_a_pin_follows_each_new_ten_of_damage_taken_on_a_die_of_full_hp(self):
        victim = wrestler("B", hp=65)
        assert Script(hit(4) * 2 + hit(1), CHAMPION, victim).next_die == 10
        assert Script(hit(4) * 2 + hit(2), CHAMPION, victim).next_die == 65
        assert Script(hit(4) * 3, CHAMPION, victim).next_die == 65
        assert Script(hit(4) * 2 + hit(2) + "d65=1 " + hit(4), CHAMPION, victim).next_die == 10

    def test_a_roll_of_the_victims_hp_is_a_kick_out_and_the_striker_keeps_the_advantage(self):
        played = Script(hit(4) * 3 + "d60=49 d60=49 d60=48", CHAMPION, B)
        assert (played.attacker, played.next_die, played.all(events.Fall)) == ("A", 10, [])

    def test_three_counts_are_a_fall(self):
        played = Script(hit(4) * 3 + "d60=49 " * 3, CHAMPION, B)
        assert played.all(events.Fall) == [events.Fall("A", "B", "pinfall")]
        assert played.next_die is None

    def test_a_reversal_earns_a_pin_like_any_damage(self):
        attacker = wrestler("A", level=5, champion=True)
        played = Script("d10=10 d10=1 d10=10 " + "d60=60 " * 3, attacker, B)
        assert played.all(events.Fall) == [events.Fall("B", "A", "pinfall")]


class TestFalls:
    FRAIL = wrestler("B", hp=1)

    def test_hp_stops_at_zero_and_that_is_a_submission(self):
        played = Script(hit(4), CHAMPION, self.FRAIL)
        assert played.hp["B"] == 0
        assert played.all(events.Fall) == [events.Fall("A", "B", "submission")]

    def test_the_first_fall_wins_for_the_side_that_scored_it(self):
        assert Script("d6=1 " + hit(1), self.FRAIL, C, CHAMPION).match.winner == 2

    def test_a_battle_royal_eliminates_and_the_scorer_keeps_the_advantage(self):
        played = Script("d6=1 " + hit(1) * 2, CHAMPION, self.FRAIL, C, match_type="battle-royal")
        assert (played.match.winner, played.attacker, played.hp["C"]) == (None, "A", 59)

    def test_a_battle_royal_without_elimination_ends_at_the_first_fall(self):
        options = {"match_type": "battle-royal", "elimination": False}
        assert Script("d6=1 " + hit(1), CHAMPION, self.FRAIL, C, **options).match.winner == 0

    def test_the_last_side_with_anyone_left_wins(self):
        played = Script(hit(1) * 2, CHAMPION, [self.FRAIL, wrestler("C", hp=1)], elimination=True)
        assert [fall.loser for fall in played.all(events.Fall)] == ["B", "C"]
        assert played.match.winner == 0

    def test_the_replacement_is_chosen_by_current_hp(self):
        team = [wrestler("B", hp=61), C, D]
        dice = hit(4) + MISS * 6 + hit(4) * 3 + "d60=60 " * 3
        played = Script(dice, CHAMPION, team, elimination=True)
        assert played.all(events.Entered)[-1] == events.Entered("D", replacing="C")

    def test_an_eliminated_wrestler_is_never_tagged_in(self):
        pin_b_on_48 = hit(4) * 3 + "d60=60 " * 3
        team = [B, wrestler("C", hp=40)]
        played = Script(pin_b_on_48 + MISS * 4, CHAMPION, team, elimination=True)
        assert (played.attacker, played.all(events.Tagged)) == ("C", [])
