"""The gate, and what Peek shows to whom."""

from functools import partial

import pytest

from companion.engine.past.labels import ActionName
from companion.panel.draw.screens import Banner
from companion.panel.memory import (
    Gate,
    Permit,
    leave,
)
from companion.panel.page import Page, back, soft
from companion.panel.pages import secrets
from tests.panel.staging import (
    ANN,
    BEN,
    BR,
    MAIN,
    TL,
    alone,
    does,
    labels,
    lasting,
    lines,
    main,
    pad,
    pixels,
    recalling,
    screen,
    sealed,
    shared,
    told,
    walked,
)

HERS = Permit("a", "q", 7)
SECRET = Page("secret", Banner("Rock"))


def guard(sight):
    return secrets.guarded(sight, "a", "q", SECRET, back(leave))


def peek(*held, **facts):
    return told(pad(secrets=held, peeking="a", **facts), secrets.peek_page)


def leaves(*held, **facts):
    """Every screen of a Peek that is held for long enough."""
    sight = pad(secrets=held, peeking="a", turning=("peek", 100), **facts)
    turns = [screen(recalling(sight, now=100 + 3 * at), secrets.peek_page) for at in range(4)]
    return list(dict.fromkeys(turns))


def cards(count, name="C"):
    return [lasting(f"{name}{at}", "hand") for at in range(count)]


def test_a_panel_is_shared_unless_it_is_one_players_and_has_not_been_passed_round_in_this_game():
    assert secrets.is_shared(shared())
    assert secrets.is_shared(main(holders={"a": MAIN, "b": BEN}))
    assert secrets.is_shared(pad(holders={"a": ANN, "b": ANN}))
    assert secrets.is_shared(pad(holders={}))
    assert not secrets.is_shared(alone())
    for game, is_shared in (None, False), (999, False), (1000, True), (1001, False):
        sight = pad(gate=Gate(shared_in=game), game_id=int("1000"))
        assert secrets.is_shared(sight) is is_shared


def test_a_secret_page_shows_at_once_on_its_owners_pad():
    assert guard(pad()) == Page("secret", Banner("Rock"), needs=HERS)


def test_a_shared_panel_shows_the_gate_in_place_of_a_secret():
    assert told(shared(), guard) == [
        "pass: Banner(Ann, above=Pass to, below=Others look away)",
        "BR I am Ann > gate [[a; q; 7]; a; 7]",
        "Back > leave",
        "asks",
    ]
    assert guard(shared()).asks == HERS
    assert guard(shared(gate=Gate(HERS))) == Page("secret", Banner("Rock"), needs=HERS)


@pytest.mark.parametrize(
    "other",
    [("b", "q", 7), ("A", "q", 7), ("a", "p", 7), ("a", "r", 7), ("a", "q", 6), ("a", "q", 8)],
)
def test_the_gate_is_shut_to_a_permit_for_another_seat_matter_or_game(other):
    assert guard(shared(gate=Gate(Permit(*other)))).name == "pass"


def test_the_gate_says_again_only_to_whoever_had_the_panel_last():
    for last, word in (None, "Pass to"), ("p1", "Pass to"), ("p2", "Again"), ("p3", "Pass to"):
        sight = shared(gate=Gate(last_seat=last))
        page = secrets.guarded(sight, f"p{len(sight.view.sides)}", "q", SECRET, back())
        assert page.screen.above == word


def test_the_last_player_on_a_panel_passes_the_gate_for_good():
    assert walked(pad(gate=Gate(shared_in=7)), guard, BR)[0].memory.gate == Gate(HERS, "a", None)
    assert walked(shared(), guard, BR)[0].memory.gate == Gate(HERS, "a", 7)


def test_the_gate_keeps_other_keys_but_never_gives_up_its_own():
    keys = {TL: soft("Undo"), BR: soft("Stray")}
    assert (
        labels(secrets.guarded(shared(), "a", "q", SECRET, back(), keys))
        == "Undo | - | - | I am Ann"
    )


def test_a_seat_has_only_its_own_secrets():
    sight = shared(secrets=[sealed("p2")])
    assert [secrets.has_any(sight, f"p{n}") for n in (1, 2, 3)] == [False, True, False]
    assert secrets.has_sealed(sight)
    assert not secrets.has_sealed(shared(secrets=[lasting()]))


