"""The list that never changes."""

import pytest

from companion.engine.chain import Chain


@pytest.mark.parametrize("length", [0, 1, 2, 3, 7, 20])
def test_a_chain_reads_as_a_list_does(length):
    items = list(range(100, 100 + length))
    chain = Chain().extended(items)
    assert (len(chain), list(chain), list(reversed(chain))) == (length, items, items[::-1])
    for at in range(-length, length):
        assert chain[at] == items[at]
    for at in (-length - 2, -length - 1, length, length + 1):
        with pytest.raises(IndexError):
            chain[at]
    for at in range(length + 3):
        assert (list(chain.until(at)), chain.since(at)) == (items[:at], items[at:])
    assert (list(chain.until(-1)), chain.since(-1)) == ([], items)


def test_a_longer_chain_shares_the_shorter_one_and_leaves_it_as_it_was():
    short = Chain().extended("ab")
    assert short.extended("cde").until(2) is short
    assert (list(short.plus("c")), list(short)) == (["a", "b", "c"], ["a", "b"])


@pytest.mark.parametrize(("mine", "theirs"), [("", ""), ("", "xy"), ("xyz", "x"), ("xy", "xy")])
@pytest.mark.parametrize("start", ["", "abc"])
def test_two_chains_share_only_what_they_were_both_made_from(start, mine, theirs):
    common = Chain().extended(start)
    one, other = common.extended(mine), common.extended(theirs)
    assert one.shared(other) == other.shared(one) == len(start)
    assert one.shared(Chain().extended(one)) == 0


class Counting(Chain):
    """Counts each look at a link's fields."""

    looks = 0

    def __getattribute__(self, name):
        Counting.looks += 1
        return super().__getattribute__(name)


def test_any_item_of_a_long_chain_is_found_in_a_few_steps():
    chain = Counting().extended(range(2000))
    for at in range(0, 2000, 37):
        Counting.looks = 0
        assert chain[at] == at
        assert Counting.looks < 150
