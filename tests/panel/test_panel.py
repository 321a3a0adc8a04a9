"""Taps, holds, repeats and sleep, on a panel whose pages and table are the test's own."""

import random

import pytest
from msgspec.structs import replace

from companion.devices.port import Key, KeyEvent
from companion.engine.questions import (
    Option,
)
from companion.errors import IllegalError, UnsureError
from companion.panel import choosing
from companion.panel.draw.screens import Banner
from companion.panel.memory import (
    FOREVER,
    Chosen,
    Trail,
    go,
    remember,
)
from companion.panel.page import Page, Surroundings, back, soft
from companion.panel.pages import alerts, orders, questions
from companion.panel.panel import Panel
from companion.table.seats import Free
from companion.table.snapshot import Notice, Urgency
from companion.text.messages import Reader
from tests.panel.staging import (
    BACK,
    BL,
    BR,
    TL,
    TR,
    asked,
    order,
    pad,
    sealed,
    top,
)


def sends(text, **marks):
    return soft(text, Free(text))._replace(**marks)


class Bench:
    """A panel that has been up since 100, and the commands that it has sent."""

    def __init__(self, monkeypatch):
        self.view, self.offers, self.history = pad().view, None, None
        self.sent, self.error, self.cover, self.choices = [], None, None, 0
        keys = {
            TL: sends("plus", repeats=True),
            TR: sends("once", once=True),
            BR: sends("plain"),
            BL: soft("Peek", remember(peeking="a")),
        }
        self.page = Page("page", Banner("Hi"), keys, back(Free("back")))
        places = (
            questions.second_thoughts_page,
            alerts.complaint,
            self._menu,
            lambda _: self.cover,
            self._page,
        )
        monkeypatch.setattr(choosing, "PLACES", places)
        self.panel = Panel(self, Surroundings(shuffle=None), 100)

    def _menu(self, sight):
        return top(sight) if sight.memory.places else None

    def _page(self, sight):
        self.choices += 1
        return replace(self.page, screen=Banner("Secret")) if sight.memory.peeking else self.page

    def do(self, command):
        self.sent.append(command.seat)
        self.last = command
        if self.error:
            raise self.error
        return self.view

    def give(self, *acts):
        """Put these on the lower right key, and let it settle by 102."""
        self.page = replace(self.page, keys={**self.page.keys, BR: soft("given", *acts)})
        self.at(101)

    def at(self, now):
        return " ".join(each.text for each in self.panel.draw(now).placed)

    def down(self, key, now):
        self.panel.key(KeyEvent(key, True, self.panel._meanings.layout), now)

    def up(self, key, now):
        self.panel.key(KeyEvent(key, False, 0), now)

    def tap(self, key, *moments):
        for now in moments:
            self.down(key, now)
            self.up(key, now)


@pytest.fixture
def bench(monkeypatch):
    return Bench(monkeypatch)


def test_the_secret_of_the_shuffle_is_sixteen_random_bytes(bench):
    assert bench.panel.sight.memory.salt is None
    assert (
        Panel(bench, Surroundings(shuffle=random.Random(1)), 0).sight.memory.salt
        == random.Random(1).randbytes(16).hex()
    )
    assert isinstance(Surroundings().shuffle, random.SystemRandom)


def test_a_key_settles_sooner_after_ones_own_press_than_after_anothers_change(bench):
    bench.tap(BR, 100.29, 100.31)
    assert bench.sent == ["plain"]
    for draws in True, False:
        start = 110 + 10 * draws
        bench.page, bench.sent = replace(bench.page, about=draws), []
        bench.at(start) if draws else bench.up(TL, start + 20)
        start += 20 * (not draws)
        bench.tap(BR, start + 0.39, start + 0.41)
        assert bench.sent == ["plain"]
    bench.give(go(lambda _: replace(bench.page, name="next", keys={BR: sends("next")})))
    bench.at(135)
    bench.tap(BR, 140, 140.29, 140.31)
    assert bench.sent == ["plain", "next"]


