"""A phone that holds several seats keeps each one's secrets from the others."""

from html.parser import HTMLParser

import msgspec
import pytest
from playwright.sync_api import expect

from tests.support import scripts
from tests.support.games import replay_file
from tests.support.programs import ROOT


def share(served, *seats):
    """One phone for them all."""
    for seat in seats:
        served.tokens[seat] = served.ok("join", {"seat": seat}, "table")["token"]


def test_the_gate_shuts_after_each_answer_and_after_a_peek(served, phone_of):
    served.start("duel", seated=False)
    share(served, "gandalf", "saruman")
    served.play("table=own saruman=gandalf")
    phone = phone_of("table")
    phone.unfold("Pass to Saruman")
    phone.play("saruman=3/0")
    phone.shows("Pass to Saruman")
    expect(phone.page.locator(".question[data-seat=saruman]")).to_be_hidden()
    served.play("saruman=0/3 saruman=both")
    phone.shows("peek or change")
    expect(phone.button("Peek")).to_be_hidden()
    phone.unfold("Pass to Saruman")
    phone.skip(1)
    phone.button("Peek").hover()
    phone.page.mouse.down()
    expect(phone.page.locator(".secret")).to_be_visible()
    phone.page.mouse.up()
    expect(phone.page.locator("[data-gate][open]")).to_have_count(0)


