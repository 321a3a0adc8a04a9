"""Ids as people type them, and the remedy for one that is not known."""

import pytest

from companion.errors import MalformedError
from companion.text import ids


@pytest.mark.parametrize(
    ("text", "folded"),
    [("Aimed Shot", "aimedshot"), ("É_gi-de\t", "egide"), ("Straße", "strasse"), ("a.1+", "a.1+")],
)
def test_case_accents_spaces_and_hyphens_are_no_matter(text, folded):
    assert ids.fold(text) == folded


@pytest.mark.parametrize(
    ("text", "signed"),
    [
        *((text, True) for text in ("-a", "a -b", "a- b", "\N{FULLWIDTH HYPHEN-MINUS}a")),
        *((text, False) for text in ("", "a", "a-b", "a-")),
    ],
)
def test_a_hyphen_is_a_minus_at_the_start_or_beside_a_space(text, signed):
    assert ids.is_signed(text) is signed


@pytest.mark.parametrize(
    ("text", "found"), [("ab", "ab"), ("AB", "a-b"), ("Z", "z"), ("a", None), ("zz", None)]
)
def test_the_exact_spelling_is_found_before_any_other(text, found):
    assert ids.find(text, iter(["a-b", "ab", "z"])) == found


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("golf", "'golf' is not a metal; did you mean 'gold'?"),
        ("x", "'x' is not a metal; use one of gold, 7."),
        (7, "7 is not a metal; did you mean '7'?"),
    ],
)
def test_an_unknown_id_is_refused_with_a_remedy(typed, said):
    assert ids.known("GOLD", iter(["gold", "7"]), "a metal") == "gold"
    with pytest.raises(MalformedError) as refusal:
        ids.known(typed, iter(["gold", "7"]), "a metal")
    assert str(refusal.value) == said


@pytest.mark.parametrize(
    ("value", "quoted"),
    [
        ("a\nb", "'a\\nb'"),
        ((1, 2), "[1, 2]"),
        ("x" * 38, "'" + "x" * 38 + "'"),
        ("x" * 39, "'" + "x" * 36 + "..."),
    ],
)
def test_input_is_repeated_as_one_line_of_at_most_40_letters(value, quoted):
    assert ids.quote(value) == quoted


@pytest.mark.parametrize(
    ("text", "among", "meant"),
    [
        ("ABCxy", ["A-bcde"], "A-bcde"),
        ("abcxyz", ["abcde"], None),
        ("abcde", ["abcxy", "abcdx"], "abcdx"),
        ("x", [], None),
        ("-" * 79 + "abbb", ["a", "ab"], "a"),
    ],
)
def test_a_slip_shares_three_fifths_of_its_first_80_letters_with_an_id(text, among, meant):
    assert ids.closest(text, among) == meant


@pytest.mark.parametrize(
    ("among", "remedy"),
    [
        (["a-b", "c", "ab"], "use one of ab, c."),
        (["a" * 399, "b"], f"use one of {'a' * 399}, b."),
        (["a" * 399, "bb", "c"], f"use one such as {'a' * 399}."),
    ],
    ids=["twice", "400", "401"],
)
def test_a_remedy_lists_each_id_once_and_at_most_400_letters_of_them(among, remedy):
    assert ids.suggest("?", among) == remedy


@pytest.mark.parametrize(
    ("name", "id_"),
    [
        ("  Ann's_Big Game 2! ", "ann-s-big-game-2"),
        ("Égide", "égide"),
        ("?!", ""),
        ("x" * 41, "x" * 40),
        ("x" * 39 + " y", "x" * 39),
    ],
)
def test_an_id_is_made_of_a_names_words_up_to_40_letters(name, id_):
    assert ids.made_from(name) == id_


@pytest.mark.parametrize(
    ("name", "taken", "id_"),
    [
        ("My Game", [], "my-game"),
        ("My Game", ["MYGAME"], "my-game-2"),
        ("My Game", ["my-game", "my game 2"], "my-game-3"),
        ("?!", ["other"], "game"),
    ],
)
def test_a_fresh_id_is_numbered_until_it_is_like_no_other(name, taken, id_):
    assert ids.fresh(name, taken, "game") == id_
