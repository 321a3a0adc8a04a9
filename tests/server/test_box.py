"""The Box page and the form of house rules, by HTTP and by keys."""

import gzip
import http.client
import tomllib
from contextlib import closing, suppress

import pytest

from companion.games.duel.printing.printout import printout
from companion.storage import caretaker, database, folder
from companion.table.shelf import Flip
from tests.server.support import Web
from tests.storage.support import finish_a_duel, records, until
from tests.support.games import GAMES, download
from tests.support.process import CODE, Running, companion
from tests.support.rig import Rig
from tests.support.scripts import OWN_BOARD

AT_THE_MACHINE = {"base_url": "http://localhost:8080"}
FIRST_ASIDE = {"name": "before-restore-1.sqlite3"}
CHINESE = 'attacks = [{push = 1, crush = 0, word = "火"}, {push = 0, crush = 1, word = "Огонь"}]'


@pytest.fixture
def box(web):
    web.join("table")
    return web


def send(web, backup, **options):
    return web.client.post("/box/restore", data=backup, **web._as("table", options))


def one_game_then_another(box):
    """Gives a backup of the first."""
    finish_a_duel(box.rig)
    backup = box.get("/box/backup", "table").data
    box.rig.start("duel", f"{OWN_BOARD} gandalf=3/0")
    return backup


def reopened(web):
    assert web.rig.opened.must_reopen
    web.rig.restart()
    again = Web(web.rig)
    again.tokens = web.tokens
    return again


def test_the_box_is_the_tables_alone(box):
    box.start("duel")
    for seat, status in ((None, 401), ("gandalf", 403)):
        assert "for the host" in box.get("/box?examine=1", seat).text
        for path in ("/box/backup", "/box/board.pdf"):
            assert box.get(path, seat).status_code == status
        for path in (
            "/box/restore",
            "/box/aside/restore",
            "/box/aside/delete",
            "/box/make-room",
            "/box/backup/allow",
            "/box/power-off",
            "/presets",
            "/new",
        ):
            assert box.post(path, {"game": "duel"}, seat).status_code == status


def test_a_restore_is_confirmed_on_the_tables_panel_and_can_be_reversed(box, rig):
    table, pad = rig.panel("table"), rig.panel("pad-1")
    backup = one_game_then_another(box)
    before = records(rig.table)
    assert send(box, backup).status_code == 200
    offer = {"id": rig.table.view().restore.id}
    assert box.post("/box/restore/confirm", offer, "table").status_code == 403
    assert "It has 1 game" in table.text and "Restore" not in pad.labels
    table.press("Restore")
    box = reopened(box)
    assert records(rig.table) == {1: before[1]}
    assert "Restored: 1 game" in table.text
    assert "2 games" in box.get("/box", "table").text

    assert box.post("/box/aside/restore", FIRST_ASIDE, "table").status_code == 200
    assert "Bring games back?" in table.text
    table.press("Restore")
    reopened(box)
    assert records(rig.table) == before
    assert [each.option.value for each in rig.table.view(rig.phone("gandalf")).secrets] == ["3/0"]


def test_a_restore_is_confirmed_on_the_machine_itself_even_if_it_was_sent_twice(box, rig):
    backup = one_game_then_another(box)
    for _ in range(2):
        send(box, backup, headers={"Idempotency-Key": "once"})
    offer, version = {"id": rig.table.view().restore.id}, rig.table.view().version
    assert box.post("/box/restore/confirm", offer, "table", **AT_THE_MACHINE).status_code == 200
    assert reopened(box).view("table")["version"] > version + 1
    assert rig.table.view().game_id == 1


def test_a_request_that_is_sent_again_after_a_restore_still_counts_once(box, rig):
    backup, once = one_game_then_another(box), {"headers": {"Idempotency-Key": "start"}}
    box.post("/api/games", {"game": "life"}, "table", **once)
    send(box, backup)
    offer = {"id": rig.table.view().restore.id}
    confirming = AT_THE_MACHINE | {"headers": {"Idempotency-Key": "confirm"}}
    box.post("/box/restore/confirm", offer, "table", **confirming)
    box = reopened(box)
    assert box.post("/box/restore/confirm", offer, "table", **confirming).status_code == 200
    assert box.post("/api/games", {"game": "life"}, "table", **once).status_code == 200
    assert rig.table.view().game_id == 1


