"""Which entries are secret, who may make them, and what each seat may see."""

import pytest

from companion.engine.game import Sealed
from companion.games.tracker.game import GAME
from companion.games.tracker.scene import Button, Covered
from tests.games.tracker.mechanics.support import Scripted, entry_of

PURSE = """
[teams]
reds = ["p2", "p3"]
[counters]
gold = { secret = true, start = 5, max = 9, marks = [{ at_least = 8, say = "Rich" }] }
fame = { also = { gold = 2 } }
loot = { secret = true, each = "team" }
worth = { secret = true, value = "gold * 2" }
[actions]
bribe = { when = "gold >= 2", add = { gold = -2, fame = 0 } }
cheer = { add = { fame = 1 } }
hoard = { reset = ["gold"] }
[decks]
spies = { cards = { Duke = 3, Abbot = 1 }, hand = "secret" }
goods = { cards = ["Silk", "Iron"], hand = "open" }
[picks]
bid = { fields = { tag = ["A", "B"], n = [0, "gold"] } }
guess = { fields = { n = [0, "fame"] } }
trick = { fields = { card = { hand = "spies" } } }
trade = { fields = { card = { hand = "goods" } } }
plan = { fields = { n = [0, 3] }, reveal = "later" }
"""
CARDS = PURSE[PURSE.index("[decks]") :].replace('"gold"', "1").replace('"fame"', "1")
ASKED = '[counters]\ngold = { secret = true, start = "ask", for = "p2" }\nfame = { start = "ask" }'
SHOWN = "correct winner p1; show all"


def purse(script=""):
    return Scripted(PURSE, script, players=3)


def glimpses(match, seat):
    found = match.private(seat).glimpses
    return [(each.ask, each.noun, each.option.label, each.option.note) for each in found]


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("p1: add players.p1.gold 2", ["Ann changes Gold.", "[p1] Ann: Gold 5 +2 = 7."]),
        ("add players.p2.gold -1", ["Bob changes Gold.", "[p2] Bob: Gold 5 -1 = 4."]),
        ("add players.p1.gold 1; add players.p1.gold 1", ["[p1] Ann: Gold 6 +1 = 7."]),
        (
            "add players.p1.gold 1; add players.p2.gold 1",
            ["Bob changes Gold.", "[p2] Bob: Gold 5 +1 = 6."],
        ),
        (
            "add players.p2.gold 1; add players.p1.gold 1",
            ["Ann changes Gold.", "[p1] Ann: Gold 5 +1 = 6."],
        ),
        (
            "add players.p1.gold 7",
            [
                "Ann changes Gold.",
                "[p1] Ann: Gold 5 +4 = 9. Cut short: Gold stops at 9.",
                "[p1] Ann's Gold: Rich.",
            ],
        ),
        ("p3: add teams.reds.loot 1", ["Cy changes Loot.", "[p2 p3] Cy: Reds Loot 0 +1 = 1."]),
        ("add teams.reds.loot 1", ["Bob changes Loot.", "[p2 p3] Bob: Reds Loot 0 +1 = 1."]),
        (
            "p2: add players.p1.fame 3",
            [
                "Bob: Ann's Fame 0 +3 = 3.",
                "[p1] Bob: Ann's Gold 5 +4 = 9. Cut short: Ann's Gold stops at 9.",
                "[p1] Ann's Gold: Rich.",
            ],
        ),
        ("do bribe p2", ["Bob changes Gold.", "[p2] Bob: Bribe: Bob's Gold 5 -2 = 3."]),
        ("do hoard p2", ["Bob changes Gold.", "[p2] Bob: Hoard: no change."]),
        (
            "p1: do cheer p1",
            ["Ann: Cheer: Ann's Fame 0 +1 = 1.", "[p1] Ann: Cheer: Ann's Gold 5 +2 = 7."],
        ),
    ],
)
def test_only_its_owners_are_told_how_a_secret_counter_changes(script, told):
    assert purse(script).told == told


def test_a_secret_action_is_not_named_beside_its_public_changes():
    match = Scripted(PURSE.replace("fame = 0", "fame = 1, loot = 1"), "do bribe p2", players=3)
    assert match.play.moves[-1].story == ("Bob changes Gold, Loot.", "Bob: Bob's Fame 0 +1 = 1.")


