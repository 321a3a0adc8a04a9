import json
import random
import re
import subprocess
import sys

import pytest

from companion.engine import chance
from companion.engine.actors import Computer
from companion.errors import IllegalError
from companion.games.duel import computer
from companion.server.view_json import view_json
from companion.storage import restores
from companion.table.people import NameSeat, SeatComputer
from companion.table.shelf import Rematch
from tests.support import walk
from tests.support.games import back_up, download
from tests.support.rig import TABLE, Rig

BEST = {"seat": "saruman", "level": "best"}
ORDER = re.compile(r"(?:[Mm]ove|[Pp]ut) (\w+) [^.]*?(-?\d),(-?\d)\.")


def solo(rig, seat="gandalf", foe="saruman", **rules):
    rig.start("duel", "table=tracked", rules, seated=False)
    rig.sit(rig.phone(seat), [seat])
    rig.do(SeatComputer(foe, "best"))


def answer_anything(rig, rng, seat="gandalf"):
    rig.answer(seat, walk.pick(rig.asked(seat)[1].question, rng))


def entries(rig):
    return [move.entry for move in rig.inside.play.moves]


def test_it_answers_at_once_and_its_choices_are_sealed(web):
    web.start("duel", "table=tracked", seated=False)
    web.join("gandalf")
    view = web.ok("computer", BEST, "table")
    assert view["seats"]["saruman"] == {"taken": True, "yours": False}
    assert {"seat": "gandalf", "ask": "attack"} in view["waiting"]
    assert not any(each["ask"] == "move" for each in view["waiting"]) and not view["questions"]
    record = web.get("/api/games/1/record").json
    assert [entry["ask"] for entry in record["entries"]] == ["board", "move"]


def test_it_is_refused_where_it_cannot_sit(web):
    web.start("duel", "table=tracked", seated=False)
    web.join("gandalf")
    assert web.post("/api/computer", BEST, "gandalf").status_code == 403
    assert web.post("/api/computer", BEST | {"seat": "gandalf"}, "table").status_code == 409
    assert web.post("/api/computer", BEST | {"level": "hard"}, "table").status_code == 400
    for game, script in (("duel", ""), ("duel", "table=own"), ("finale", "")):
        web.start(game, script, seated=False)
        assert web.post("/api/computer", BEST, "table").status_code == 400


def test_a_solo_duel_by_keys_on_one_panel_is_never_passed(rig):
    table, rng, seen = rig.panel("table"), random.Random(2), set()
    rig.start("duel", rules={"wounds": 6}, seated=False)
    table.press("Printed", "Computer", "I am Gandalf", "Fair")
    while not rig.state.winner:
        seen.add(table.page.name)
        if table.page.name.startswith("ask"):
            table.choose(walk.pick(rig.asked("gandalf")[1].question, rng))
        else:
            table.press(*{"Done", "Next", "OK"} & {*table.labels})
            rig.wait(1)
        assert "Pass to" not in table.text
    assert {"ask attack", "ask defence"} <= seen
    rig.wait(10)
    table.press("Swap sides")
    assert rig.table.view().company.computers == {"gandalf": "fair"}


def test_a_lone_panel_says_where_both_models_go_before_it_takes_an_answer(rig):
    table, rng, models = rig.panel("table"), random.Random(4), {}
    rig.start("duel", "table=tracked", seated=False)
    table.press("Computer", "I am Saruman", "Best")
    while rig.state.turn < 6:
        for _ in range(4):  # long enough for orders that take turns
            for name, q, r in ORDER.findall(table.text):
                models[name.lower()] = int(q), int(r)
            rig.wait(1)
        if table.page.name.startswith("ask"):
            assert models == {seat: each.hex for seat, each in rig.state.wizards.items()}
            table.choose(walk.pick(rig.asked("saruman")[1].question, rng))


def test_a_lone_player_is_shown_its_spell_though_it_has_stepped_on_since(web):
    rig, rng = web.rig, random.Random(1)
    table = rig.panel("table")
    web.start("duel", "table=tracked", seated=False)
    rig.sit(table.caller, ["gandalf"])
    rig.do(SeatComputer("saruman", "best"))
    while not (rig.state.turn > 1 and rig.state.priority == "saruman" and rig.state.scene.choosing):
        rig.wait(1)
        answer_anything(rig, rng)
    its = next(each.attack for each in rig.state.scene.strikes if each.attacker == "saruman")
    assert f"Saruman {its.word.upper()}!" in table.text
    table.press("Done")
    assert f"Sar {its.id} v" in table.text
    web.ok("claim", {"seat": "gandalf"}, "table")
    assert f"{its.word}!</span> {its.id} met" in web.get("/", "table").text


