"""The scene that screens are drawn from: dials, the scoreboard, reasons and charts."""

import msgspec
import pytest

from companion.engine.game import Catalogue
from companion.engine.plots import Gauge
from companion.games.tracker.game import GAME
from companion.games.tracker.scene import Dial, Standing, Team
from tests.games.tracker.mechanics.support import WAIT, Scripted

WAR = """
[teams]
reds = ["p2", "p3"]
[counters]
doom = { each = "table", min = 2, max = 6, start = 3, show = "track", jump = 2 }
favor = { each = "team", marks = [{ at_most = 0, say = "Low" }] }
crown = { flag = true }
spent = { flag = true, show = "hidden" }
life = { start = 5, marks = [{ below = 2, say = "Low" }, { below = 1, say = "Dead", out = true }] }
hit = { each = "rival" }
chip = { carry = { every = 3, to = "life" } }
twice = { value = "life * 2" }
hull = { each = "piece" }
spare = { each = "piece", value = "hull - 1" }
[pieces]
tank = { seat = "p2", start = { hull = 4 } }
jeep = { seat = "p1", start = { hull = 1 } }
"""


def war(script=""):
    return Scripted(WAR, script, players=3)


def test_a_dial_has_all_that_a_screen_needs():
    find = war("add table.doom 1; add players.p1.life -4").scene.dials.find
    assert find("table.doom") == Dial(
        path="table.doom",
        seat="table",
        team=None,
        piece=None,
        rival=None,
        owner="Table",
        name="Doom",
        label="Doom",
        is_main=False,
        value=4,
        start=3,
        low=2,
        high=6,
        jump=2,
        mark=None,
        wraps=False,
        flag=False,
        show="track",
        track=range(2, 7),
        working="",
    )
    life, crown, chip, twice = (
        find(f"players.p1.{id_}") for id_ in ("life", "crown", "chip", "twice")
    )
    assert (life.is_main, life.mark, life.jump, life.track) == (True, "Low", 5, range(0))
    assert (crown.jump, crown.flag, crown.is_main, chip.wraps) == (1, True, False, True)
    assert (twice.is_main, twice.working, twice.start) == (False, "life * 2 = 2, as life is 1", 0)
    others = map(find, ("teams.reds.favor", "players.p1.hit.p3", "pieces.tank.hull"))
    assert [(each.seat, each.team, each.piece, each.rival, each.label) for each in others] == [
        ("table", "reds", None, None, "Reds Favor"),
        ("p1", None, None, "p3", "Hit from Cy"),
        ("p2", None, "tank", None, "Hull"),
    ]
    assert (find(None), find("table.nothing")) == (None, None)


def test_a_track_begins_at_0_even_where_its_score_may_fall_below():
    match = Scripted('score = "vp"\n[counters.vp]\nmax = 9\nshow = "track"')
    assert (match.scene.dials[0].track, match.scene.dials[0].low) == (range(10), -999_999)


def test_dials_are_listed_by_owner_and_set_up_has_none():
    dials = war().scene.dials
    assert dials.own("table").keys == ["table.doom", "teams.reds.favor"]
    own = ["crown", "spent", "life", "hit.p1", "hit.p3", "chip", "twice"]
    assert dials.own("p2").keys == [f"players.p2.{id_}" for id_ in own]
    tank = ["pieces.tank.hull", "pieces.tank.spare"]
    assert (dials.of_piece("tank").keys, dials.of_piece(None).keys) == (tank, [])
    assert dials.of_seats(None, "p2").keys == [*dials.own("p2").keys, *tank]
    assert dials.of_seats("p3", "p1").keys[13:] == [
        "players.p1.twice",
        "pieces.jeep.hull",
        "pieces.jeep.spare",
    ]
    early = Scripted(WAR, players=[2, 3]).scene.dials
    assert (early.find("table.doom"), early.own("p1").keys) == (None, [])


def test_a_standing_has_the_players_and_their_teams_marks_once_and_the_flags_that_are_up():
    match = war("add players.p1.crown 1; add players.p1.spent 1; add players.p2.life -4")
    assert match.do("add players.p3.life -5").scene.standings == (
        Standing("p1", 5, (), False, flags=("Crown",)),
        Standing("p2", 1, ("Low",), False, team="reds"),
        Standing("p3", 0, ("Low", "Dead"), True, team="reds"),
    )
    assert match.scene.teams == (Team("reds", "Reds", ("p2", "p3"), False),)
    assert match.players["p1"]["hit"] == {"p2": 0, "p3": 0}


def test_a_secret_counter_does_not_hide_the_marks_that_come_after_it():
    text = '[counters]\na = { secret = true }\nb = { marks = [{ below = 1, say = "Poor" }] }'
    assert Scripted(text).scene.standings[0].marks == ("Poor",)


