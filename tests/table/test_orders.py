"""Which chores each kind of change leaves open, whatever shows them."""

import json
import random
from itertools import permutations

import pytest

from companion.engine.orders import Piece, Shift, already_moved
from companion.errors import ForbiddenError
from companion.games.tracker.commands import Add
from companion.server.view_json import view_json
from companion.table.answers import GiveAnswer
from companion.table.orders.commands import Done
from companion.table.orders.pieces import for_piece
from tests.promises.obeying.group import back_up, restore
from tests.support import scripts, walk
from tests.support.rig import TABLE

ELEANOR = scripts.finale("eleanor")
PUSHED = f"{scripts.OWN_BOARD} gandalf=0/3 gandalf=no-crush saruman=3/0 saruman=no-crush"


def orders(rig, seat):
    return " ".join(each.text for each in rig.table.view().orders if each.seat == seat)


def amend(rig, seat, ask, answer):
    listed = reversed(rig.table.view(TABLE).amendable)
    first = next(each for each in listed if (each.question.seat, each.question.ask) == (seat, ask))
    rig.amend(first.entry, answer)


def read(rig, *seats):
    """Let the orders be seen, and have these seats say that theirs are done."""
    rig.wait(2)
    for seat in seats:
        rig.do(Done(seat))


def test_the_pools_order_names_both_ends_in_play_and_the_total_after_a_mend(rig):
    rig.start("finale", "table=tally table=3 hero1=6")
    for change, order in [
        (lambda: rig.play("hero2=9"), "Pool 10 to 7: take 3."),
        (rig.undo, "Make it 10 in the pool."),
        (rig.redo, "Make it 7 in the pool."),
        (lambda: rig.correct("shadow", 8), "Make it 8 in the pool."),
    ]:
        read(rig)
        change()
        assert orders(rig, "table") == order


@pytest.mark.parametrize(
    ("heroes", "blows"), [(3, "hero1=3 hero2=3 hero3=3"), (1, "hero1=1 hero1=1 hero1=1")]
)
def test_three_blows_within_a_second_are_one_order(rig, heroes, blows):
    rig.start("finale", f"table=tally table={heroes}", {"shadow_pool": 10})
    read(rig)
    for blow in blows.split():
        rig.play(blow)
        rig.wait(0.3)
    (chore,) = json.loads(view_json(rig.table.view()))["chores"]
    assert (chore["text"], chore["from"], chore["to"]) == ("Pool 10 to 7: take 3.", 10, 7)


def test_an_unseen_order_goes_with_its_cause_and_leaves_the_seen_one_as_it_was(rig):
    rig.start("finale", f"{ELEANOR} hero1=pass sauron=hack")
    read(rig)
    before = [each for each in rig.table.view().orders if each.seat == "hero1"]
    rig.play("sauron=hack")
    assert orders(rig, "hero1") == "Lose 1 card, then 1: 2 in your damage pool."
    rig.undo()
    assert [each for each in rig.table.view().orders if each.seat == "hero1"] == before


def test_a_grown_order_can_be_told_from_the_one_that_was_shown(rig):
    rig.start("finale", f"{ELEANOR} hero1=pass sauron=hack")
    (shown,) = (each for each in rig.table.view().orders if each.seat == "hero1")
    rig.play("sauron=hack")
    (grown,) = (each for each in rig.table.view().orders if each.seat == "hero1")
    assert grown.id > shown.id and grown.versions == (shown.version, rig.table.view().version)


def test_a_rewind_covers_both_cases_of_a_seen_order_and_play_goes_on_from_there(rig):
    rig.start("finale", f"{ELEANOR} hero1=pass sauron=eviscerate")
    read(rig)
    rig.undo()
    made = "Make it 0 in your damage pool: take 4 back, if you had moved them."
    assert made in orders(rig, "hero1")
    read(rig)
    rig.do(GiveAnswer(rig.asked("hero1")[1].id, "pass", seen=0), rig.phone("hero1"))
    rig.play("sauron=hack")
    assert "Make it 0, then lose 1 card: 1 in your damage pool." in orders(rig, "hero1")


@pytest.mark.parametrize("acknowledged", [(), ("hero2",)])
def test_another_heros_change_of_skill_gives_nothing_new_to_one_whose_result_stands(
    rig, acknowledged
):
    rig.start("finale", scripts.finale("eleanor", "thalin", skills=["later"]))
    rig.play("hero1=skill hero2=sweep sauron=hack hero1=execute")
    assert "Lose" in orders(rig, "hero2")
    read(rig, *acknowledged)
    before = [each for each in rig.table.view().orders if each.seat == "hero2"]
    for change in (
        lambda: rig.take_back("hero1"),
        rig.restart,
        lambda: rig.play("hero1=hamstring sauron=0"),
    ):
        change()
        rig.wait(30)
        assert [each for each in rig.table.view().orders if each.seat == "hero2"] == before