def test_a_double_press_counts_once_only_on_a_key_that_asks_for_that(bench):
    bench.tap(TR, 101, 101.1, 101.3)
    bench.tap(BR, 103, 103.1)
    assert bench.sent == ["once", "once", "plain", "plain"]


def test_a_panel_dims_after_five_minutes_and_goes_dark_after_fifteen(bench):
    assert bench.panel.wake_at == 400
    assert [bench.panel.frame(now).dim for now in (399.99, 400, 401)] == [False, True, True]
    assert bench.panel.wake_at == 1000
    assert [bool(bench.at(now)) for now in (999.99, 1000, 1001)] == [True, False, False]
    assert bench.panel.wake_at == FOREVER


@pytest.mark.parametrize(("now", "sent"), [(399.99, ["plain"]), (400, []), (401, [])])
def test_the_press_that_wakes_a_panel_does_nothing_else(bench, now, sent):
    bench.tap(BR, now)
    assert (bench.sent, bench.panel.frame(now).dim) == (sent, False)


def test_any_change_at_the_table_or_a_page_that_must_be_seen_wakes_a_panel(bench):
    for now, version, dim in (500, 1000, False), (900, int("1000"), True), (901, 19, False):
        bench.view = pad(version=version).view
        assert bench.panel.frame(now).dim is dim
    bench.page = replace(bench.page, wakes=True)
    assert not bench.panel.frame(5000).dim


def test_back_acts_as_it_is_let_go_and_opens_the_menu_if_held(bench):
    bench.down(BACK, 101)
    assert (bench.sent, bench.panel.wake_at) == ([], 101.6)
    bench.up(TL, 101.5)
    assert bench.sent == []
    bench.up(BACK, 101.59)
    assert bench.sent == ["back"]
    for start, held in (110, 0.6), (120, 0.7):
        bench.down(BACK, start)
        assert "Menu" in bench.at(start + held)
        bench.up(BACK, start + held)
        bench.tap(BACK, start + held + 0.31)
        assert (bench.sent, bench.panel.page.name) == (["back"], "page")


def test_tapping_out_of_menus_does_not_run_on_into_taking_back(bench):
    bench.tap(BACK, 101, 101.59, 102.1, 104, 104.6)
    assert bench.sent == ["back"] * 3


@pytest.mark.parametrize(
    "edit",
    [
        remember(trail=Trail("x", (TL,))),
        go(lambda _: Page("m", Banner(""), {}, back(Free("back")))),
    ],
)
def test_quick_taps_of_back_all_count_within_a_menu_or_an_answer(bench, edit):
    bench.give(edit)
    bench.tap(BR, 102)
    bench.tap(BACK, 103, 103.1)
    assert bench.sent == ["back"] * 2


def test_a_held_key_repeats_until_it_is_let_go(bench):
    bench.down(TL, 101)
    assert bench.panel.wake_at == 101.5
    counts = []
    for now in 101.49, 101.5, 101.64, 101.7:
        bench.at(now)
        counts.append(len(bench.sent))
    assert counts == [1, 2, 2, 3]
    bench.up(BR, 101.7)
    bench.up(TR, 101.7)
    bench.at(101.9)
    bench.up(TL, 101.9)
    assert bench.panel.wake_at == 102.9
    bench.at(102.2)
    assert bench.sent == ["plus"] * 4


@pytest.mark.parametrize(
    "stop",
    [
        lambda bench: bench.panel.let_go(),
        lambda bench: bench.down(BACK, 101.3),
        lambda bench: bench.down(BR, 101.3),
        lambda bench: setattr(bench, "view", pad(winner="a").view),
    ],
)
def test_a_repeat_ends_with_its_device_another_press_or_its_game(bench, stop):
    bench.down(TL, 101)
    stop(bench)
    bench.at(101.5)
    assert bench.sent.count("plus") == 1


def test_a_key_that_does_not_repeat_acts_once_however_long_it_is_held(bench):
    bench.down(BR, 101)
    bench.at(101.6)
    assert bench.sent == ["plain"]


