"""Which presses count, which page is chosen, and keeping a key under a finger."""

import pytest
from msgspec.structs import replace

from companion.devices.port import KeyEvent
from companion.panel import bursts, choosing, presses
from companion.panel.bursts import Burst, Presented
from companion.panel.draw.canvas import Box, Canvas
from companion.panel.draw.screens import Banner
from companion.panel.face import PLAIN, Face, face_of
from companion.panel.memory import (
    Permit,
)
from companion.panel.page import Page, Surroundings, soft
from companion.panel.presses import Meanings, Repeat
from companion.text.messages import Reader
from tests.panel.staging import (
    ANN,
    TL,
    TR,
    pad,
    sealed,
)


def page(left="A", right="B", name="page", **more):
    return Page(name, Banner(""), {TL: soft(left), TR: soft(right)}, **more)


def test_the_first_layout_is_any_but_zero(monkeypatch):
    monkeypatch.setattr(presses.secrets, "randbelow", lambda limit: limit - 1)
    assert Meanings().layout == 65535
    monkeypatch.setattr(presses.secrets, "randbelow", lambda limit: 0)
    assert Meanings().layout == 1


def test_layouts_wrap_past_zero_and_a_key_counts_on_each_since_it_took_its_meaning():
    meanings, seen = Meanings(), []
    meanings.layout = 65533
    for right in "BCCDE":
        meanings.show(page(right=right), 0, True)
        seen.append(meanings.layout)
    assert seen == [65534, 65535, 65535, 1, 2]
    layouts = 65533, 65534, 65535, 0, 1, 2, 3
    assert [n for n in layouts if meanings.counts(KeyEvent(TL, True, n), 9)] == [65534, 65535, 1, 2]
    assert [n for n in layouts if meanings.counts(KeyEvent(TR, True, n), 9)] == [2]


@pytest.mark.parametrize(
    ("own", "final", "settled"), [(True, False, 10.3), (False, False, 10.4), (True, True, 11)]
)
def test_a_key_with_a_new_meaning_is_deaf_for_a_moment(own, final, settled):
    meanings = Meanings()
    meanings.show(page(final=final), 10, own)
    press = KeyEvent(TL, True, meanings.layout)
    assert [meanings.counts(press, at) for at in (settled - 0.01, settled, 20)] == [
        False,
        True,
        True,
    ]
    meanings.pressed_once(TL, 20)
    assert [meanings.counts(press, at) for at in (20.24, 20.25)] == [False, True]


def test_a_held_key_repeats_ninety_nine_times_while_it_keeps_its_meaning():
    repeat = Repeat.of(page(), TL, 10)
    assert (repeat.due, repeat.next(20).due) == (10.5, 20.15)
    assert [repeat.holds_on(page(left)) for left in "0AZ"] == [False, True, False]
    held = []
    for _ in range(101):
        held.append(repeat.holds_on(page()))
        repeat = repeat.next(0)
    assert held == [True] * 99 + [False] * 2


def test_anothers_news_covers_any_page_but_one_whose_keys_count(monkeypatch):
    counter = Page("counter", Banner(""), {TL: soft("+")._replace(repeats=True), TR: soft("B")})
    news, nothing = page(name="news", yields=True), None

    def chosen(*pages):
        monkeypatch.setattr(choosing, "PLACES", tuple(lambda _, each=each: each for each in pages))
        return choosing.choose(pad())[0].name

    assert chosen() == "status"
    assert chosen(news) == chosen(nothing, news, page(), counter) == "news"
    for before in range(4):
        assert chosen(*[nothing] * before, news, counter, page()) == "counter"
    assert chosen(news, nothing, counter) == "counter"
    assert chosen(page(), counter) == "page"


def test_the_topmost_menu_shows():
    places = tuple(lambda _, name=name: page(name=name) for name in "xyz")
    assert choosing.choose(pad(places=places))[0].name == "z"


def test_a_game_without_a_face_has_a_plain_one():
    sight = pad(state=None)
    assert face_of(replace(sight, surroundings=Surroundings())) is PLAIN
    assert not (PLAIN.pads_report or PLAIN.shows_awaited or PLAIN.has_moved_on(None))
    assert (PLAIN.result(None, "a"), PLAIN.gist(None, "a"), PLAIN.result_seconds) == ((), "", 8)


