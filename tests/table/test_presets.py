"""The list of games, their usual rules, and rules that are kept under a name."""

from msgspec.structs import replace

from companion.engine.game import Catalogue
from companion.engine.house_rules import Preset
from companion.games.tracker.commands import Add
from companion.table import presets
from companion.table.presets import DeletePreset, MakeUsual, SavePreset, StartWith
from companion.table.shelf import Flip, Import, Rematch, Resume, Shelve, Start
from tests.support.games import GAMES
from tests.support.rig import Rig
from tests.table.support import GOLD, GUEST, PAD, last_line, notice, refusal, win

DICE = Flip("duel", GAMES.find("duel").switches[0])
CARDS = Flip("finale", GAMES.find("finale").switches[0])
SHORT = Preset("duel", "Short", {"wounds": 5})


def kept(rig):
    return [(each.game, each.name) for each in rig.table.view().presets]


def test_only_the_host_changes_the_game_or_its_rules(rig):
    of_games = [Start("duel"), Rematch(), Import(b""), Resume(1), Shelve(), DICE]
    of_presets = [SavePreset(SHORT), DeletePreset("duel", "Short"), MakeUsual("duel", {})]
    assert {refusal(rig, command, GUEST) for command in of_games + of_presets} == {
        "Forbidden: That is for the host; join as the host first."
    }


def test_a_preset_is_found_by_its_very_name_before_any_other_spelling():
    loud, others = replace(SHORT, name="SHORT"), [Preset(g, "short", {}) for g in ("a", "finale")]
    every = [replace(SHORT, name="A"), replace(SHORT, name="Z"), SHORT, loud, *others]
    found = [presets.find(every, "duel", name) for name in ("SHORT", "short", "Long")]
    assert found == [loud, SHORT, None]


def test_replacing_or_deleting_a_preset_is_warned_of(rig):
    rig.do(SavePreset(SHORT), confirmed=False)
    rig.do(SavePreset(Preset("duel", "short", {"wounds": 5})), confirmed=False)
    rig.do(SavePreset(Preset("finale", "Short", {})), confirmed=False)
    rig.restart()
    assert refusal(rig, SavePreset(replace(SHORT, rules={"wounds": 6}))) == (
        "Unsure: This replaces the preset 'short'."
    )
    assert refusal(rig, DeletePreset("duel", "Short")) == (
        "Unsure: This deletes the preset 'short' for good."
    )
    rig.do(DeletePreset("duel", "Short"))
    assert kept(rig) == [("finale", "Short")]
    assert refusal(rig, DeletePreset("duel", "Short")) == "Missing: That preset has gone already."


def test_a_game_has_thirty_presets_beside_the_last_used(rig):
    rig.do(StartWith("duel", {"wounds": 3}))
    for game in ("a", "finale"):
        rig.do(SavePreset(Preset(game, "Other", {})))
    for number in range(30):
        rig.do(SavePreset(replace(SHORT, name=f"{'AZ'[number % 2]}{number}")))
    rig.restart()
    rig.do(SavePreset(replace(SHORT, name="A0")))
    assert refusal(rig, SavePreset(SHORT)) == (
        "Illegal: A game has 30 presets at most; delete one first."
    )


def test_the_last_rules_are_remembered_until_the_usual_ones_are_used_or_changed(rig):
    for forget in (StartWith("duel", {}), MakeUsual("duel", {"wounds": 9})):
        rig.do(StartWith("duel", {"wounds": 3}))
        rig.do(StartWith("duel", {"wounds": 4}))
        assert rig.table.view().presets == (Preset("duel", "Last used", {"wounds": 4}),)
        rig.do(forget)
        assert kept(rig) == []


def test_usual_rules_lie_over_the_houses_and_keep_only_what_differs(tmp_path):
    with Rig(tmp_path, {"duel": {"wounds": 8, "dice": "real"}}) as rig:
        rig.do(MakeUsual("duel", {"wounds": 9}))
        rig.do(DICE)
        rig.do(CARDS)
        assert rig.inside.switched == {
            "duel": {"wounds": 9, "dice": "auto"},
            "finale": {"secret_cards": False},
        }
        rig.do(DICE)
        rig.restart()
        assert rig.inside.switched["duel"] == {"wounds": 9}
        rules = rig.do(Start("duel", {"radius": 4})).rules
        assert (rules.wounds, rules.dice, rules.radius) == (9, "real", 4)


def test_a_rematch_heeds_only_a_switch_that_was_flipped_during_its_own_game(rig):
    rig.do(Start("duel", {"dice": "real"}))
    rig.do(CARDS)
    rig.do(MakeUsual("finale", {"shadow_pool": 5}))
    assert rig.inside.match.flipped == frozenset()
    assert rig.do(Rematch()).rules.dice == "real"
    rig.do(DICE)
    assert rig.do(DICE).rules.dice == "real"
    assert rig.do(Rematch()).rules.dice == "auto"
    rig.do(MakeUsual("duel", {"dice": "real"}))
    assert rig.do(Rematch()).rules.dice == "real"


def test_the_games_that_were_played_last_are_listed_first(rig):
    def first(count):
        return [offer.id for offer in rig.table.offers.listed()][:count]

    assert first(2) == ["duel", "finale"]
    rig.start("finale", "table=tally", seated=False)
    assert first(2) == ["finale", "duel"]
    rig.start("life", "table=2", seated=False)
    assert first(3) == ["life", "finale", "duel"]


def test_a_table_with_no_game_that_reads_files_offers_its_games_alone(tmp_path):
    with Rig(tmp_path, games=Catalogue([GAMES.find("duel")])) as rig:
        assert [offer.id for offer in rig.table.offers.listed()] == ["duel"]
        assert rig.do(Start("duel")).title == "Wizards' Duel"


def test_only_a_game_under_way_is_said_to_be_shelved(rig):
    rig.start("duel", "table=own")
    rig.do(Start("tracker", GOLD))
    assert notice(rig) == "Shelved, with nothing lost: Wizards' Duel."
    rig.resume(1)
    assert notice(rig) == "Resumed: Wizards' Duel."
    rig.resume(2)
    assert notice(rig) == "Resumed: Gold. Shelved, with nothing lost: Wizards' Duel."
    rig.do(Add("players.p1.gold", 1))
    rig.resume(1)
    win(rig)
    rig.do(Start("tracker", GOLD | {"title": "美"}))
    assert (notice(rig), last_line(rig)) == (None, "Panels cannot draw 美, so they will show “?”.")
    rig.do(Shelve())
    rig.restart()
    assert rig.table.view().game_id is None


def test_a_rematch_swaps_sides_only_if_asked_and_each_keeps_their_chair(rig):
    rig.start("duel", "table=tracked", seated=False)
    rig.sit(PAD, ["gandalf"])
    rig.rematch()
    assert (rig.table.view(PAD).own_seats, rig.state.scene.chairs) == (("gandalf",), {})
    rig.do(Rematch(swap=True))
    assert rig.table.view(PAD).own_seats == ("saruman",)
    assert rig.state.scene.chair("saruman") == "gandalf"
    assert not rig.inside.match.touched