def test_an_answer_for_somebody_else_clears_none_of_theirs(rig):
    rig.start("finale", f"{ELEANOR} hero1=concentrate sauron=hack", {"secret_cards": False})
    read(rig)
    rig.do(GiveAnswer(rig.asked("hero1")[1].id, "parry"), TABLE)
    assert orders(rig, "hero1") == "Lose 1 card: 1 in your damage pool."


def test_an_answer_clears_only_the_steps_up_to_the_version_that_it_has_seen(rig):
    rig.start("finale", f"{ELEANOR} hero1=concentrate sauron=hack")
    seen = rig.table.view().version
    rig.correct("heroes.hero1.to_damage", 3)
    caller, asked = rig.asked("hero1")
    rig.do(GiveAnswer(asked.id, "parry", seen=seen), caller)
    assert orders(rig, "hero1") == "Lose 2 cards: 3 in your damage pool."


@pytest.mark.parametrize("pile", ["damage", "rest"])
def test_a_pile_can_be_corrected_together_with_the_cards_that_it_comes_from(rig, pile):
    rig.start("finale", ELEANOR)
    read(rig, "hero1")
    rig.correct(f"heroes.hero1.to_{pile}", 1)
    hero = rig.state.heroes["hero1"]
    assert (getattr(hero, pile), hero.cards) == (1, 24)
    assert orders(rig, "hero1").endswith(f": 1 in your {pile} pool.")
    assert "Count" not in orders(rig, "hero1")


def test_the_card_that_hamstring_adds_after_saurons_pass_is_shuffled_back(rig):
    rig.start("finale", scripts.finale("eleanor", skills=["hamstring"]))
    rig.play("sauron=pass hero1=hamstring sauron=0 hero1=pass")
    assert "Shuffle your stack into your deck." in orders(rig, "sauron")


def test_a_redo_asks_for_the_same_discard_and_not_for_another_at_random(rig):
    rig.start("finale", scripts.finale("eleanor", skills=["wear-down"]))
    rig.play("hero1=wear-down sauron=hack")
    read(rig, "sauron")
    rig.undo()
    read(rig, "sauron")
    rig.redo()
    assert "discard the same 1 again" in orders(rig, "sauron")


def test_a_sealed_card_that_is_dropped_is_picked_up(rig):
    rig.start("finale", f"{ELEANOR} hero1=parry")
    assert orders(rig, "hero1") == ""
    rig.undo()
    assert orders(rig, "hero1") == "Pick up the card you chose."


@pytest.mark.parametrize(
    ("start", "places"),
    [
        ({}, "Saruman 2 hexes north of the Palantír, and Gandalf 2 hexes south"),
        (
            {"start": {"gandalf": [1, 1], "saruman": [0, -1]}},
            "Saruman 1 hex north of the Palantír, and Gandalf 1 hex south then 1 hex south-east",
        ),
    ],
)
def test_your_own_board_gets_its_starting_places(rig, start, places):
    rig.start("duel", "table=own", start)
    assert orders(rig, "table") == f"Put {places} of it."


def test_a_restore_gives_totals(rig):
    rig.start("finale", f"{ELEANOR} hero1=charge sauron=hack")
    read(rig, "table", "hero1", "sauron")
    backup = back_up(rig)
    rig.play("hero1=charge sauron=hack")
    restore(rig, backup)
    assert orders(rig, "table") == "Count out 10 in the pool."
    assert "Count out 2 in your damage pool." in orders(rig, "hero1")
    read(rig, "table")
    rig.restart()
    assert orders(rig, "table") == ""


def stored_orders(rig):
    rows = rig.opened.journal.run("SELECT event FROM events WHERE event LIKE '%\"Tasked\"%'")
    return [event for (event,) in rows]


def test_a_move_stores_only_the_orders_that_it_changed(rig):
    rig.start("finale", scripts.finale("eleanor", "thalin", "argalad", shadow=9))
    rig.play("hero1=parry")
    assert "Draw" in orders(rig, "hero2") and "Draw" not in stored_orders(rig)[-1]


