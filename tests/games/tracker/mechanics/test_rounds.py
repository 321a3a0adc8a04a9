"""Steps: who is asked what, rolls for the lead, and the order of play."""

import pytest
from msgspec.structs import replace

from companion.engine.questions import Numbers, Option, Question
from companion.games.tracker.game import GAME
from companion.games.tracker.state import Outcome
from tests.games.tracker.mechanics.support import WAIT, Scripted
from tests.games.tracker.players import LIFE

BID = "[picks.bid]\nfields = { n = [0, 3] }\n"


def step(keys, script="", head="", players=3):
    return Scripted(f'{head}\n{LIFE}{BID}[[steps]]\nname = "Go"\n{keys}\n{WAIT}', script, players)


def fall(*seats):
    return "; ".join(f"add players.{seat}.life -10" for seat in seats)


def test_a_plain_step_asks_the_first_who_is_in_once():
    match = step('say = "Draw up."', f"correct lead p2; {fall('p2')}")
    next_ = (Option("next", "Next"),)
    assert match.play.questions == (
        Question("p3", "next", "Go: Draw up.", next_, formality=True, topic="Go"),
    )
    assert (match.scene.turn, match.scene.say, match.scene.at) == (None, "Draw up.", 0)
    assert (match.do("p3=next").told, match.scene.at) == (["Go: done."], 1)
    assert match.question("p3").prompt == "Wait"


def test_turns_go_in_the_order_of_play_and_only_then_does_a_clock_run():
    match = step('turns = true\nsay = "Act."', "correct lead p3", "clock = 7")
    assert (match.question("p3").options, match.question("p3").topic) == (
        (Option("next", "End turn"),),
        "turn",
    )
    assert match.do("p3=next").told == ["Go: Cy is done."]
    assert (match.scene.turn, match.scene.phase, match.phase) == ("p1", None, None)
    assert (GAME.on_the_clock(match.state), GAME.moment(match.state)) == ("p1", (1, 0, 1))
    assert GAME.moment(match.do(fall("p1")).state) == (1, 0, 2)
    assert GAME.on_the_clock(match.do("p2=next").state) is None
    assert GAME.clock_seconds(match.rules) == 420
    unclocked = step("turns = true")
    assert (GAME.clock_seconds(unclocked.rules), GAME.on_the_clock(unclocked.state)) == (0, None)


def test_each_phase_is_asked_in_turn_and_only_the_first_has_the_reminder():
    match, asked = step('turns = ["Move", "Shoot", "Rally"]\nsay = "Breathe."'), []
    for seat in ("p1", "p1", "p1", "p2"):
        question, shown = match.question(seat), (match.phase, match.scene.phase)
        told = match.do(f"{seat}=next").told[-1]
        asked.append((question.prompt, question.options[0].label, question.topic, *shown, told))
    assert asked == [
        ("Move: Breathe.", "Next", "Move", "Move", 0, "Go: Ann ends Move."),
        ("Shoot", "Next", "Shoot", "Shoot", 1, "Go: Ann ends Shoot."),
        ("Rally", "End turn", "turn", "Rally", 2, "Go: Ann ends Rally."),
        ("Move: Breathe.", "Next", "Move", "Move", 0, "Go: Bob ends Move."),
    ]
    assert match.scene.phases == ("Move", "Shoot", "Rally")


@pytest.mark.parametrize("script", ["call bid p2", fall("p2", "p3"), "correct winner p1"])
def test_it_is_nobodys_turn_while_the_round_stands_still(script):
    match = step('turns = ["Move", "Shoot"]', script)
    assert (match.scene.turn, match.scene.phase, match.phase) == (None, None, None)


def test_it_is_nobodys_turn_while_cards_are_being_dealt():
    match = step('turns = true\ndeal = { d = 1 }\n[decks.d]\ncards = ["A"]')
    assert (match.scene.turn, match.do("draw d table A").scene.turn) == (None, "p1")


def test_a_next_that_waits_for_others_called_pick_is_held_up():
    assert step("", "call bid p2").scene.held_up == {"p1": "Go"}
    assert step("", "call bid p1 p2").scene.held_up == {}
    assert step("").scene.held_up == {}
    assert Scripted(BID, "call bid p2").scene.held_up == {}


