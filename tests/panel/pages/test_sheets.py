"""Filling in a player's sheet."""

import pytest
from msgspec.structs import replace

from companion.engine.questions import (
    Sheet,
    SheetLine,
    numbers,
)
from companion.panel.draw.canvas import Canvas
from companion.panel.draw.labels import Label
from companion.panel.draw.screens import Choice
from companion.panel.memory import (
    leave,
)
from companion.panel.page import back
from companion.panel.pages import play, seats, sheets
from companion.text.messages import Reader
from tests.panel.staging import (
    ANN,
    BACK,
    BR,
    TL,
    asked,
    brief,
    doing,
    labels,
    main,
    options,
    order,
    pad,
    page_of,
    pixels,
    said,
    shared,
    told,
    top,
    walked,
)
from tests.support.pictures import assert_as_drawn


def line(ask, value=2):
    return SheetLine(ask, ask.title(), numbers(1, 3), value, f"Your {ask}?", short=ask[:3])


WHO = SheetLine("who", "Who", options("Elf", "Orc", "Man"), "man", "Who are you?")
SHEET = Sheet(
    "a",
    WHO,
    (line("might"), line("wits"), line("luck")),
    sequels=(line("skill"), line("gift", None)),
)
IN = replace(SHEET, is_in=True)


def holding(sheet=SHEET, stage=pad, mark="m2", **facts):
    return stage(
        sheet=lambda seat: sheet if seat == "a" else None,
        sheet_mark=lambda _: "".join(mark),
        **facts,
    )


def place(sight):
    return sheets.wanted(sight, "a", back(leave))


def values(page):
    return [each.value for each in page.screen.lines]


def keys_of(sight, start, *keys):
    return told(sight, start, *keys)[1:]


def test_a_sheet_takes_the_place_of_its_questions_until_it_is_in():
    assert place(pad()) is place(holding(IN)) is None
    assert play.question(holding(questions=[asked()])).name == "sheet"
    assert labels(place(holding())) == "Set all | Set one | Not Man | Ready"


def test_set_all_goes_through_the_lines_and_ready_hands_in_what_was_pencilled():
    assert page_of(holding(), place, "Set all").screen.title == "Might?"
    page = page_of(holding(), place, "Set all", "3")
    assert (page.screen.title, page.screen.lit.ask, values(page)) == ("Wits?", "wits", [3, 2, 2])
    assert labels(page) == "1 | 2 | 3 | -"
    assert page_of(holding(), place, "Set all", "3", BACK).screen.title == "Might?"
    sight, page = walked(holding(), place, "Set all", "3", "1", "3")
    assert (sight.memory.places, values(page)) == ((), [3, 1, 3])
    assert brief(page.keys[BR].acts[0]) == (
        "FillSheet(a, {'who': 'man', 'might': 3, 'wits': 1, 'luck': 3, 'skill': 2}, was=m2,"
        " seen=20)"
    )
    assert values(page_of(sight, place, "Ready")) == [2, 2, 2]
    for mark in "m1", "m3":
        assert values(place(replace(sight, view=holding(mark=mark).view))) == [2, 2, 2]


def test_set_one_lists_what_has_been_answered_and_a_sequel_offers_only_changes():
    assert (
        labels(page_of(holding(), place, "Set one"))
        == "Might (2) | Wits (2) | Luck (2) | Skill (2)"
    )
    assert values(page_of(holding(), place, "Set one", "Luck", "1")) == [2, 2, 1]
    page = page_of(holding(), place, "Set one", "Skill")
    assert (page.screen, labels(page)) == (Choice("Man", "Your skill?"), "1 | 3 | - | -")


def test_another_heading_or_a_sheet_that_is_in_is_saved_at_once():
    assert keys_of(holding(), place, "Not Man") == [
        "TL Elf > 0 menus, FillSheet(a, {'who': 'elf'}, was=m2)",
        "TR Orc > 0 menus, FillSheet(a, {'who': 'orc'}, was=m2)",
        "Back > leave",
    ]
    sight = doing(holding(IN), *sheets.keys(holding(IN))[0].acts)
    assert labels(top(sight)) == "Set all | Set one | Not Man | Done"
    assert keys_of(sight, top, "Set one", "Wits")[0] == (
        "TL 1 > 1 menus, FillSheet(a, {'who': 'man', 'might': 2, 'wits': 1, 'luck': 2, "
        "'skill': 2}, was=m2)"
    )


def test_a_finished_sheet_shows_on_its_pad_with_who_is_awaited_if_that_fits():
    assert (
        play.own_sheet(holding())
        is play.own_sheet(pad())
        is play.own_sheet(holding(IN, shared))
        is None
    )
    assert labels(play.own_sheet(holding(IN))) == "Set all | Set one | Not Man | -"
    waits = [pixels(width) for width in range(110, 95, -1)]
    assert sheets.while_waiting(holding(IN), waits).screen.corner == pixels(104)


def test_only_the_host_and_its_own_pad_may_open_a_sheet():
    assert [said(key.label) for key in sheets.keys(holding(stage=main))] == ["Man (sheet)"]
    assert sheets.keys(holding(holders={"b": ANN})) == sheets.keys(holding(Sheet("a", WHO))) == []
    assert labels(page_of(holding(), seats.SEATS, "Sheets")) == "Man (sheet) | - | - | -"


@pytest.mark.parametrize("keys", [(), ("Set one",), ("Set all",)])
def test_a_sheet_that_play_has_closed_says_so(keys):
    sight = walked(doing(holding(), *sheets.keys(holding())[0].acts), top, *keys)[0]
    assert top(replace(sight, view=pad(begun=True).view)).name == "Sheet closed"
    assert top(replace(sight, view=pad().view)) is None
    for mark in "m1", "m3":
        assert (
            top(replace(sight, view=holding(Sheet("a", WHO), mark=mark, begun=True).view)) is None
        )


def test_the_columns_are_drawn_as_they_were():
    every = [
        line(ask, value)
        for ask, value in (("might", 2), ("wits", 10), ("luck", -3), ("speed", 100), ("will", 0))
    ]
    screens = [sheets.Columns("Man", every[:count], lit=every[count // 2]) for count in range(1, 6)]
    screens += [
        sheets.Columns("Argalad the Elf", every[:3], pixels(width)) for width in range(26, 39)
    ]
    screens += [sheets.Columns("n" * 19, every[:2], pixels(width)) for width in range(27, 33)]
    canvases = [Canvas(Reader()) for _ in screens]
    for each, canvas in zip(screens, canvases, strict=True):
        each.draw(canvas, {TL: Label("Set all"), BR: Label("Ready")})
    assert not any(canvas.clipped for canvas in canvases)
    assert_as_drawn("panel-sheet-columns", canvases)


def test_orders_are_listed_before_a_sheet_which_has_no_room_for_them():
    assert play.question(holding(questions=[asked()], orders=[order()])).name == "chores"
