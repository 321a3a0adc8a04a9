"""Writing a record, and what is said of one that cannot be read."""

import json

import pytest

from companion.engine import records
from companion.engine.actors import DICE, RECORDED
from companion.engine.entries import Answered, Corrected, Drawn, Shown, Unasked, Voted
from companion.engine.game import Catalogue
from companion.engine.questions import Draw, Question
from companion.errors import IllegalError, MalformedError
from tests.engine.toys import DIGITS, Motioned, PollGame, Toy, entries, no, noted, refusal, toy
from tests.support.games import GAMES

TOYS = Catalogue([Toy(), PollGame()])
DIGIT = {"seat": "a", "ask": "digit", "answer": 1}
NO_RECORD = "this is not a game record, which starts with '{'."


def record(*made, **more):
    return json.dumps({"format": 2, "game": "toy", "entries": made} | more).encode()


def complaint(data):
    return refusal(records.read_record, data, TOYS, kind=MalformedError)


def test_a_record_is_written_without_tags():
    assert records.write_record("toy", {"n": 1}, [Answered("a", "digit", 1), Shown("all")]) == (
        b'{"format":2,"game":"toy","rules":{"n":1},'
        b'"entries":[{"seat":"a","ask":"digit","answer":1},{"show":"all"}]}'
    )


@pytest.mark.parametrize(
    ("data", "entry"),
    [
        (DIGIT, Answered("a", "digit", 1)),
        ({"Correct": "x", "value": [1, 2]}, Corrected("x", (1, 2))),
        ({"draw": "x", "seat": "a", "card": 1}, Drawn("x", "a", 1)),
        ({"show": "some"}, Shown("some")),
        ({"voted": ["a"], "totals": {"no": 1}}, Voted(("a",), {"no": 1})),
        ({"motion": "off"}, Motioned("off")),
    ],
)
def test_an_entrys_keys_tell_its_kind(data, entry):
    assert records.read_entry(data, PollGame()) == entry


class Flaunted(Unasked, frozen=True):
    show: str


def test_show_all_is_read_as_itself_in_a_game_that_shows_other_things():
    game = toy(entries={"show": Flaunted}).game
    assert records.read_entry({"show": "plan"}, game) == Flaunted("plan")
    assert records.read_entry({"Show": "ALL"}, game) == Shown("ALL")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b" \n", "it is empty; check the file."),
        (b"title = 'x'", NO_RECORD),
        (b"[\n{}]", NO_RECORD),
        (record(format=3), "format 3 is from a newer Table Companion; upgrade this one."),
        (record(format=0), "'format' must be 2, not 0."),
        (record(format=-1), "'format' must be 2, not -1."),
        (record(game="toys"), "'toys' is not a game; did you mean 'toy'?"),
    ],
)
def test_what_is_no_record_of_ours_is_refused(data, said):
    assert complaint(data) == said


@pytest.mark.parametrize(
    ("data", "start"),
    [(record(DIGIT, 7), "entry 2: "), (record({}), "entry 1: "), (record(format="3"), "'format' ")],
)
def test_a_complaint_says_where_the_mistake_is(data, start):
    assert complaint(data).startswith(start)


@pytest.mark.parametrize("more", [{"format": 1}, {"format": 2}, {"note": "Mine"}])
def test_both_formats_are_read_and_other_keys_passed_over(more):
    read = records.read_record(record(DIGIT, **more), TOYS)
    assert (read.game.id, read.entries) == ("toy", (Answered("a", "digit", 1),))


TOO_LONG = "it has over 20000 entries, which no game reaches."
DRAW = {"draw": "x", "seat": "a", "card": 1}


@pytest.mark.parametrize(
    ("beyond", "fits"),
    [
        ([], True),
        ([DIGIT, {"voted": []}, {"Correct": "x"}, {"show": "all"}], True),
        ([DIGIT] * 5, False),
        ([DRAW], False),
        ([DIGIT, ["ask"]], False),
    ],
)
def test_past_20000_entries_a_record_has_at_most_four_that_end_it(beyond, fits):
    said = complaint(record(*[0] * 20_000, *beyond))
    assert said.startswith("entry 1: ") if fits else said == TOO_LONG


@pytest.mark.parametrize(("format_", "least"), [(1, 0), (2, None)])
def test_only_a_first_format_tracker_is_given_its_old_meaning(format_, least):
    rules = {"title": "Gold", "counters": {"gold": {}}, "score": "gold"}
    read = records.read_record(record(format=format_, game="tracker", rules=rules), GAMES)
    assert read.rules.counters["gold"].min == least


def test_a_replay_yields_each_state_and_pauses_to_read_and_to_play_each_entry():
    pauses = []
    plays = records.replaying(record(DIGIT, DIGIT), TOYS, lambda: pauses.append(1))
    assert ([play.state.done for play in plays], len(pauses)) == ([(), (1,), (1, 1)], 4)


def test_a_replay_stops_at_the_first_illegal_entry_and_names_its_file(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(record(DIGIT, DIGIT))
    assert records.replay_file(path, TOYS).state.done == (1, 1)
    path.write_bytes(record(DIGIT, DIGIT | {"answer": 10}))
    said = refusal(records.replay_file, path, TOYS, kind=(IllegalError, MalformedError))
    assert said.endswith("entry 2: 10 is not legal for a's digit; use a number from 0 to 9.")
    assert "game.json" in said


def test_a_replayed_vote_keeps_only_its_totals():
    made = records.write_record("poll", {}, [*map(no, "abc")])
    assert entries(records.replay_record(made, TOYS)) == [Voted(("a", "b", "c"), {"no": 3})]


def test_a_replay_gives_the_dice_their_own_rolls_and_the_draws_that_were_owed():
    draw = Draw("a", "x", "", DIGITS)
    game = toy(
        owed_draw=lambda state: None if state.done else draw,
        asked_draw=lambda *_: draw,
        draw=noted,
        questions=lambda s: [Question("a", "digit", "", DIGITS, die=None if s.done[4:] else 0)],
        entries={"motion": Motioned},
        enter=lambda state, entry, seat: (entry, noted(state, entry)),
    ).game
    made = record(DRAW, DRAW, DIGIT, {"motion": "x"}, DIGIT, DIGIT)
    by = [move.by for move in records.replay_record(made, Catalogue([game])).moves]
    assert by == [DICE, RECORDED, DICE, RECORDED, DICE, RECORDED]
