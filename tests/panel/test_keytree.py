"""Which presses lead to which option."""

import random

import pytest
from msgspec.structs import replace

from companion.engine.questions import (
    Numbers,
    Option,
    numbers,
)
from companion.panel import keytree
from companion.panel import numbers as runs
from companion.text.messages import Reader, msg
from tests.panel.staging import (
    BL,
    BR,
    TL,
    TR,
    options,
    said,
)

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def drawn(keys, depth=9):
    """A tree on one line, with what lies behind each key in brackets."""
    parts = []
    for key in TL, TR, BL, BR:
        node = keys.get(key)
        parts.append(said(node.label) if node else "_")
        if node and node.children and depth > 1:
            parts[-1] += f" [{drawn(node.children, depth - 1)}]"
    return "|".join(parts).removesuffix("|_").removesuffix("|_").removesuffix("|_")


def names(count, likely="", aside=""):
    return [
        Option(each, each, likely=each in likely, aside=each in aside) for each in ALPHABET[:count]
    ]


def counted(low, high, likely=()):
    return [replace(each, likely=each.value in likely) for each in numbers(low, high)]


def extra(*labels):
    return [Option(each, each, aside=True) for each in labels]


def public(*given, depth=9, **more):
    return drawn(keytree.public(*given, **more), depth)


def private(listed, depth=9):
    return drawn(keytree.private(listed, None), depth)


def test_the_first_three_of_a_few_names_take_one_press_and_many_are_shared_out():
    assert [public(names(count)) for count in (1, 4, 5, 7, 8, 9, 16, 17)] == [
        "A",
        "A|B|C|D",
        "A|B|C|D, E [D|E]",
        "A|B|C|D to G [D|E|F|G]",
        "A, B [A|B]|C, D [C|D]|E, F [E|F]|G, H [G|H]",
        "A, B [A|B]|C, D [C|D]|E, F [E|F]|G to I [G|H|I]",
        "A to D [A|B|C|D]|E to H [E|F|G|H]|I to L [I|J|K|L]|M to P [M|N|O|P]",
        "A to D [A|B|C|D]|E to H [E|F|G|H]|I to L [I|J|K|L]|M to Q [M|N|O|P, Q [P|Q]]",
    ]


def test_quick_names_come_first_and_then_up_to_two_likely_ones():
    assert public(names(4, "D"), ("C",), suggested=True) == "A|B|C*|D"
    assert public(names(9, "GHI"), suggested=True) == "G|H|A to C [A|B|C]|D to I [D|E|F|I]"
    assert public(names(9, "GHI"), ("G",), suggested=True) == "G*|H|A to C [A|B|C]|D to I [D|E|F|I]"
    assert public(names(9, "GHI"), ("A", "B")) == "A|B|C to E [C|D|E]|F to I [F|G|H|I]"
    assert (
        public(names(9, "GHI"), ("A", "B", "C", "gone"))
        == "A|B|C|D to I [D|E, F [E|F]|G|H, I [H|I]]"
    )
    assert public(names(5, "E")) == "E|A|B|C, D [C|D]"
    assert public(names(5), ("A", "B")) == "A|B|C|D, E [D|E]"
    assert public(names(22), ("A", "B", "C"), depth=3) == (
        "A|B|C|D to V [D to G [D|E|F|G]|H to L [H|I|J|K, L]|M to Q [M|N|O|P, Q]|R to V "
        "[R|S|T|U, V]]"
    )


