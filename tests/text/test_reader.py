"""Each form of message, as it is said to a reader and as it is stored."""

import copy
from typing import NamedTuple

import pytest
from msgspec import Struct

from companion.text.lazy import Lazy
from companion.text.messages import (
    Reader,
    capitalised,
    count,
    filled,
    from_data,
    initials,
    joined,
    lowered,
    msg,
    plural,
    seat_name,
    sense,
    to_data,
)

ONE = seat_name("p1", "Player 1", numbered=True)
ANN, GERMAN = Reader({"p1": "Ann"}), Reader(language="de")


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("{n} {n:+} {n:,} {m:02}", "1234 +1234 1,234 07"),
        ("{ {n} } {}", "{ 1234 } {}"),
        ("{n:9} {n.real} {n!r}", "{n:9} {n.real} {n!r}"),
    ],
)
def test_a_place_takes_only_a_name_and_a_way_to_write_a_number(template, said):
    assert filled(template, {"n": 1234, "m": 7}) == said


@pytest.mark.parametrize(
    ("message", "english", "for_ann", "german"),
    [
        (msg("Heads"), "Heads", "Heads", "Kopf"),
        (msg("{who} {n:+}", who=ONE, n=2), "Player 1 +2", "Ann +2", "Player 1 +2"),
        (plural("{n} ox", "{n} oxen", -1), "-1 ox", "-1 ox", "-1 ox"),
        (plural("{n} ox", "{n} oxen", 0), "0 oxen", "0 oxen", "0 oxen"),
        (sense("that is rolled", "die"), "die", "die", "Würfel"),
        (seat_name("p1", msg("Heads")), "Heads", "Heads", "Kopf"),
        (seat_name("p2", msg("Heads"), numbered=True), "Heads", "Heads", "Kopf"),
        (joined(ONE, [1, msg("Yes")]), "1Player 1Yes", "1AnnYes", "1Player 1Ja"),
        (capitalised("aBc dE"), "ABc dE", "ABc dE", "ABc dE"),
        (capitalised("abc"), "Abc", "Abc", "Abc"),
        (lowered("ABC"), "aBC", "aBC", "ABC"),
        (lowered(capitalised("")), "", "", ""),
    ],
)
def test_a_message_is_said_with_its_readers_names_and_language(message, english, for_ann, german):
    for each in (message, copy.deepcopy(message)):
        assert (each, ANN.say(each), GERMAN.say(each)) == (english, for_ann, german)


def test_peoples_own_words_and_numbers_are_said_as_they_are():
    assert [GERMAN.say("Heads"), GERMAN.say(7), GERMAN.say(from_data("Yes"))] == [
        "Heads",
        "7",
        "Yes",
    ]


def test_a_language_with_no_catalogue_is_english():
    assert Reader(language="pl").say(msg("Heads")) == "Heads"


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Bo", "Bo"),
        ("Anna", "Anna"),
        ("R2D2", "R2D2"),
        ("Berta", "Ber"),
        ("Team 7", "T7"),
        ("Team 12", "T12"),
        ("Team 345", "T45"),
    ],
)
def test_a_name_of_over_four_letters_is_cut_to_three_or_to_its_number(name, short):
    assert initials(name) == Reader({"p1": name, "p2": "Zed", "p3": "Al"}).say(initials(ONE))
    assert initials(name) == short


def test_initials_that_two_players_share_give_way_to_their_sides():
    side = initials(seat_name("p1", msg("Heads"), numbered=True))
    assert Reader({"p1": "Annabel", "p2": "Ann"}, "de").say(side) == "Kopf"
    assert Reader({"p1": "Annabel", "p2": "Al", "p3": "Al"}, "de").say(side) == "Ann"


class Pair(NamedTuple):
    first: object
    second: object


class Box(Struct, kw_only=True):
    inside: object
    size: int = 1


def test_every_message_is_said_however_deep_it_lies():
    def nested(name):
        return Box(inside={name: [Pair(name, (name, None)), Lazy([0], lambda key: name)]}, size=2)

    read = ANN.read(nested(ONE))
    assert read == nested("Ann")
    assert read.inside["Ann"][0].first == "Ann"


def test_an_english_reader_with_no_names_copies_nothing():
    value = [ONE]
    assert Reader().read(value) is value


def test_a_message_is_stored_as_its_form_and_its_parts():
    assert to_data(ONE) == ["seat", "p1", "Player 1", True]
    assert to_data(seat_name("p1", "Gandalf")) == ["seat", "p1", "Gandalf", False]
    stored = ["plain", "{who}: {n}", {"who": ["seat", "p1", "Player 1", True], "n": 2}]
    assert ANN.say(from_data(stored)) == "Ann: 2"


@pytest.mark.parametrize("data", [["seat"], ["plain", "x", 7], {"a": 1}, None])
def test_parts_that_fit_no_form_are_no_message(data):
    with pytest.raises(ValueError, match="not a message"):
        from_data(data)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ((0, "game"), "0 games"),
        ((1, "game"), "1 game"),
        ((2, "game"), "2 games"),
        ((1, "entry", "entries"), "1 entry"),
        ((2, "entry", "entries"), "2 entries"),
    ],
)
def test_the_terminal_counts_in_english(given, said):
    assert count(*given) == said
