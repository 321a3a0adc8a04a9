"""What the table does with an add, a call, an army and a saved tracker."""

import tomllib

import pytest

from companion.errors import (
    ForbiddenError,
    IllegalError,
    MalformedError,
    StaleError,
    UnsureError,
)
from companion.games.tracker.commands import Add, Call, Muster, Remove, SaveTracker
from companion.games.tracker.documents.armies import Model
from companion.storage import library
from tests.games.tracker.table import file_of
from tests.support.rig import TABLE

FILE = """
title = "Trial"
players = 3
sides = ["Ann", "Bob", "Cy"]
[counters]
life = { start = 10, max = 30 }
coins = {}
gold = { secret = true, max = 3 }
gems = { secret = true }
fame = { also = { gold = 1 } }
hull = { each = "piece" }
[picks]
vote = { fields = { vote = ["Yes", "No"] }, reveal = "totals" }
bid = { fields = { n = [0, 3] } }
"""


@pytest.fixture
def game(rig):
    rig.start("tracker", rules=tomllib.loads(FILE))
    return rig


def press(rig, seat, counter, by=1, burst=True, owner=None):
    rig.do(Add(f"players.{owner or seat}.{counter}", by, burst), rig.phone(seat))


def adds(rig):
    return [(move.entry.add[8:], move.entry.by) for move in rig.inside.play.moves]


def joins(rig):
    return [move.action.joined for move in rig.inside.play.moves]


def notes(rig):
    return [text for _, text in rig.inside.match.notes]


def refusal(rig, kind, command, caller=TABLE, **options):
    with pytest.raises(kind) as refused:
        rig.do(command, caller, **options)
    return str(refused.value)


def test_presses_up_to_three_seconds_apart_are_one_entry(game):
    game.wait(20)
    for gap in (0, 2.5, 3, 3.25):
        game.wait(gap)
        press(game, "p1", "life", 2)
    game.do(Add("players.p1.life", 1), game.phone("p1"))
    assert adds(game) == [("p1.life", 6), ("p1.life", 2), ("p1.life", 1)]


def test_a_burst_is_one_persons_on_one_counter_and_may_come_to_nothing(game):
    for seat, counter, owner in [("p1", "life", "p3"), ("p2", "life", "p3"), ("p1", "life", "p3")]:
        press(game, seat, counter, owner=owner)
    assert adds(game) == [("p3.life", 1), ("p3.life", 2)]
    press(game, "p1", "life", -2, owner="p3")
    for counter in ("life", "coins", "life"):
        press(game, "p1", counter)
    assert adds(game) == [("p3.life", 1), ("p1.life", 1), ("p1.coins", 1), ("p1.life", 1)]


@pytest.mark.parametrize(("between", "last"), [(11, 2), (12, 1)])
def test_a_burst_is_found_among_the_last_twelve_entries(game, between, last):
    press(game, "p1", "life")
    for _ in range(between):
        press(game, "p2", "coins", burst=False)
    press(game, "p1", "life")
    assert adds(game)[-1] == ("p1.life", last)


@pytest.mark.parametrize(
    "between", [Add("players.p2.gold", 1), Add("players.p2.fame", 1), Call("bid", ("p2",))]
)
def test_no_press_is_summed_across_a_secret_or_another_kind_of_entry(game, between):
    press(game, "p1", "life")
    game.do(between, game.phone("p2"))
    press(game, "p1", "life")
    assert len(game.inside.play.moves) == 3


def test_presses_stay_apart_where_their_sum_would_end_elsewhere(game):
    for by in (25, -5):
        press(game, "p1", "life", by)
    assert adds(game) == [("p1.life", 25), ("p1.life", -5)]


def test_a_press_at_a_bound_is_noted_once_and_ends_its_burst(game):
    before = notes(game)
    press(game, "p1", "life", 20)
    for by in (1, 1, -1, -1):
        press(game, "p1", "life", by)
    assert notes(game) == [*before, "Ann: Life unchanged. Cut short: Life stops at 30."]
    assert adds(game) == [("p1.life", 20), ("p1.life", -2)]


