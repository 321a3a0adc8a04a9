"""Kept picks: whose each plan is, how long it is sealed, and the order in which they are shown."""

import pytest

from companion.engine.game import Sealed
from companion.games.tracker.game import GAME
from companion.games.tracker.scene import PlanCard
from tests.games.tracker.mechanics.support import WAIT, Scripted
from tests.games.tracker.players import LIFE

FLEET = f"""{LIFE}
[counters.skill]
each = "piece"
[pieces]
red = {{ seat = "p1", start = {{ skill = 4 }} }}
wreck = {{ seat = "p1", start = {{ skill = 0 }} }}
blue = {{ seat = "p2", start = {{ skill = 2 }} }}
gold = {{ seat = "p1", start = {{ skill = 2 }} }}
pink = {{ seat = "p1", start = {{ skill = 3 }} }}
[picks.dial]
reveal = "later"
each = "piece"
when = "skill"
fields = {{ speed = [0, "skill"], turn = ["Left", "Right"] }}
[picks.guess]
reveal = "later"
fields = {{ n = [0, 9] }}
"""
DIALS = "p1=4 p1=Left p1=1 p1=Right p1=3 p1=Left p2=2 p2=Right"
KEPT = f"call dial p1 p2; {DIALS}"


def showing(keys, script=""):
    steps = f'{WAIT}[[steps]]\nname = "Move"\nshow = "dial"\n{keys}\n[[steps]]\nname = "End"'
    return Scripted(FLEET + steps, f"{KEPT}; {script}")


def test_a_player_answers_for_each_piece_that_needs_a_plan_in_turn():
    match, asked = Scripted(FLEET, "call dial p1"), []
    for answer in DIALS.split()[:6]:
        asked.append(match.question("p1"))
        match.do(answer)
    assert [(each.prompt, each.topic, len(each.options)) for each in asked] == [
        ("Red: Dial: Speed?", "Speed for Red", 5),
        ("Red: Dial: Turn?", "Turn for Red", 2),
        ("Gold: Dial: Speed?", "Speed for Gold", 3),
        ("Gold: Dial: Turn?", "Turn for Gold", 2),
        ("Pink: Dial: Speed?", "Speed for Pink", 4),
        ("Pink: Dial: Turn?", "Turn for Pink", 2),
    ]
    assert {(each.reveals, each.contingent) for each in asked} == {(False, True)}


def test_plans_are_kept_face_down_and_told_only_to_their_makers():
    match = Scripted(FLEET, KEPT)
    assert match.told == [
        "Dial is kept for later.",
        "[p1] Red's Dial: Speed 4, Left.",
        "[p2] Blue's Dial: Speed 2, Right.",
        "[p1] Gold's Dial: Speed 1, Right.",
        "[p1] Pink's Dial: Speed 3, Left.",
    ]
    assert match.kept == {"dial": {"red": None, "blue": None, "gold": None, "pink": None}}
    assert (match.revealed, {each.words for each in match.scene.plans}) == (None, {""})
    bob = match.private("p2")
    assert bob.kept == {"dial": {"blue": {"speed": 2, "turn": "Right"}}}
    assert bob.plans == (PlanCard("dial", "blue", "p2", "Dial", "Blue", False, "Speed 2, Right"),)
    assert [each.noun for each in bob.glimpses] == ["Dial for Blue"]
    assert list(match.private("p1").kept["dial"]) == ["red", "gold", "pink"]
    assert GAME.sealed(match.state)[1:4] == (
        Sealed("p1", "plan.1.red", locked=True, needed=True),
        Sealed("p2", "plan.1.blue", locked=True, needed=True),
        Sealed("p2", "plan.1.blue", locked=True, needed=True),
    )


def test_showing_one_plan_opens_just_its_own_answers():
    match = Scripted(FLEET, f"{KEPT}; show DIAL Gold")
    assert (match.told, match.hidden) == (["Gold's Dial: Speed 1, Right."], [1, 2, 5, 6, 7, 8])
    assert match.seen == [("showing of Gold's Dial", (), (1,))]
    gold = {"speed": 1, "turn": "Right"}
    assert match.kept == {"dial": {"red": None, "blue": None, "gold": gold, "pink": None}}
    card = PlanCard("dial", "gold", "p1", "Dial", "Gold", True, "Speed 1, Right")
    assert (match.scene.turned, match.scene.turns_up) == ((card,), 1)
    assert match.do("show dial red").scene.turns_up == 2
    refusals = [match.refusal(f"show dial {piece}") for piece in ("gold", "wreck")]
    assert refusals == [
        "Gold's Dial has been shown already; it is in the story.",
        "Wreck's Dial has not been kept; make that pick first.",
    ]


