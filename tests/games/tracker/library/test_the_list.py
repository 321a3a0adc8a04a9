"""Finding and hiding games, and the editor's examples and drafts."""

from types import SimpleNamespace

from playwright.sync_api import expect

from companion.games.tracker.documents.hiding import Hide
from companion.panel.pages import shelf
from companion.storage.restores import restore
from tests.games.tracker.library.browsing import touch, unfold
from tests.games.tracker.library.support import OURS, listed, refusal, save
from tests.support.games import back_up
from tests.support.rig import Rig


def hide(web, game, hidden=True, seat="table"):
    return web.post("/trackers/hide", {"game": game, "hidden": hidden}, seat)


def test_the_host_hides_any_game_but_the_last_and_brings_it_back(web):
    web.join("table")
    save(web)
    every = listed(web)
    assert hide(web, "life", seat=None).status_code == 401
    assert "did you mean 'life'" in refusal(hide(web, "lif"))
    for id_ in every[:-1]:
        assert hide(web, id_).status_code == 200
    assert "last game" in hide(web, every[-1]).json["error"]
    assert listed(web) == every[-1:]
    assert "on the list already" in save(web).json["error"]
    hide(web, "duel", hidden=False)
    assert listed(web) == ["duel", every[-1]]


def test_a_game_is_found_by_its_published_name_hidden_and_brought_back(served, phones):
    served.join("table")
    save(served, 'like = "Klondike: Café Édition"\n' + OURS)
    phone = phones.open(served.url + "/new", served.tokens["table"])
    offers, search = phone.page.locator(".offer:visible h2"), phone.page.get_by_label("Find a game")
    search.fill("cafe klond")
    expect(offers).to_have_text(["Gold rush"])
    unfold(phone, "Hide games")
    assert phone.tap("Hide Gold rush").ok
    expect(offers).to_have_count(0)
    assert phone.tap("Bring back Gold rush").ok
    expect(offers).to_have_text(["Gold rush"])
    search.fill("zzz")
    expect(phone.page.locator("#unfound")).to_be_visible()


def test_an_example_is_taken_out_again_and_no_draft_outlives_its_use(served, phones):
    served.join("table")
    phone = phones.open(served.url + "/new", served.tokens["table"])
    phone.page.goto(served.url + "/trackers/edit")
    page, text = phone.page, phone.page.get_by_label("Its file")
    starter = text.input_value()

    def drafts():
        return page.evaluate("Object.keys(localStorage).filter((key) => /^draft/.test(key)).length")

    unfold(phone, "Add something")
    unfold(phone, "Counters")
    touch(phone, phone.button("max = 99"))
    expect(text).to_have_value(starter + "max = 99\n")
    assert drafts() == 1
    touch(phone, phone.button("Take it out"))
    expect(text).to_have_value(starter)
    assert drafts() == 0
    text.fill(OURS)
    page.reload()
    touch(phone, phone.button("Throw it away"))
    expect(text).to_have_value(starter)
    assert drafts() == 0
    text.fill(OURS)
    with page.expect_navigation():
        touch(phone, page.get_by_role("button", name="Save", exact=True))
    assert drafts() == 0


def test_hiding_is_in_a_backup_and_holds_on_the_main_panel(rig, tmp_path_factory):
    rig.do(Hide("life"))
    rig.do(Hide("duel"))
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    back_up(rig.folder, rig.games, rig.folder / "whole")
    restore(elsewhere, rig.folder / "whole", rig.games)
    with Rig(elsewhere) as restored:
        sight = SimpleNamespace(offers=restored.table.offers)
        labels = {key.label.text for key in shelf._games(sight)}
        assert "Toolbox" in labels and not {"Life totals", rig.games.find("duel").title} & labels
        restored.start("life")