def test_the_lowest_numbers_take_one_press_and_the_rest_lie_in_even_ranges():
    assert [public(numbers(1, high)) for high in (4, 5, 7, 8, 11, 12, 20)] == [
        "1|2|3|4",
        "1|2|3|4-5 [4|5]",
        "1|2|3|4-7 [4|5|6|7]",
        "1|2|3|4-8 [4-5 [4|5]|6-8 [6|7|8]]",
        "1|2|3|4-11 [4-7 [4|5|6|7]|8-11 [8|9|10|11]]",
        "1|2|3|4-12 [4-6 [4|5|6]|7-9 [7|8|9]|10-12 [10|11|12]]",
        (
            "1|2|3|4-20 [4-7 [4|5|6|7]|8-11 [8|9|10|11]|12-15 [12|13|14|15]|16-20 [16-17 "
            "[16|17]|18-20 [18|19|20]]]"
        ),
    ]
    assert public(numbers(1, 40), depth=3) == (
        "1|2|3|4-40 [4-12 [4-6|7-9|10-12]|13-21 [13-15|16-18|19-21]|22-30 "
        "[22-24|25-27|28-30]|31-40 [31-33|34-36|37-40]]"
    )
    assert public(numbers(-6, 2)) == "-6|-5|-4|-3 to 2 [-3 to -1 [-3|-2|-1]|0-2 [0|1|2]]"
    assert public(numbers(-3, 4)) == "-3|-2|-1|0-4 [0-1 [0|1]|2-4 [2|3|4]]"
    assert public(numbers(-4, 4)) == "-4|-3|-2|-1 to 4 [-1 to 1 [-1|0|1]|2-4 [2|3|4]]"
    assert public(numbers(1, 8)[::-1]) == "8|7|6|5-1 [5-4 [5|4]|3-1 [3|2|1]]"
    assert public(numbers(1, 16)[::2]) == "1|3|5|More [7-9 [7|9]|11-15 [11|13|15]]"


def test_a_range_beside_another_is_named_by_its_ends():
    assert [public(numbers(1, high), (3,), suggested=True) for high in (5, 6, 9, 10, 14)] == [
        "3*|More [1|2|4|5]",
        "3*|1-2 [1|2]|4-6 [4|5|6]",
        "3*|1-5 [1|2|4|5]|6-9 [6|7|8|9]",
        "3*|1-4 [1|2|4]|5-7 [5|6|7]|8-10 [8|9|10]",
        "3*|1-5 [1|2|4|5]|6-9 [6|7|8|9]|10-14 [10-11 [10|11]|12-14 [12|13|14]]",
    ]
    assert public(counted(1, 9, (9,)), (3,)) == "3|1-5 [1|2|4|5]|6-9 [6|7|8|9]"
    assert public(numbers(1, 4) + numbers(6, 6), (2, 3)) == "2|3|More [1|4|6]"


def test_what_is_no_number_is_set_beside_the_ranges():
    assert public([*numbers(1, 6), *extra("X")]) == "1|2|3|More [4|5|6|X]"
    assert (
        public([*numbers(1, 11), *extra("X")], (1,))
        == "1|2-6 [2-3 [2|3]|4-6 [4|5|6]]|7-11 [7-8 [7|8]|9-11 [9|10|11]]|X"
    )
    assert (
        public([*numbers(1, 11), *extra("X", "Y")], (1,))
        == "1|2-11 [2-4 [2|3|4]|5-7 [5|6|7]|8-11 [8|9|10|11]]|X|Y"
    )
    assert public([*numbers(1, 3), *extra("X")[:1], *extra("Y")], (1,)) == "1|2-3 [2|3]|X|Y"
    assert public([*numbers(1, 7), Option("x", "X")], (1,)) == "1|2-4 [2|3|4]|More [5|6|7|X]"
    assert public([*numbers(1, 5), Option(6, "6", aside=True)]) == "1|2|3|More [4|5|6]"