def test_a_restore_that_is_declined_or_replaced_does_nothing(box, rig):
    table, backup = rig.panel("table"), one_game_then_another(box)
    send(box, backup)
    first = {"id": rig.table.view().restore.id}
    send(box, download(rig))
    assert box.post("/box/restore/confirm", first, "table", **AT_THE_MACHINE).status_code == 409
    table.press("No")
    assert not rig.table.view().restore and not list(rig.folder.glob("*.offered.draft"))
    rig.restart()
    assert rig.table.view().game_id == 2
    assert not folder.numbered(rig.folder, folder.BEFORE_RESTORE)


def test_the_running_companion_takes_a_restore_in_and_keeps_its_phones(tmp_path):
    with Running(tmp_path, "--build", "phones") as server:
        token = server.join("table")
        server.api("games", {"game": "duel"}, token)
        backup = server.request("/box/backup", token=token)[1]
        server.api("games", {"game": "finale"}, token)
        assert server.request("/box/restore", backup, token)[0] == 200
        (offer,) = tmp_path.glob("*.offered.draft")
        assert (
            server.request("/box/restore/confirm", {"id": offer.name.partition(".")[0]}, token)[0]
            == 200
        )

        def game():
            with suppress(OSError, http.client.HTTPException):
                return server.api("state", token=token)["state"]["game"]

        until(lambda: game() == "duel")


def test_the_doctor_gives_remedies_and_the_page_the_version(box, monkeypatch):
    monkeypatch.setattr("companion.appliance.doctor.checks.LEAST_ROOM", 2**62)
    page = box.get("/box?examine=1", "table").text
    assert "is full; make room" in page and "Table Companion 0." in page
    assert "Power off" not in page


def test_power_off_asks_first_and_tells_a_failure(tmp_path):
    replies = ["The machine refused.", None]
    with Rig(tmp_path, power_off=lambda: replies.pop(0)) as rig:
        (web := Web(rig)).join("table")
        sent = [web.post("/box/power-off", {"confirmed": bool(n)}, "table") for n in range(3)]
    assert [each.status_code for each in sent] == [428, 400, 200]
    assert sent[1].json["error"] == "The machine refused." and not replies


def wounds(rig):
    return rig.state.wizards["gandalf"].wounds_left


def form(rules, **more):
    return {"game": "duel", "rules": rules, **more}


def test_a_preset_is_kept_and_offered_on_the_page_and_the_panel(box, rig):
    assert box.post("/presets", form({"wounds": "7"}, name="Quick"), "table").status_code == 200
    rig.restart()
    table, box = rig.panel("table"), Web(rig)
    box.join("table")
    assert "Wounds each: 7" in box.get("/new", "table").text
    table.find("More", "Presets", "Quick")
    assert wounds(rig) == 7
    assert (
        box.post("/presets/delete", form({}, name="quick", confirmed=True), "table").status_code
        == 200
    )
    assert box.post("/new", form({}, name="Quick"), "table").status_code == 404


def test_rules_from_the_form_are_remembered_listed_and_printed(box, rig):
    box.post("/new", form({"radius": "4", "attacks.0.word": "Grond"}), "table")
    assert 'value="Grond"' in box.get("/new/duel", "table").text
    assert "Grond" in box.get("/rules").text
    assert 'href="/rules' in box.get("/new").text
    printed = box.get("/box/board.pdf?game=1&paper=letter", "table").data
    assert printed == box.get("/box/board.pdf?preset=Last used&paper=Letter", "table").data
    assert printed != box.get("/box/board.pdf?paper=Letter", "table").data
    rig.start("finale")
    assert "Grond" in box.get("/rules/1").text and "Grond" not in box.get("/rules").text
    assert printed == printout(rig.table.history.rules(1)[1], "Letter").pdf


def test_the_usual_rules_hold_everywhere_and_under_every_preset(box, rig):
    box.post("/presets", form({"wounds": "7"}, name="Quick"), "table")
    box.post("/new/usual", form({"wounds": "12", "attacks.0.word": "Grond"}), "table")
    rig.start("duel")
    assert wounds(rig) == 12
    box.post("/new", form({}, name="Quick"), "table")
    assert (wounds(rig), rig.inside.play.rules.attacks[0].word) == (7, "Grond")


