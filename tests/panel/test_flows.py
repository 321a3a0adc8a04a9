"""Getting things done from the panels alone."""

import pytest

from companion.devices.port import Key
from companion.table.shelf import Start
from tests.support import scripts
from tests.support.rig import TABLE, Rig
from tests.support.scripts import OWN_BOARD


@pytest.fixture
def duel(rig):
    rig.start("duel", OWN_BOARD, seated=False)
    return rig.panel("table"), *rig.seat_pads("gandalf", "saruman")


def test_a_secret_is_shown_only_while_peek_is_held(rig, duel):
    _, gandalf, _ = duel
    gandalf.press("2/1", "No crush")
    assert "Sealed" in gandalf.text and "crush" not in gandalf.text
    rig.wait(2.5)
    assert "crush" not in gandalf.text
    key = gandalf.labels["Peek"]
    gandalf.push(key, True)
    assert "2/1, No crush" in gandalf.text
    gandalf.push(key, False)
    assert "crush" not in gandalf.text


def test_back_takes_back_one_secret_at_a_time(rig, duel):
    _, gandalf, _ = duel
    gandalf.press("2/1", "No crush")
    gandalf.back()
    assert ("gandalf", "defence") in rig.waiting
    gandalf.back()
    assert ("gandalf", "attack") in rig.waiting


def test_the_last_answer_waits_two_seconds_so_that_it_too_can_be_taken_back(rig, duel):
    _, _, saruman = duel
    rig.play("gandalf=0/3 gandalf=both saruman=0/3")
    saruman.press("No push")
    rig.wait(1.8)
    saruman.tap(Key.BACK, seconds=0.4)  # down in time, though not up
    rig.wait(5)
    assert rig.waiting == [("saruman", "defence")]
    saruman.press("No crush")
    rig.wait(2)
    assert rig.state.wizards["saruman"].wounds_left == 16
    assert "OSSIFRAX!" in saruman.text


def test_a_pass_waits_two_seconds_too_since_it_is_public_at_once(rig):
    rig.start("finale", scripts.finale("thalin", "eleanor"))
    rig.free("hero1")
    (hero,) = rig.seat_pads("hero1")
    rig.wait(10)
    for key in hero.route("pass"):
        rig.wait(0.5)
        hero.tap(key)
    rig.wait(1.2)
    assert ("hero1", "card") in rig.waiting
    rig.wait(0.9)
    assert rig.state.heroes["hero1"].status == "exhausted"


def test_holding_back_opens_the_menu_and_takes_nothing_back(rig, duel):
    _, gandalf, _ = duel
    gandalf.press("2/1")
    gandalf.menu()
    assert "Seats" in gandalf.labels
    assert ("gandalf", "defence") in rig.waiting


def test_the_tables_panel_shows_a_private_question_only_behind_pass_to(rig):
    rig.start("duel", OWN_BOARD, seated=False)
    table = rig.panel("table")
    table.press("Play here")
    assert "Pass to Gandalf" in table.text
    table.press("I am Gandalf", "2/1")
    assert "Again Gandalf" in table.text
    table.press("I am Gandalf", "Both")
    rig.wait(2)
    assert "Pass to Saruman" in table.text
    assert "Both" not in table.text


def test_the_table_stands_in_for_one_public_answer(rig):
    rig.start("finale", "table=tally table=2")
    table = rig.panel("table")
    table.menu("Seats", "Answer for", "Hero 2")
    table.choose("defeated")
    assert rig.state.heroes["hero2"].status == "defeated"
    assert table.page.name == "status"


def test_the_table_corrects_undoes_and_redoes(rig, duel):
    table = duel[0]
    table.menu("Fix", "Correct", "Gandalf", "15")
    assert rig.state.wizards["gandalf"].wounds_left == 15
    table.press("Undo")
    assert "Undid the correction" in table.text
    table.press("Redo")
    assert rig.state.wizards["gandalf"].wounds_left == 15