def test_a_refusal_stops_the_keys_other_acts_and_is_shown(bench):
    bench.give(Free("first"), Free("second"))
    bench.error = IllegalError("No.")
    bench.tap(BR, 102)
    assert (bench.sent, bench.at(102)) == (["first"], "Not done No. OK")


def test_a_doubt_is_asked_about_and_then_sent_as_confirmed_for_that_version(bench):
    bench.give(Free("first"), Free("second"))
    bench.error = UnsureError("It costs.")
    bench.tap(BR, 102)
    assert bench.panel.page.screen.prompt == "It costs. Go on?"
    bench.error = None
    bench.tap(BR, 103)
    assert (bench.sent, bench.last) == (["first"] * 2, Free("first", version=20, confirmed=True))


def test_the_rest_of_a_burst_that_was_refused_dismisses_nothing(bench):
    bench.tap(BR, 101)
    bench.error = IllegalError("No.")
    bench.tap(BR, 101.5, 102.4, 103.3)
    assert (bench.sent, bench.panel.page.name) == (["plain"] * 2, "Not done")
    bench.tap(BR, 104.4)
    assert bench.panel.page.name == "page"


def test_a_notice_waits_for_a_burst_and_is_not_lost_to_it(bench):
    bench.tap(BR, 101)
    notice = Notice(21, "News.", Urgency.PASSING)
    bench.view = pad(notice=notice).view
    bench.at(101.1)
    bench.view = pad().view
    bench.at(101.2)
    assert bench.panel.sight.memory.reminder is None
    bench.cover, bench.view = Page("cover", Banner("Cover")), pad(notice=notice).view
    assert "Hi" in bench.at(101.5)
    bench.view = pad().view
    assert (bench.at(102), bench.panel.sight.memory.reminder) == ("Cover", notice)


@pytest.mark.parametrize("other", [TR, BACK])
def test_another_key_ends_a_burst(bench, other):
    bench.tap(BR, 101)
    bench.cover = Page("cover", Banner("Cover"))
    bench.page = replace(
        bench.page,
        keys=bench.page.keys | {TR: soft("once", remember(focus="b"))._replace(once=True)},
    )
    bench.at(101.1)
    bench.tap(other, 101.2)
    assert ("Cover" in bench.at(101.3)) is (other is BACK)


def test_a_secret_is_covered_by_letting_go_of_peek_and_of_no_other_key(bench):
    bench.down(BL, 101)
    for key in TL, TR, BR, BACK:
        bench.tap(key, 102)
        assert "Secret" in bench.at(102)
    bench.up(BL, 102)
    assert "Secret" not in bench.at(102)


def test_a_lost_device_covers_the_secret_and_forgets_back_at_once(bench):
    bench.down(BL, 101)
    bench.down(BACK, 101)
    bench.panel.let_go()
    assert "Secret" not in bench.at(101)
    assert "Hi" in bench.at(102)


def test_the_page_that_a_press_chose_is_drawn_without_being_chosen_again(bench):
    bench.at(101)
    before = bench.choices
    bench.down(BR, 101.5)
    first = bench.panel.draw(101.5)
    assert bench.choices - before == 2
    assert bench.panel.draw(101.5) is first
    assert bench.choices - before == 3


@pytest.mark.parametrize(
    ("now", "view", "is_chosen_again"),
    [(101.2, None, False), (101.25, None, True), (101.3, None, True), (101, pad().view, True)],
)
def test_that_page_is_chosen_again_if_the_table_or_the_time_has_moved_on(
    bench, now, view, is_chosen_again
):
    bench.page = replace(bench.page, until=101.25)
    bench.down(BR, 101)
    bench.page, bench.view = replace(bench.page, screen=Banner("New")), view or bench.view
    assert ("New" in bench.at(now)) is is_chosen_again


def test_a_change_at_the_table_in_the_middle_of_a_press_is_seen(bench):
    later = pad(version=21).view

    def place(sight):
        bench.view = later
        return Page("menu", Banner(str(sight.view.version)))

    bench.give(go(place))
    bench.down(BR, 102)
    assert bench.panel.page.screen.text == "21"


