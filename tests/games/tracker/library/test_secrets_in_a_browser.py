"""Roles, hands, purses and plans, under a thumb and on the television."""

import pytest
from playwright.sync_api import expect

from companion.server import assets
from tests.games.tracker.library import secret_scenes as scenes
from tests.games.tracker.library.browsing import follow, touch, type_answer, unfold
from tests.server.scenes import UNFOLD
from tests.server.support import sign_in
from tests.server.test_accessibility import CONTRAST, FLATTEN, OVERFLOW, SMALL_TARGETS, violations
from tests.server.test_layout import assert_fits
from tests.support.browser import PHONE

SEATS = [f"p{number}" for number in range(1, 8)]
HIDE_THE_TAB = 'document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))'


def hold(phone, within):
    """Press Peek, and give what is read aloud."""
    phone.page.evaluate("(url) => import(url).then(() => {})", assets.url("peek.js"))
    phone.skip(0.5)
    phone.page.locator(within).locator("[data-peek]").hover()
    phone.page.mouse.down()
    return phone.page.locator("#peeked").text_content()


def let_go(phone):
    phone.page.mouse.up()
    expect(phone.page.locator(".secret:visible")).to_have_count(0)
    expect(phone.page.locator("#peeked")).to_be_empty()


def own(served, seat):
    return served.view(seat)["private"][seat]


def test_seven_phones_play_hidden_roles_to_the_end(served, phones):
    served.start("hidden-roles", seated=False)
    table = {seat: phones.open(served.url) for seat in SEATS}
    host = table["p1"]
    host.join("p1")
    for seat in SEATS[1:3]:
        table[seat].join(seat)
    served.play("table=7")
    for seat in SEATS[3:]:  # these come after the deal
        table[seat].join(seat)
        table[seat].shows("Now another device must agree")
        assert not table[seat].page.locator(".secret").count()
    assert host.tap("Let 4 players in").ok

    roles = {}
    for seat, phone in table.items():
        roles[seat] = hold(phone, f"#sealed-{seat}").split()[1]
        expect(phone.page.locator(".secret")).to_be_in_viewport(ratio=1)
        let_go(phone)
        host.shows("Yet to look")
        assert phone.tap("I have looked").ok
    host.hides("Yet to look")
    assert sorted(roles.values()) == ["Assassin", "Merlin", *["Minion"] * 2, *["Servant"] * 3]
    evil = [seat for seat in SEATS if roles[seat] in ("Assassin", "Minion")]
    merlin = next(seat for seat in SEATS if roles[seat] == "Merlin")
    assert ", ".join(f"Player {seat[1]}" for seat in evil) in hold(table[merlin], "#pad")
    let_go(table[merlin])

    host.play("p1=next")
    for seat, phone in table.items():
        phone.play(f"{seat}=Approve")
    unfold(host, "Call a secret pick")
    for seat in evil:
        touch(host, host.page.locator(f"#call [value={seat}]"))
    for quest in range(3):
        if quest:
            served.ok("call", {"pick": "quest", "seats": evil}, "table")
        else:
            assert host.tap(host.page.locator("#call [value=quest]")).ok
        for seat in evil:
            table[seat].play(f"{seat}=Fail")
    served.play("table=evil")
    assert not host.page.locator(".cast").count()
    served.ok("enter", {"show": "all"}, "table")
    for phone in table.values():
        expect(phone.page.locator("#opened li > b")).to_have_text(list(roles.values()))
        expect(phone.page.locator("#opened .won")).to_have_count(3)
    host.page.goto(f"{served.url}/history/1")
    host.shows(f"Player {merlin[1]}'s role is Merlin", within="#was-secret")


def test_a_purse_changes_by_one_entry_and_never_shows_unasked(served, phone_of):
    scenes.purse(served, "p1=137 p2=1")
    phone, version = phone_of("p1"), served.view()["version"]
    assert "137" not in phone.page.locator("body").aria_snapshot()
    assert "137" in hold(phone, "#sealed-p1")
    phone.page.evaluate(HIDE_THE_TAB)
    phone.hides("137")
    let_go(phone)
    for _ in range(3):
        touch(phone, phone.button("One less"))
    assert phone.tap(phone.page.locator(".purse").get_by_role("button", name="Enter")).ok
    assert own(served, "p1")["counters"] == {"players.p1.spice": 134}
    assert served.view()["version"] == version + 1
    assert not phone.tap(phone.page.locator("[id^=own-do-charity] button")).ok
    expect(phone.page.locator("#refusal")).to_contain_text("That was not taken")
    served.ok("call", {"pick": "auction", "seats": ["p1", "p2"]}, "p1")
    phone.page.locator(".question [type=number]").fill("150")
    assert not phone.tap(phone.page.locator(".question .suggested")).ok
    expect(phone.page.locator("#refusal")).to_contain_text("That was not taken")
    assert "134" not in phone.page.locator("body").aria_snapshot()
    assert hold(phone, ".question") == "From 0 to 134"
    let_go(phone)
    type_answer(phone, "p1", 30)
    served.play("p2=1")
    assert own(served, "p1")["counters"] == {"players.p1.spice": 104}