def test_it_stays_through_restarts_and_rematches_until_it_is_freed(rig):
    solo(rig)
    before = entries(rig)
    rig.restart()
    assert entries(rig) == before
    rig.rematch()
    assert ("gandalf", "attack") in rig.waiting
    rig.free("saruman")
    rig.rematch()
    assert rig.waiting == [("saruman", "move")]


def test_undo_steps_over_it_to_the_persons_last_answer_and_redo_comes_back(rig):
    solo(rig)
    rng = random.Random(3)
    while rig.state.turn < 4:
        asked = rig.asked("gandalf")[1].question.ask
        answer_anything(rig, rng)
        after = entries(rig)
        rig.undo()
        assert rig.asked("gandalf")[1].question.ask == ("attack" if asked == "defence" else asked)
        rig.redo()
        assert entries(rig) == after


@pytest.mark.parametrize("seed", range(3))
def test_whatever_slips_are_mended_the_table_waits_only_for_the_person(rig, seed):
    solo(rig, dice=("auto", "real")[seed % 2])
    rng = random.Random(seed)
    for _ in range(60):
        if rig.state.winner or rng.random() < 0.3:
            slip = rng.choice((walk.undo, walk.redo, walk.amend, walk.amend, walk.correct))
            try:
                slip(rig, rng)
            except IllegalError:
                continue
        elif rig.waiting == [("table", "board")]:
            rig.play("table=tracked")
        else:
            answer_anything(rig, rng)
        if its := [ask for seat, ask in rig.waiting if seat == "saruman"]:
            assert (its, rig.state.scene.seer, rig.state.scene.hint) == (
                ["attack"],
                "saruman",
                None,
            )


def its_spells(folder, monkeypatch, seed, script):
    """The person has sealed all that he can before the computer sits down."""
    with Rig(folder) as rig:
        rig.start("duel", f"table=tracked {script}")
        rig.free("saruman")
        monkeypatch.setattr(computer, "randomness", random.Random(seed))
        rig.do(SeatComputer("saruman", "best"))
        return [move.entry for move in rig.inside.play.moves if move.by == Computer("best")][:2]


def two_worlds(tmp_path, monkeypatch, opening):
    secrets = (("3/0", "no-push"), ("0/3", "no-crush"))
    return [
        [
            its_spells(tmp_path / f"{seed}{defence}", monkeypatch, seed, script)
            for seed in range(6)
            for script in [f"{opening.format(attack)} gandalf={defence}"]
        ]
        for attack, defence in secrets
    ]


@pytest.mark.parametrize("opening", ["saruman=stay gandalf={}", "saruman=s gandalf={} gandalf=1/2"])
def test_its_choices_do_not_depend_on_the_persons_sealed_ones(tmp_path, monkeypatch, opening):
    one, other = two_worlds(tmp_path, monkeypatch, opening)
    assert one == other
    assert len({tuple(spells) for spells in one}) > 1, "it always does the same"


def test_a_peek_at_the_persons_attack_would_be_found(tmp_path, monkeypatch):
    def peek(holder, seat, play):
        return {"attack": play.state.choices.get(("gandalf", "attack"), "3/0")}

    monkeypatch.setattr(chance, "_sealed_by", peek)
    one, other = two_worlds(tmp_path, monkeypatch, "saruman=stay gandalf={}")
    assert one != other


def test_it_plays_on_from_an_attack_that_it_was_not_shown(rig):
    rig.start("duel", "table=tracked saruman=s gandalf=3/0 gandalf=0/3")
    rig.free("gandalf")
    rig.do(SeatComputer("gandalf", "best"))
    assert rig.waiting == [("saruman", "attack")]


def test_it_gives_up_its_seat_if_the_board_turns_out_to_be_the_groups_own(rig):
    solo(rig)
    rig.undo()
    rig.play("table=own")
    assert [seat.holder for seat in rig.table.view().seats] == ["phone", None]


def test_two_computers_play_a_game_out_unless_nobody_can_be_hurt(rig):
    rig.start("duel", "table=tracked", {"wounds": 4}, seated=False)
    rig.do(SeatComputer("gandalf", "easy"))
    rig.do(SeatComputer("saruman", "best"))
    assert rig.state.winner
    shields = [{"id": id_, "push": "all", "crush": "all"} for id_ in "ab"]
    rig.start("duel", "table=tracked", {"defences": shields}, seated=False)
    rig.do(SeatComputer("gandalf", "easy"))
    with pytest.raises(IllegalError, match="too long"):
        rig.do(SeatComputer("saruman", "easy"))