@pytest.mark.parametrize(
    ("high", "likely", "tree"),
    [
        (5, (3,), "3|More [1|2|4|5]"),
        (12, (6,), "6|More [4|5|7|More [1-8 [1|2|3|8]|9-12 [9|10|11|12]]]"),
        (12, (4, 8), "4|8|More [6|7|9|More [1-3 [1|2|3]|5-12 [5|10|11|12]]]"),
        (12, (3, 6, 9), "3|6|9|More [4|5|7|More [1-8 [1|2|8]|10-12 [10|11|12]]]"),
        (12, (2, 3, 9, 10), "2|3|9|More [1|4|5|More [6-8 [6|7|8]|10-12 [10|11|12]]]"),
        (12, (12,), "12|1-11 [9|10|11|1-8 [1-4 [1|2|3|4]|5-8 [5|6|7|8]]]"),
        (5, (1, 2, 3), "1|2|3|4-5 [4|5]"),
        (7, (1, 2, 3), "1|2|3|4-7 [4|5|6|7]"),
    ],
)
def test_likely_numbers_take_one_press_and_their_neighbours_two(high, likely, tree):
    assert public(counted(1, high, likely)) == tree


def test_a_run_of_more_than_a_hundred_is_cut_into_bands():
    assert [public(numbers(1, high), depth=1) for high in (99, 100, 101, 102)] == [
        "1|2|3|4-99",
        "1|2|3|4-100",
        "1-9|10-49|50-99|100-101",
        "1-9|10-49|50-99|100-102",
    ]
    assert public(Numbers(range(101)), depth=2) == (
        "0-9 [0-2|3-4|5-7|8-9]|10-49 [10-19|20-29|30-39|40-49]|50-99 [50-62|63-74|75-87|88-99]|100"
    )
    assert (
        public(Numbers(range(200)), (7, 999), suggested=True, depth=2)
        == "7*|Other [0-9|10-49|50-99|100-199]"
    )
    assert public(Numbers(range(-999, 10000)), depth=2) == (
        "-999 to -1 [-999 to -751|-750 to -501|-500 to -251|-250 to -1]|0-9 "
        "[0-2|3-4|5-7|8-9]|10-99 [10-39|40-59|60-79|80-99]|100-9999 "
        "[100-199|200-499|500-999|1000-9999]"
    )
    assert public(Numbers(range(-4, 103)), depth=2) == (
        "-4 to -1 [-4|-3|-2|-1]|0-9 [0-2|3-4|5-7|8-9]|10-99 "
        "[10-39|40-59|60-79|80-99]|100-102 [100|101|102]"
    )
    assert public(Numbers(range(5, 201)), depth=2) == (
        "5-9 [5-6|7|8|9]|10-49 [10-19|20-29|30-39|40-49]|50-99 "
        "[50-62|63-74|75-87|88-99]|100-200 [100-199|200]"
    )
    assert public(Numbers(range(-5, 202)), depth=2) == (
        "-5 to -1 [-5 to -4|-3|-2|-1]|0-9 [0-2|3-4|5-7|8-9]|10-99 "
        "[10-39|40-59|60-79|80-99]|100-201 [100-199|200-201]"
    )
    assert public([Option(n, f"+{n}") for n in range(101)], depth=1) == "+0|+1|+2|+3-100"
    assert public([Option(n, f"{n}th") for n in range(101)], depth=1) == "0th|1th|2th|3th-100"


def test_keys_beyond_a_band_are_worked_out_once():
    keys = keytree.public(Numbers(range(10**9)))
    assert (len(keys), keys[TL] is keys[TL]) == (4, True)


@pytest.mark.parametrize(
    ("low", "high", "cut"),
    [
        (-1, 150, "-1 | 0-9 | 10-99 | 100-150"),
        (0, 150, "0-9 | 10-49 | 50-99 | 100-150"),
        (1, 150, "1-9 | 10-49 | 50-99 | 100-150"),
        (-150, 5, "-150 to -1 | 0-5"),
        (100, 200, "100-199 | 200"),
        (100, 1500, "100-199 | 200-499 | 500-999 | 1000-1500"),
        (1000, 1102, "1000-1024 | 1025-1050 | 1051-1076 | 1077-1102"),
        (-500, -2, "-500 to -377 | -376 to -252 | -251 to -127 | -126 to -2"),
    ],
)
def test_bands_end_where_numbers_grow_less_likely(low, high, cut):
    assert " | ".join(map(runs.name, runs.bands(Numbers(range(low, high + 1))))) == cut


