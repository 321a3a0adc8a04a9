"""Taking, claiming and naming seats."""

from functools import partial

import pytest

from companion.panel.memory import (
    FOREVER,
)
from companion.panel.pages import people, seats
from companion.table.view import Claimant, Seat
from tests.panel.staging import (
    ANN,
    BEN,
    BL,
    MAIN,
    THREE,
    TL,
    TR,
    asked,
    does,
    doing,
    labels,
    lasting,
    main,
    pad,
    page_of,
    pixels,
    sealed,
    shared,
    told,
    top,
)


def seat(holder, lent=False, fault=None, yours=False, id_="a"):
    return Seat(id_, THREE[id_], THREE[id_], holder, yours, fault, lent)


def opened(sight, key, *keys):
    return told(doing(sight, *key.acts), top, *keys)


def test_a_kind_of_device_has_a_word():
    assert [seats.device_name(kind) for kind in ("pad", "record", None)] == [
        "pad",
        "record",
        "free",
    ]


@pytest.mark.parametrize(
    ("offered", "just_taken", "key"),
    [
        (seat(None), True, "I am Ann > leave_menus, Sit([a])"),
        (seat("panel", lent=True), False, "I am Ann > leave_menus, ClaimSeat(a)"),
        (seat("panel", lent=True), True, "That's me: Ann > open are you sure"),
        (seat("".join(["pan", "el"])), False, "That's me: Ann > leave_menus, ClaimSeat(a)"),
        (seat("pad"), True, "That's me: Ann > leave_menus, ClaimSeat(a)"),
        (seat("pad", fault=""), False, "That's me: Ann > leave_menus, ClaimSeat(a)"),
        (seat("pad"), False, None),
        (seat("phone"), False, None),
        (seat(None, yours=True), True, None),
    ],
)
def test_a_pad_without_a_seat_is_offered_those_that_may_be_its_own(offered, just_taken, key):
    sight = pad(holders={}, seats=[offered], free_until={"a": 101} if just_taken else {})
    page = seats.page(sight)
    assert (page and does(sight, page.keys[TL])) == key


def test_a_pad_is_told_if_its_seat_has_gone_and_is_left_alone_if_it_has_one():
    assert seats.page(pad(holders={})).screen.prompt == "Which is yours?"
    assert seats.page(pad(holders={"z": ANN})).screen.prompt == "Your seat is not in this game."
    assert seats.page(pad(holders={"a": ANN})) is None


def test_the_host_sees_who_sits_where_while_a_seat_is_free():
    facts = {"names": THREE, "holders": {"a": MAIN, "b": BEN}}
    assert told(main(**facts), seats.page) == [
        "seating: Roster([[Ann; here]; [Ben; pad]; [Cy; free]], Take seats on pads or phones)",
        "TL Join phone > open no network",
        "TR Play here > Sit([c])",
        "BL Undo > Undo(version=20)",
        "BR Later > dismiss",
        "Back > TakeBack(table, was='')",
        "for inf s",
    ]
    assert (
        seats.page(main(**facts, company={"seats_for_the_computer": ["c"]})).keys[BL].label.text
        == "Computer"
    )
    assert page_of(main(**facts), seats.page, "Later") is None
    assert seats.page(main()) is seats.page(main(**facts, set_up=asked("table"))) is None


def test_a_pad_may_answer_the_tables_set_up():
    assert seats.table_question(pad()) is None
    assert told(pad(set_up=asked("table")), seats.table_question) == [
        "ask throw: Choice(Table, prompt=Which?)",
        "TL Rock > SetUp(q-table, rock)",
        "TR Paper > SetUp(q-table, paper)",
        "Back > TakeBack(a, was='')",
    ]


def test_a_claim_is_shown_to_its_maker_and_to_whoever_may_agree():
    def claim(is_you=False, may_agree=False, for_secrets=False, holder="pad", cost=""):
        bystander = Claimant(seat("pad", id_="b"), "pad", 1, False, False, False)
        claimant = Claimant(seat(holder), "phone", 4, is_you, may_agree, for_secrets)
        return told(pad(claimants=[bystander, claimant], cost_of_moving=cost), seats.claim_page)

    assert claim() is None
    assert claim(is_you=True) == [
        "claiming: Banner(Ann, above=You have asked for, below=Now the host must agree.)",
        "BL Cancel > Settle(a, False, was=4)",
        "Back Cancel > Settle(a, False, was=4)",
    ]
    assert (
        claim(is_you=True, for_secrets=True)[0]
        == "claiming: Banner(Ann, above=You have asked for, below=Another device must agree.)"
    )
    assert claim(may_agree=True, cost="Lost.") == [
        "claim: Banner(Ann, above=A phone says: that's me, below=Lost.)",
        "BL No > Settle(a, False, was=4)",
        "BR Move the seat > Settle(a, True, was=4, confirmed=True)",
        "Back > Settle(a, False, was=4)",
    ]
    assert claim(may_agree=True, holder=None)[2] == "BR Give the seat > Settle(a, True, was=4)"


def test_my_choice_says_whose_it_opens():
    def key(*held, beside=None):
        sight = shared(secrets=held)
        return does(sight, seats.own_choice_key(sight, "note", beside))

    assert key(sealed()) == key(sealed(), lasting(), beside="a") == "My choice (note) > open pass"
    assert key(sealed(), beside="b") == "Ann's choice > open pass"
    assert key(lasting(), beside="b") == "Secrets (note) > open pass"
    assert key(sealed(), lasting(seat="b")) == "My choice (note) > open Whose choice?"
    assert key(lasting(), lasting(seat="b")) == key() == "Secrets (note) > open Whose secrets?"