@pytest.mark.parametrize(
    "between", ["add players.p2.fame 1", "draw goods p1 Silk", "correct lead p2", "p2=0"]
)
def test_any_other_entry_ends_a_run_of_secret_adds(between):
    match = purse(f"call guess p2 p3; add players.p1.gold 1; {between}; add players.p1.gold 1")
    assert match.told[0] == "Ann changes Gold."


def test_a_secret_counter_and_its_mark_are_its_owners_until_show_all():
    match = purse("add players.p2.gold 3; add teams.reds.loot 4")
    assert match.players["p2"] == {"gold": None, "fame": 0, "worth": None}
    assert (match.teams, match.marks) == ({"reds": {"loot": None}}, {})
    assert (match.scene.standings[1].marks, list(match.scene.why["p1"])) == ((), [])
    assert match.scene.covered[:2] == (
        Covered("teams.reds.loot", "Loot", "Reds Loot", ("p2", "p3")),
        Covered("players.p1.gold", "Gold", "Ann's Gold", ("p1",)),
    )
    dials = match.scene.dials
    assert [each.name for each in (*dials, *dials.own("p2"), *dials.own("table"))] == ["Fame"] * 4
    assert (dials.find("players.p2.gold"), match.scene.main) == (None, "Fame")
    ann, bob = match.private("p1"), match.private("p2")
    assert (ann.counters, ann.marks) == ({"players.p1.gold": 5, "players.p1.worth": 10}, {})
    assert bob.counters == {"teams.reds.loot": 4, "players.p2.gold": 8, "players.p2.worth": 16}
    assert bob.ranges == {"teams.reds.loot": (0, 999_999), "players.p2.gold": (0, 9)}
    assert (bob.marks, bob.score) == ({"players.p2.gold": "Rich"}, None)
    assert [each.value for each in bob.dials] == [4, 8, 16]
    match.do(SHOWN)
    assert match.told[:3] == ["Reds Loot is 4.", "Ann's Gold is 5.", "Ann's Worth is 10."]
    assert match.seen == [("showing of every secret", (), None)]
    assert match.players["p2"] == {"gold": 8, "fame": 0, "worth": 16}
    assert (match.marks, match.scene.covered) == ({"players.p2.gold": "Rich"}, ())
    assert (match.scene.main, len(match.scene.why["p1"])) == ("Gold", 4)
    assert glimpses(match, "p2") == []


def test_peek_has_each_secret_and_the_way_back_from_a_change_that_was_cut_short():
    match = purse("draw spies p1 Duke; draw spies p1 Duke; draw goods p1 Silk; call plan p1; p1=3")
    match.do("add players.p1.gold 9; add players.p2.gold 1")
    remedy = "Rich · Your change was cut short. To take it back, set this to 5."
    assert glimpses(match, "p1") == [
        ("counter", "Gold", "9", remedy),
        ("counter", "Worth", "18", ""),
        ("hand", "Spies", "Duke (x2)", ""),
        ("plan", "Plan", "3", ""),
    ]
    match.do("add players.p1.gold -1; show plan p1")
    assert [each[3] for each in glimpses(match, "p1")] == ["Rich", "", ""]


def test_a_button_shows_a_secret_change_only_to_its_owner():
    match = purse("add players.p2.gold -4")
    assert match.private("p2").buttons == (
        Button("bribe", "p2", "p2", None, "Bribe", "Bob", "needs gold >= 2, but gold is 1", ""),
        Button("hoard", "p2", "p2", None, "Hoard", "Bob", "", "Gold 1 +4 = 5"),
    )
    assert [(each.action, each.effect) for each in match.scene.buttons] == [
        ("cheer", "Fame 0 +1 = 1")
    ] * 3
    assert match.do("correct winner p1").private("p2").buttons == ()
    assert Scripted(PURSE, players=[2, 3]).private("p1").buttons == ()


def test_a_secret_score_tells_no_place_and_no_winner_until_show_all():
    text = 'score = "gold"\n[counters.gold]\nsecret = true'
    match = Scripted(text, "add players.p2.gold 3")
    assert (match.scores, match.private("p2").score, match.scene.main) == (None, 3, "")
    assert [each.note for each in match.scene.verdicts] == ["", "", "", "ties share"]
    assert (GAME.scores(match.public), GAME.places(match.public)) == ({}, {})
    match.do("correct winner shared")
    assert match.told == ["The best score wins. Show all tells whose it is."]
    assert (match.winners, GAME.winners(match.public)) == (None, ())
    assert match.do("show all").told == [
        "Ann's Gold is 0.",
        "Bob's Gold is 3.",
        "Ann scores 0.",
        "Bob scores 3.",
        "The win goes to Bob.",
    ]
    assert (match.scores, match.winners, match.scene.main) == ({"p1": 0, "p2": 3}, ["p2"], "Gold")
    assert Scripted(text, SHOWN).told[-1] == "Bob scores 0."