def test_usual_rules_that_clash_with_a_changed_file_give_way_to_it(box, rig):
    box.post("/new/usual", form({"radius": "2"}), "table")
    rig.house = {"duel": {"start": {"gandalf": [0, 3]}}}
    rig.restart()
    assert "Duel is back to the rules file" in rig.table.view().notice.text
    rig.start("duel")
    assert rig.inside.play.rules.radius == 3


def test_a_switch_that_is_put_back_leaves_the_file_to_decide(rig):
    (dice,) = GAMES.find("duel").switches
    for _ in range(2):
        rig.do(Flip("duel", dice))
    rig.house = {"duel": {"dice": "real"}}
    rig.restart()
    rig.start("duel")
    assert rig.inside.play.rules.dice == "real"


def test_a_word_that_panels_cannot_draw_is_pointed_out_as_it_is_entered(box, tmp_path):
    warning = "Panels cannot draw 火, so they will show “?”"
    for path in ("/new", "/new/usual", "/presets"):
        asked = box.post(path, form({}, more=CHINESE, name="Ours"), "table")
        assert asked.status_code == 428 and warning in asked.json["error"]
    log = box.ok("games", form(tomllib.loads(CHINESE)), "table")["log"]
    assert warning in log[-1]
    (file := tmp_path / "rules.toml").write_text(f"[duel]\n{CHINESE}", encoding="utf-8")
    checked = companion("check", file)
    assert checked.returncode == 0 and warning in checked.stdout


def test_a_word_that_the_charts_cannot_spell_is_pointed_out_before_printing(box):
    box.post("/presets", form({}, more=CHINESE, name="Ours", confirmed=True), "table")
    assert "font lacks letters of &#39;Огонь" in box.get("/box", "table").text


def test_a_backup_with_a_secret_waits_for_the_main_panel_and_is_told_for_good(box, rig):
    table, earlier = rig.panel("table"), one_game_then_another(box)
    asked = box.get("/box/backup", "table")
    assert asked.status_code == 428 and box.get(asked.location, "table").status_code == 409
    assert box.post("/box/backup/allow", {"id": asked.json["id"]}, "table").status_code == 403
    page = box.get("/box", "table").text
    assert "Give out a backup with secrets?" in page and "<b>localhost:80/box</b>" in page
    table.press("No")
    assert box.get(asked.location, "table").status_code == 404
    assert not list(rig.folder.glob("*.draft"))

    asked = box.get("/box/backup", "table")
    rig.play("gandalf=both")  # a secret that comes after the asking is not in it
    table.press("Allow")
    line = "The host's phone took a backup with this game's secrets."
    assert rig.table.view().notice.text == line
    assert asked.location in box.get("/box", "table").text
    backup = box.get(asked.location, "table").data
    assert earlier != backup
    rig.undo()
    send(box, backup)
    table.press("Restore")
    reopened(box)
    assert [each.option.value for each in rig.table.view(rig.phone("gandalf")).secrets] == ["3/0"]
    assert rig.table.history.told(2).story.count(line) == 1


def test_each_restore_sets_aside_games_that_can_be_brought_back_or_deleted(box, rig):
    table, backup = rig.panel("table"), one_game_then_another(box)
    for _ in range(2):
        send(box, backup)
        table.press("Restore")
        box = reopened(box)
    assert [each.holds[:6] for each in rig.opened.backups.asides()] == ["1 game", "2 game"]
    page = box.get("/box", "table").text
    assert page.index("Before restore 2") < page.index("Before restore 1")
    for name in (database.FILE_NAME, "../before-restore-1.sqlite3"):
        box.post("/box/aside/delete", {"name": name, "confirmed": True}, "table")
        assert box.post("/box/aside/restore", {"name": name}, "table").status_code == 404
    assert (rig.folder / database.FILE_NAME).exists()
    asked = box.post("/box/aside/delete", FIRST_ASIDE, "table")
    assert asked.status_code == 428 and "for good: 2 games" in asked.json["error"]
    box.post("/box/aside/delete", FIRST_ASIDE | {"confirmed": True}, "table")
    assert [each.name for each in rig.opened.backups.asides()] == ["before-restore-2.sqlite3"]