def test_a_tracker_add_stores_no_orders(rig):
    rig.start("tracker", rules={"title": "T", "players": 2, "counters": {"gold": {"real": True}}})
    for _ in range(3):
        rig.do(Add("players.p1.gold", 1, burst=True))
    assert not stored_orders(rig)
    rig.undo()
    assert orders(rig, "p1") == "Move Gold from 3 to 0."


def test_a_change_that_its_maker_has_moved_needs_no_order_but_its_undoing_does():
    def gold(now):
        return Piece("gold", "p1", now, lambda was: f"Move {now - was}", total=f"{now} gold")

    one, three = (already_moved("p1", "gold", by) for by in (1, 3))
    assert not for_piece(gold(6), None, Shift("p1", "gold", 5, done=(one,)), True)
    burst = Shift("p1", "gold", 6, (one,), (three,), rewound=True)
    assert not for_piece(gold(8), None, burst, True)
    undone = for_piece(gold(5), None, Shift("p1", "gold", 8, (three,), rewound=True), True)
    assert undone.shown().text == "Move -3: 5 gold."
    overtaken = for_piece(gold(6), undone, Shift("p1", "gold", 5, done=(one,)), True)
    assert overtaken.shown().text == "Make it 6 gold."


def test_the_tables_order_stays_until_all_who_were_asked_have_answered(rig):
    rig.start("finale", f"{scripts.finale('thalin', 'eleanor')} hero1=sweep hero2=charge")
    rig.play("sauron=hack")
    for step in ("hero1=pass", "hero2=pass", "sauron=pass"):
        assert orders(rig, "table") == "Pool 12 to 10: take 2."
        rig.play(step)
    assert orders(rig, "table") == ""


def test_a_seats_order_outlasts_time_restarts_and_others_and_never_comes_back(rig):
    rig.start("finale", f"{ELEANOR} hero1=concentrate sauron=hack sauron=parry")
    rig.now += 3600
    rig.restart()
    assert orders(rig, "hero1") == "Lose 1 card: 1 in your damage pool."
    rig.take_back("sauron")
    rig.play("hero1=parry")
    rig.take_back("hero1")
    rig.restart()
    assert "Lose" not in orders(rig, "hero1")


def test_done_clears_only_what_its_maker_saw_and_only_his_own(rig):
    rig.start("finale", f"{ELEANOR} hero1=pass sauron=hack")
    seen = rig.table.view().version
    rig.play("sauron=hack")
    with pytest.raises(ForbiddenError):
        rig.do(Done("hero1"), rig.phone("sauron"))
    rig.do(Done("hero1", seen=seen), rig.phone("hero1"))
    assert orders(rig, "hero1") == "Lose 1 card: 2 in your damage pool."


def test_an_undone_draw_is_shuffled_back_and_in_doubt_if_it_may_not_have_been_read(rig):
    rig.start("finale", scripts.finale("eleanor", "thalin", shadow=9))
    read(rig, "hero1")
    rig.undo()
    assert orders(rig, "hero1") == "Shuffle back the 3 drawn for new counters."
    assert orders(rig, "hero2").endswith(
        "If already done: shuffle back the 3 drawn for new counters."
    )


def test_a_push_on_your_own_board_is_ordered_once_and_taken_back(rig):
    rig.start("duel", PUSHED)
    assert orders(rig, "saruman") == "Push Gandalf 3 hexes."
    rig.play("saruman=no")
    rig.undo()
    assert orders(rig, "saruman") == ""
    rig.undo()
    assert orders(rig, "saruman") == "Bring Gandalf back from the push of 3."


@pytest.mark.parametrize(
    ("answer", "lead"), [("", "If already done: bring"), ("saruman=no", "Bring")]
)
def test_a_push_that_is_swapped_away_goes_back_before_the_other_push_is_made(rig, answer, lead):
    spells = "gandalf=3/0 gandalf=both saruman=3/0 saruman=both"
    rig.start("duel", f"{scripts.OWN_BOARD} {spells} {answer}")
    read(rig)
    amend(rig, "saruman", "attack", "0/3")
    assert rig.waiting == [("gandalf", "blocked")]
    assert orders(rig, "saruman") == f"{lead} Gandalf back from the push of 2."


def test_a_correction_gives_the_pools_total_and_still_tells_a_program_both_ends(rig):
    rig.start("finale", "table=tally table=3 hero1=6")
    read(rig, "table")
    rig.correct("shadow", 7)
    (chore,) = json.loads(view_json(rig.table.view()))["chores"]
    assert (chore["text"], chore["from"], chore["to"]) == ("Make it 7 in the pool.", 10, 7)


