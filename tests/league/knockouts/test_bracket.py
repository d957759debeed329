from hypothesis import given, settings
from hypothesis import strategies as st

from league.knockouts.bracket import Win, fill_in, final_number, ranks_from_the_top, round_count

sizes = st.integers(2, 128)
quickly = settings(max_examples=60, derandomize=True, deadline=None)


def field(size):
    """Each wrestler's id is their rank."""
    return {rank: rank for rank in range(1, size + 1)}


def play_out(size, by_rank, choose):
    """Every due tie on each show, until none is. Gives the bracket, its wins and the shows."""
    wins, shows = [], 0
    while due := (bracket := fill_in(size, by_rank, wins)).due:
        wrestling = [one for tie in due for one in tie.pair]
        assert len(wrestling) == len(set(wrestling))
        for tie in due:
            winner = choose(sorted(tie.pair))
            wins.append(Win(tie.number, winner, *(tie.pair - {winner})))
        shows += 1
    return bracket, wins, shows


def test_eight_are_placed_as_any_seeded_bracket_places_them():
    assert ranks_from_the_top(3) == [1, 8, 4, 5, 2, 7, 3, 6]


def test_ties_are_named_back_from_the_final():
    names = [ties[0].name for ties in fill_in(17, field(17), []).rounds]
    assert names == ["Round 1, tie 1", "Round 2, tie 1", "Quarter-final 1", "Semi-final 1", "Final"]


def test_at_every_size_the_byes_go_to_the_top_seeds_and_in_the_first_round_alone():
    for size in range(2, 129):
        bracket = fill_in(size, field(size), [])
        first, *later = bracket.rounds
        assert sorted(one for tie in first for one in tie.pair) == list(field(size))
        byes = sorted(tie.onward.wrestler for tie in first if tie.is_bye)
        assert byes == list(range(1, 2 ** round_count(size) - size + 1))
        assert not any(tie.is_bye for ties in later for tie in ties)
        assert [tie.number for tie in bracket.ties] == list(range(1, final_number(size) + 1))
        assert {tie.round for tie in bracket.due} == {1}


@quickly
@given(sizes, st.randoms(use_true_random=True))
def test_everyone_but_the_winner_loses_once_in_a_show_to_a_round(size, random):
    bracket, wins, shows = play_out(size, field(size), random.choice)
    assert sorted([bracket.winner, *(win.loser for win in wins)]) == list(field(size))
    assert (shows, bracket.rounds_left) == (round_count(size), 0)
    assert fill_in(size, field(size), wins[::-1]) == bracket


@quickly
@given(sizes)
def test_if_the_favourites_win_each_round_holds_the_best_seeds(size):
    bracket, _, _ = play_out(size, field(size), min)
    for ties in bracket.rounds[1:]:
        assert sorted(one for tie in ties for one in tie.pair) == list(field(2 * len(ties)))


@quickly
@given(sizes, st.randoms(use_true_random=True))
def test_overturning_a_win_reopens_only_the_way_from_there_to_the_final(size, random):
    _, wins, _ = play_out(size, field(size), random.choice)
    old = wins.pop(random.randrange(len(wins)))
    after = fill_in(size, field(size), [*wins, Win(old.tie, old.loser, old.winner)])
    reopened = [tie.round for tie in after.ties if not (tie.win or tie.is_bye)]
    assert reopened == list(range(after.ties[old.tie - 1].round + 1, round_count(size) + 1))
    assert not any(old.winner in tie.pair for tie in after.ties[old.tie :])


@quickly
@given(sizes, st.randoms(use_true_random=True))
def test_a_bracket_with_entrants_missing_still_finds_a_winner(size, random):
    left = {rank: rank for rank in random.sample(list(field(size)), random.randint(1, size))}
    bracket, wins, _ = play_out(size, left, random.choice)
    assert bracket.winner in left
    assert len(wins) == len(left) - 1


def test_the_first_of_two_wins_stands():
    assert fill_in(2, field(2), [Win(1, 2, 1), Win(1, 1, 2)]).winner == 2
