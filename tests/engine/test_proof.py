from hashlib import sha256

from legion.engine.proof import lock_code, seed_from


def test_the_seed_is_a_hash_of_netstrings():
    encoded = "13:legion-seed-1,2:ab,4:Zoë,0:,".encode()
    assert seed_from("ab", ["Zoë", ""]) == sha256(encoded).hexdigest()


def test_words_cannot_be_shuffled_into_the_same_seed():
    lists = (["a", "b"], ["ab", ""], ["", "ab"], ["b", "a"], ["a,1:b"])
    assert len({seed_from("s", words) for words in lists}) == len(lists)


def test_the_lock_code_ignores_the_seed_and_the_order_of_keys_but_nothing_else():
    code = lock_code("s", {"type": "tag", "sides": []})
    assert code == lock_code("s", {"sides": [], "seed": "x", "type": "tag"})
    assert code != lock_code("s", {"type": "tornado", "sides": []})
    assert code != lock_code("t", {"type": "tag", "sides": []})