CONTROLS = "main :is(button, summary):visible:not(:disabled, [data-gate] .place *)"
WATCH = """() => {
    window.seen = [];
    const look = () => document.querySelectorAll(".secret, [data-private]").forEach((each) => {
        if (each.checkVisibility({ visibilityProperty: true })) seen.push(each.innerText);
    });
    const everything = { subtree: true, attributes: true, childList: true };
    new MutationObserver(look).observe(document.body, everything);
    window.confirm = () => false;
}"""
MIDDLE = """(control) => {
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
# A section tells of its opening a moment later, and so does this one, which is behind it in line.
TOGGLED = """() => new Promise((done) => {
    Object.assign(document.createElement("details"), { ontoggle: done, open: true });
}).then(() => {})"""
DUEL = "table=own saruman=gandalf saruman=3/0"
FINALE = scripts.finale("eleanor", skills=["execute"])
SHARERS = {"duel": ("gandalf", "saruman"), "finale": ("hero1", "sauron")}
STEPS = {
    "a hint is owed": ("duel", DUEL),
    "a spell is sealed": ("duel", f"{DUEL} saruman=0/3 saruman=both gandalf=2/1"),
    "a card is sealed": ("finale", f"{FINALE} sauron=hack"),
}


def stop_the_clock(phone):
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 3)


def open_gate(phone, gate):
    gate.tap()
    phone.page.evaluate(TOGGLED)
    phone.skip(0.5)
    expect(phone.page.locator("[data-gate][data-showing]")).to_have_count(1)


def double_tap(phone, control, gap=0.18):
    middle = control.evaluate(MIDDLE)
    for pause in (gap, 0.5):
        phone.page.touchscreen.tap(*middle)
        phone.page.evaluate(TOGGLED)
        phone.skip(pause)


@pytest.mark.parametrize("step", STEPS)
def test_no_double_tap_on_a_shared_phone_shows_a_secret(served, phone_of, rig, step):
    game, script = STEPS[step]
    served.start(game, seated=False)
    share(served, *SHARERS[game])
    served.play(script)
    phone = phone_of("table")
    stop_the_clock(phone)
    phone.page.evaluate(WATCH)
    # Changes are turned down, so that every control is tried at this very step.
    for address in ("**/api/*", "**/language"):
        phone.page.route(address, lambda route: route.fulfill(status=409, json={"error": "No."}))
    controls, at = phone.page.locator(CONTROLS), 0
    while at < controls.count():  # which grows as sections open
        double_tap(phone, controls.nth(at))
        assert phone.page.evaluate("seen") == [], controls.nth(at).inner_text()
        at += 1
    assert at > 3
    gate = phone.page.locator("[data-gate] > summary").first
    double_tap(phone, gate, gap=0.4)  # too slow for the guard on every tap
    assert phone.page.evaluate("seen") == []
    open_gate(phone, gate)


@pytest.mark.parametrize("card", ["anticipate", "volley"])
def test_a_double_tap_on_her_card_does_not_reach_his_peek(served, phone_of, card):
    served.start("finale", seated=False)
    share(served, "hero1", "sauron")
    served.join("hero2")
    served.play(f"{scripts.finale('eleanor', 'thalin')} sauron=hack")
    phone = phone_of("table")
    stop_the_clock(phone)
    open_gate(phone, phone.page.locator("summary", has_text="Pass to Eleanor"))
    middle = phone.option("hero1", card).evaluate(MIDDLE)
    phone.page.touchscreen.tap(*middle)
    phone.page.locator("#sealed-hero1").wait_for(state="attached")
    phone.page.evaluate(WATCH)
    phone.page.touchscreen.tap(*middle)
    phone.skip(0.5)
    assert phone.page.evaluate("seen") == []
    assert not phone.page.locator("[data-gate][open]").count()


class Guarded(HTMLParser):
    """Whether each secret, Peek and private question on a page lies behind a shut gate."""

    def __init__(self, page):
        super().__init__()
        self.found, self._sections = [], []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        marks = dict(attrs)
        if tag == "details":
            self._sections.append("data-gate" in marks and "open" not in marks)
        if marks.keys() & {"data-private", "data-peek"} or marks.get("class") == "secret":
            self.found.append(any(self._sections))

    def handle_endtag(self, tag):
        if tag == "details":
            self._sections.pop()


@pytest.mark.parametrize(
    "name",
    ["duel-own-seer-waits", "duel-tracked-wall", "finale-cards-anticipate-1", "finale-later-02"],
)
def test_at_every_step_of_a_game_a_shared_phone_has_its_secrets_behind_gates(web, name):
    play = replay_file(ROOT / "tests" / "records" / f"{name}.json")
    dice = {"dice": "real"} if play.game.id == "duel" else {}
    web.start(play.game.id, rules=msgspec.to_builtins(play.rules) | dice, seated=False)
    share(web, *web.view()["seats"])
    found = []
    for move in play.moves:
        if move.question:
            web.play(f"{move.entry.seat}={move.entry.answer}")
        else:
            web.ok("correct", {"path": move.entry.correct, "value": move.entry.value}, "table")
        found += Guarded(web.get("/", "table").text).found
    assert found and all(found)


def test_a_trackers_picks_are_behind_gates_too(web):
    web.start("battle-plans", "table=2", seated=False)
    share(web, "p1", "p2")
    web.ok("call", {"pick": "plan", "seats": ["p1", "p2"]}, "table")
    web.play("p1=7")
    assert Guarded(web.get("/", "table").text).found == [True] * 4  # two questions, a secret, Peek


def test_a_decided_game_offers_only_a_peek_at_a_sealed_choice(web):
    web.start("duel", seated=False)
    share(web, "gandalf", "saruman")
    web.play("table=own saruman=neither saruman=3/0 saruman=both")
    assert "peek or change" in web.get("/", "table").text
    web.ok("correct", {"path": "wizards.gandalf.wounds_left", "value": 0}, "table")
    assert "sealed: peek</small>" in web.get("/", "table").text


def test_a_gate_that_shuts_between_two_parts_says_that_there_is_more(web):
    web.start("battle-plans", "table=2", seated=False)
    share(web, "p1", "p2")
    web.ok("call", {"pick": "plan", "seats": ["p1", "p2"]}, "table")
    assert "more to choose" not in web.get("/", "table").text
    web.play("p1=7")
    assert web.get("/", "table").text.count("more to choose") == 1
    web.play("p1=5 p1=poison p1=shield")
    assert "more to choose" not in web.get("/", "table").text
