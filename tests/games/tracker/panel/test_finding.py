"""The lists that lead to counters and to actions."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.games.tracker.commands import Add
from companion.games.tracker.panel import acting, finding
from companion.games.tracker.panel.branches import Branch, opener, packed
from companion.games.tracker.panel.dialling import dialling_in
from companion.panel.page import soft
from companion.table.answers import Enter
from companion.text.messages import ENGLISH
from tests.games.tracker.panel.viewing import begin, has_room_for
from tests.panel.draw.specimens import wide

READER = SimpleNamespace(say=ENGLISH.say)  # which is all that packing needs of a sight


def numbered(count):
    return [soft(str(number)) for number in range(count)]


def shape(twigs):
    return [shape(t.beyond()) if isinstance(t, Branch) else int(t.label.text) for t in twigs]


def leaves(tree, depth=1):
    if isinstance(tree, int):
        return [(tree, depth - 1)]
    return [leaf for each in tree for leaf in leaves(each, depth + 1)]


def test_the_first_keys_keep_their_own_place_while_none_then_lies_deeper():
    def tree(count, keys=4):
        return shape(packed(READER, numbered(count), keys))

    assert tree(4) == [0, 1, 2, 3]
    assert tree(5) == [0, 1, 2, [3, 4]]
    assert tree(7) == [0, 1, 2, [3, 4, 5, 6]]
    assert tree(8) == [0, 1, [2, 3, 4], [5, 6, 7]]
    assert tree(11) == [0, [1, 2, 3], [4, 5, 6], [7, 8, 9, 10]]
    assert tree(14) == [[0, 1, 2], [3, 4, 5, 6], [7, 8, 9], [10, 11, 12, 13]]
    assert tree(17) == [0, 1, 2, [[3, 4, 5], [6, 7, 8, 9], [10, 11, 12], [13, 14, 15, 16]]]
    assert tree(5, 1) == [[0, 1, 2, [3, 4]]]
    assert tree(6, 2) == [[0, 1, 2], [3, 4, 5]]
    assert tree(10, 3) == [[0, 1, 2], [3, 4, 5], [6, 7, 8, 9]]


@pytest.mark.parametrize(("count", "presses"), [(16, 2), (17, 3), (34, 3), (64, 3), (65, 4)])
def test_every_key_is_reached_in_order_by_the_fewest_presses(count, presses):
    found = leaves(shape(packed(READER, numbered(count), 4)))
    assert [number for number, _ in found] == list(range(count))
    assert max(depth for _, depth in found) == presses


def test_a_branch_names_three_or_its_ends_or_how_many_more():
    def rows(count, **how):
        return packed(READER, numbered(count), 1, **how)[0].label.rows

    assert rows(3) == rows(3, by_name=True) == ("0", "1", "2")
    assert [rows(4), rows(9)] == [("0", "1", "and 2 more"), ("0", "1", "and 7 more")]
    assert rows(4, by_name=True) == ("0", "to", "3")


def test_a_tree_is_walked_down_and_back_and_follows_a_list_that_shrinks(rig):
    (table,) = begin(rig, pads=0, counters={"life": {}})
    twigs = numbered(20)
    assert table.do(*opener("", "Pick", lambda _: twigs).acts).seen == (
        "branches",
        "Pick",
        "0 | 1 | 2 3 and 7 more | 11 12 and 7 more",
    )
    assert table.press(3).keys == "11 | 12 | 13 14 15 | 16 17 and 2 more"
    assert table.press(3).keys == "16 | 17 | 18 | 19"
    assert len(table.back().page.about) == 1
    table.press(3)
    del twigs[5:]
    assert (table.keys, len(table.page.about)) == ("3 | 4 | - | -", 1)
    assert table.back().back().page.name == "scoreboard"
    assert table.do(*opener("", "Pick", lambda _: []).acts).page.name == "scoreboard"

    def title(word):
        return table.do(*opener("", word, lambda _: twigs).acts).page.screen.title

    assert has_room_for(122, title)


def test_names_sort_by_the_alphabet_and_numbers_by_size():
    names = ["Orc 10", "orc 9", "Elf", "Orc 100000000", "Orc 99999999", "Émir"]
    assert sorted(names, key=finding.in_order) == [
        "Elf",
        "Émir",
        "orc 9",
        "Orc 10",
        "Orc 99999999",
        "Orc 100000000",
    ]


def test_a_pads_ring_takes_in_its_teams_and_the_tables_counters(rig):
    file = {"life": {}, "fame": {"each": "team"}, "doom": {"each": "table"}}
    table, ann, _ = begin(rig, counters=file, teams={"red": ["p1"], "blue": ["p2"]})

    def ring(viewer, seat):
        return list(finding.ring(viewer.sight, viewer.state, seat).keys)

    assert ring(ann, "p1") == ["players.p1.life", "table.doom", "teams.red.fame"]
    assert ring(ann, "table") == ring(ann, "p1")
    assert ring(ann, "p2") == ring(table, "p2") == ["players.p2.life"]
    assert ring(table, "table") == ["table.doom", "teams.red.fame", "teams.blue.fame"]


def test_a_rivals_name_is_the_last_part_of_a_label_to_be_cut(rig):
    _, ann = begin(rig, pads=1, counters={"commander-damage": {"each": "rival"}})
    sight, dial = ann.sight, ann.page.screen.dial
    forms = {sight.say(finding.label(sight, dial, width)): width for width in range(128, 28, -1)}
    assert forms == {
        "Commander damage from Bo": 117,
        "Commander damag. from Bo": 114,
        "Commander dama. from Bo": 109,
        "Commander dam. from Bo": 104,
        "Commander da. from Bo": 98,
        "Commander d. from Bo": 93,
        "Commander. from Bo": 85,
        "Commande. from Bo": 80,
        "Command. from Bo": 75,
        "Comman. from Bo": 70,
        "Comma. from Bo": 67,
        "From Bo": 33,
        "From B.": 30,
        "From.": 29,
    }


def test_the_list_asks_whose_unless_there_is_only_one_owner(rig):
    (table,) = begin(rig, pads=0, counters={"life": {}, "king": {"flag": True}})
    assert table.press("Counters").seen == ("branches", "Whose counters?", "Ann | Bo | - | -")
    assert table.press("Bo").seen == ("branches", "Bo", "Life | King (turn on) | - | -")
    assert table.commands("King") == [Add("players.p2.king", 1)]
    assert table.press("King", "Counters", "Bo").keys == "Life | King (turn off) | - | -"
    assert table.commands("King") == [Add("players.p2.king", -1)]
    assert table.press("Life").page.screen.dial.path == "players.p2.life"
    (table,) = begin(rig, pads=0, counters={"life": {}})
    assert table.press("Counters", "Bo").page.screen.dial.path == "players.p2.life"
    (table,) = begin(rig, pads=0, counters={"doom": {"each": "table"}})
    assert table.press("Counters").page.screen.dial.path == "table.doom"
    (table,) = begin(rig, pads=0, counters={id_: {"each": "table"} for id_ in "ab"})
    assert table.press("Counters").seen == (
        "branches",
        "Table",
        "A | B | Table (scoreboard) | Dice Others",
    )
    assert table.press(3).keys == "Dice | Others | - | -"
    rig.correct("winner", "p1")
    assert table.page.name == "scoreboard"
    (table,) = begin(rig, pads=0, steps=[{"name": "Move"}])
    assert finding.owners_key(table.sight) is None


def army(rig, size, ids=("hull",), own=(), **more):
    counters = {id_: {"each": "piece"} for id_ in ids} | {id_: {} for id_ in own}
    start = dict.fromkeys(ids, 1)
    pieces = {f"orc-{size - at}": {"seat": "p1", "start": start} for at in range(size)}
    return begin(rig, pads=1, counters=counters, pieces=pieces, **more)


def test_pieces_are_listed_by_name_on_up_to_three_keys(rig):
    def listed(size):
        _, ann = army(rig, size)
        return ann.do(*finding.list_key(ann.sight, "", "p1").acts)

    assert listed(1).keys == "Table (scoreboard) | Dice | Others | Orc 1"
    assert listed(4).keys == "Table (scoreboard) | Dice | Others | Orc 1 to Orc 4"
    assert listed(5).keys == "Table (scoreboard) | Dice Others | Orc 1 | Orc 2 to Orc 5"
    assert listed(13).keys == "Table Dice Others | Orc 1 | Orc 2 | Orc 3 to Orc 13"
    assert listed(1).press("Orc 1").page.screen.dial.path == "pieces.orc-1.hull"
    table, _ = army(rig, 4, ("hull", "fuel"), ("life",))
    assert table.press("Counters", "Ann").keys == "Life | Orc 1 to Orc 4 | - | -"
    assert table.press(1, "Orc 2").seen == ("branches", "Orc 2", "Hull | Fuel | - | -")


def test_an_owner_with_only_pieces_gives_them_every_key(rig):
    counters = {"hull": {"each": "piece"}, "doom": {"each": "table"}}
    pieces = {id_: {"seat": "p1", "start": {"hull": 1}} for id_ in "dcba"}
    (table,) = begin(rig, pads=0, counters=counters, pieces=pieces)
    assert table.press("Counters", "Ann").keys == "A | B | C | D"


@pytest.mark.parametrize(("size", "armies"), [(15, []), (16, ["p1"]), (17, ["p1"])])
def test_sixteen_counters_of_pieces_make_an_army(rig, size, armies):
    assert finding.armies(army(rig, size, own=("life", "gold"))[0].state) == armies


def test_a_short_cut_names_the_piece_and_fits_its_key(rig):
    table, _ = army(rig, 2, own=("life",))
    sight, dials = table.sight, table.state.scene.dials

    def text(path="pieces.orc-1.hull", **change):
        return sight.say(finding.short_cut(sight, replace(dials.at(path), **change), 64).label.text)

    assert (text(), text("players.p1.life")) == ("Orc 1: Hull", "Life")
    assert has_room_for(32, lambda word: text(label=word))
    assert has_room_for(39, lambda word: text(label=wide(20), owner=word))


def test_long_names_are_cut_in_the_list_and_on_the_key_to_the_last_counter(rig):
    def table(label):
        return begin(rig, pads=0, counters={"a": {"label": label}, "b": {}})[0].press(1, "Ann")

    assert has_room_for(110, lambda word: table(word).keys)
    assert has_room_for(64, lambda word: table(word).press(0).back().keys)
    assert dialling_in(table("A").press(0).memory).path == "players.p1.a"


ACTIONS = {
    "earn": {"add": {"gold": 1}},
    "buy": {"when": "gold > 0", "add": {"gold": -1}},
    "tax": {"each": "table", "add": {"doom": 1}},
}
COUNTERS = {"gold": {}, "doom": {"each": "table"}, "hull": {"each": "piece"}}


def test_an_action_asks_for_whom_only_if_it_must(rig):
    table, ann, _ = begin(rig, counters=COUNTERS, actions=ACTIONS)
    assert ann.listed(acting.keys(ann.sight)) == [
        "Earn [once]",
        "Buy (not now) [once]",
        "Tax [once]",
    ]
    assert table.press("Actions").keys == "Earn | Buy | Tax [once] | -"
    assert table.press("Buy").seen == (
        "branches",
        "Buy: for whom?",
        "Ann (not now) [once] | Bo (not now) [once] | - | -",
    )
    assert table.back().press("Earn").commands("Bo") == [Enter({"do": "earn", "for": "p2"})]
    assert table.press("Bo").page.name == "scoreboard"
    table, *_ = begin(rig, counters=COUNTERS, actions={"tax": ACTIONS["tax"]})
    assert table.written(acting.menu_key(table.sight)) == "Tax [once]"
    table, *_ = begin(rig, counters=COUNTERS, actions=dict(list(ACTIONS.items())[:2]))
    assert table.written(acting.menu_key(table.sight)) == "Actions"


def test_a_pad_has_only_its_own_pieces_actions_in_order_of_name(rig):
    pieces = {
        "orc-10": {"seat": "p1", "start": {"hull": 1}},
        "orc-9": {"seat": "p1"},
        "elf": {"seat": "p2", "start": {"hull": 1}},
        "imp": {"seat": "p2"},
    }
    actions = {"loot": {"each": "piece", "add": {"gold": 1}}}
    _, ann, _ = begin(rig, counters=COUNTERS, actions=actions, pieces=pieces)
    assert ann.press("Loot").keys == "Orc 9 [once] | Orc 10 [once] | - | -"
    _, ann = begin(rig, pads=1, counters=COUNTERS, actions=ACTIONS, sides=["Zed", "Abe"])
    assert rig.hands[0].press("Actions", "Earn").keys == "Zed [once] | Abe [once] | - | -"
