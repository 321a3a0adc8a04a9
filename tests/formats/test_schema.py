"""Plain data against a type: what is forgiven, and the sentence for all else."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from companion.errors import MalformedError
from companion.formats import schema

Small = Annotated[int, Meta(ge=1, le=3)]
Word = Annotated[str, Meta(min_length=1, max_length=3)]
Two = Annotated[tuple[int, ...], Meta(min_length=2, max_length=2)]
Few = Annotated[tuple[int, ...], Meta(min_length=1, max_length=3)]
Seat = Annotated[str, Meta(extra={"one_of": ("p1", "p2")})]


class Spell(Struct):
    id: Annotated[str, Meta(extra={"id": True, "spelt": "name"})]
    name: str = ""

    def __post_init__(self):
        if self.id == "no":
            raise ValueError("not that one")


@pytest.mark.parametrize(
    ("type_", "data", "read"),
    [
        (Small, 1, 1),
        (Small, 3, 3),
        (Word, " a ", "a"),
        (Word, "abe\u0301", "ab\u00e9"),
        (str, "\U000e0020\U000e007f", "\U000e0020\U000e007f"),
        (Literal[1, "all"], "ALL", "all"),
        (Literal[1, "all"], 1, 1),
        (Small | None, None, None),
        (Annotated[str, Meta(extra={"lines": True})], " a\n", " a\n"),
        (Spell, {"id": "Big bang"}, Spell("big-bang")),
        (Spell, {"id": "Big_Bang"}, Spell("big-bang")),
        (Spell, {"id": "Big Bang"}, Spell("big-bang", "Big Bang")),
        (Spell, {"id": "bIg"}, Spell("big", "bIg")),
        (Spell, {"id": "\u00e9_a"}, Spell("e-a", "\u00e9_a")),
        (Spell, {"id": "BIG", "name": "Bang"}, Spell("big", "Bang")),
    ],
)
def test_what_fits_is_tidied(type_, data, read):
    assert schema.convert(data, type_) == read


@pytest.mark.parametrize(
    ("type_", "data", "said"),
    [
        (Small, 0, "a whole number from 1 to 3, not 0."),
        (Small, 4, "a whole number from 1 to 3, not 4."),
        (Small, True, "a whole number from 1 to 3, not true."),
        (Small, 2.0, "a whole number from 1 to 3, not 2.0; type 2."),
        (Small, 2.5, "a whole number from 1 to 3, not 2.5."),
        (Small, 4.0, "a whole number from 1 to 3, not 4.0."),
        (Small | None, "2", "a whole number from 1 to 3, not '2'; remove the quotes."),
        (int, None, "a whole number, not null."),
        (int, "\ud800", "a whole number, not '\\ud800'."),
        (bool, "true", "true or false, not 'true'; remove the quotes."),
        (Word, " ", "text of 1 to 3 characters, not ' '."),
        (Word, "abcd", "text of 1 to 3 characters, not 'abcd'."),
        (Annotated[str, Meta(max_length=1)], "ab", "text of 0 to 1 character, not 'ab'."),
        (str, {}, "one line of text, not a set of keys and values."),
        (Literal[1, 2], True, "1 or 2, not true."),
        (Literal[1, 2], 3, "1 or 2, not 3."),
        (Two, [1], "a list of 2, not a list of 1."),
        (Few, [], "a list of 1 to 3, not a list of 0."),
        (Few, [1] * 4, "a list of 1 to 3, not a list of 4."),
        (Annotated[tuple[int, ...], Meta(max_length=3)], 1, "a list of 0 to 3, not 1."),
        (tuple[int, ...], 1, "a list, not 1."),
        (tuple[int, int], [1], "a list of 2, not a list of 1."),
        (tuple[int, int], [1, 2, 3], "a list of 2, not a list of 3."),
        (Spell, 1, "a set of keys and values, not 1."),
        (int | bool | None, "a", "a whole number or true or false, not 'a'."),
    ],
)
def test_what_does_not_fit_is_told_what_would(type_, data, said):
    with pytest.raises(schema.UnfitError) as refusal:
        schema.convert(data, type_)
    assert str(refusal.value) == f"the whole must be {said}"
    assert refusal.value.fault == f"must be {said}"


@pytest.mark.parametrize(
    ("type_", "data", "said"),
    [
        (int | dict[Seat, int], {"p11": 1}, "'p11' is not known in 'a'; did you mean 'p1'?"),
        (int | Few, [1, "b"], "item 2 of 'a' must be a whole number, not 'b'."),
        (Word | None, "a\nb", "'a' must be one line; take out the line break."),
        (str, "\U000e0001", "'a' has an unseen character, U+E0001; retype it."),
        (dict[Seat, int], {"p1": 1, "P1": 1}, "'a.p1' is given twice; remove one."),
        (tuple[Spell, ...], [{}], "'id' in item 1 of 'a' is missing; add it."),
        (tuple[Spell, ...], [{"id": "no"}], "not that one"),
        (Spell, {"x": 1}, "'x' is not a key of 'a'; use one of id, name."),
    ],
)
def test_a_mistake_inside_is_named_by_its_place(type_, data, said):
    with pytest.raises(MalformedError) as refusal:
        schema.convert(data, type_, "a")
    assert str(refusal.value) == said


@pytest.mark.parametrize(
    ("type_", "data", "said"),
    [
        (Spell, {}, "'a.id' is missing; add it, like this: b"),
        (int, "c", "'a' must be a whole number, not 'c'; write it like this: b"),
        (int, "1", "'a' must be a whole number, not '1'; remove the quotes."),
        (Seat, "c", "'c' is not known in 'a'; use one of p1, p2."),
    ],
)
def test_an_example_is_given_unless_there_is_a_better_remedy(type_, data, said):
    with pytest.raises(schema.UnfitError) as refusal:
        schema.convert(data, type_, "a")
    assert refusal.value.with_example("b") == said