def test_a_hand_is_played_given_and_put_back_face_down(served, phone_of):
    deck = {"hand": "secret", "cards": ["Duke", "Baron", "Count"]}
    served.start("tracker", rules={"title": "Plots", "players": 2, "decks": {"plots": deck}})
    phone = phone_of("p1")
    for held in (1, 2, 3):
        assert phone.tap("Draw from Plots").ok
        phone.shows(f"{held} in hand")
    unfold(phone, "3 cards in hand")
    phone.hides("Duke")
    assert sorted(hold(phone, ".hand").replace(".", "").split()[1::2]) == ["Baron", "Count", "Duke"]
    let_go(phone)
    for card, way, left in (
        ("Baron", "Give to", 2),
        ("Duke", "Put back", 1),
        ("Count", "Play face up", 0),
    ):
        touch(phone, phone.page.locator(f".fan [type=radio][value*={card}]"))
        assert phone.tap(way).ok
        expect(phone.page.locator(".fan label")).to_have_count(left)
    assert own(served, "p2")["hands"] == {"plots": ["Baron"]}
    assert served.view()["state"]["decks"]["plots"]["table"] == {"left": 1, "discards": ["Count"]}


def test_a_question_has_one_shape_whatever_is_in_the_hand(served, phone_of):
    scenes.hand(served)  # p1 has six kinds of card left, and p2 seven
    served.play("p1=next")
    shapes = []
    for seat, card in (("p1", "1 pip B"), ("p2", "1 pip A")):
        phone = phone_of(seat)
        fan = phone.page.locator(".question .fan")
        shapes.append((fan.aria_snapshot(), fan.bounding_box()["height"]))
        touch(phone, fan.locator(f"[type=radio][value*='{card}']"))
        assert phone.tap("Enter").ok
    assert shapes[0] == shapes[1]
    assert served.view()["state"]["revealed"]["answers"] == {
        "p1": {"card": "1 pip B"},
        "p2": {"card": "1 pip A"},
    }


def test_a_shared_phone_keeps_a_purse_behind_its_gate(served, phone_of):
    served.start("secret-purse", "table=2", seated=False)
    for seat in ("p1", "p2"):
        served.tokens[seat] = served.ok("join", {"seat": seat}, "table")["token"]
    served.play("p1=137 p2=1")
    phone = phone_of("table")
    expect(phone.page.locator(".purse:visible, [data-peek]:visible")).to_have_count(0)
    unfold(phone, "Pass to Player 1")
    phone.page.locator(".purse:visible").wait_for()
    assert "137" in hold(phone, "#sealed-p1")
    let_go(phone)
    touch(phone, phone.button("One more"))
    assert phone.tap(phone.page.locator(".purse:visible").get_by_role("button", name="Enter")).ok
    expect(phone.page.locator("[data-gate][open]")).to_have_count(0)
    assert own(served, "p1")["counters"] == {"players.p1.spice": 138}


def test_plans_turn_over_one_by_one_and_one_may_be_shown_early(served, phone_of):
    scenes.dials(served)
    television, phone = phone_of(None, "/table"), phone_of("p1")
    faces = television.page.locator(".plans b")
    expect(faces).to_have_count(1)
    served.play("p2=next")
    expect(faces).to_have_count(2)
    television.hides("K-turn")
    unfold(phone, "Show a plan now")
    assert phone.tap(phone.page.locator("#show-dial-red-leader")).ok
    expect(faces.last).to_contain_text("K-turn")


def test_the_pieces_from_the_army_form_each_get_a_dial(served, phone_of):
    served.start("dials")
    phone = phone_of("p1")
    follow(phone, "Choose your pieces")
    phone.shows("its own secret Dial")
    phone.page.get_by_label("The piece's name").last.fill("Gold two")
    phone.page.locator("li").nth(1).get_by_label("Hull").fill("5")
    with phone.page.expect_navigation():
        assert phone.tap("Bring these pieces").ok
    phone.play("p1=3 p1=K-turn")
    phone.shows("Gold two: Dial: Speed?")


def test_show_all_counts_in_and_turns_the_cards_over_in_turn(served, phones):
    scenes.unmasked(served)
    page = phones.open(f"{served.url}/table", reduced_motion="no-preference").page
    delays = "all => all.map((each) => parseFloat(getComputedStyle(each).animationDelay))"
    turns = page.locator("#opened li").evaluate_all(delays)
    assert turns == sorted(set(turns)) and turns[0] == 3 and len(turns) == 10
    assert page.locator(".story").evaluate_all(delays)[0] > turns[-1]


@pytest.mark.parametrize(
    "scene", [scenes.latecomers, scenes.unmasked, scenes.auction, scenes.hand, scenes.bag]
)
def test_the_pages_fit_and_are_accessible(served, browser, scene):
    scene(served)
    with browser.new_context(**PHONE | {"is_mobile": False}, reduced_motion="reduce") as context:
        sign_in(context, served.url, served.tokens["p1"])
        page = context.new_page()
        page.goto(served.url)
        assert page.evaluate("document.getAnimations().length") == 0
        page.evaluate(UNFOLD)
        page.evaluate(FLATTEN)
        assert violations(page) == []
        page.emulate_media(color_scheme="dark")
        assert violations(page, options=CONTRAST) == []
        assert page.evaluate(SMALL_TARGETS) == [] and page.evaluate(OVERFLOW) == 0
        page.goto(f"{served.url}/table")
        assert_fits(page)


def test_a_seated_phone_shows_the_size_of_the_party_without_scrolling(served, phone_of):
    scenes.roles(served, players=5)
    party = phone_of("p1").page.locator(".standings .table").get_by_text("Party")
    expect(party).to_be_in_viewport(ratio=1)
