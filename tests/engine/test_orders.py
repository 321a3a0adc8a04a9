"""The words of an order, and how the open orders are stored."""

import pytest
from msgspec.structs import replace

from companion.engine.orders import (
    Instruction,
    Order,
    Orders,
    Shift,
    ShownOrder,
    Step,
    already_moved,
)
from companion.text.messages import joined, msg, plural
from tests.engine.toys import read_back

LOSE = Step("Lose 3 cards", 4, brief="Lose 3", verb="lose", by=-3)
LOSE_MORE = Step("Lose 2 cards", 6, verb=read_back("lose"), by=-2)
GAIN = Step("Gain 1 card", 9, brief="Gain 1", verb="gain", by=1)
SHUFFLE, CUT = Step("Shuffle"), Step("Cut")
TOTALS = {"total": "7 in your pool", "brief_total": "7 left"}


def order(*steps, to=7, **more):
    return Order("a", "pool", steps, to=to, **more)


@pytest.mark.parametrize(
    ("given", "text", "brief"),
    [
        (order(LOSE), "Lose 3 cards.", "Lose 3."),
        (order(LOSE, **TOTALS), "Lose 3 cards: 7 in your pool.", "Lose 3: 7 left."),
        (order(LOSE, total="7 in all"), "Lose 3 cards: 7 in all.", "Lose 3: 7 in all."),
        (order(LOSE, ends="10 to 7", **TOTALS), "10 to 7: lose 3 cards.", "10 to 7: lose 3."),
        (order(LOSE, LOSE_MORE), "Lose 3 cards, then 2.", "Lose 3, then 2."),
        (order(LOSE, GAIN), "Lose 3 cards, then gain 1 card.", "Lose 3, then gain 1."),
        (order(GAIN, LOSE_MORE), "Gain 1 card, then lose 2 cards.", "Gain 1, then lose 2 cards."),
        (order(SHUFFLE, CUT, to=0), "Shuffle, then cut.", "Shuffle, then cut."),
        (order(SHUFFLE, CUT, to=None), "Shuffle. Then cut.", "Shuffle. Then cut."),
        (order(LOSE, alone="Ouch."), "Ouch.", "Ouch."),
        (order(LOSE, alone="Ouch.", brief_alone="Ow."), "Ouch.", "Ow."),
    ],
)
def test_an_order_is_one_sentence_in_full_and_in_brief(given, text, brief):
    assert (given.text, given.shown().text, given.shown().brief) == (text, text, brief)


@pytest.mark.parametrize(
    ("given", "apart"),
    [
        (order(LOSE, **TOTALS), ("Lose 3", "7 in your pool.", "7 left.")),
        (order(CUT, total="7 in all"), ("Cut", "7 in all.", "7 in all.")),
        (order(LOSE, ends="10 to 7", **TOTALS), ("Lose 3", "10 to 7.", "10 to 7.")),
        (order(LOSE), ("", "", "")),
        (order(LOSE, GAIN, **TOTALS), ("", "", "")),
        (order(LOSE, alone="Ouch.", **TOTALS), ("", "", "")),
    ],
)
def test_only_a_single_step_stands_apart_from_its_total(given, apart):
    shown = given.shown()
    assert (shown.move, shown.total, shown.brief_total) == apart


def test_an_order_is_as_new_as_its_last_step():
    given = order(LOSE, LOSE_MORE, GAIN, id=5, model=True, alone="Go.")
    assert given.shown() == ShownOrder(5, "a", (4, 6, 9), "Go.", "Go.", "", "", "", True)
    assert given.version == given.shown().version == 9
    assert given.subject == Shift("a", "pool").subject == ("a", "pool")


@pytest.mark.parametrize(
    ("seen", "left"),
    [
        (3, order(LOSE, GAIN, ends="9 to 7")),
        (4, order(GAIN)),
        (8, order(GAIN)),
        (9, None),
        (10, None),
    ],
)
def test_only_the_steps_that_were_seen_are_done(seen, left):
    assert order(LOSE, GAIN, ends="9 to 7").after(seen) == left


@pytest.mark.parametrize(
    ("difference", "words"),
    [(1, "Draw 1 card"), (2, "Draw 2 cards"), (0, "Ann, drop 0"), (-3, "Ann, drop 3")],
)
def test_a_changed_instruction_is_made_up_for_by_the_difference(difference, words):
    more = plural("Draw {n} card", "Draw {n} cards", 0)
    draw = Instruction("a", "hand", more=more, fewer=msg("{who}, drop {n}", who="Ann", n=0))
    assert draw.adjustment(difference) == words


def test_words_with_no_place_for_the_difference_stay_as_they_are():
    draw = Instruction("a", "hand", more=joined(" ", ["Draw", "again"]))
    assert (draw.adjustment(2), draw.adjustment(-2)) == ("Draw again", "")


def test_a_piece_that_its_maker_has_moved_goes_without_saying():
    assert already_moved("a", "pool", -2) == Instruction("a", "pool", by=-2, implied=True)


def test_only_the_orders_that_changed_are_stored_and_the_rest_come_back_in_their_order():
    first, done, third = (order(step, id=id_) for id_, step in enumerate((LOSE, GAIN, CUT), 1))
    changed = replace(first, steps=(SHUFFLE,))
    old, new = Orders((first, done, third), 3), Orders((changed, third, order(CUT, id=4)), 4)
    stored = new.as_change_to(old)
    assert stored == Orders((changed, order(CUT, id=4)), 4, kept=(3,))
    assert old.changed_by(stored) == new