def test_show_all_turns_every_plan_over():
    match = Scripted(FLEET, "call guess p1 p2; p1=7 p2=0; correct winner p1; show all")
    assert match.kept == {"guess": {"p1": {"n": 7}, "p2": {"n": 0}}}
    assert ([each.words for each in match.scene.plans], GAME.sealed(match.state)) == (
        ["7", "0"],
        (),
    )


def test_a_pick_made_again_replaces_all_its_plans_and_the_old_stay_secret():
    match = Scripted(FLEET, "call guess p1 p2 p3; p1=7 p2=0 p3=1; show guess p3", players=3)
    assert len(match.do("call dial p2; p2=0 p2=Left").scene.turned) == 1
    match.do("call guess p2; p2=5")
    assert (match.kept["guess"], match.scene.turned) == ({"p2": None}, ())
    assert match.hidden == [1, 2, 6, 7, 9]
    assert [each for each in GAME.sealed(match.state) if each.void_since] == [
        Sealed("p1", "plan.1.p1", locked=True, needed=True, void_since=(1,)),
        Sealed("p2", "plan.1.p2", locked=True, needed=True, void_since=(1,)),
    ]
    match.do("show dial blue; call guess p1; p1=1")
    assert len(match.scene.turned) == 1
    assert match.hidden == [1, 2, 9, 12]


def test_the_answers_of_a_player_who_went_out_are_not_kept_and_stay_secret():
    text = f'{FLEET}[[steps]]\nname = "Guess"\npick = "guess"\n{WAIT}'
    match = Scripted(text, "p3=1; add players.p3.life -10; p1=2 p2=3", players=3)
    assert list(match.kept["guess"]) == ["p1", "p2"]
    assert [each for each in GAME.sealed(match.state) if each.void_since] == [
        Sealed("p3", "plan.1.p3", locked=True, void_since=(1,))
    ]


def test_a_step_shows_all_the_plans_that_are_left_and_asks_nothing():
    match = showing("", "show dial red; p1=next")
    assert [each.owner for each in match.scene.turned] == ["blue", "gold", "pink"]
    assert (match.step, match.hidden, match.scene.turns_up) == ("End", [], 2)
    assert match.do("p1=next p1=next").scene.turns_up == 2


@pytest.mark.parametrize(
    ("keys", "lead", "owners", "seats"),
    [
        ('by = "skill"', "p1", "gold blue pink red", "p1 p2 p1 p1"),
        ('by = "skill"', "p2", "blue gold pink red", "p2 p1 p1 p1"),
        ('by = "skill"\nsort = "low"', "p1", "gold blue pink red", "p1 p2 p1 p1"),
        ('by = "skill"\nsort = "high"', "p1", "red pink gold blue", "p1 p1 p1 p2"),
        ("by = 0", "p2", "blue red gold pink", "p2 p1 p1 p1"),
    ],
)
def test_plans_are_shown_one_at_a_time_with_ties_in_the_order_of_play(keys, lead, owners, seats):
    match, owners = showing(keys, f"correct lead {lead}; {lead}=next"), owners.split()
    for at, seat in enumerate(seats.split()):
        scene = match.scene
        assert ([each.owner for each in scene.sequence], scene.showing) == (owners, at)
        assert [each.owner for each in scene.sequence if each.words] == owners[: at + 1]
        assert match.waiting == {seat: "next"}
        match.do(f"{seat}=next")
    assert (match.told, match.scene.sequence, match.scene.showing) == (["Move: done."], (), None)


def test_a_plan_that_was_shown_meanwhile_keeps_its_place_and_is_not_told_twice():
    match = showing('by = "skill"\nsay = "Fly it."', "p1=next; show dial blue")
    assert match.question("p1").prompt == "Gold's Dial: Speed 1, Right. Fly it."
    match.do("p1=next")
    assert (match.told, match.seen, match.waiting) == ([], [], {"p2": "next"})
    assert [each.owner for each in match.scene.turned] == ["blue"]


def test_only_the_pick_that_is_being_shown_cannot_be_called():
    match = showing('by = "skill"', "p1=next")
    assert match.scene.pick_seats == {"dial": (), "guess": ("p1", "p2")}
    assert match.refusal("call dial p1") == "Dial is being shown; finish that first."
    assert match.do("call guess p2").waiting == {"p2": "pick"}