def test_peek_leads_through_the_gate_unless_that_is_open_or_the_pad_is_ones_own():
    def key(sight):
        return does(sight, secrets.peek_key(sight, "a", "hold", "role"))

    assert secrets.peek_key(pad(secrets=[sealed("b")]), "a") is None
    assert key(shared(secrets=[sealed()])) == "Peek > open pass"
    for sight in pad(secrets=[sealed()]), shared(secrets=[sealed()], gate=Gate(HERS)):
        assert key(sight) == "Peek (hold) > peeking a, peek_first role"


@pytest.mark.parametrize(
    ("stage", "facts"),
    [
        (pad, {}),
        (pad, {"peeking": "b"}),
        (pad, {"peeking": "a", "peeked_at": "veil"}),
        (pad, {"peeking": "a", "gate": Gate(shared_in=7)}),
        (pad, {"peeking": "a", "secrets": [sealed("b")]}),
        (shared, {}),
        (shared, {"peeking": "a"}),
        (shared, {"peeking": "b", "gate": Gate(HERS)}),
        (shared, {"peeking": "a", "gate": Gate(Permit("b", "q", 7))}),
    ],
)
def test_peek_shows_nothing_unless_its_owner_is_holding_it(stage, facts):
    assert secrets.peek_page(stage(**{"secrets": [sealed("a"), sealed("b")]} | facts)) is None


def test_peek_shows_one_seats_secrets_and_keeps_the_gate_open():
    held = [sealed("p1", "Rock"), sealed("p2", "Paper"), sealed("p3", "Knife"), sealed("p2", "Two")]
    permit, seat = Permit("p2", "q", 7), "".join(["p", "2"])
    page = secrets.peek_page(shared(secrets=held, peeking=seat, gate=Gate(permit)))
    assert page == Page("peek", Banner("Paper, Two", "You chose:"), turning="peek", needs=permit)


def test_several_screens_of_secrets_turn_every_three_seconds():
    def at(now):
        return peek(sealed(), *cards(7, "n" * 18), now=now, turning=("peek", 100))

    assert at(100) == [
        "peek: Banner(Rock, above=You chose:, footer=[1/3, keep holding])",
        "until 103",
    ]
    assert at(102.99) == at(100)
    assert at(103) == [
        (
            "peek: Reading(Hand, [nnnnnnnnnnnnnnnnnn0; nnnnnnnnnnnnnnnnnn1; "
            "nnnnnnnnnnnnnnnnnn2; nnnnnnnnnnnnnnnnnn3; nnnnnnnnnnnnnnnnnn4], corner=2/3)"
        ),
        "until 106",
    ]
    assert at(102.9999999) == at(103)
    assert at(106) == [
        "peek: Reading(Hand, [nnnnnnnnnnnnnnnnnn5; nnnnnnnnnnnnnnnnnn6], corner=3/3)",
        "until 109",
    ]
    assert at(109) == [
        "peek: Banner(Rock, above=You chose:, footer=[1/3, keep holding])",
        "until 112",
    ]
    assert at(112)[1:] == ["until 115"]
    assert at(112)[0] == at(103)[0]
    assert at(115)[0] == at(106)[0]


def test_one_or_two_of_a_kind_are_set_large_and_more_are_listed():
    assert leaves(lasting(note="Lie low.")) == ["Banner(Spy, above=Your role:, below=Lie low.)"]
    assert leaves(*cards(2)) == ["Banner(C0, C1, above=Your hand list:)"]
    assert leaves(*cards(3)) == ["Reading(Hand, [C0; C1; C2])"]
    assert leaves(*cards(5)) == ["Reading(Hand, [C0; C1; C2; C3; C4])"]
    assert leaves(*cards(6)) == ["Reading(Hand, [C0, C1, C2, C3, C4, C5])"]
    assert leaves(*(lasting(name, "n" * 30) for name in "ABC")) == [
        "Reading(Nnnnnnnnnnnnnnnnnnn., [A; B; C])"
    ]


def test_names_in_a_long_list_share_a_row_only_if_it_fits():
    def rows(width):
        held = [lasting("A", "hand"), lasting(pixels(width), "hand"), *cards(4, "n" * 22)]
        return secrets.peek_page(pad(secrets=held, peeking="a")).screen.lines[0] != "A"

    assert [width for width in range(112, 124) if rows(width)] == [112, 113, 114, 115, 116]