def test_secret_presses_are_all_kept_and_a_quick_run_is_one_undo(game):
    game.wait(20)
    for gap in (0, 0, 0, 2.5, 3, 3.25):
        game.wait(gap)
        press(game, "p1", "gold")
    assert adds(game) == [("p1.gold", 1)] * 6
    assert joins(game) == [False, True, True, True, True, False]


def test_a_secret_press_is_joined_only_to_a_press_of_that_counter(game):
    game.do(Call("bid", ("p1",)), game.phone("p1"))
    for counter in ("gold", "gems", "gold"):
        press(game, "p1", counter)
    press(game, "p1", "gold", burst=False)
    assert joins(game) == [False] * 5


def test_team_mates_secret_presses_are_undone_apart(rig):
    text = FILE.replace("gems = {", 'gems = { each = "team",') + '[teams]\nreds = ["p1", "p2"]'
    rig.start("tracker", rules=tomllib.loads(text))
    for seat in ("p1", "p2", "p2"):
        rig.do(Add("TEAMS.reds.gems", 1, burst=True), rig.phone(seat))
    assert joins(rig) == [False, False, True]
    assert [move.action.seat for move in rig.inside.play.moves] == ["p1", "p2", "p2"]


def test_only_its_owner_changes_a_secret_counter(game):
    for caller in (TABLE, game.phone("p2")):
        assert refusal(game, ForbiddenError, Add("players.p1.gold", 1), caller) == (
            "Ann's Gold is secret, so only its owner can change it."
        )


def test_a_number_typed_over_one_that_has_changed_counts_only_if_it_is_the_same(game):
    for _ in range(2):
        game.do(Add("players.p1.life", 3, before=10))
    assert adds(game) == [("p1.life", 3)]
    for before in (10, 20):
        assert refusal(game, StaleError, Add("players.p1.life", 4, before=before)) == (
            "Ann's Life has just changed to 13; enter yours again if that is wrong."
        )


def test_a_minus_belongs_on_the_amount_unless_it_is_in_the_counters_id(rig):
    rig.start("tracker", rules={"title": "T", "players": 1, "counters": {"a": {}, "b - c": {}}})
    for path in ("-players.p1.a", "-nothing"):
        assert refusal(rig, IllegalError, Add(path, 1)) == (
            "A counter's path cannot have a minus; put it on 'by' instead."
        )
    rig.do(Add("players.p1.b - c", 1))
    assert adds(rig) == [("p1.b - c", 1)]


def test_a_vote_is_called_for_two_or_more(game):
    assert refusal(game, IllegalError, Call("VOTE", ("p1",))) == (
        "One player's vote would be no secret; call it for two or more."
    )
    assert "is not a pick of this game" in refusal(game, IllegalError, Call("other", ("p1",)))
    game.do(Call("vote", ("p1", "p2")))
    assert game.waiting == [("p1", "pick"), ("p2", "pick")]


def saved(rig, kind):
    return [each[1:] for each in library.listed(rig.opened.journal, kind)]


def save(title, id_=None, was=None):
    return SaveTracker(f'title = "{title}"\n[counters.n]', id_, was=was)


def test_each_save_is_a_revision_and_only_the_latest_can_be_replaced(rig):
    rig.do(save("Ours"))
    assert saved(rig, "tracker") == [("ours", "Ours", "", 1, False)]
    rig.do(save("Ours", "ours", 1))
    rig.do(save("New", "ours", 2))
    assert saved(rig, "tracker") == [("ours", "New", "", 3, False)]
    for was in (None, 2, 4):
        assert refusal(rig, StaleError, save("Late", "ours", was)) == (
            "Somebody else has just saved this tracker; save yours as a copy."
        )


def test_a_title_is_free_again_once_its_tracker_is_removed_but_its_id_is_not(rig):
    rig.do(save("Ours"))
    taken = "'Ours' is on the list already; change one of the titles."
    assert refusal(rig, IllegalError, save("OURS")) == taken
    rig.do(Remove("tracker", "ours"))
    rig.do(save("Ours"))
    assert sorted((each[0], each[-1]) for each in saved(rig, "tracker")) == [
        ("ours", True),
        ("ours-2", False),
    ]
    for id_ in ("ours", "ours-2"):
        rig.do(Remove("tracker", id_))
    rig.do(Remove("tracker", "ours-2", removed=False))
    assert refusal(rig, IllegalError, Remove("tracker", "ours", removed=False)) == taken