def test_a_score_is_secret_only_if_it_names_a_secret_counter():
    match = Scripted('score = "fame"\n' + PURSE, "add players.p2.fame 1")
    assert (match.scores, match.private("p2").score) == ({"p1": 0, "p2": 1}, None)
    assert match.do(SHOWN).told[-1] == "Bob's Worth is 14."


def test_show_all_discloses_nothing_where_nothing_was_secret():
    match = Scripted("[counters.gold]", SHOWN)
    assert (match.told, match.seen) == (["Nothing was left to show."], [])


def test_a_secret_score_is_shown_even_if_nobody_in_this_game_has_its_counter():
    match = Scripted('score = "gold"\n[counters.gold]\nsecret = true\nfor = "p3"', players=[2, 3])
    assert match.do(f"table=2; {SHOWN}").told == ["Ann scores 0.", "Bob scores 0."]


@pytest.mark.parametrize(
    ("script", "hidden"),
    [
        ("add players.p1.fame 1; do cheer p1; correct players.p1.fame 0; correct lead p2", []),
        ("add players.p1.gold 1; add players.p2.gold 1; add players.p1.gold 1", [0, 1]),
        ("add players.p1.fame 1; correct players.p3.gold 1", [1]),
        ("do bribe p2; add teams.reds.loot 1; do bribe p3", [0, 2]),
        ("draw goods p1 Silk; draw spies p1 Duke; draw spies p1 Duke", [1]),
        ("draw spies p1 Duke; play spies p1 Duke", []),
        ("draw spies p1 Duke; give spies p1 Duke deck", [0]),
        ("draw spies p1 Duke; give spies p1 Duke p2; play spies p2 Duke", [0]),
        ("call bid p1 p2; p1=A p2=B p1=0", [1, 2, 3]),
        ("call bid p1; p1=A p1=0", []),
    ],
)
def test_an_entry_is_secret_while_it_would_tell_something(script, hidden):
    assert purse(script).hidden == hidden


def test_lasting_secrets_are_locked_and_stand_for_all_that_follow_them():
    match = Scripted(f"{CARDS}[counters.gold]\nsecret = true", "draw spies p2 Duke")
    assert GAME.sealed(match.state) == (
        Sealed("p1", "counters", locked=True, running=True),
        Sealed("p2", "counters", locked=True, running=True),
        Sealed("p2", "hand.spies", locked=True, running=True),
    )
    assert GAME.sealed(match.do(SHOWN).state) == ()


@pytest.mark.parametrize(
    ("script", "rests"),
    [
        ("draw spies p1 Duke", False),
        ("draw spies p1 Duke; play spies p1 Duke", True),
        ("draw spies p1 Duke; give spies p1 Duke p2", True),
        ("draw goods p1 Silk; play goods p1 Silk", False),
        ("do bribe p1", True),
        ("do cheer p1", False),
        ("add players.p1.gold 1", False),
        ("correct players.p1.gold 1", True),
        ("correct players.p1.fame 1", False),
        ("correct lead p2", False),
        ("call bid p1; p1=A", True),
        ("call guess p1; p1=0", False),
        ("draw spies p1 Duke; call trick p1; p1=Duke", True),
        ("draw goods p1 Silk; call trade p1; p1=Silk", False),
    ],
)
def test_an_entry_that_only_a_secret_makes_legal_is_marked(script, rests):
    assert purse(script).play.moves[-1].rests_on_a_secret is rests


def test_only_a_seats_own_holder_may_enter_what_touches_its_secrets():
    everyone = "p1 p2 p3 table"
    allowed = {
        "play spies P2 Duke": "p2",
        "give spies p1 Duke p2": "p1",
        "shuffle spies p3": "p3",
        "shuffle spies table": everyone,
        "do BRIBE p2": "p2",
        "do cheer p2": everyone,
        "do nothing p2": everyone,
        "do bribe nobody": everyone,
        "show plan P2": "p2",
        "show nothing p2": everyone,
        "without p1": everyone,
        "call_off": everyone,
        "add players.p1.fame 1": "",
        "call bid p1": "",
    }
    state = purse().state
    for entry, seats in allowed.items():
        may = [seat for seat in everyone.split() if GAME.may_enter(state, entry_of(entry), seat)]
        assert may == seats.split(), entry


