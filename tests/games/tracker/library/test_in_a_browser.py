"""Trackers on phones, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.games.tracker.library import scenes
from tests.games.tracker.library.browsing import (
    follow,
    stands_at,
    step,
    stepper,
    touch,
    type_answer,
    type_into,
    unfold,
)
from tests.games.tracker.library.support import OURS, TROLLS

LIFE = "players.p1.life"


@pytest.fixture
def at(served, phones):
    def at(seat, path="/"):
        return phones.open(served.url + path, served.tokens.get(seat))

    return at


def test_two_phones_play_life_totals_to_the_end(served, at):
    served.join("table")
    host = at("table", "/new")
    with host.page.expect_navigation():
        host.tap("Start Life totals")
    host.play("table=2")
    guest = at(None)
    guest.join("p2")
    assert host.tap(host.page.locator("#join-p1")).ok
    for by in (-5, -1, -1):
        step(host, LIFE, by)
    stands_at(guest, "p1", 33)
    type_into(guest, "players.p2.life", 12, "Take off")
    type_into(guest, "players.p2.damage.p1", 21, "Set to it")
    stands_at(host, "p2", 7)
    expect(host.page.locator(".standings .p2 .mark")).to_have_text("Slain")
    host.play("table=p1")
    guest.shows("Player 1 wins", "h1")
    follow(guest, "See how it went")
    told = "Life. Player 1 goes from 40 to 33. Player 2 goes from 40 to 7."
    expect(guest.page.get_by_role("img", name=told)).to_be_visible()


def test_two_phones_play_a_dungeon_crawl_to_the_end(served, at):
    scenes.start(served, "dungeon", players=2)
    served.ok("free", {"seat": "p1"}, "p1")
    served.join("p1", beside="table")
    ann, bob = at("p1"), at("p2")
    type_answer(ann, "p1", 10)
    type_answer(bob, "p2", 4)
    type_answer(ann, "p1", 73)
    bob.shows("Waiting for Player 2")
    assert "73" not in bob.page.locator("#glance").inner_text()
    type_answer(bob, "p2", 18)
    bob.shows("73", ".news")
    expect(ann.page.locator(".standings .p2 i")).to_have_text("1")
    bob.play("p2=next")
    type_into(bob, "players.p2.health", 9, "Take off")
    stands_at(ann, "p2", 0)
    ann.shows("Exhausted", ".standings")
    ann.play("p1=next p1=next")
    bob.shows("Round 2")
    unfold(ann, "End the game")
    assert ann.tap(ann.page.locator("#end [value='\"won\"']")).ok
    expect(bob.page.locator(".verdict")).to_be_visible()
    assert served.rig.state.winner == "won"


def test_quick_taps_show_at_once_all_count_and_undo_as_one(served, at, rig):
    scenes.start(served, "life", players=2)
    phone, held = at("p1"), []
    phone.page.route("**/api/add", lambda route: held.append(route))
    minus = stepper(phone, LIFE).locator('[value="-1"]')
    touch(phone, minus)
    for _ in range(6):
        minus.tap()
    expect(stepper(phone, LIFE).locator(".aside")).to_have_attribute("data-showing", "33")
    expect(stepper(phone, LIFE).locator("legend")).to_have_attribute(
        "data-showing", "\N{MINUS SIGN}7"
    )
    assert rig.state.players["p1"]["life"] == 40
    held[0].continue_()
    phone.page.unroute("**/api/add")
    stands_at(phone, "p1", 33)
    rig.undo()
    stands_at(phone, "p1", 40)
    expect(stepper(phone, LIFE).locator(".aside")).not_to_have_attribute("data-showing", "33")


@pytest.mark.parametrize("scene", ["skirmish", "finale-pool"])
def test_a_stepper_stays_under_the_thumb_from_the_first_tap(served, at, scene):
    scenes.start(served, scene, "p1=4 p2=4" if scene == "skirmish" else "table=1")
    phone = at("p1")
    first = phone.page.locator(".side fieldset").first
    before = first.bounding_box()
    step(phone, first.get_attribute("name"), 1)
    stands_at(phone, "p1", 1)
    assert first.bounding_box() == before


def test_the_tools_and_a_called_vote_are_seen_by_all(served, at, rig):
    scenes.start(served, "toolbox", players=3)
    phone, screen = at("p1"), at(None, "/table")
    unfold(phone, "Dice, coin and timer")
    phone.page.get_by_label("Dice", exact=True).fill("4")
    phone.page.get_by_label("Sides").fill("10")
    assert phone.tap(phone.page.locator("#dice button")).ok
    screen.shows("Player 1 rolls 4d10", ".toss")
    expect(screen.page.locator(".toss b")).to_have_text(str(rig.table.view().aside.toss.result))
    assert phone.tap("30 s").ok
    expect(screen.page.locator(".countdown b")).to_have_attribute("data-showing", "0:30")
    rig.wait(31)
    screen.skip(31)
    expect(screen.page.locator(".countdown b")).to_have_attribute("data-showing", "Time!")
    unfold(phone, "Call a secret pick")
    touch(phone, phone.page.locator(".takers .p3 input"))
    assert phone.tap("Secret vote").ok
    served.play("p2=No")
    phone.play("p1=No")
    screen.shows("2 votes", ".news")


def test_a_tracker_is_written_mended_saved_edited_and_downloaded(served, at, tmp_path):
    served.join("table")
    phone = at("table", "/new")
    page, text = phone.page, phone.page.get_by_label("Its file")
    follow(phone, "Your own trackers")
    follow(phone, "Write, paste or upload one")
    expect(page.locator(".screens svg").first).to_be_visible()
    (file := tmp_path / "gold.toml").write_text(OURS.replace("start", "strat"), "utf-16")
    page.get_by_label("upload").set_input_files(file)
    phone.shows("Line 7", "#mistake")
    touch(phone, phone.button("Show me the line"))
    page.keyboard.insert_text("start = 8")
    page.reload()
    expect(text).to_have_value(OURS.replace("5 # from the bank", "8"))
    expect(page.locator("#recovered")).to_be_visible()
    with page.expect_navigation():
        phone.tap(page.get_by_role("button", name="Save", exact=True))
    follow(phone, "Edit Gold rush")
    unfold(phone, "Add something")
    unfold(phone, "Secret picks")
    touch(phone, phone.button("a heading for each secret choice"))
    phone.shows("is new", "#added")
    edited = text.input_value()
    with page.expect_navigation():
        touch(phone, page.get_by_role("button", name="Save", exact=True))
    with page.expect_download() as download:
        touch(phone, page.get_by_role("link", name="Download Gold rush"))
    assert download.value.path().read_text() == edited and "[picks." in edited
    with page.expect_navigation():
        phone.tap("Start Gold rush")
    stands_at(phone, "p2", 8)


def test_an_army_is_entered_kept_and_brought_again(served, at):
    scenes.start(served, "skirmish")
    phone = at("p2")
    page = phone.page
    follow(phone, "Choose your pieces")
    touch(phone, page.get_by_role("button", name="Leave out").first)
    page.get_by_label("The piece's name").last.fill("Cave troll")
    page.get_by_label("Wounds").nth(1).fill("3")
    page.get_by_label("How many?").nth(1).fill("2")
    page.get_by_label("Keep it for next time").fill("Moria")
    with page.expect_navigation():
        phone.tap("Bring these pieces")
    served.play("p1=5 p2=5")
    step(phone, "pieces.cave-troll.wounds", -1)
    assert served.rig.state.pieces.keys() == {"ranger-captain", "cave-troll", "cave-troll-2"}
    scenes.start(served, "skirmish")
    follow(phone, "Choose your pieces")
    follow(phone, "Moria")
    with page.expect_navigation():
        phone.tap("Bring these pieces")
    served.play("p1=5 p2=5")
    assert served.rig.state.pieces["cave-troll"] == {"wounds": 3}


def test_a_kept_army_changes_only_once_its_player_agrees(served, at):
    def trolls_kept():
        return served.get("/army?tracker=skirmish&army=moria").text.count('value="Cave troll"')

    scenes.start(served, "skirmish")
    served.post("/army/save", {"name": "Moria", "pieces": TROLLS}, "p2")
    tonight = at("p2")
    tonight.page.goto(f"{served.url}/army?seat=p2&army=moria")
    touch(tonight, tonight.button("Leave out").first)
    with tonight.page.expect_navigation():
        tonight.tap("Bring these pieces")
    assert trolls_kept() == 2

    editor = at("p2")
    editor.page.goto(f"{served.url}/army?tracker=skirmish&army=moria")
    touch(editor, editor.button("Leave out").first)
    editor.page.once("dialog", lambda dialog: dialog.dismiss())
    with editor.page.expect_event("dialog") as asked:
        editor.tap("Keep this army")
    assert "replaces the kept army 'Moria'" in asked.value.message
    assert trolls_kept() == 2
    editor.page.once("dialog", lambda dialog: dialog.accept())
    with editor.page.expect_navigation():
        touch(editor, editor.button("Keep this army"))
    assert trolls_kept() == 1


def test_a_link_waits_for_the_taps_that_have_yet_to_be_sent(served, at, rig):
    scenes.start(served, "life", players=2)
    phone, held = at("p1"), []
    phone.page.route("**/api/add", lambda route: held.append(route))
    minus = stepper(phone, LIFE).locator('[value="-1"]')
    touch(phone, minus)
    minus.tap()
    minus.tap()
    touch(phone, phone.page.get_by_role("link", name="History"))
    held[0].continue_()
    phone.page.unroute("**/api/add")
    phone.page.wait_for_url("**/history")
    assert rig.state.players["p1"]["life"] == 37