def test_a_score_pad_asks_everyone_who_is_in_side_by_side():
    match = step('enter = ["life"]', f"{fall('p2')}; p3=next")
    assert (match.told, match.waiting) == (["Go: Cy is done."], {"p1": "next"})
    assert match.scene.pad == {"p1": ("players.p1.life",), "p3": ("players.p3.life",)}
    assert match.do("p1=next").scene.pad == {}


@pytest.mark.parametrize(
    ("keys", "steps"),
    [
        ("", "Go Wait Go Wait Go"),
        ("once = true", "Go Wait Wait Wait Wait"),
        ('when = "round == 2"', "Wait Go Wait Wait Wait"),
        ("wait = false", "Wait Wait Wait Wait Wait"),
    ],
)
def test_a_step_opens_only_in_the_rounds_that_have_it(keys, steps):
    match = step(keys)
    assert [match.step, *(match.do("p1=next").step for _ in range(4))] == steps.split()


def test_a_step_for_the_first_round_leaves_the_list_after_it():
    match = step("once = true", "p1=next")
    assert (match.scene.steps, match.scene.at) == (("Go", "Wait"), 1)
    assert (match.do("p1=next").scene.steps, match.scene.at) == (("Wait",), 0)
    assert step("once = true", players=[2, 3]).scene.steps == ("Go", "Wait")


def test_the_last_round_ends_with_the_question_of_who_won():
    match = step("", "p1=next p1=next", "rounds = 2")
    assert match.told == ["Wait: done.", "Round 2."]
    assert match.do("p1=next p1=next").told == ["Wait: done.", "The last round is over."]
    assert (match.round, match.step, match.waiting) == (2, None, {"table": "winner"})


def test_a_step_for_some_seats_touches_only_what_they_reach():
    text = """
    [teams]
    reds = ["p1"]
    blues = ["p2"]
    [counters]
    own = {}
    ours = { each = "team" }
    pot = { each = "table" }
    hull = { each = "piece" }
    [pieces]
    a = { seat = "p1", start = { hull = 0 } }
    b = { seat = "p2", start = { hull = 0 } }
    [[steps]]
    name = "Pay"
    for = "blues"
    reset = ["own"]
    add = { own = 2, ours = 3, pot = 4, hull = 5 }
    """
    match = Scripted(text + WAIT, "add players.p1.own 1; p2=next p1=next")
    assert match.players == {"p1": {"own": 1}, "p2": {"own": 2}}
    assert (match.table, match.teams) == ({"pot": 8}, {"reds": {"ours": 0}, "blues": {"ours": 6}})
    assert match.pieces == {"a": {"hull": 0}, "b": {"hull": 10}}


@pytest.mark.parametrize(
    ("rotate", "out", "order"),
    [
        ("true", [], "Bob, Cy, Di, Ed, Ann"),
        ("true", ["p3"], "Bob, Cy, Di, Ed, Ann"),
        ("true", ["p2"], "Cy, Di, Ed, Ann, Bob"),
        ("true", ["p2", "p3"], "Di, Ed, Ann, Bob, Cy"),
        ('"seats"', ["p2"], "Bob, Cy, Di, Ed, Ann"),
    ],
)
def test_a_rotation_passes_over_those_who_are_out(rotate, out, order):
    text = f'{LIFE}{WAIT}[[steps]]\nname = "Pass"\nrotate = {rotate}'
    match = Scripted(text, f"{fall(*out)}; p1=next", players=5)
    assert match.told[-2:] == [f"Order: {order}.", "Round 2."]


def test_an_order_that_stays_as_it_was_is_not_told():
    match = step('pick = "bid"\nsort = "low"', "p1=0 p2=1 p3=1")
    assert match.told == ["Bid revealed. Ann: 0. Bob: 1. Cy: 1."]


def test_the_highest_roll_leads_and_the_order_goes_round_from_them():
    match = step("roll = 6")
    assert match.question("p1") == Question(
        "p1", "roll", "Roll a d6 for the lead.", Numbers(range(1, 7))
    )
    match.do("p1=2 p3=4 p2=6")
    assert match.told == ["Ann rolls 2, Bob rolls 6, Cy rolls 4. Bob leads."]
    assert (match.order, match.scene.result) == (["p2", "p3", "p1"], 1)
    rows = ("Ann", "2"), ("Bob", "6"), ("Cy", "4")
    assert match.scene.outcomes == (Outcome("Dice: Bob leads", rows, ("p1", "p2", "p3"), True),)
    assert match.do("p2=next p1=1 p2=1 p3=2").scene.result == 2


