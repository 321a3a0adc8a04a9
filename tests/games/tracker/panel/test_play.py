"""The page on which a panel rests, and the keys beside the scoreboard."""

from companion.games.tracker.commands import Call
from companion.games.tracker.panel.dialling import turn_to
from companion.table.clock import CountDown, PauseClock
from tests.games.tracker.panel.viewing import begin, has_room_for

LIFE = {"life": {"start": 20}}
TURNS = [{"name": "Move", "turns": True}]
EARN = {"earn": {"add": {"life": 1}}}
BID = {"bid": {"fields": {"bid": [0, 3]}}}
BAG = {"bag": {"cards": ["Red", "Blue"]}}


def test_a_pad_rests_on_its_counter_and_the_main_panel_on_the_scores(rig):
    table, ann, _ = begin(rig, counters=LIFE)
    assert table.seen == ("scoreboard", "Life | Ann | 20 | Bo | 20", "- | Counters | - | Tools")
    assert ann.press("Table").seen == (
        "scoreboard",
        "Life | Ann | 20 | Bo | 20",
        "- | Life | - | Tools",
    )
    assert [ann.at(time).page.name for time in (7.9, 8, 9)] == ["scoreboard", "counter", "counter"]
    assert ann.press("Table").back().page.name == "counter"
    assert ann.press("+1").back().state.players["p1"] == {"life": 20}
    assert (
        table.press("Counters", "Bo", "+1").back().keys
        == "Life | Counters | Undo (Bo's Life +1) | Tools"
    )
    assert table.state.players["p2"] == {"life": 21}


def test_a_pad_with_a_secret_rests_where_peek_is(rig):
    _, ann, _ = begin(rig, counters={**LIFE, "gold": {"secret": True, "value": "life + 1"}})
    assert ann.seen == ("scoreboard", "Life | Ann | 20 | Bo | 20", "- | Life | Peek | Tools")


def test_whoever_must_play_is_shown_the_step(rig):
    table, ann, bo = begin(rig, counters=LIFE, steps=TURNS)
    assert ann.seen == (
        "scoreboard",
        "Round 1, your turn | Move | Life 20",
        "End turn | Life | - | Tools",
    )
    assert (bo.page.name, table.seen) == (
        "counter",
        ("scoreboard", "Round 1: Move | Ann | 20 | Bo | 20", "End turn | Counters | - | Tools"),
    )
    assert bo.press("Table").seen == (
        "scoreboard",
        "Round 1: Move | Ann | 20 | Bo | 20 | wait: Ann",
        "- | Life | - | Tools",
    )
    assert table.page.screen.body.args[-1] == ["p1"]
    assert ann.press("End turn").page.name == "counter"
    table, ann, _ = begin(rig, counters=LIFE, steps=[{"name": "Move"}])
    assert (ann.words, table.page.screen.body.args[-1]) == ("Round 1 | Move | Life 20", [])


def test_the_main_panel_shows_each_steps_reminder_for_four_seconds(rig):
    table, *_ = begin(rig, counters=LIFE, steps=[{**TURNS[0], "say": "Go on."}])
    assert table.words == "Round 1, Ann | Move | Go on. | Life 20"
    assert ["Go on." in table.at(time).words for time in (3.99, 4)] == [True, False]
    assert "Go on." in table.press("End turn", "End turn").words


def test_the_running_clock_is_in_the_heading_only_among_five_or_more(rig):
    def heading(players):
        (table,) = begin(rig, players, 0, counters=LIFE, steps=TURNS, clock=2)
        return table.do(PauseClock(False)).page.screen.body.args[-2]

    assert [heading(players) for players in (3, 4, 5)] == ["", "", "2:00"]


def test_a_question_takes_the_place_of_whatever_a_pad_rests_on(rig):
    table, ann, bo = begin(rig, counters=LIFE, picks=BID, actions=EARN, decks=BAG)
    assert (table.page.name, ann.page.name) == ("bag", "actions")
    table.do(Call("bid", ("p1",)))
    assert (table.page.name, ann.page, bo.page.name) == ("scoreboard", None, "counter")
    assert ann.do(turn_to("players.p1.life")).page.name == "counter"
    assert ann.back().page is None


def test_a_pad_with_actions_keeps_each_in_its_place(rig):
    actions = dict.fromkeys("abcd", EARN["earn"])
    _, ann, bo = begin(rig, counters=LIFE, actions=actions, steps=[{**TURNS[0], "say": "Go on."}])
    assert (ann.words, ann.every_key()) == (
        "1/2 | Move | Go on.",
        ["A [once] | B [once] | End turn | More", "C [once] | D [once] | Counters | More"],
    )
    assert (bo.words, bo.every_key()) == (
        "1/2 | Bo | Life 20",
        ["A [once] | B [once] | Table | More", "C [once] | D [once] | Counters | More"],
    )
    assert ann.at(4).words == "1/2 | Move | Life 20"
    assert ann.do(CountDown(30)).words == "1/2 | Move 0:30 | Life 20"
    assert ann.press("More", "C").keys.startswith("C")
    assert ann.back().state.players["p1"] == {"life": 20}


