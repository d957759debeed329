from difflib import get_close_matches

from hypothesis import given
from hypothesis import strategies as st

from legion.engine.moves import catalogue
from legion.engine.sheets import move_key
from legion.engine.sheets.likeness import Names

KEYS = sorted({move_key(move.name) for move in catalogue()})
NAMES = Names(KEYS)
scraps = st.builds(lambda key, cut: key[cut], st.sampled_from(KEYS), st.slices(12)) | st.text(
    max_size=3
)


@given(st.lists(scraps, max_size=4), st.sampled_from([1, 3]), st.sampled_from([0.4, 0.7, 0.85]))
def test_it_finds_just_what_difflib_does(parts, most, cutoff):
    word = "".join(parts)
    assert NAMES.closest(word, most, cutoff) == get_close_matches(word, KEYS, most, cutoff)
