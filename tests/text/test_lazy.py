"""A long list makes each item once, and only when it is looked at."""

from companion.text.lazy import Lazy


def doubles(made):
    return Lazy(range(1, 5), lambda key: made.append(key) or key * 2)


def test_only_the_items_that_are_looked_at_are_made_and_each_once():
    made = []
    lazy = doubles(made)
    part, changed = lazy[1:3], lazy.mapped(str)
    assert (len(lazy), len(part), len(changed), made) == (4, 2, 4, [])
    assert (lazy[-1], lazy.at(4), part[0], changed[1], changed[0]) == (8, 8, 4, "4", "2")
    assert made == [4, 2, 1]
    assert list(lazy) == [2, 4, 6, 8]


def test_it_stands_in_for_a_tuple():
    lazy = doubles([])
    assert lazy == doubles([]) == (2, 4, 6, 8)
    assert (hash(lazy), repr(lazy)) == (hash((2, 4, 6, 8)), "(2, 4, 6, 8)")
    for other in ((2, 4, 6), (2, 4, 6, 9), [2, 4, 6, 8], None):
        assert lazy != other