def test_a_secret_that_is_too_long_to_set_large_is_read_instead():
    def kinds(*held):
        return [each.partition("(")[0] for each in leaves(*held)]

    assert kinds(lasting(lines(5))) == ["Banner"]
    assert kinds(lasting(lines(6))) == ["Reading", "Reading"]
    assert kinds(lasting(note=lines(3))) == ["Banner"]
    assert kinds(lasting(note=lines(4))) == ["Reading"]
    assert kinds(lasting(lines(2), note=lines(2))) == ["Banner"]
    assert kinds(lasting(lines(3), note=lines(2))) == ["Reading"]
    assert kinds(sealed(), lasting(lines(4))) == ["Banner", "Banner"]
    assert kinds(sealed(), lasting(lines(5)))[:2] == ["Banner", "Reading"]
    assert [n for n in range(98, 110) if kinds(lasting(noun=pixels(n))) == ["Banner"]] == [
        98,
        99,
        100,
        101,
        102,
    ]


def test_what_is_sealed_or_was_asked_for_comes_first():
    role, side = lasting(note="Lie low."), lasting("Red", "side")
    assert leaves(role, side) == ["Reading(Your secrets, [Role: Spy; Lie low.; Side: Red])"]
    assert leaves(role, side, peek_first="".join(["si", "de"])) == [
        "Reading(Your secrets, [Side: Red; Role: Spy; Lie low.])"
    ]
    assert leaves(*cards(3), role) == [
        "Reading(Your secrets, [Role: Spy; Lie low.], corner=1/2)",
        "Reading(Hand, [C0; C1; C2], corner=2/2)",
    ]
    assert leaves(role, *cards(3), peek_first="hand") == [
        "Reading(Hand, [C0; C1; C2], corner=1/2)",
        "Reading(Your secrets, [Role: Spy; Lie low.], corner=2/2)",
    ]
    assert leaves(role, side, sealed()) == [
        "Banner(Rock, above=You chose:, footer=[1/2, keep holding])",
        "Reading(Your secrets, [Role: Spy; Lie low.; Side: Red], corner=2/2)",
    ]
    assert leaves(*cards(3), lasting("X"), lasting("Y"), peek_first="role") == [
        "Reading(Your secrets, [Role: X, Y], corner=1/2)",
        "Reading(Hand, [C0; C1; C2], corner=2/2)",
    ]


def test_my_choice_offers_a_change_only_of_what_back_can_take():
    place, face = partial(secrets.own_choice_page, seat="a"), {"own_keys": [soft("Play")]}
    can = {"back": ActionName("throw"), "face": face}
    assert place(pad(secrets=[sealed("b")])) is None
    assert told(shared(secrets=[sealed()]), place) == [
        "pass: Banner(Ann, above=Pass to, below=Others look away)",
        "BR I am Ann > gate [[a; own choice; 7]; a; 7]",
        "Back > leave",
        "asks",
    ]
    assert told(pad(secrets=[sealed()], **can), place) == [
        "own choice: Choice(Ann, prompt=Your secret choice. Back when done.)",
        "TL Peek (hold) > peeking a",
        "TR Change > leave_menus, TakeBack(a), focus a",
        "BL Play >",
        "Back > leave_menus",
        "needs",
    ]
    assert told(pad(secrets=[lasting(), sealed("b"), sealed("A")], **can), place) == [
        "own choice: Choice(Ann, prompt=Yours alone. Back when done.)",
        "TL Peek (hold) > peeking a",
        "TR Play >",
        "BL Take back > leave_menus, TakeBack(a), focus a",
        "Back > leave_menus",
        "needs",
    ]
    assert labels(place(pad(secrets=[sealed()]))) == "Peek (hold) | - | - | -"


def test_the_heading_of_a_list_leaves_room_for_its_corner():
    def is_whole(width):
        held = [lasting(name, pixels(width)) for name in "ABC"]
        return not secrets.peek_page(pad(secrets=held, peeking="a")).screen.title.endswith(".")

    assert [is_whole(width) for width in (97, 98, 99, 100)] == [True, True, False, False]
