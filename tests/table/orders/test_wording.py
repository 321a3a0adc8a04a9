"""The order that one shift of a piece, or of an instruction, comes to."""

import pytest
from msgspec.structs import replace

from companion.engine.orders import Instruction, Order, Piece, Shift, Step, already_moved
from companion.table.orders import pieces, shifts
from companion.table.orders.instructions import for_instructions, in_doubt
from companion.text.messages import msg


def pile(value, **more):
    def step(was):
        return f"Add {value - was}" if value > was else f"Take {was - value}"

    return replace(Piece("pile", "p1", value, step, f"Count {value}", f"{value} in all"), **more)


def pool(value, **more):
    return pile(value, ends=lambda was: f"Pool {was} to {value}", **more)


def model(place, **more):
    return replace(Piece("pile", "p1", place, lambda was: f"Go from {was} to {place}"), **more)


def gain(by, **more):
    return replace(Instruction("p1", "pile", f"Gain {by}", f"Return {by}", by), **more)


def moved(by):
    return already_moved("p1", "pile", by)


def shift(was=None, *done, **more):
    return Shift("p1", "pile", was, done=done, **more)


def back(was, *undone, done=(), **more):
    return Shift("p1", "pile", was, undone, done, rewound=True, **more)


def text(order):
    return order and order.text


EARLIER = Order("p1", "pile", (Step("Gain 1", 3, was=4),), to=5, total="5 in all")
FROM_ANYWHERE = "Make it 7 in all."


@pytest.mark.parametrize(
    ("piece", "change", "alone", "after_another"),
    [
        (pile(7), shift(), "Count 7.", "Count 7."),
        (pile(7, usual=True), shift(), None, None),
        (pile(7, usual=True), shift(astray=True), "Count 7.", "Count 7."),
        (pile(7, set_out=""), shift(), None, None),
        (pile(7), shift(7), None, "Gain 1: 5 in all."),
        (pile(7), shift(5), "Add 2: 7 in all.", "Gain 1, then add 2: 7 in all."),
        (pile(7), shift(9), "Take 2: 7 in all.", "Gain 1, then take 2: 7 in all."),
        (pile(7), shift(5, gain(2)), "Gain 2: 7 in all.", "Gain 1, then gain 2: 7 in all."),
        (pile(7), shift(5, gain(1)), "Add 2: 7 in all.", "Gain 1, then add 2: 7 in all."),
        (pile(7), shift(5, gain(3)), "Add 2: 7 in all.", "Gain 1, then add 2: 7 in all."),
        (pile(7, step=lambda _: ""), shift(5), None, FROM_ANYWHERE),
        (pile(7, step=lambda _: ""), shift(9), None, FROM_ANYWHERE),
        (pile(7, implied=True), shift(5), None, FROM_ANYWHERE),
        (pile(7), shift(5, moved(2)), None, FROM_ANYWHERE),
        (
            pile(7),
            shift(2, moved(3), gain(2)),
            "Gain 2: 7 in all.",
            "Gain 1, then add 5: 7 in all.",
        ),
        (pile(7), back(5, moved(1), done=(moved(3),)), None, FROM_ANYWHERE),
        (model("b"), shift("a"), "Go from a to b.", "Gain 1, then go from a to b."),
        (model("b"), shift("a", moved(0)), None, None),
        (model("b", set_out="Put it on b"), back("a"), "Go from a to b.", "Put it on b."),
        (model("b"), back("a"), "Go from a to b.", "Go from a to b."),
        (
            pile(7),
            back(9, gain(2)),
            "Return 2: 7 in all.",
            "Make it 7 in all: return 2, if you had moved them.",
        ),
        (
            pile(7),
            back(9, moved(2)),
            "Take 2: 7 in all.",
            "Make it 7 in all: take 2, if you had moved them.",
        ),
        (pile(7), back(10, gain(2), gain(1)), "Return 2, then return 1: 7 in all.", FROM_ANYWHERE),
    ],
)
def test_a_players_order_tells_the_steps_and_the_total(piece, change, alone, after_another):
    assert text(pieces.for_piece(piece, None, change, owned=True)) == alone
    assert text(pieces.for_piece(piece, EARLIER, change, owned=True)) == after_another