def army(*labels):
    return tuple(Model(label, {"hull": 2}) for label in labels)


def test_the_box_keeps_200_of_a_kind_and_then_still_takes_edits(rig):
    journal = rig.opened.journal
    with journal.transaction():
        for n in range(200):
            library.save(journal, library.Saved("army", f"a{n}", f"A{n}", "", 1, n == 0), "[]")
    rig.do(Muster(army("Orc"), "Last"))
    assert refusal(rig, IllegalError, Muster(army("Orc"), "More")) == (
        "The box keeps 200 of these at most; remove one first."
    )
    rig.do(Muster(army("Elf"), "Last"))


@pytest.mark.parametrize(
    ("labels", "about"),
    [
        ("AB", "A, B"),
        ("ABC", "A, B, C"),
        ("ABCD", "A, B, C and 1 other"),
        ("ABCDEFG", "A, B, C and 4 others"),
    ],
)
def test_a_kept_army_is_known_by_its_first_three_pieces(rig, labels, about):
    rig.do(Muster(army(*labels), "Horde"))
    assert saved(rig, "army") == [("horde", "Horde", about, 1, False)]


def test_replacing_a_kept_army_asks_first_unless_it_is_the_same_or_was_removed(rig):
    for name in ("Horde", "HORDE"):
        rig.do(Muster(army("Orc"), name), confirmed=False)
    assert "This replaces the kept army 'HORDE' (Orc)." in refusal(
        rig, UnsureError, Muster(army("Elf"), "horde"), confirmed=False
    )
    rig.do(Remove("army", "horde"))
    rig.do(Muster(army("Elf"), "Horde"), confirmed=False)
    assert sorted(each[0] for each in saved(rig, "army")) == ["horde", "horde-2"]


def test_an_army_is_kept_only_with_a_name_and_a_piece(rig):
    assert [
        refusal(rig, MalformedError, each) for each in (Muster(army("A")), Muster((), "B"))
    ] == [
        "An army needs a name to be kept under; give it one.",
        "That army has no pieces; enter at least one.",
    ]


def test_an_army_is_brought_by_its_seat_or_the_host_until_play_begins(game):
    assert refusal(game, ForbiddenError, Muster(army("Orc"), seat="p1"), game.phone("p2")) == (
        "Only the host or a seat's holder can bring its pieces."
    )
    game.do(Muster(army("Orc"), seat="p1"), game.phone("p1"))
    assert (notes(game)[-1], saved(game, "army")) == ("Ann brings 1 piece.", [])
    game.do(Muster(army("Elf", "Ent"), "Wood", "p2"))
    assert (notes(game)[-1], len(saved(game, "army"))) == ("Bob brings 2 pieces.", 1)
    assert game.state.pieces == {"orc": {"hull": 2}, "elf": {"hull": 2}, "ent": {"hull": 2}}
    game.do(Muster(army("龍"), seat="p3"))
    assert "龍" in game.inside.notice.text
    press(game, "p1", "life")
    assert refusal(game, IllegalError, Muster(army("Orc"), seat="p1")) == (
        "Play has begun, so the pieces are fixed; undo to the start first."
    )


def test_a_tracker_comes_back_as_it_was_last_saved(rig):
    for command in (save("Old"), save("New", "old", 1), Remove("tracker", "old")):
        rig.do(command)
    rig.do(Remove("tracker", "old", removed=False))
    rig.start("old")
    assert rig.state.title == "New"


def test_a_tracker_cannot_take_a_shipped_games_title_but_an_army_can(rig):
    title = file_of("toolbox")["title"]
    assert "is on the list already" in refusal(rig, IllegalError, save(title))
    rig.do(Muster(army("Orc"), title))


def test_a_large_number_can_be_typed_over(game):
    game.do(Add("players.p1.coins", 500))
    game.do(Add("players.p1.coins", 7, before=500))
    assert game.state.players["p1"]["coins"] == 507
