"""The end of a round, and the end of a game."""

import pytest

from companion.panel.draw.screens import Banner
from companion.panel.memory import (
    News,
)
from companion.panel.pages import results, verdict
from companion.table.company import Standing
from companion.table.view import Seat
from tests.panel.staging import (
    BR,
    TL,
    alone,
    asked,
    labels,
    lines,
    main,
    order,
    pad,
    page_of,
    pixels,
    screen,
    shared,
    stub,
    told,
)

FRESH = {"news": News(7, 1, True, 1, 100, order=5)}
HIT = {"face": {"result": ("Hit",), "gist": "Ouch", "headline": "R1"}}
COUNT = {"face": {"flourish": lambda _, seat, count: Banner(f"{seat} {count}")}}
WON = {"winner": "a", "verdict": "Ann wins", "offers": stub(listed=list)}


@pytest.mark.parametrize(
    ("now", "text", "until"),
    [
        (100, "a 3", 101),
        (100.99, "a 3", 101),
        (100.9999999, "a 2", 102),
        (102, "a 1", 103),
        (103, "a 0", 104),
        (104.99, "a 0", 105),
    ],
)
def test_a_flourish_counts_from_three_by_the_second(now, text, until):
    page = results.flourish(pad(**FRESH, **COUNT, now=now))
    assert (page.screen.text, page.until) == (text, until)


def test_a_flourish_ends_after_five_seconds_or_a_press_and_is_only_for_news():
    for fact in {"now": 105}, {"now": 106}, {"news": News(at=100)}, {"face": {}}:
        assert results.flourish(pad(**FRESH | COUNT | fact)) is None
    assert page_of(pad(**FRESH, **COUNT), results.flourish, "Done") is None
    assert screen(alone(**FRESH, **COUNT), results.flourish) == "Banner(None 3)"


def test_a_pad_shows_its_result_with_the_orders_that_came_with_it():
    assert told(pad(**FRESH, **HIT), results.result) == [
        "result: Report(Ann, R1, gist=Ouch, lines=[Hit])",
        "BR Next > dismiss",
        "Back > TakeBack(a, was='')",
        "for 8 s",
    ]
    assert (
        screen(pad(**FRESH, **HIT, orders=[order()]), results.result)
        == "Report(Ann, R1, gist=Ouch, lines=[Hit], band=[Lose 3.]@0)"
    )
    assert (
        labels(results.result(pad(**FRESH, **HIT, orders=[order()], amendable=(1,))))
        == "- | - | Wrong answer | Done"
    )
    assert labels(results.result(pad(**FRESH, **HIT, orders=[order(6)]))) == "- | - | - | Next"
    assert page_of(pad(**FRESH, **HIT), results.result, "Next") is None
    for fact in {"news": News()}, {"resolving": True}, {"face": {}}:
        assert results.result(pad(**FRESH | HIT | fact)) is None


def test_a_shared_result_holds_back_a_question_and_settles_the_orders_that_fit():
    def shown(*todo):
        return told(shared(**FRESH, questions=[asked()], orders=todo, waiting=()), results.result)

    assert results.result(shared(**FRESH)) is None
    assert page_of(shared(**FRESH, questions=[asked()]), results.result, "Next") is None
    assert shown(order(1, "b"), order(2, "table", "Deal."), order(3)) == [
        "status: Status(table, band=[Ben: Lose 3.; Deal.]@0)",
        "BL Undo > Undo(version=20)",
        "BR Done > Done(b, seen=10), Done(table, seen=10), dismiss",
        "Back > TakeBack(table, was='')",
        "for inf s",
    ]
    assert (
        shown(order(1, "b", lines(2)), order(2, "table", "Deal."))[2]
        == "BR Done > Done(table, seen=10), dismiss"
    )
    assert shown(order(2, "table", lines(3)))[2] == "BR Next > dismiss"


def test_orders_with_no_question_are_listed_under_their_seat():
    place = results.unasked_orders
    assert place(pad()) is None
    assert told(pad(**HIT, orders=[order()]), place) == [
        "chores: Report(Ann, R1, lines=[Hit], band=[Lose 3.]@0)",
        "BR Done > Done(a, seen=10)",
        "Back > TakeBack(a, was='')",
        "for inf s",
    ]
    assert (
        place(pad(orders=[order()], face=HIT["face"] | {"has_moved_on": True})).screen.lines == ()
    )
    assert (
        screen(shared(**HIT, orders=[order(1, "b"), order(2, "table")]), place)
        == "Report(Ben, R1, band=[Lose 3.]@0)"
    )
    assert (
        screen(shared(orders=[order(), order(2, "b")]), place)
        == "Report(To do, '', band=[Ann: Lose 3.; Ben: Lose 3.]@0)"
    )
    assert (
        screen(alone(orders=[order(), order(2, "b")]), place)
        == "Report(Ann, '', band=[Lose 3.; Ben: Lose 3.]@0)"
    )


def test_a_cue_stays_while_its_player_waits_and_flashes_before_their_question():
    cue = {"cues": {"a": "Duck"}, "face": {"notes": ("Note",)}}
    assert results.cue(pad()) is results.cue(shared(**cue)) is None
    assert told(pad(**cue), results.cue) == [
        "order: Banner(Duck, band=[Note]@0)",
        "BR Why > open Why",
        "Back > TakeBack(a, was='')",
    ]
    assert told(pad(**cue, questions=[asked()]), results.cue) == [
        "order now: Banner(Duck, inverted=True)",
        "BR Choose > dismiss",
        "Back > TakeBack(a, was='')",
        "for 2.5 s",
    ]
    assert page_of(pad(**cue, questions=[asked()]), results.cue, "Choose") is None