def test_a_hex_is_corrected_with_the_arrows(rig):
    rig.start("duel", "table=tracked")
    table = rig.panel("table")
    table.menu("Fix", "Correct", "Gandalf", "Hex")
    table.choose((0, 1))
    assert rig.state.wizards["gandalf"].hex == (0, 1)


def test_a_pad_amends_its_own_card_with_a_skill_and_the_table_is_told(rig):
    rig.start("finale", seated=False)
    table, (hero, _) = rig.panel("table"), rig.seat_pads("hero1", "sauron")
    rig.play(scripts.finale("eleanor", skills=["crossbow-shot"]))
    rig.wait(10)
    rig.play("hero1=hide sauron=concentrate")
    hero.press("Wrong card", "Last round")
    hero.choose("crossbow-shot")
    rig.wait(60)
    assert "Crossbow Shot, not Hide" in table.text


def test_the_switches_hold_from_the_next_game_and_through_a_restart(rig, duel):
    duel[0].menu("Game", "More", "More", "House rules", "Dice", "Cards")
    rig.restart()
    rig.play(scripts.HARMLESS_TURN)
    assert rig.waiting[0][1] == "palantir"
    rig.rematch()
    rig.play(f"saruman=neither {scripts.HARMLESS_TURN}")
    assert rig.waiting == [("gandalf", "roll"), ("saruman", "roll")]
    rig.start("finale", scripts.finale("thalin"))
    assert not rig.asked("hero1")[1].question.private


def test_a_seat_whose_pad_has_gone_can_be_moved_to_another(rig, duel):
    table, gandalf, saruman = duel
    gandalf.loop.fault("")
    assert "Gandalf's pad is offline" in table.text
    table.press("Move seat")
    saruman.menu("Seats", "Take a seat", "I am Gandalf")
    rig.wait(3)
    assert "Pass to Gandalf" in saruman.text


def test_an_exhausted_hero_is_still_told_what_he_loses(rig):
    rig.start("finale", seated=False)
    hero, _ = rig.seat_pads("hero1", "sauron")
    rig.play(f"{scripts.finale('thalin')} hero1=pass sauron=hack sauron=eviscerate")
    assert "Lose 1 card, then 4: 5 in your damage pool." in hero.text
    hero.press("Done", "Why")
    assert "+2 for Eviscerate" in hero.text


@pytest.mark.parametrize("reason", [None, "Powering off is not allowed; run the installer again."])
def test_power_off_asks_first_and_says_if_it_cannot(tmp_path, reason):
    calls = []
    with Rig(tmp_path, power_off=lambda: calls.append(1) or reason) as rig:
        table = rig.panel("table")
        table.menu("Machine", "Power off")
        assert not calls
        table.press("Power off")
        assert calls
        assert ("not allowed" if reason else "Powering off") in table.text


def self_test(rig, presses):
    table = rig.panel("table")
    table.menu("Machine", "Self-test")
    for key in presses:
        table.tap(key) if key else rig.wait(10.5)
    return table


@pytest.mark.parametrize(
    ("presses", "finding"),
    [
        ([*Key, Key.TOP_LEFT, None], "Every key and the screen are well."),
        ([*Key, Key.TOP_RIGHT, Key.BOTTOM_LEFT], "wrong controller"),
        ([*Key, Key.TOP_LEFT, Key.TOP_RIGHT], "The piezo is silent"),
        ([*[*Key][:4], None, Key.TOP_LEFT], "The back key is dead"),
        (
            [Key.TOP_RIGHT, Key.TOP_LEFT, *[*Key][2:], Key.TOP_RIGHT],
            "top-left key acts as top-right",
        ),
    ],
)
def test_the_self_test_names_what_is_wrong(rig, presses, finding):
    assert finding in self_test(rig, presses).text.replace("- ", "-")


def test_the_first_screen_leads_to_the_self_test_without_the_back_key(rig):
    table = rig.panel("table")
    table.find("Self-test")
    assert "Press the top-left key" in table.text


