"""Only a few states are kept in memory, and any other is replayed from the nearest of them."""

import pytest

from companion.engine.game import tell
from tests.engine.toys import Log, played, toy


@pytest.fixture
def long_game():
    """Return 500 moves, and a list that notes the index of each one that is replayed."""
    replayed = []

    def answer(state, *_):
        (index,) = state.done
        replayed.append(index)
        return tell(Log((index + 1,)), f"Move {index}.")

    play = played(toy(start=lambda rules: Log((0,)), answer=answer), *[1] * 500)
    replayed.clear()
    return play, replayed


@pytest.mark.parametrize(
    ("index", "first_replayed"),
    [(499, 500), (308, 309), (307, 256), (255, 256), (128, 128), (127, 128), (126, 0), (0, 0)],
)
def test_the_last_192_results_and_every_128th_are_at_hand(long_game, index, first_replayed):
    play, replayed = long_game
    move = play.moves[index]
    assert (move.state, move.story) == (Log((index + 1,)), (f"Move {index}.",))
    assert replayed == list(range(first_replayed, index + 1))


def test_the_result_that_was_used_longest_ago_is_the_one_to_go(long_game):
    play, replayed = long_game
    for index in (308, 0, 1, 308, 311):
        assert play.moves[index].state == Log((index + 1,))
    assert replayed == [0, 1]
    assert play.moves[310].state == Log((311,))
    assert replayed == [0, 1, 309, 310]


@pytest.mark.parametrize("start", [0, 128, 256])
def test_reading_a_game_through_replays_each_move_once_and_pushes_nothing_out(long_game, start):
    play, replayed = long_game
    read = [(move.index, result.state) for move, result in play.results.in_turn(play.moves, start)]
    assert read == [(index, Log((index + 1,))) for index in range(start, 500)]
    assert play.moves[308].state == Log((309,))
    assert replayed == [index for index in range(start, 308) if index not in (127, 255)]


def test_a_game_is_read_on_from_the_state_before_any_move(long_game):
    play, _ = long_game
    for start in (1, 2, 3, 6):
        _, result = next(play.results.in_turn(play.moves, start))
        assert result.story == (f"Move {start}.",)
