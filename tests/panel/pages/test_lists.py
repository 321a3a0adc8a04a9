"""Lists and text of any length, on four keys."""

from companion.engine.questions import (
    numbers,
)
from companion.panel.draw.screens import Banner
from companion.panel.memory import (
    Trail,
    leave,
    leave_menus,
    remember,
)
from companion.panel.page import Page, soft
from companion.panel.pages import lists
from tests.panel.staging import (
    BACK,
    BL,
    BR,
    TL,
    TR,
    doing,
    labels,
    lines,
    options,
    pad,
    page_of,
    told,
    top,
)


def items(letters):
    return [None if each == "." else soft(each, remember(focus=each)) for each in letters]


def listed(letters, *out):
    return lambda sight: lists.listing(sight, "list", "Title", "Which?", items(letters), *out)


def leafed(place, *keys):
    pages = [page_of(pad(), place, *keys[:count]) for count in range(len(keys) + 1)]
    return [f"{labels(page)} {page.screen.corner}".strip() for page in pages]


def test_four_items_fit_and_five_need_more():
    assert leafed(listed("abcd")) == ["a | b | c | d"]
    assert leafed(listed("abcde"), BR, BR) == [
        "a | b | c | More 1/2",
        "d | e | - | More 2/2",
        "a | b | c | More 1/2",
    ]
    assert leafed(listed("abcdefghij"), BR, BR, BR, BACK, BACK, BACK) == [
        "a | b | c | More 1/4",
        "d | e | f | More 2/4",
        "g | h | i | More 3/4",
        "j | - | - | More 4/4",
        "g | h | i | More 3/4",
        "d | e | f | More 2/4",
        "a | b | c | More 1/4",
    ]


def test_blank_keys_stay_blank_and_blank_pages_are_passed_over():
    assert leafed(listed(".b.d")) == ["- | b | - | d"]
    assert leafed(listed("....e")) == ["- | e | - | -"]
    assert leafed(listed(".....")) == ["- | - | - | -"]
    assert leafed(listed("...d.....j..m"), BR, BR, BACK, BACK) == [
        "d | - | - | More 1/3",
        "j | - | - | More 2/3",
        "m | - | - | More 3/3",
        "j | - | - | More 2/3",
        "d | - | - | More 1/3",
    ]
    assert listed("abcde")(pad(trail=Trail(("list", "list"), (BR,) * 9))).screen.corner == "1/2"


def test_back_on_the_first_page_does_what_the_list_was_given():
    assert told(pad(), listed("", leave)) == [
        "list: Choice(Title, prompt=Nothing to choose here now., corner=Back leaves)",
        "Back > leave",
    ]
    assert told(pad(), listed("a", leave_menus)) == [
        "list: Choice(Title, prompt=Which?)",
        "TL a > focus a",
        "Back > leave_menus",
    ]
    assert listed("a")(pad()).back is None


def test_text_is_read_five_lines_at_a_time():
    def text(count):
        return lists.reader("Title", lambda _: "abcdefghijklmnop"[:count])

    assert told(pad(), text(0)) == [
        "Title: Reading(Title, [Nothing yet.])",
        "BR OK > leave",
        "Back > leave",
    ]
    assert leafed(text(5)) == ["- | - | - | OK"]
    assert leafed(text(10), BR) == ["- | - | - | More 1/2", "- | - | Previous | OK 2/2"]
    assert told(pad(), text(11)) == [
        "Title: Reading(Title, [a; b; c; d; e], corner=1/3)",
        "BR More > trail BR",
        "Back > leave",
    ]
    assert told(pad(), text(11), BR) == [
        "Title: Reading(Title, [f; g; h; i; j], corner=2/3)",
        "BL Previous > trail ends",
        "BR More > trail BR BR",
        "Back > trail ends, leave",
    ]
    assert told(pad(), text(11), BR, BR) == [
        "Title: Reading(Title, [k], corner=3/3)",
        "BL Previous > trail BR",
        "BR OK > trail ends, leave",
        "Back > trail ends, leave",
    ]
    assert leafed(text(16), BR, BR, BR, BL)[-1] == "- | - | Previous | More 3/4"
    for count, corner in (6, "2/2"), (11, "3/3"), (16, "4/4"):
        assert text(count)(pad(trail=Trail(("Title", None), (BR,) * 9))).screen.corner == corner


def test_a_warning_that_does_not_fit_between_the_keys_is_read_first():
    assert told(pad(), lists.are_you_sure("Really?", "Do it", remember(focus="a"))) == [
        "are you sure: Choice(Are you sure?, prompt=Really?)",
        "TL No > leave",
        "BR Do it > leave_menus, focus a",
        "Back > leave",
    ]
    assert lists.are_you_sure(lines(4), "Do it")(pad()).name == "are you sure"
    assert (
        told(pad(), lists.are_you_sure(lines(5), "Do it"))[1] == "BR OK > leave, open are you sure"
    )


def test_a_list_of_twelve_gets_an_a_to_z():
    assert [len(lists.index_key("Games", None, range(count))) for count in (10, 11, 12, 13)] == [
        0,
        0,
        1,
        1,
    ]
    (key,) = lists.index_key("Games", lambda _: items("lkjihgfedcba"), range(12))
    assert told(doing(pad(), *key.acts), top) == [
        "a to z: Choice(Games, A to Z)",
        "TL a to c > trail TL",
        "TR d to f > trail TR",
        "BL g to i > trail BL",
        "BR j to l > trail BR",
        "Back > leave",
    ]
    assert told(doing(pad(), *key.acts), top, TR) == [
        "a to z: Choice(Games, A to Z)",
        "TL d > trail ends, focus d",
        "TR e > trail ends, focus e",
        "BL f > trail ends, focus f",
        "Back > trail ends",
    ]


def test_presses_that_lead_nowhere_any_more_are_dropped():
    def place(sight):
        keys, way_back = lists.picker(
            sight, "n", lists.public_keys(sight, numbers(1, 40)), lambda _: ()
        )
        return Page("pick", Banner(""), keys, way_back)

    assert told(pad(), place, BR, TL)[-1] == "Back > trail BR"
    assert told(pad(), place, BR, TL, TL)[-1] == "Back > trail BR TL"
    astray = place(pad(trail=Trail("n", (TL, BR))))
    assert (labels(astray), astray.back) == ("1 | 2 | 3 | 4-40", None)
    assert told(pad(trail=Trail("n", (BR, BACK, TL))), place) == told(pad(), place, BR)


def test_private_keys_depend_on_both_the_panels_secret_and_the_asking():
    def dealt(salt, asking):
        keys = lists.private_keys(pad(salt=salt), options(*"ABCD"), asking)
        return "".join(keys[key].label.text for key in (TL, TR, BL, BR))

    assert [dealt(salt, asking) for salt in (None, "s", "u") for asking in "12"] == [
        "ABCD",
        "ABCD",
        "BCDA",
        "DBAC",
        "DCAB",
        "DACB",
    ]


def test_a_quick_key_is_lit_only_if_it_is_a_suggestion():
    assert not lists.public_keys(pad(), numbers(1, 9), (5,))[TL].label.suggested


def test_keys_are_not_worked_out_again_for_each_picture():
    sight, listed = pad(salt="s"), options(*"ABCDE")
    assert lists.private_keys(sight, listed, "q") is lists.private_keys(sight, listed, "q")
    assert lists.public_keys(sight, listed) is lists.public_keys(sight, listed)