@pytest.mark.parametrize(
    ("low", "high", "presses", "cut"),
    [
        (0, 15, 2, "0-3 | 4-7 | 8-11 | 12-15"),
        (5, 14, 2, "5-7 | 8-9 | 10-12 | 13-14"),
        (5, 14, 3, "5-9 | 10-14"),
        (0, 9, 3, "0-2 | 3-4 | 5-7 | 8-9"),
        (1, 39, 3, "1-9 | 10-19 | 20-29 | 30-39"),
        (1, 40, 3, "1-10 | 11-20 | 21-30 | 31-40"),
        (3, 99, 4, "3-29 | 30-49 | 50-79 | 80-99"),
        (3, 159, 4, "3-39 | 40-79 | 80-119 | 120-159"),
        (3, 160, 4, "3-42 | 43-81 | 82-121 | 122-160"),
        (3, 255, 5, "3-69 | 70-129 | 130-199 | 200-255"),
        (1, 3, 2, "1 | 2 | 3"),
        (-12, 12, 3, "-12 to -11 | -10 to -1 | 0-9 | 10-12"),
    ],
)
def test_ranges_follow_the_tens_where_they_fit(low, high, presses, cut):
    assert " | ".join(map(runs.name, runs.ranges(numbers(low, high), presses))) == cut


def depths(keys):
    found = []
    for node in keys.values():
        found += [1] if node.option else [1 + each for each in depths(node.children)]
    return found


@pytest.mark.parametrize(
    ("count", "presses"),
    [(1, 1), (3, 1), (4, 1), (5, 2), (15, 2), (16, 2), (17, 3), (64, 3), (65, 4)],
)
def test_every_secret_option_takes_the_same_number_of_presses(count, presses):
    for listed in numbers(1, count), [Option(f"n{at}", f"N{at}") for at in range(count)]:
        assert depths(keytree.private(listed, random.Random(1))) == [presses] * count


def test_a_secret_name_has_a_real_choice_on_every_screen():
    assert [private(names(count)) for count in (1, 5, 6, 7, 8, 13, 17)] == [
        "A",
        "A, B [A|B]|C to E [C|D|E]",
        "A, B [A|B]|C, D [C|D]|E, F [E|F]",
        "A, B [A|B]|C, D [C|D]|E to G [E|F|G]",
        "A, B [A|B]|C, D [C|D]|E, F [E|F]|G, H [G|H]",
        "A to C [A|B|C]|D to F [D|E|F]|G to I [G|H|I]|J to M [J|K|L|M]",
        (
            "A to D [A, B [A|B]|C, D [C|D]]|E to H [E, F [E|F]|G, H [G|H]]|I to L [I, J "
            "[I|J]|K, L [K|L]]|M to Q [M, N [M|N]|O to Q [O|P|Q]]"
        ),
    ]
    assert [
        private(names(count, aside=aside))
        for count, aside in (
            (6, "A"),
            (6, "AB"),
            (8, "ABC"),
            (9, "ABCD"),
            (9, "ABCDE"),
            (5, "ABCD"),
            (5, "ABC"),
            (14, "AB"),
            (15, "AB"),
        )
    ] == [
        "B, C [B|C]|D, E [D|E]|F, A [F|A]",
        "C, D [C|D]|E, F [E|F]|A, B [A|B]",
        "D, E [D|E]|F to H [F|G|H]|A, B, C [A|B|C]",
        "E, F [E|F]|G to I [G|H|I]|A, B, C, D [A|B|C|D]",
        "F, G [F|G]|H, I [H|I]|A, B [A|B]|C, D, E [C|D|E]",
        "E, A [E|A]|B, C, D [B|C|D]",
        "D, E [D|E]|A, B, C [A|B|C]",
        "C to F [C|D|E|F]|G to J [G|H|I|J]|K to N [K|L|M|N]|A, B [A|B]",
        "C to E [C|D|E]|F to I [F|G|H|I]|J to M [J|K|L|M]|N on B, A [N|O|A|B]",
    ]
    assert [
        private(names(count, aside=ALPHABET[:aside]), 2)
        for count, aside in ((20, 3), (20, 4), (20, 16), (26, 17), (26, 13))
    ] == [
        (
            "D to H [D, E|F to H]|I to M [I, J|K to M]|N to R [N, O|P to R]|S on C, B, A [S, "
            "T|A, B, C]"
        ),
        (
            "E to I [E, F|G to I]|J to N [J, K|L to N]|O to T [O, P|Q, R|S, T]|A, B, C, D [A, "
            "B|C, D]"
        ),
        "Q to T [Q, R|S, T]|A, B, C, D, E, P [A, B, C, D|E, F, G, H|I, J, K, L|M, N, O, P]",
        (
            "R to W [R, S|T, U|V, W]|X on D, C, B, A [X to Z|A, B, C, D]|E, F, G, H, I, J [E, "
            "F|G, H|I, J]|K, L, M, N, O, Q [K, L|M, N|O, P, Q]"
        ),
        (
            "N to Q [N, O|P, Q]|R to U [R, S|T, U]|V to Z [V, W|X to Z]|A, B, C, D, E, M [A, B,"
            " C|D, E, F|G, H, I|J, K, L, M]"
        ),
    ]