def test_the_self_test_names_a_stuck_key(rig):
    table = self_test(rig, [])
    table.push(Key.TOP_LEFT, True)
    rig.wait(5)
    for key in [*[*Key][1:], Key.TOP_RIGHT]:
        table.tap(key)
    assert "The top-left key is stuck" in table.text


def test_once_the_panel_is_passed_on_nothing_of_the_last_player_is_a_press_away(rig):
    rig.start("duel", OWN_BOARD, seated=False)
    table = rig.panel("table")
    table.press("Play here", "I am Gandalf", "2/1", "I am Gandalf", "Both")
    rig.wait(3)
    table.back()
    table.press("OK")
    assert "Pass to Saruman" in table.text


@pytest.mark.parametrize("name", ["table", "shared"])
def test_a_shared_panel_peeks_and_takes_back_only_behind_pass_to(rig, name):
    rig.start("finale", seated=False)
    shared = rig.panel(name)
    rig.sit(shared.caller, ["hero1", "hero2"])
    rig.seat_pads("sauron")
    rig.play(f"{scripts.finale('thalin', 'eometh')} hero1=crush hero2=hack")
    assert "Peek" not in shared.labels
    shared.menu("Seats", "My choice", "Thálin", "I am Thálin")
    rig.wait(0.5)
    shared.push(shared.labels["Peek"], True)
    assert shared.text == "You chose: Crush"
    shared.push(Key.TOP_LEFT, False)
    shared.press("Change")
    assert rig.waiting == [("hero1", "card"), ("sauron", "card")]


def test_back_leaves_a_question_that_the_table_only_stood_in_for(rig):
    rig.start("finale", "table=tally table=1 hero1=3")
    table = rig.panel("table")
    table.menu("Seats", "Answer for", "Sauron")
    table.back()
    assert (table.page.name, rig.state.shadow) == ("status", 9)


def test_tapping_back_out_of_a_menu_does_not_run_on_into_a_take_back(rig, duel):
    _, gandalf, _ = duel
    rig.play("gandalf=2/1 gandalf=both")
    gandalf.menu("Seats")
    for _ in range(12):
        gandalf.tap(Key.BACK, seconds=0.2)
    assert (gandalf.page.name, rig.waiting) == ("status", [("saruman", "attack")])


def test_what_to_put_back_stays_up_while_others_play_on(rig, duel):
    rig.play(scripts.HARMLESS_TURN)
    rig.amend(3, "no-push")
    rig.wait(1)
    rig.play(f"{rig.state.priority}=neither")
    rig.wait(60)
    assert "No push, not No crush" in duel[0].text


def test_a_swap_leaves_the_main_panel_by_itself_with_the_next_result(rig, duel):
    rig.play(scripts.HARMLESS_TURN)
    rig.amend(3, "no-push")
    rig.wait(1)
    rig.play(f"{rig.state.priority}=neither gandalf=0/3 gandalf=both saruman=0/3 saruman=both")
    rig.wait(10)
    assert duel[0].page.name == "status"


def test_a_new_game_closes_every_menu(rig, duel):
    duel[0].menu("Game", "New game")
    rig.table.do(TABLE, Start("finale"))
    duel[0].press("OK")
    assert duel[0].page.name == "ask mode"


def test_the_self_test_may_begin_while_back_is_down(rig):
    table = rig.panel("table")
    table.menu("Machine")
    rig.wait(1)
    table.push(Key.BACK, True)
    table.tap(table.labels["Self-test"])
    table.push(Key.BACK, False)
    rig.wait(1)
    assert "Press the top-left key" in table.text


def test_back_turns_a_long_menu_to_its_last_page(rig, duel):
    table = duel[0]
    table.menu("Game")
    first_page = table.labels
    table.press("More")
    assert table.labels != first_page
    table.back()
    assert table.labels == first_page