def test_a_card_that_fills_is_warned_of_and_room_can_be_made(box, rig, monkeypatch):
    table = rig.panel("table")
    for _ in range(2):
        finish_a_duel(rig)
        rig.opened.caretaker.tend()
    with monkeypatch.context() as patch:
        patch.setattr(folder, "room", lambda _: caretaker.LOW_ROOM)
        rig.opened.caretaker.tend()
        page = box.get("/box", "table").text
        assert "nearly full" in table.text and "nearly full" in page and "209.7 MB is free" in page
        box.post("/box/make-room", {}, "table")
        assert len(folder.copies(rig.folder)) == 1
    rig.opened.caretaker.tend()
    assert not rig.table.view().faults


def test_a_backup_that_is_sent_in_chunks_comes_to_its_end(served):
    served.join("table")
    headers = {"Authorization": f"Bearer {served.tokens['table']}"}
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=5)) as connection:
        connection.request("GET", "/box/backup", headers=headers)
        reply = connection.getresponse()
        assert reply.chunked and gzip.decompress(reply.read()).startswith(b"SQLite format 3")


@pytest.mark.parametrize("announced", [False, True])
def test_an_upload_past_the_room_or_the_limit_is_refused_in_words(served, monkeypatch, announced):
    served.join("table")
    monkeypatch.setattr(folder, "room", lambda _: folder.RESERVE + folder.MIB)
    headers = {"Authorization": f"Bearer {served.tokens['table']}"}
    if announced:
        headers |= {"Expect": "100-continue", "Content-Length": str(2**31)}
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=20)) as line:
        line.request("POST", "/box/restore", None if announced else bytes(40 * folder.MIB), headers)
        reply = line.getresponse()
        assert reply.status == 413
        assert (b"send less" if announced else b"no room") in reply.read()


def test_the_form_keeps_a_complaint_beside_its_field_and_enter_starts_nothing(served, phones):
    served.join("table")
    phone = phones.open(f"{served.url}/new", served.tokens["table"])
    phone.page.get_by_label("House rules of Wizards' Duel").tap()
    field = phone.page.get_by_label("Wounds each")
    field.fill("9")
    field.press("Enter")
    field.fill("100")
    assert phone.tap("Start Wizards' Duel").status == 400
    phone.skip(60)
    phone.shows("must be a whole number from 1 to 99", ".field + .reply")
    assert not served.rig.state
    field.fill("9")
    assert phone.tap("Start Wizards' Duel").ok
    assert wounds(served.rig) == 9


def test_enter_in_a_presets_name_saves_it(served, phones):
    served.join("table")
    phone = phones.open(f"{served.url}/new", served.tokens["table"])
    phone.page.get_by_label("House rules of Wizards' Duel").tap()
    phone.page.get_by_label("Wounds each").fill("3")
    phone.page.get_by_label("The preset's name").fill("Quick")
    phone.skip(1)
    phone.page.keyboard.press("Enter")
    phone.shows("With “Quick”")
    assert not served.rig.state


def test_a_stranger_who_wants_the_board_joins_on_the_box_page_itself(served, phones):
    served.join("table")
    owner = phones.open(f"{served.url}/new", served.tokens["table"])
    link = owner.page.get_by_role("link", name="Print the board").get_attribute("href")
    phone = phones.open(served.url)
    phone.page.goto(served.url + link)
    phone.hides(CODE)
    phone.join("table")
    phone.shows("PDF for the usual rules")


def test_the_box_page_gives_the_code_only_to_the_same_machine(box):
    assert CODE in box.get("/box", **AT_THE_MACHINE).text
    assert CODE not in box.get("/box").text


def test_a_phone_downloads_a_backup_and_sends_it_back(served, phones):
    served.join("table")
    finish_a_duel(served.rig)
    phone = phones.open(f"{served.url}/new", served.tokens["table"])
    phone.page.get_by_role("link", name="Box").tap()
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Download a backup").tap()
    phone.page.get_by_label("A backup to restore").set_input_files(download.value.path())
    assert phone.tap("Restore it").ok
    phone.shows("It holds 1 game")
    phone.shows("Press Restore on the main panel")