def test_a_secret_number_that_is_alone_on_its_screen_is_confirmed():
    assert [private(numbers(1, high)) for high in (1, 2, 5, 17)] == [
        "1 (confirm)",
        "1|2",
        "1-2 [1|2]|3 [3 (confirm)]|4 [4 (confirm)]|5 [5 (confirm)]",
        (
            "1-9 [1-3 [1|2|3]|4-5 [4|5]|6-7 [6|7]|8-9 [8|9]]|10-17 [10-11 [10|11]|12-13 "
            "[12|13]|14-15 [14|15]|16-17 [16|17]]"
        ),
    ]
    assert (
        private([Option("1", "1")]) == private([Option(2, "1")]) == private([Option(0, "1")]) == "1"
    )


def test_every_screen_of_a_secret_is_shuffled():
    assert [drawn(keytree.private(names(6), random.Random(seed))) for seed in (1, 2)] == [
        "E, F [_|_|F|E]|A, B [B|_|A]|C, D [_|D|_|C]",
        "A, B [B|_|A]|_|E, F [_|E|F]|C, D [_|D|C]",
    ]


def test_a_to_z_shares_names_out_whatever_their_case():
    assert [drawn(keytree.by_name(names(count)[::-1]), 2) for count in (5, 17)] == [
        "A|B|C|D, E [D|E]",
        "A to D [A|B|C|D]|E to H [E|F|G|H]|I to L [I|J|K|L]|M to Q [M|N|O|P, Q]",
    ]
    assert drawn(keytree.by_name(options("b", "C", "a", "D", "e"))) == "a|b|C|D, e [D|e]"
    assert drawn(keytree.by_name(names(6, aside="A"))) == "B|C, D [C|D]|E, F [E|F]|A"
    assert drawn(keytree.by_name(names(13, aside="A")), 1) == "B to E|F to I|J to M|A"


def test_what_is_left_keeps_its_keys_and_a_lone_one_moves_up_unless_a_finger_is_on_its_way():
    every = names(17)

    def left(letters, *trail):
        return drawn(
            keytree.only(
                keytree.by_name(every), [each for each in every if each.label in letters], trail
            )
        )

    assert left(ALPHABET) == drawn(keytree.by_name(every))
    assert left("BCDFMPQ") == "B to D [_|B|C|D]|F|_|M to Q [M|_|_|P, Q [P|Q]]"
    assert left("AF", TR) == left("AF", TR, TL) == "A|F to F [_|F]"
    assert left("AMQ", BR, BR) == "A|_|_|M, Q [M|_|_|Q to Q [_|Q]]"
    assert left("AMQ", BR, TL) == "A|_|_|M, Q [M|_|_|Q]"
    assert left("AMQ", TL, BR) == "A to A [A]|_|_|M, Q [M|_|_|Q]"
    assert left("") == "_"