def test_only_a_lone_player_sees_the_deciding_result_first():
    assert verdict.last_blow(alone(**FRESH, **HIT, **WON)).name == "result"
    assert (
        verdict.last_blow(alone(**FRESH, **HIT))
        is verdict.last_blow(pad(**FRESH, **HIT, **WON))
        is None
    )


def test_the_verdict_offers_the_host_what_to_do_next():
    assert verdict.page(main()) is None
    assert told(pad(**WON, **HIT), verdict.page) == [
        "verdict: Banner(Ann wins, below=R1)",
        "BR Why > open Why",
        "Back > TakeBack(a, was='')",
        "final",
    ]
    assert told(main(**WON), verdict.page) == [
        "verdict: Banner(Ann wins)",
        "TL New game > open New game",
        "TR Rematch > Rematch(version=20)",
        "BL Undo > Undo(version=20)",
        "BR Why > open Why",
        "Back > TakeBack(table, was='')",
        "final",
    ]
    company = {
        "next_up": "Cynthia",
        "opposites": {"a": "b"},
        "losers_seat": "b",
        "unseated": ["Cynthia"],
    }
    sight = main(**WON, company=company, has_more_to_show=True)
    assert told(sight, verdict.page) == [
        "verdict: Banner(Ann wins)",
        "TL Show all > leave_menus, Enter({'show': 'all'}, version=20)",
        "TR Rematch > Rematch(version=20)",
        "BL Undo > Undo(version=20)",
        "BR More > open What next?",
        "Back > TakeBack(table, was='')",
        "final",
    ]
    assert told(sight, verdict.page, "More") == [
        "What next?: Choice(What next?, corner=1/2)",
        "TL Next: Cynthia (as Ben) > Rematch(challenger=Cynthia, version=20)",
        "TR Swap sides > leave_menus, Rematch(swap=True, version=20)",
        "BL New game > open New game",
        "BR More > trail BR",
        "Back > leave",
    ]
    assert (
        labels(page_of(sight, verdict.page, "More", "More")) == "Winner stays on | Why | - | More"
    )
    assert told(sight, verdict.page, "More", "More", TL) == [
        (
            "Winner stays on: Choice(Winner stays on, prompt=Who is next, as Ben?, corner=Back "
            "leaves)"
        ),
        "TL Cynthia > leave_menus, Rematch(challenger=Cynthia, version=20)",
        "Back > leave",
    ]
    assert verdict.page(main(**WON, company=company)).keys[TL].label.briefer == (
        "Cynthia as Ben",
        "Cynthia as Ben",
        "Cyn as Ben",
    )
    for half in {"losers_seat": "b"}, {"unseated": ["Cy"]}:
        assert verdict.page(main(**WON, company=half)).keys[BR].label.text == "Why"


def above(seats=(), **company):
    return verdict.page(
        pad(**WON | {"winner": "".join(["p", "2"])}, seats=seats, company=company)
    ).screen.above


def test_the_winner_is_praised_unless_the_verdict_names_them():
    def seat(id_, name):
        return Seat(id_, name, "".join(["Play", "er"]), None, False, None, False)

    assert above() == ""
    assert (
        above([seat("p1", "Al"), seat("p2", "Player"), seat("p3", "Cy")], winners=["Di"])
        == "Well played, Di"
    )
    assert (
        above([seat("p2", "Di")], winners=["Di"])
        == above([seat("p2", "Zoe")], winners=["Zoe"])
        == ""
    )


def test_the_score_is_fitted_by_cutting_names_and_then_the_list():
    def fitted(*names):
        return above(score=tuple(Standing(name, 1) for name in names))

    assert [fitted(pixels(width), "B") for width in range(105, 111)] == [
        "nnnnnnnnnnnnnnnnnniii. 1-1 B",
        "nnnnnnnnnnnnnnnnnnnii. 1-1 B",
        "nnnnnnnnnnnnnnnnnnnn. 1-1 B",
        "nnnnnnnnnnnnnnnnnnnn. 1-1 B",
        "nnnnnnnnnnnnnnnnnnnn. 1-1 B",
        "nnnnnnnnnnnnnnnnnnnii. 1-1 B",
    ]
    assert [fitted("n" * 20, pixels(width)) for width in range(52, 58)] == [
        "nnnnnnnnnnn. 1-1 nnnnnnnnnii",
        "nnnnnnnnnn. 1-1 nnnnnnnnnn.",
        "nnnnnnnnnn. 1-1 nnnnnnnnnn.",
        "nnnnnnnnnn. 1-1 nnnnnnnnii.",
        "nnnnnnnnnn. 1-1 nnnnnnnnni.",
        "nnnnnnnnnn. 1-1 nnnnnnnnnn.",
    ]
    assert fitted(*["Annabel"] * 9) == "Ann. 1, Ann. 1, Ann. 1, Ann. 1,."
    assert fitted(*["illinois"] * 9) == "ill. 1, ill. 1, ill. 1, ill. 1, ill.."