def test_a_menu_with_nothing_left_to_show_closes_and_so_does_the_one_beneath(bench):
    bench.give(go(lambda _: Page("first", Banner(""))), go(lambda _: None), go(lambda _: None))
    bench.down(BR, 102)
    bench.at(103)
    assert (bench.panel.page.name, len(bench.panel.sight.memory.places)) == ("first", 1)


def test_an_answer_waits_for_back_to_be_let_go_and_a_held_back_drops_it(bench):
    bench.view = pad(questions=[asked()]).view
    bench.give(remember(unsent=Chosen("q-a", asked().question, Option(1, "1"), 104, 20)))
    bench.tap(BR, 102)
    bench.down(BACK, 103.9)
    assert "Back changes it" in bench.at(104.2)
    assert "Menu" in bench.at(105)


def test_an_order_is_read_at_once_on_a_new_page_and_later_on_one_that_was_up(bench):
    def show(now, id_, name):
        bench.page = orders.with_all(pad(orders=[order(id_)]), Page(name, Banner("Hi")))
        bench.at(now)

    for now, id_, name in (101, 1, "page"), (110, 2, "zed"), (120, 3, "abe"), (130, 3, "abe"):
        show(now, id_, name)
    assert bench.panel.sight.memory.orders == {(1, 10): 103, (2, 10): 110, (3, 10): 120}


def test_the_self_test_takes_over_the_keys_the_screen_and_the_piezo(bench):
    bench.give(remember(testing=True))
    bench.tap(TL, 101.5)
    bench.down(BR, 103)
    assert (bench.at(104), bench.panel.wake_at) == ("Let go", 107)
    bench.up(BR, 104)
    for key in *Key, TL:
        bench.tap(key, 104)
    assert bench.panel.frame(104).tune.notes[0] == (2637, 150)
    bench.tap(TL, 105)
    assert bench.at(106) == "Self-test Every key and the screen are well. OK"
    assert (bench.sent, bench.panel.frame(106).tune) == (["plus"], None)


def test_the_same_screen_is_drawn_again_in_another_language(bench):
    bench.give(remember(testing=True))
    bench.down(BR, 102)
    assert bench.at(102) == "Let go"
    bench.view = pad(reader=Reader(language="de")).view
    assert bench.at(102) != "Let go"


@pytest.mark.parametrize(("first", "second"), [(TL, BR), (BR, TL)])
def test_a_burst_whose_key_has_gone_swallows_no_other_keys_press(bench, first, second):
    bench.tap(first, 101)
    bench.page = replace(bench.page, keys={second: bench.page.keys[second]})
    bench.view = pad(secrets=(sealed(),)).view
    bench.at(101.1)
    bench.tap(second, 101.2)
    assert sorted(bench.sent) == ["plain", "plus"]


@pytest.mark.parametrize(("first", "second"), [(TL, BR), (BR, TL)])
def test_another_key_that_stays_begins_a_burst_of_its_own(bench, first, second):
    bench.tap(first, 101)
    bench.tap(second, 101.5)
    bench.cover = Page("cover", Banner("Cover"))
    bench.page = replace(bench.page, keys={second: bench.page.keys[second]})
    bench.view = pad(secrets=(sealed(),)).view
    assert "Hi" in bench.at(102.4)


def test_a_key_that_a_repeat_has_changed_settles_as_after_ones_own_press(bench):
    def do(command):
        bench.sent.append(command.seat)
        keys = bench.page.keys | {BR: sends(f"after {len(bench.sent)}")}
        bench.page = replace(bench.page, keys=keys)
        return bench.view

    bench.do = do
    bench.down(TL, 101)
    bench.at(101.5)
    bench.tap(BR, 101.79, 101.81)
    assert bench.sent == ["plus", "plus", "after 2"]


def test_a_sight_is_used_again_only_at_the_same_moment_and_for_the_same_table(bench):
    look = bench.panel._look
    assert look(101) is look(float("101"))
    assert [look(now).memory.now for now in (102, 101.5)] == [102, 101.5]
    bench.view = pad().view
    assert look(101.5).view is bench.view