def test_a_shorter_push_says_how_far_to_come_back(rig):
    rig.start("duel", f"{PUSHED} saruman=no")
    read(rig)
    amend(rig, "saruman", "attack", "1/2")
    assert orders(rig, "saruman") == "Bring Gandalf 2 back: a push of 1 in all."


def test_a_card_stays_on_the_stack_when_only_an_earlier_heros_answer_is_undone(rig):
    rig.start("finale", scripts.finale("eleanor", "thalin"))
    rig.play("hero1=retreat hero2=block sauron=concentrate hero1=no")
    rig.undo()
    assert orders(rig, "hero2") == ""


def test_an_order_that_an_amend_hid_from_a_program_outlasts_its_answer(rig):
    rig.start("finale", f"{ELEANOR} hero1=parry sauron=concentrate hero1=concentrate sauron=hack")
    read(rig)
    amend(rig, "hero1", "card", "retreat")
    assert rig.table.view().held and not published(rig)[1]
    rig.play("hero1=no")
    assert "Lose 3 cards: 3 in your damage pool." in orders(rig, "hero1")


def test_an_unread_order_that_moved_two_piles_leaves_a_total_for_each_when_it_goes(rig):
    rig.start("finale", f"{ELEANOR} hero1=hide sauron=pass hero1=pass")
    assert orders(rig, "hero1") == "Add your stack of 1 card: 1 in your rest pool."
    rig.undo()
    assert "Make it 1 on your stack." in orders(rig, "hero1")


def test_a_resumed_game_says_how_to_set_its_pieces_out_again(rig):
    rig.start("finale", "table=tally table=1 hero1=5")
    rig.start("finale", "table=tally table=1 hero1=2")
    rig.resume(1)
    assert orders(rig, "table") == "Count out 7 in the pool."


def test_a_resumed_game_tells_a_hero_whose_cards_were_corrected_to_count_them(rig):
    rig.start("finale", scripts.finale("eleanor", "thalin"))
    rig.correct("heroes.hero1.cards", 24)
    rig.play("hero1=parry")
    rig.start("duel", "table=tracked saruman=s")
    rig.resume(1)
    assert "24 in all your piles. Your hand is not tracked: take the" in orders(rig, "hero1")
    assert "Count your cards: 25 in all your piles." in orders(rig, "hero2")


def test_play_that_comes_back_does_not_order_the_first_shuffle_afresh(rig):
    rig.start("finale", f"{ELEANOR} hero1=parry sauron=hack")
    amend(rig, "hero1", "mission", "yes")
    read(rig)
    rig.undo()
    assert "Shuffle all" not in orders(rig, "hero1")


def test_a_rematch_sets_the_models_out_again(rig):
    rig.start("duel", "table=tracked saruman=s")
    rig.rematch()
    assert orders(rig, "saruman") == "Put Saruman on hex 0,-2."


def published(rig):
    """The values that programs are promised a chore for, and the chores."""
    view = json.loads(view_json(rig.table.view()))
    state = view["state"]
    values = {f"wizards.{at}.hex": each["hex"] for at, each in state.get("wizards", {}).items()}
    values |= {
        f"heroes.{at}.damage": it.get("damage") for at, it in state.get("heroes", {}).items()
    }
    values["shadow"] = state.get("shadow")
    return values, [each for each in view["chores"] if "path" in each]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["duel", "finale"])
def test_every_change_has_a_chore_that_ends_at_the_states_value_and_none_opposes_it(
    rig, game, seed
):
    rng, moves = random.Random(seed), 0
    opening = "table=tracked" if game == "duel" else scripts.finale("eleanor", "thalin")
    rig.start(game, opening, {"wounds": 60} if game == "duel" else {"shadow_pool": 40})
    before, _ = published(rig)
    for _ in range(120):
        rig.wait(2)
        walk.step(rig, rng)
        if rig.inside.match.orders.withheld or rig.table.view().held:
            continue
        now, chores = published(rig)
        newest = {each["path"]: each["to"] for each in chores}
        changed = {at for at, value in now.items() if before.get(at) not in (None, value)}
        assert {at for at in changed if now[at] is not None} <= set(newest)
        assert all(now[path] == to for path, to in newest.items())
        counted = [each for each in chores if isinstance(each["from"], int)]
        for one, other in permutations(counted, 2):
            same_way = (one["to"] > one["from"]) == (other["to"] > other["from"])
            assert one["path"] != other["path"] or same_way
        before, moves = now, moves + len(changed)
    assert moves > 5