@pytest.mark.parametrize(("height", "count"), [(7, 0), (8, 2), (23, 4), (24, 6), (40, 10)])
def test_a_plain_face_lists_as_many_facts_as_two_columns_hold(monkeypatch, height, count):
    monkeypatch.setattr("companion.panel.face.listed_facts", lambda _: [("N", "1")] * 12)
    canvas = Canvas(Reader())
    PLAIN.own(None, "a", canvas, Box(0, 0, 128, height))
    assert [each.text for each in canvas.placed].count("N") == count


@pytest.mark.parametrize("written", ["table", "headline"])
def test_a_face_must_have_both_its_table_and_its_headline(written):
    with pytest.raises(TypeError):
        type("Half", (Face,), {written: lambda *_: ""})()


SIGHT = pad()
OTHER = page("X", name="other")


def shown(on, later=None, waiting=None):
    """A page on show, whose place will give `later`."""
    return Presented(on, lambda _: later, SIGHT.view, waiting)


def keyed(text="A", **marks):
    return Page("page", Banner(""), {TL: soft(text)._replace(**marks)})


@pytest.mark.parametrize(
    ("pressed_on", "first", "begins"),
    [
        (shown(page()), page(right="C"), True),
        (shown(page()), page("0"), False),
        (shown(page()), page("Z"), False),
        (shown(page(), page()), OTHER, False),
        (shown(page(), page(), "".join(["oth", "er"])), OTHER, True),
        (shown(page(), None, "other"), OTHER, False),
        (shown(page(), page(), "a"), OTHER, False),
        (shown(page(), page(), "z"), OTHER, False),
        (shown(keyed(repeats=True), keyed(repeats=True)), OTHER, True),
        (shown(keyed(repeats=True), page("Z")), OTHER, False),
        (shown(keyed(series=(5,))), keyed("Z", series=tuple(range(5, 6))), True),
        (shown(keyed(series=5)), keyed(series=4), False),
        (shown(keyed(series=5)), keyed(series=6), False),
        (shown(keyed(series=5)), Page("bare", Banner("")), False),
    ],
)
def test_a_press_begins_a_burst_if_its_key_is_still_there(pressed_on, first, begins):
    assert bursts.begun(TL, pressed_on, SIGHT, shown(first)) == (
        Burst(TL, pressed_on, 101) if begins else None
    )


@pytest.mark.parametrize("fact", [{"game_id": 6}, {"game_id": 8}, {"winner": "a"}, {"holders": {}}])
def test_no_burst_outlives_its_game_its_undecided_state_or_its_seat(fact):
    sight, aim = pad(**fact), shown(page(), page())
    first = Presented(page(), None, sight.view)
    assert bursts.steadied(Burst(TL, aim, 101), sight, first) == (first, (TL, None, 101))


def test_a_burst_goes_on_until_a_press_uses_its_key_up():
    def after(pressed_on, first):
        return bursts.continued(Burst(TL, "aim", 100.5), pressed_on, SIGHT, shown(first))

    assert (
        after(shown(page()), page())
        == after(shown(page(), None, "other"), OTHER)
        == (TL, "aim", 101)
    )
    assert after(shown(page(), page()), OTHER) == (TL, "aim", 101)
    assert after(shown(page()), OTHER) == (TL, None, 101)
    assert after(shown(keyed(series=5)), OTHER) is None


def test_what_would_cover_a_burst_waits_until_it_pauses():
    aim, other, same = shown(page(), page(right="C")), shown(OTHER), shown(page(right="D"))
    for burst in None, Burst(TL, aim, 100), Burst(TL, aim, 99):
        assert bursts.steadied(burst, SIGHT, other) == (other, None)
    assert bursts.steadied(Burst(TL, None, 101), SIGHT, other) == (other, (TL, None, 101))
    assert bursts.steadied(Burst(TL, aim, 101), SIGHT, same) == (same, (TL, same, 101))
    kept, burst = bursts.steadied(Burst(TL, aim, 100.01), SIGHT, other)
    assert (kept.page, kept.waiting, burst.aim.page) == (page(right="C"), "other", page(right="C"))


def test_a_page_that_its_place_has_given_up_is_kept_only_if_no_secret_is_in_question():
    def kept(on, **facts):
        return bursts.steadied(Burst(TL, shown(on), 101), pad(**facts), shown(OTHER))[0].page is on

    assert kept(page())
    assert not kept(page(needs=Permit("a", "q", 7)))
    for fact in (
        {"secrets": (sealed(),)},
        {"private": {"a": 1}},
        {"holders": {"b": ANN}},
        {"own_seats": ("A",)},
    ):
        assert not kept(page(), **fact)