@pytest.mark.parametrize(
    ("piece", "change", "alone", "after_another"),
    [
        (pool(7), shift(5), "Pool 5 to 7: add 2.", "Pool 5 to 7: add 2."),
        (pool(7), shift(5, gain(2)), "Pool 5 to 7: gain 2.", "Pool 4 to 7: gain 1, then gain 2."),
        (pool(7), shift(5, corrected=True), FROM_ANYWHERE, FROM_ANYWHERE),
        (pool(7), back(9, gain(2)), "Pool 9 to 7: return 2.", FROM_ANYWHERE),
        (pool(4), shift(5, gain(-1)), "Pool 5 to 4: gain -1.", "Gain 1, then gain -1: 4 in all."),
        (pile(7), shift(5), "Add 2: 7 in all.", "Gain 1, then add 2: 7 in all."),
        (pool(7, total=""), shift(5, corrected=True), "Pool 5 to 7: add 2.", "Pool 5 to 7: add 2."),
        (pool(7, total=""), back(5, done=(gain(2),)), *["Pool 5 to 7: gain 2."] * 2),
    ],
)
def test_nobodys_order_names_both_ends_or_only_the_total(piece, change, alone, after_another):
    assert text(pieces.for_piece(piece, None, change, owned=False)) == alone
    assert text(pieces.for_piece(piece, EARLIER, change, owned=False)) == after_another


@pytest.mark.parametrize(
    ("change", "steps"),
    [
        (shift(1, gain(2), gain(4)), [("Gain 2", 1), ("Gain 4", 3)]),
        (shift(3, *[gain(1)] * 4), [("Gain 1", 3), ("Gain 1", 4), ("Gain 1", 5), ("Gain 1", 6)]),
        (
            back(16, gain(2), gain(3), gain(4)),
            [("Return 2", 16), ("Return 3", 14), ("Return 4", 11)],
        ),
        (back(11, *[gain(1)] * 4), [("Take 4", 11)]),
        (back(5, gain(1), done=(gain(3),)), [("Add 2", 5)]),
        (shift(5, gain(2, again="Regain 2")), [("Gain 2", 5)]),
        (back(5, done=(gain(2, again="Regain 2"),), redone=True), [("Regain 2", 5)]),
        (back(5, done=(gain(2),), redone=True), [("Gain 2", 5)]),
        (back(5, done=(moved(2),), redone=True), [("Add 2", 5)]),
        (shift(5, gain(2, source="deck")), [("Gain 2", 5)]),
        (back(5, done=(gain(2, source="deck"),)), [("Add 2", 5)]),
        (shift(5, corrected=True), [("Add 2", 5)]),
    ],
)
def test_the_rules_words_are_used_while_they_tell_the_whole_way(change, steps):
    order = pieces.for_piece(pool(7), None, change, owned=True)
    assert [(step.text, step.was) for step in order.steps] == steps
    assert order.ends == ""


def test_an_order_carries_all_that_a_screen_or_a_program_needs():
    piece = pile(7, brief_total="7", in_state=True, model=True)
    change = shift(5, gain(2, brief="+2", verb="gain", source="deck"))
    step = Step("Gain 2", 0, 5, "+2", "gain", 2, source="deck")
    assert pieces.for_piece(piece, None, change, owned=True) == Order(
        "p1", "pile", (step,), to=7, total="7 in all", brief_total="7", in_state=True, model=True
    )
    mended = pieces.for_piece(piece, None, shift(5, corrected=True), owned=False)
    assert (mended.steps, mended.brief_alone) == ((Step("Make it 7", was=5),), "Make it 7.")
    assert pieces.made_so(piece, [step]).brief_alone == "Make it 7: +2, if moved."
    assert pieces.made_so(pile(7), [Step("Go")]).brief_alone == "Make it 7 in all: go, if moved."
    assert text(pieces.made_so(model("b"), [Step("One"), Step("Two"), Step("Three")])) == "Three."
    assert pieces.made_so(model("b", total="on b")).steps == (Step("Make it on b"),)
    assert pieces.made_so(model(3, set_out="Turn it")).steps == (Step("Turn it"),)


@pytest.mark.parametrize(
    ("piece", "count", "steps"),
    [
        (pile(7), 4, "1@1 2@2 3@3 4@4 Add 2@0"),
        (pile(7), 5, "1@1 2@2 3@3 4@4 5@5 Add 2@0"),
        (pile(7), 6, "Make it 30@2 3@3 4@4 5@5 6@6 Add 2@0"),
        (pile(7, total=""), 6, "3@3 4@4 5@5 6@6 Add 2@0"),
    ],
)
def test_an_order_has_six_steps_at_most(piece, count, steps):
    earlier = replace(EARLIER, steps=tuple(Step(str(n), n, 10 * n) for n in range(1, count + 1)))
    order = pieces.for_piece(piece, earlier, shift(5), owned=True)
    assert " ".join(f"{step.text}@{step.version}" for step in order.steps) == steps


@pytest.mark.parametrize(
    ("change", "is_netted"),
    [
        (shift(5, gain(1)), True),
        (shift(5, gain(2)), False),
        (shift(5), False),
        (back(5, done=(gain(1),)), False),
    ],
)
def test_only_new_play_that_the_rules_words_fall_short_of_would_be_netted(change, is_netted):
    assert pieces.would_net_play(pile(7), change) is is_netted