def test_the_menu_of_seats_has_what_this_panel_may_do():
    assert told(pad(), seats.SEATS) == [
        "Seats: Choice(Seats, corner=Back leaves)",
        "TL Take a seat > open Take a seat",
        "TR Free a seat > open Free a seat",
        "BL Answer for > open Answer for",
        "BR Names (who is playing) > open Ann",
        "Back > leave",
    ]
    assert labels(page_of(pad(), seats.SEATS, "Take a seat")) == "- | That's me: Ben | - | -"
    assert told(pad(), seats.SEATS, "Free a seat")[1:-1] == ["TL Ann (pad) > leave_menus, Free(a)"]
    assert (
        labels(page_of(main(names=THREE), seats.SEATS, "Free a seat"))
        == "Ann (pad) | Ben (pad) | - | -"
    )
    sight = shared(secrets=[sealed()], questions=[asked("b")])
    assert (
        labels(seats.SEATS(sight))
        == "Join phone | My choice (peek, change) | Free a seat | Answer for"
    )
    assert told(sight, seats.SEATS, "Answer for")[1] == "TL Ben > leave_menus, focus b"


def test_a_pad_asks_once_who_is_playing():
    def ask(stage=pad, company=None, **facts):
        return told(
            stage(company={"unseated": ["Di"]} | (company or {}), **facts), people.who_is_playing
        )

    assert ask() == [
        "who is playing: Choice(Ann, prompt=Who are you? Back skips.)",
        "TL Di > leave_menus, NameSeat(seat=a, name=Di)",
        "TR Skip > dismiss",
        "Back > dismiss",
    ]
    assert (
        ask(result=1)
        == ask(begun=True)
        == ask(company={"people": {"b": "Ed"}, "score": (1,)})
        == ask()
    )
    for company in {"unseated": []}, {"people": {"a": "Ed"}}, {"score": (1,)}:
        assert ask(company=company) is None
    assert ask(shared) is ask(state=None) is ask(result=1, begun=True) is None
    assert ask(shown={"who is playing": (7, -FOREVER)}) is None


def test_a_name_is_cut_to_its_key():
    whole, cut = people.name_keys([pixels(60), pixels(61)], str)
    assert (whole.label.text, cut.label.text[-1], cut.about) == (pixels(60), ".", pixels(61))


def test_the_host_names_any_person_and_a_pad_only_its_own():
    def names(stage, **company):
        sight = stage(company=company)
        return [does(sight, key) for key in people.menu_keys(sight)]

    own = ["Names (who is playing) > open Ann"]
    assert names(main) == ["Names (who is playing) > open Names"]
    assert names(pad) == names(main, computers={"b": "easy"}, has_passed_on=True) == own
    assert names(pad, computers={"a": "easy"}) == []
    assert names(pad, computers={"a": "easy"}, has_passed_on=True) == own
    assert names(partial(pad, holders={"b": ANN})) == ["Names (who is playing) > open Ben"]
    sight = main(company={"people": {"a": "Di"}, "unseated": ["Ed"]})
    assert opened(sight, *people.menu_keys(sight)) == [
        "Names: Choice(Names, corner=Back leaves)",
        "TL Ann (Di) > open Ann",
        "TR Ben (no name) > open Ben",
        "Back > leave",
    ]
    assert opened(sight, *people.menu_keys(sight), TR) == [
        "Ben: Choice(Ben, prompt=Type new names on a phone., corner=Back leaves)",
        "TL Ed > leave_menus, NameSeat(seat=b, name=Ed)",
        "TR Di > leave_menus, NameSeat(seat=b, name=Di)",
        "BL No name > leave_menus, NameSeat(seat=b, name='')",
        "Back > leave",
    ]


def test_after_a_verdict_a_name_says_which_game_it_is_for():
    def naming(stage, succeeds):
        sight = stage(
            winner="a", company={"takes_a_successor": succeeds, "computers": {"b": "easy"}}
        )
        return opened(sight, *people.menu_keys(sight))[:2]

    assert naming(pad, True) == [
        "Ann: Choice(Ann, prompt=Who plays next?, corner=Back leaves)",
        "TL No name > leave_menus, NameSeat(seat=a, name='')",
    ]
    assert (
        naming(pad, False)
        == naming(main, True)
        == [
            "Ann: Choice(Ann, prompt=Who played this game?, corner=Back leaves)",
            "TL No name > leave_menus, NameSeat(seat=a, name='', played=True)",
        ]
    )


def test_the_host_seats_the_computer_and_says_which_side_is_theirs_if_both_are_free():
    one = {"seats_for_the_computer": ["b"]}
    assert people.computer_key(pad(company=one)) is people.computer_key(main()) is None
    assert opened(main(company=one), people.computer_key(main(company=one))) == [
        "The computer: Choice(The computer, prompt=How well shall it play?, corner=Back leaves)",
        "TL Easy (errs often) > leave_menus, SeatComputer(b, easy)",
        "TR Fair (errs at times) > leave_menus, SeatComputer(b, fair)",
        "BL Best (no mercy) > leave_menus, SeatComputer(b, best)",
        "Back > leave",
    ]
    sight = main(company={"seats_for_the_computer": ["a", "b"], "opposites": {"a": "b", "b": "a"}})
    assert opened(sight, people.computer_key(sight)) == [
        "Play alone: Choice(Play alone, prompt=Who are you?, corner=Back leaves)",
        "TL I am Ann > open The computer",
        "TR I am Ben > open The computer",
        "Back > leave",
    ]
    assert (
        opened(sight, people.computer_key(sight), "I am Ben")[1]
        == "TL Easy (errs often) > leave_menus, Sit([b]), SeatComputer(a, easy)"
    )