@pytest.mark.parametrize(("keys", "rounds"), [('tie = "pass"', 0), ("", 1)])
def test_only_the_tied_roll_again(keys, rounds):
    match = step(f"roll = 8\n{keys}", "p1=2 p2=1 p3=1 p1=next;" * rounds + "p1=5 p2=1 p3=5")
    assert match.told == ["Ann rolls 5, Bob rolls 1, Cy rolls 5. The tied roll again."]
    assert match.waiting == {"p1": "roll", "p3": "roll"}
    assert match.question("p1").prompt == "A tie: roll a d8 again."
    assert match.do("p1=1 p3=2").told == ["Ann rolls 1, Cy rolls 2. Cy leads."]


@pytest.mark.parametrize(("rolls", "leader"), [("p1=5 p2=5 p3=5", "Cy"), ("p1=5 p2=5 p3=1", "Ann")])
def test_from_round_2_a_tie_passes_the_lead_round_the_table(rolls, leader):
    match = step('roll = 6\ntie = "pass"', f"p1=1 p2=2 p3=1 p2=next; {rolls}")
    assert match.told[0].endswith(f". {leader} leads on the tie.")
    assert match.scene.outcome.title == f"Tied dice: {leader} leads"


def test_a_roll_with_nobody_left_in_it_changes_nothing():
    match = step("roll = 6", f"p1=1 p2=1 p3=6 p4=6; {fall('p3', 'p4')}", players=4)
    assert match.told[-1] == "None of the tied is left, so the order stays."
    assert (match.order, match.step) == (["p1", "p2", "p3", "p4"], "Wait")
    match = step('roll = 6\nfor = "p3"', fall("p3"))
    assert (match.told[-1], match.step) == ("Cy is out.", "Wait")


def with_dice(dice, script=""):
    steps = f'[[steps]]\nname = "Bid"\npick = "bid"\n{"{}"}[[steps]]\nname = "Go"\nroll = 6\n{WAIT}'
    head = f'title = "T"\ndice = "{dice}"\n{BID}'
    return [Scripted(head + steps.replace("{}", between), script) for between in ("", WAIT)]


def test_each_roll_that_the_companion_makes_has_a_die_of_its_own():
    match, _ = with_dice("auto", "p1=0 p2=0")
    dice = [match.question("p1").die]
    for script in ("p1=3 p2=3", "p1=3 p2=3", "p1=2 p2=1 p1=next p1=0 p2=0"):
        dice.append(match.do(script).question("p1").die)
    assert dice == [1, 2, 3, 4]


@pytest.mark.parametrize(("dice", "titles"), [("auto", ["Bid"]), ("real", [])])
def test_a_reveal_is_still_shown_if_the_companion_rolled_at_once(dice, titles):
    at_once, later = with_dice(dice, "p1=0 p2=0")
    assert [each.title for each in at_once.scene.outcomes] == ["Bid"]
    outcomes = at_once.do("p1=2 p2=1").scene.outcomes
    assert [each.title for each in outcomes] == [*titles, "Dice: Ann leads"]
    assert len(later.do("p1=next p1=2 p2=1").scene.outcomes) == 1


def test_high_rolls_tie_as_low_ones_do():
    assert step("roll = 1000", "p1=900 p2=900 p3=1").waiting == {"p1": "roll", "p2": "roll"}


def test_a_long_game_ends_at_its_last_round():
    state = replace(Scripted(f"rounds = 300\n{WAIT}").state, round=300)
    assert GAME.answer(state, "p1", "next", "next").stage == "over"


def test_the_rest_of_a_step_waits_for_its_deal():
    deal = 'deal = { d = 2 }\n[decks.d]\ncards = ["A", "B"]'
    match = step(f"wait = false\n{deal}", "draw d table A")
    assert [match.step, match.do("draw d table B").step] == ["Go", "Wait"]
    match = step(f'pick = "bid"\n{deal}', "draw d table A", players=1)
    assert (match.scene.picking, match.do("draw d table B").waiting) == (None, {"p1": "pick"})


def test_no_step_ends_while_the_table_is_asked_who_won():
    match = step('pick = "bid"', f"p1=1; {fall('p2')}", players=2)
    assert (match.step, match.revealed, match.waiting) == ("Go", None, {"table": "winner"})
    assert match.do("add players.p2.life 1").waiting == {"p2": "pick"}
