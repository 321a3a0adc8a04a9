"""Random legal games, mixed with undo, redo, take-back, amend and corrections."""

import json
import random

import pytest

from companion.server.view_json import view_json
from companion.table.shelf import Start
from tests.support import walk
from tests.support.games import replay_record
from tests.support.rig import TABLE, Rig

GAMES = [("duel", seed) for seed in range(8)] + [("finale", seed) for seed in range(24)]


def playing(rig, game, seed, slips=walk.SLIPS):
    rng = random.Random(seed)
    rig.start(game, rules=walk.RULES[game][seed % len(walk.RULES[game])])
    for _ in range(160):
        yield walk.step(rig, rng, slips)


@pytest.mark.parametrize(("game", "seed"), GAMES)
def test_a_game_always_asks_on_and_comes_back_the_same_from_disk_and_from_its_export(
    rig, game, seed
):
    for _ in playing(rig, game, seed):
        assert bool(rig.waiting) != bool(rig.state.winner)
        assert len({seat for seat, _ in rig.waiting}) == len(rig.waiting)
        assert all(rig.asked(seat)[1].question.options for seat, _ in rig.waiting)
    last = rig.table.view(TABLE)
    rig.restart()
    resumed = rig.table.view(TABLE)
    assert (resumed.state, resumed.log, resumed.redo) == (last.state, last.log, last.redo)
    play = rig.inside.play
    public = play.until(min(play.secrets, default=len(play.moves)))
    rig.table.do(TABLE, Start(game))
    assert replay_record(rig.table.history.record(last.game_id)).public == public.public


@pytest.mark.parametrize("seed", range(24))
def test_a_heros_cards_are_conserved_unless_corrected(rig, seed):
    for _ in playing(rig, "finale", seed, slips=(walk.undo, walk.redo, walk.take_back, walk.amend)):
        for hero in rig.inside.play.state.heroes.values():
            assert hero.cards + hero.rest + hero.damage + len(hero.stack) == 25 + hero.skill_count
            assert hero.spent == sum(card.cost for card in hero.stack)


@pytest.mark.parametrize(("game", "seed"), GAMES[::2])
def test_every_game_ends(rig, game, seed):
    rng = random.Random(seed)
    rig.start(game)
    while not rig.state.winner:
        walk.answer(rig, rng)
        assert rig.table.view().version < 2000


@pytest.mark.parametrize(("game", "seed"), GAMES[::4])
def test_redo_restores_exactly_what_undo_removed(tmp_path, game, seed):
    with Rig(tmp_path) as rig:
        for _ in playing(rig, game, seed):
            if (before := rig.table.view(TABLE)).undo:
                rig.undo()
                rig.redo()
                after = rig.table.view(TABLE)
                assert (after.state, after.waiting) == (before.state, before.waiting)
                now, then = json.loads(view_json(after)), json.loads(view_json(before))
                assert now["amendable"] == then["amendable"]