def test_the_odds_are_shown_after_the_game_and_never_during_it(web):
    solo(web.rig, wounds=3)
    rng = random.Random(1)
    while not web.rig.state.winner:
        assert "Chance" not in web.get("/history/1").text and "odds" not in web.view()
        answer_anything(web.rig, rng)
    web.rig.free("saruman")
    page = web.get("/history/1").text
    assert "Saruman goes from 65%" in page and "It swung on turn" in page
    assert "Computer (best)" in page


def test_it_is_not_loaded_until_it_plays():
    loaded = "'companion.games.duel.computer.values' in sys.modules"
    check = f"import companion.cli.run, sys; companion.games.shipped_games(); sys.exit({loaded})"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize("seed", range(3))
def test_an_amend_keeps_the_spells_that_it_has_cast_since(rig, seed):
    def its_attacks():
        return [each for each in entries(rig) if (each.seat, each.ask) == ("saruman", "attack")]

    solo(rig)
    rng = random.Random(seed)
    while rig.state.turn < 4:
        answer_anything(rig, rng)
    cast, wrong = its_attacks()[:3], rig.table.view(TABLE).amendable[-1]
    rig.amend(wrong.entry, next(o.value for o in wrong.question.options if o != wrong.given))
    while rig.table.view().held:
        answer_anything(rig, rng)
    assert (rig.state.turn, its_attacks()[:3]) == (4, cast)


def test_it_comes_back_from_the_shelf_with_its_choice_still_sealed(web):
    solo(web.rig)
    before = entries(web.rig)
    web.start("finale", seated=False)
    assert "attack" not in web.get("/api/games/1/record").text.partition('"entries"')[2]
    web.ok("games/1/resume", {}, "table")
    assert entries(web.rig) == before
    assert web.rig.table.view().company.computers == {"saruman": "best"}


@pytest.mark.parametrize("by_phone", [True, False])
def test_a_backup_brings_back_an_evening_against_it(rig, tmp_path, by_phone):
    solo(rig, wounds=3)
    rig.do(NameSeat("gandalf", "Ann"))
    rng, backup = random.Random(1), tmp_path / "backup"
    while not rig.state.winner:
        answer_anything(rig, rng)
    rig.do(Rematch(swap=True))
    rig.answer("saruman", "stay")
    if by_phone:
        backup.write_bytes(download(rig))
    else:
        back_up(rig.folder, rig.games, backup)
    restores.restore(tmp_path / "other", backup, rig.games)
    with Rig(tmp_path / "other") as other:
        company, history = other.table.view().company, other.table.history
        assert (company.known, company.computers) == (("Ann",), {"gandalf": "best"})
        assert company.score == rig.table.view().company.score
        assert history.careers() == rig.table.history.careers()
        assert history.told(1).hindsight == rig.table.history.told(1).hindsight
        assert other.waiting == [("saruman", "attack")]


def test_a_person_can_take_over_its_seat_and_is_not_shown_its_choice(web):
    solo(web.rig)
    web.join("table")
    view = web.ok("claim", {"seat": "saruman"}, "table")
    assert view["seats"]["saruman"]["yours"]
    assert {"seat": "saruman", "ask": "attack"} in view["waiting"]
    assert not web.rig.table.view().company.computers


def test_its_own_answers_cannot_be_amended(rig):
    solo(rig)
    rng = random.Random(1)
    while rig.state.turn < 3:
        answer_anything(rig, rng)
    assert {each.question.seat for each in rig.table.view(TABLE).amendable} == {"gandalf"}


def test_a_person_who_obeys_his_chores_keeps_its_model_in_the_right_place(rig):
    solo(rig)
    rng, models = random.Random(5), {}
    for _ in range(60):
        for chore in json.loads(view_json(rig.table.view(rig.phone("gandalf"))))["chores"]:
            assert rig.table.view(rig.phone("gandalf")).tends(chore["seat"])
            models[chore["seat"]] = tuple(chore["to"])
        assert models["saruman"] == rig.state.wizards["saruman"].hex
        if rig.state.winner or rng.random() < 0.05:
            rig.rematch()
        else:
            answer_anything(rig, rng)