def test_a_shift_is_explained_by_what_is_done_less_what_is_undone():
    change = back(1000, gain(3), done=(gain(9),))
    assert [shifts.is_explained(change, n) for n in (1005, 1006, 1007)] == [False, True, False]
    assert not shifts.is_explained(shift("a"), "a")


@pytest.mark.parametrize("flag", ["rewound", "redone", "corrected", "astray"])
def test_two_shifts_start_where_the_first_did_and_keep_what_either_was(flag):
    flagged = {flag: True}
    assert shifts.merged(shift(1, **flagged), shift(2)) == shift(1, **flagged)
    assert shifts.merged(shift(1), shift(2, **flagged)) == shift(1, **flagged)


def test_what_is_both_undone_and_done_has_stood_once_for_each_time():
    first = back(1, gain(2), gain(3), gain(2), done=(gain(5), gain(1)))
    second = back(9, gain(4, verb="heal"), done=(gain(2), gain(4)))
    assert shifts.merged(first, second) == back(
        1, gain(3), gain(2), gain(4, verb="heal"), done=(gain(5), gain(1), gain(4))
    )


def push(by):
    more, fewer = msg("Push {n} more", n=0), msg("Pull {n} back", n=0)
    return Instruction("p1", "pile", f"Push {by}", f"Pull {by}", by, "Go", more=more, fewer=fewer)


SHUFFLE = Instruction("p1", "pile", "Shuffle")
PUSHED = Step("Push 2", brief="Go", by=2, way=1)
PULLED = Step("Pull 2", by=2, way=-1)
MAYBE_PULLED = Step("If already done: pull 2", by=2, way=-1, hedged=True)
MAYBE_PUSHED = Step("If not done yet: push 2", by=2, way=1, hedged=True)
SHUFFLED = Step("Shuffle", way=1)
UNSHUFFLED = Step("No need now: shuffle", way=-1, hedged=True)
OTHER = Step("Wait")


@pytest.mark.parametrize(
    ("earlier", "change", "steps"),
    [
        ([], shift(), []),
        ([], shift(None, push(2), SHUFFLE), [PUSHED, SHUFFLED]),
        ([], back(None, push(2)), [PULLED]),
        ([], back(None, SHUFFLE), []),
        ([OTHER, OTHER, PUSHED], back(None, push(2)), [OTHER, OTHER, MAYBE_PULLED]),
        ([PUSHED], back(None, push(3)), [PUSHED, Step("Pull 3", by=3, way=-1)]),
        ([SHUFFLED], back(None, push(2)), [MAYBE_PULLED]),
        ([SHUFFLED], back(None, SHUFFLE), [UNSHUFFLED]),
        ([OTHER], back(None, push(2)), [OTHER, PULLED]),
        ([PULLED], back(None, push(2)), [PULLED, PULLED]),
        ([OTHER, OTHER, PULLED], shift(None, push(2)), [OTHER, OTHER, MAYBE_PUSHED]),
        ([PUSHED], shift(None, push(2)), [PUSHED, PUSHED]),
        ([Step("Wait", by=2)], shift(None, push(2)), [Step("Wait", by=2), PUSHED]),
        ([replace(PULLED, by=3)], shift(None, push(2)), [replace(PULLED, by=3), PUSHED]),
        ([replace(PULLED, by=1)], shift(None, push(2)), [replace(PULLED, by=1), PUSHED]),
        ([UNSHUFFLED], shift(None, SHUFFLE), [SHUFFLED]),
        ([], shift(None, push(2), redone=True), [PUSHED]),
        (
            [],
            shift(None, SHUFFLE, redone=True),
            [Step("If not done yet: shuffle", way=1, hedged=True)],
        ),
        ([], back(None, push(2), done=(push(7),)), [Step("Push 5 more")]),
        ([], back(None, push(7), done=(push(2),)), [Step("Pull 5 back")]),
        ([], back(None, push(2), push(5), done=(push(6),)), [PULLED, Step("Push 1 more")]),
        ([], back(None, push(5), done=(push(6), push(2))), [Step("Push 1 more"), PUSHED]),
        (
            [],
            back(None, push(2), push(4), push(1), done=(push(8), push(9))),
            [PULLED, Step("Push 7 more"), Step("Push 5 more")],
        ),
        ([], back(None, gain(1), done=(gain(2),)), []),
    ],
)
def test_an_instruction_is_given_reversed_or_adjusted(earlier, change, steps):
    before = Order("p1", "pile", tuple(earlier)) if earlier else None
    assert for_instructions(before, change) == (Order("p1", "pile", (*steps,)) if steps else None)


def test_an_order_that_nothing_changes_is_the_same_one_and_a_doubt_is_added_only_once():
    order = Order("p1", "pile", (PUSHED, MAYBE_PULLED), id=4)
    assert for_instructions(order, shift()) is order
    assert in_doubt(order).steps == (MAYBE_PUSHED, MAYBE_PULLED)