@pytest.mark.parametrize(
    ("text", "script", "keepers"),
    [
        (PURSE, "", "p1 p2 p3"),
        (PURSE, SHOWN, ""),
        (ASKED, "p1=1", ""),
        (ASKED, "p2=1", "p2"),
        (ASKED.replace('start = "ask", for', "for"), "p2=1", ""),
        (ASKED.replace('start = "ask", for', "for"), "p1=1 p2=1 p3=1", "p2"),
        (CARDS, "draw goods p1 Silk; draw spies p2 Duke", "p2"),
        (CARDS, "draw spies p2 Duke; play spies p2 Duke", ""),
        (CARDS, "call plan p2 p3; p2=1", ""),
        (CARDS, "call plan p2 p3; p2=1 p3=1; show plan p3", "p2"),
        ('[counters.gold]\n[roles.Spy]\ncount = "rest"', "draw roles p1 Spy", "p1"),
    ],
    ids=range(11),
)
def test_a_seat_is_guarded_while_whoever_took_it_would_learn_a_secret(text, script, keepers):
    state = Scripted(text, script, players=3).state
    assert [seat for seat in state.seats if GAME.keeps_secrets(state, seat)] == keepers.split()


def test_a_secret_start_is_asked_told_and_corrected_in_private():
    match = Scripted(ASKED)
    assert [match.question(seat).private for seat in ("p1", "p2")] == [False, True]
    assert match.do("p2=7").told == ["Bob's Gold is set in secret.", "[p2] Bob's Gold starts at 7."]
    assert (match.private("p2").counters, match.play.secret_correctable) == ({}, ())
    match.do("p1=1 p2=2")
    assert match.hidden == [0]
    own = [(each.path, each.audience) for each in match.play.secret_correctable]
    assert own == [("players.p2.gold", ("p2",)), ("start.players.p2.gold", ("p2",))]
    assert not [each for each in match.play.correctable if "gold" in each.path]
    assert match.do("correct start.players.p2.gold 3").play.moves[-1].rests_on_a_secret


def test_a_score_pad_lists_a_secret_counter_only_for_its_owner():
    text = PURSE + '[[steps]]\nname = "Pad"\nenter = ["gold", "fame"]'
    match = Scripted(text)
    assert match.scene.pad == {"p1": ("players.p1.fame",), "p2": ("players.p2.fame",)}
    assert match.private("p2").pad == ("players.p2.gold",)


@pytest.mark.parametrize(
    ("field", "most", "veiled"),
    [
        ('[0, "fame"]', 9, 0),
        ('["A", "B"]', 9, 0),
        ('[0, "gold"]', 9, 10),
        ('[3, "gold"]', 9, 7),
        ('[12, "gold"]', 9, 1),
        ('[0, "gold"]', 998, 999),
        ('[0, "gold"]', 1000, 1000),
        ('[2, "min(7, gold)"]', 9, 6),
        ('[0, "min(gold, 4)"]', 9, 5),
        ('[0, "gold * 2"]', 9, 1000),
    ],
)
def test_a_secret_range_looks_as_long_as_it_could_be(field, most, veiled):
    counters = f'[counters]\nfame = {{}}\ngold = {{ secret = true, max = {most}, for = "p1" }}\n'
    match = Scripted(f"{counters}[picks.bid]\nfields = {{ n = {field} }}", "call bid p1")
    assert match.question("p1").veiled == veiled


def test_a_range_whose_secret_counter_nobody_in_this_game_has_is_still_asked():
    text = '[counters.gold]\nsecret = true\nfor = "p3"\n[picks.bid]\nfields = { n = [0, "gold"] }'
    match = Scripted(text, "table=2; call bid p1", players=[2, 3])
    assert [each.value for each in match.question("p1").options] == [0]


def test_a_reveal_tells_a_secret_cost_only_to_its_payer():
    text = PURSE.replace('n = [0, "gold"] }', 'n = [0, "gold"] }, add = { gold = "-n" }')
    match = Scripted(text, "call bid p1; p1=A p1=2")
    assert match.told == ["Bid revealed. Ann: A, N 2.", "[p1] Bid: Ann's Gold 5 -2 = 3."]
    assert (match.scene.outcome.changes, match.scene.outcome.workings) == ((), ())