def test_secrets_and_bags_come_before_actions(rig):
    counters = {**LIFE, "gold": {"secret": True}}
    assert begin(rig, counters=counters, actions=EARN, decks=BAG)[1].every_key() == [
        "Draw [once] | Peek | Table | More",
        "Counters | Gold | Earn [once] | More",
        "Tools | - | - | More",
    ]
    assert begin(rig, counters=LIFE, decks=BAG, picks=BID)[1].every_key() == [
        "Draw [once] | Table | Counters | Bid"
    ]


def test_a_pad_with_actions_lists_as_many_counters_as_two_lines_hold(rig):
    def prompt(**counters):
        _, ann = begin(rig, pads=1, counters=LIFE | counters, actions=EARN)
        if "king" in counters:
            ann.add("players.p1.king", 1)
        return ann.page.screen.prompt

    flags = {"king": {"flag": True}, "spy": {"flag": True}}
    assert prompt(quiet={"show": "hidden"}, gold={}, **flags) == "Life 20, Gold 0, King"
    assert prompt(**{id_: {} for id_ in "abcdefg"}) == "Life 20, A 0, B 0, C 0, D 0, E 0, F 0, G 0"
    assert (
        prompt(**{id_: {} for id_ in "abcdefghij"})
        == "Life 20, A 0, B 0, C 0, D 0, E 0, F 0, G 0, +3 more"
    )
    assert (
        prompt(**{id_: {"label": f"Long name {id_}"} for id_ in "abcde"})
        == "Life 20, Long name a 0, Long name b 0, +3 more"
    )
    assert prompt(life={"show": "hidden"}) == ""
    assert has_room_for(53, lambda word: prompt(gold={"label": word}))


def test_a_long_steps_name_leaves_room_for_the_time(rig):
    def title(name, *commands):
        _, ann = begin(rig, pads=1, counters=LIFE, actions=EARN, steps=[{"name": name}])
        return ann.do(*commands).page.screen.title

    assert has_room_for(100, title)
    assert has_room_for(60, lambda word: title(word, CountDown(30)))


def test_a_pad_with_over_four_counters_has_a_key_to_their_list(rig):
    def keys(ids, label="A"):
        counters = {id_: {} for id_ in ids} | {"a": {"label": label}}
        _, ann = begin(rig, pads=1, counters=counters, steps=TURNS)
        return ann.keys

    assert keys("abcd") == "End turn | A | - | Tools"
    assert keys("abcde") == "End turn | Counters | A | Tools"
    assert has_room_for(64, lambda word: keys("a", word))


def test_each_of_two_armies_has_a_key_on_the_main_panel(rig):
    def table(armies, side="Ann", **more):
        counters = {id_: {"each": "piece"} for id_ in "abcdefgh"}
        start = dict.fromkeys(counters, 1)
        pieces = {f"m{n}": {"seat": f"p{n // 2 + 1}", "start": start} for n in range(2 * armies)}
        sides = [side, "Bo", "Cy"]
        return begin(rig, 3, 0, counters=counters, pieces=pieces, sides=sides, **more)[0]

    assert [table(armies).keys for armies in (2, 3)] == [
        "- | Ann | - | Bo",
        "- | Counters | - | Tools",
    ]
    assert table(1).do(turn_to("pieces.m0.a")).back().keys == "M0: A | Ann | - | Tools"
    stepping = table(1, steps=TURNS).do(turn_to("pieces.m0.a")).back()
    assert stepping.keys.endswith("| Ann | M0: A | Tools")
    assert has_room_for(44, lambda word: table(1, word).keys)


def test_a_pad_shows_every_counter_while_a_tie_is_settled(rig):
    def ended(start, say, **more):
        steps = [{"name": "Count", "enter": ["life"], "say": say}]
        counters = {"life": {"start": start}, **more}
        _, ann = begin(rig, pads=1, counters=counters, steps=steps, rounds=1, score="life")
        rig.play("p1=next p2=next")
        return ann

    assert ended(1, "On a tie, most gold wins.").seen == (
        "grid",
        "Ann | Bo | Life | 1 | 1 | Total | 1 | 1",
        "Table | - | Tools | -",
    )
    assert ended(1, "").seen == (
        "scoreboard",
        "Round 1/1: over | Ann | 1 | Bo | 1 | wait: Table",
        "- | Life | - | Tools",
    )
    assert ended(1, "On a tie, most gold wins.", gold={"secret": True}).page.name == "scoreboard"