@pytest.mark.parametrize(
    ("score", "first", "last", "main", "value", "turned"),
    [
        ("", "", "", "A", 1, ["A"]),
        ("", 'show = "hidden"', "", "B", 2, ["B"]),
        ("", 'each = "table"', "", "B", 2, ["B"]),
        ("", 'each = "rival"', "", "B", 2, ["B"]),
        ("", 'each = "table"', 'each = "table"', "", None, []),
        ("", "", 'show = "big"\nlabel = "Bees"', "Bees", 2, ["Bees"]),
        ("", "", 'show = "big"\neach = "team"', "B", 2, []),
        ("", "", 'show = "big"\neach = "table"', "A", 1, ["A"]),
        ("", "", 'show = "track"\nmax = 5', "A", 1, ["A"]),
        ('score = "b"', "", "", "B", 2, ["B"]),
        ('score = "b"', 'show = "big"', "", "A", 1, ["A"]),
        ('score = "b"', "", "secret = true", "A", 1, ["A"]),
        ('score = "b * 4"', "", "", "Score", 8, []),
        ('score = ["a", "b"]', "", "", "Total", 3, []),
        ('score = ["a", "b", "b"]', "", "", "Total", 5, []),
    ],
)
def test_the_scoreboard_has_the_big_counter_or_the_score_or_the_first(
    score, first, last, main, value, turned
):
    counters = f"[counters.a]\nstart = 1\n{first}\n[counters.b]\nstart = 2\n{last}"
    scene = Scripted(f'{score}\n[teams]\nreds = ["p1"]\n{counters}', players=1).scene
    assert (scene.main, scene.standings[0].value) == (main, value)
    assert [each.name for each in scene.dials if each.is_main] == turned


def test_why_lists_the_ending_the_step_the_reveal_the_marks_and_the_sums():
    text = f"""score = ["life", "twice + 1"]{WAR}
    [picks.bid]
    fields = {{ n = [0, 3] }}
    [[endings]]
    when = "doom > 3"
    say = "Doom has come"
    {WAIT}say = "Sit still."
    """
    match = Scripted(text, "call bid p1; p1=2; add table.doom 1")
    sums = [
        "Bid.",
        "Ann: 2",
        "Reds Favor: Low.",
        "Ann scores 16: life is 5; twice + 1 = 11, as twice is 10.",
        "Bob scores 16: life is 5; twice + 1 = 11, as twice is 10.",
        "Ann's Twice: life * 2 = 10, as life is 5.",
        "Bob's Twice: life * 2 = 10, as life is 5.",
    ]
    assert list(match.scene.why["p2"]) == ["Doom has come", "Wait. Sit still.", *sums]
    assert list(match.do("table=p1").scene.why["table"]) == ["Doom has come", *sums]
    assert list(match.scene.score_workings) == sums[3:5]
    assert list(Scripted('score = "a"\n[counters.a]').scene.why["p1"]) == []
    assert list(Scripted(WAR, players=[2, 3]).scene.why["p1"]) == []


def test_the_facts_that_are_stored_with_each_move_stay_as_they_were_released():
    text = f'[counters.n]\n[picks.bid]\nfields = {{ n = [0, 3] }}\nrank = "n"\n{WAIT}'
    match = Scripted(text, players=1)
    assert GAME.checked_facts(match.state)["revealed"] is None
    assert msgspec.to_builtins(GAME.checked_facts(match.do("call bid p1; p1=2").state)) == {
        "winner": None,
        "round": 1,
        "step": "Wait",
        "order": ("p1",),
        "out": (),
        "values": {"players.p1.n": 0},
        "revealed": {"pick": "bid", "answers": {"p1": {"n": 2}}},
    }


def gauges(match):
    return list(GAME.gauges(match.rules, match.public))


def test_history_charts_the_scoreboard_and_the_plain_counters():
    assert gauges(Scripted(WAR + WAIT, "add players.p2.life 2; p1=next")) == [
        Gauge("Life", "Round", 2, {"Ann": 5, "Bob": 7}, only_if_moved=True),
        Gauge("Doom", "Round", 2, {"Table": 3}, only_if_moved=True),
        Gauge("Favor", "Round", 2, {"Reds": 0}, only_if_moved=True),
        Gauge("Twice", "Round", 2, {"Ann": 10, "Bob": 14}, only_if_moved=True),
    ]
    assert gauges(Scripted(WAR, players=[2, 3])) == []


def test_history_charts_eight_other_counters_by_change_where_there_are_no_rounds():
    text = "".join(f'[counters.{id_}]\neach = "table"\n' for id_ in "abcdefghi")
    charts = [(each.title, each.steps, each.step) for each in gauges(Scripted(text))]
    assert charts == [(title, "Change", None) for title in "ABCDEFGH"]


def test_two_sides_of_one_name_have_a_line_each():
    match = Scripted('sides = ["Orc", "Elf", "Orc"]\n[counters.n]', players=3)
    assert gauges(match)[0].values == {"Orc (p1)": 0, "Elf": 0, "Orc (p3)": 0}


def test_a_pieces_sum_has_no_start_of_its_own():
    spare = war().scene.dials.find("pieces.tank.spare")
    assert (spare.value, spare.start) == (3, 0)


def test_a_game_without_steps_stays_at_its_first_moment():
    assert GAME.moment(Scripted("[counters.n]").state) == (1, 0, 0)


def test_the_tracker_is_not_on_the_list_of_games_until_a_file_gives_it_rules():
    assert list(Catalogue([GAME])) == []