def test_a_key_that_has_lost_nothing_keeps_its_label():
    assert drawn(keytree.only(keytree.public(numbers(1, 6)), numbers(2, 6))) == "_|2|3|4-6 [4|5|6]"


def steps(*bearings):
    return [Option(f"to {each}", "Stay" if each is None else "", bearing=each) for each in bearings]


def test_a_step_has_the_key_in_the_nearest_corner():
    compass = range(0, 360, 60)
    assert [public(steps(each)) for each in compass] == [
        "_|^0",
        "_|^60",
        "_|_|_|^120",
        "_|_|_|^180",
        "_|_|^240",
        "^300",
    ]
    assert [public(steps(one, other)) for one in compass for other in compass if one > other] == [
        "^0|^60",
        "_|^0|_|^120",
        "_|^60|_|^120",
        "_|^0|_|^180",
        "_|^60|_|^180",
        "_|_|^180|^120",
        "_|^0|^240",
        "_|^60|^240",
        "_|_|^240|^120",
        "_|_|^240|^180",
        "^300|^0",
        "^300|^60",
        "^300|_|_|^120",
        "^300|_|_|^180",
        "^300|_|^240",
    ]
    assert [public(steps(each, (each + 60) % 360, (each + 120) % 360)) for each in compass] == [
        "^0|^60|_|^120",
        "_|^60|^180|^120",
        "^240|_|^180|^120",
        "^300|_|^240|^180",
        "^300|^0|^240",
        "^300|^0|_|^60",
    ]
    assert [public(steps(0, 180, each)) for each in (60, 120, 240, 300)] == [
        "^0|^60|_|^180",
        "_|^0|^180|^120",
        "_|^0|^240|^180",
        "^300|^0|_|^180",
    ]
    assert [public(steps(each)) for each in (1, 89, 90, 91, 179, 181, 269, 270, 271, 359)] == [
        "_|^1",
        "_|^89",
        "_|_|_|^90",
        "_|_|_|^91",
        "_|_|_|^179",
        "_|_|^181",
        "_|_|^269",
        "_|_|^270",
        "^271",
        "^359",
    ]


def test_more_than_three_steps_are_chosen_by_side():
    assert (
        public(steps(0, 60, 120, 180, 240, 300, None))
        == "^300^240 [^300|_|^240]|^60^120 [_|^60|_|^120]|Stay|^0^180 [_|^0|_|^180]"
    )
    assert public(steps(0, 60, 120, 240)) == "^240|^60^120 [_|^60|_|^120]|_|^0"
    assert public(steps(60, None)) == "_|^60|Stay"


def test_options_are_put_into_finished_words():
    many, german = Numbers(range(5)), Reader(language="de")
    assert keytree.finished(many, german) is many
    mixed = [Option(1, msg("Yes")), Option(2, "Yes", msg("No")), Option(3, "No")]
    assert keytree.finished(mixed, german) == (
        Option(1, "Ja"),
        Option(2, "Yes", "Nein"),
        Option(3, "No"),
    )


def test_what_is_set_aside_keeps_its_own_key_in_a_list_that_is_three_presses_deep():
    assert [drawn(keytree.by_name(names(count, aside="A")), 1) for count in (14, 16, 17, 26)] == [
        "B to D|E to H|I to K|L on A",
        "B to E|F to I|J to M|N on A",
        "B to F|G to K|L to Q|A",
        "B to I|J to Q|R to Z|A",
    ]
