"""Correcting a value, setting a clock and swapping an answer."""

import pytest
from msgspec.structs import replace

from companion.engine.past.swaps import Amendable
from companion.engine.questions import (
    NO_YES,
    Correctable,
    Numbers,
    Option,
    numbers,
)
from companion.engine.timers import Timers
from companion.panel.memory import (
    Permit,
)
from companion.panel.pages import fixes
from tests.panel.staging import (
    BR,
    TL,
    TR,
    asked,
    doing,
    labels,
    main,
    options,
    pad,
    page_of,
    pixels,
    screen,
    shared,
    told,
    top,
    walked,
)

LIFE = Correctable("a.life", "Ann", "life", 5, numbers(0, 9))
MOOD = Correctable("a.mood", "Ann", "mood", "sad", options("Glad", "Sad"))


def picture():
    pass


def clocked(used, allowed=600):
    return main(clock_seconds=allowed, timers=Timers(used={"a": used}))


def past(entry=3, ago=0, question=None, **more):
    question = (question or asked()).question
    return Amendable(entry, question, question.options[0], ago, False, **more)


def amending(*answers, stage=pad, **facts):
    sight = stage(amendable=answers, unsaid_when=lambda each: f"{each.rounds_ago} ago", **facts)
    return doing(sight, *fixes.amend_key(sight).acts)


def test_values_are_grouped_by_owner_and_a_lone_one_is_a_press_nearer():
    others = [replace(LIFE, path=f"{who}.life", owner=who, value=12) for who in ("Al", "Ben")]
    sight = main(
        correctable=[others[0], LIFE, replace(MOOD, owner="".join(["A", "nn"])), others[1]]
    )
    assert told(sight, fixes.CORRECT) == [
        "Correct: Choice(Correct, corner=Back leaves)",
        "TL Al (Life) > open correct",
        "TR Ann > open Ann",
        "BL Ben (Life) > open correct",
        "Back > leave",
    ]
    assert told(sight, fixes.CORRECT, "Ann") == [
        "Ann: Choice(Ann, corner=Back leaves)",
        "TL Life (5) > open correct",
        "TR Mood (Sad) > open correct",
        "Back > leave",
    ]
    assert told(sight, fixes.CORRECT, "Ann", "Life") == [
        "correct: Choice(Ann, prompt=Life: 5. Set to?)",
        "TL 4 > leave_menus, Correct(a.life, 4, was=5), open None",
        "TR 6 > leave_menus, Correct(a.life, 6, was=5), open None",
        "BL 0-2 > trail BL",
        "BR 3-9 > trail BR",
        "Back > leave",
    ]
    assert told(sight, fixes.CORRECT, "Ann", "Mood") == [
        "correct: Choice(Ann, prompt=Mood: Sad. Set to?)",
        "TL Glad > leave_menus, Correct(a.mood, glad, was=sad), open None",
        "Back > leave",
    ]
    assert page_of(sight, fixes.CORRECT, "Al").screen.title == "Al"
    assert page_of(sight, fixes.CORRECT, "Ben").screen.title == "Ben"
    assert top(replace(walked(sight, fixes.CORRECT, "Al")[0], view=main().view)) is None


def test_the_value_that_stands_is_left_out_unless_the_run_is_too_long_to_list():
    def further(listed):
        sight = main(correctable=[replace(LIFE, value=0, options=listed)])
        return labels(page_of(sight, fixes.CORRECT, "Ann", TR))

    assert [further(Numbers(range(count))) for count in (100, 101, 102)] == [
        "2-9 | 10-17 | 18-25 | 26-33",
        "0-9 | 10-49 | 50-99 | 100",
        "0-9 | 10-49 | 50-99 | 100-101",
    ]
    assert further(numbers(0, 101)) == "1-9 | 10-49 | 50-99 | 100-101"


def test_a_model_is_shifted_by_a_step_on_its_map():
    steps = (Option("x", "Far"), Option("n", "North", bearing=0))
    field = Correctable("heroes.a.hex", "Ann", "hex", "here", steps, "a")
    face = {"picture": lambda _, seat, ask: picture if (seat, ask) == ("a", "hex") else None}
    assert told(main(correctable=[field], face=face), fixes.CORRECT, "Ann") == [
        "correct: Flanked(Ann, Shift him one step, picture)",
        "TR ^0 > leave_menus, Correct(heroes.a.hex, n, was=here), open None",
        "Back > leave",
    ]
    assert (
        screen(main(correctable=[field]), fixes.CORRECT, "Ann")
        == "Choice(Ann, prompt=Hex: here. Set to?)"
    )


def test_a_correction_offers_a_second_if_another_of_its_owners_values_now_looks_wrong():
    doubted = replace(
        MOOD, doubt="Still sad?", remedy=Option("glad", "Cheer up"), owner="".join(["A", "nn"])
    )
    others = [replace(doubted, owner=who, path=who) for who in ("Al", "Ben")]
    keys = "Ann", "Life", "4"
    assert told(main(correctable=[*others, LIFE, doubted]), fixes.CORRECT, *keys) == [
        "doubt: Choice(Ann, prompt=Still sad?)",
        "TL Leave it > leave",
        "TR Cheer up > leave, Correct(a.mood, glad, was=sad)",
        "Back > leave",
    ]
    assert told(main(correctable=[*others, LIFE, MOOD]), fixes.CORRECT, *keys) is None


def test_a_clock_is_set_by_minutes_and_then_quarters():
    assert told(clocked(130), fixes.CORRECT, "Clocks", "Ann") == [
        "correct clock: Choice(Ann, prompt=7:50. Minutes left?)",
        "TL 7 > open Ann",
        "TR 8 > open Ann",
        "BL 0-50 > trail BL",
        "BR 51-99 > trail BR",
        "Back > leave",
    ]
    assert told(clocked(130), fixes.CORRECT, "Clocks", "Ann", "7") == [
        "Ann: Choice(Ann, corner=Back leaves)",
        "TL 7:00 > leave_menus, SetClock(a, seconds=420)",
        "TR 7:15 > leave_menus, SetClock(a, seconds=435)",
        "BL 7:30 > leave_menus, SetClock(a, seconds=450)",
        "BR 7:45 > leave_menus, SetClock(a, seconds=465)",
        "Back > leave",
    ]
    assert (
        page_of(clocked(130), fixes.CORRECT, "Clocks", "Ben").screen.prompt
        == "10:00. Minutes left?"
    )
    sight = walked(clocked(130), fixes.CORRECT, "Clocks", "Ann")[0]
    assert top(replace(sight, view=main().view)) is None


@pytest.mark.parametrize(
    ("used", "allowed", "keys"),
    [
        (0, 600, "10 | 11 | 0-50 | 51-99"),
        (1, 600, "9 | 10 | 0-50 | 51-99"),
        (700, 600, "0 | 1 | 2-50 | 51-99"),
        (5000, 6000, "16 | 17 | Other | -"),
        (0, 5940, "99 | 100 | Other | -"),
        (60, 5940, "98 | 99 | 0-48 | 49-97"),
        (0, 6000, "100 | 101 | Other | -"),
    ],
)
def test_the_minutes_run_to_ninety_nine_or_as_far_as_the_clock_needs(used, allowed, keys):
    assert labels(page_of(clocked(used, allowed), fixes.CORRECT, "Clocks", "Ann")) == keys


def test_the_minutes_of_a_long_clock_end_at_what_was_allowed():
    keys = "Clocks", "Ann", "Other"
    assert (
        labels(page_of(clocked(7000, 7200), fixes.CORRECT, *keys))
        == "0-9 | 10-49 | 50-99 | 100-120"
    )
    assert (
        labels(page_of(clocked(0, 7200), fixes.CORRECT, *keys)) == "0-9 | 10-49 | 50-99 | 100-121"
    )


def test_past_answers_are_listed_by_round_in_the_order_of_play():
    sight = amending(past(5), past(4, 1), past(3, 1, asked("b", ("Knife",))), past(2, 2))
    assert told(sight, top) == [
        "wrong round: Choice(Wrong answer, corner=Back leaves)",
        "TL 0 ago (Rock) > open amend",
        "TR 1 ago > open 1 ago",
        "BL 2 ago (Rock) > open amend",
        "Back > leave",
    ]
    assert labels(page_of(sight, top, "1 ago")) == "Knife (Ben) | Rock (Ann) | - | -"
    assert told(sight, top, "0 ago") == [
        "amend: Choice(Ann, prompt=Not Rock, but?, corner=Wrong answer)",
        "TL Rock > leave_menus, Amend(5, rock, was=rock)",
        "TR Paper > leave_menus, Amend(5, paper, was=rock)",
        "Back > leave",
    ]


def test_an_answer_that_has_gone_or_changed_closes_its_page():
    for answer in past(), past(parts=(past(4),)):
        sight = walked(amending(answer), top, TL)[0]
        for other in past(2), past(5), past(question=asked("a", ("Knife",))):
            assert top(replace(sight, view=pad(amendable=(other,)).view)) is None


def test_one_part_of_an_answer_can_be_swapped_alone():
    sight = amending(past(parts=(past(4, question=asked("a", numbers(1, 2), "cost")),)))
    assert told(sight, top, TL) == [
        "wrong part: Choice(Which part?, corner=Back leaves)",
        "TL Cost (1) > open amend",
        "TR Throw (Rock) > open amend",
        "Back > leave",
    ]
    assert told(sight, top, TL, "Cost")[2] == "TR 2 > leave_menus, Amend(4, 2, was=1)"


def test_a_yes_or_no_says_what_was_asked():
    def called(topic):
        return top(amending(past(question=asked("a", NO_YES, topic=topic)))).keys[TL].label.note

    assert [called(f"{pixels(width)} go") for width in range(30, 36)] == [
        "Nnniiii go: No",
        "Nnnniii go: No",
        "Nnnnnii go: No",
        "Nnnnnni go: No",
        "Go: No",
        "Go: No",
    ]


def test_secret_options_are_shuffled_and_behind_the_gate():
    answer = past(question=asked("a", (Option("x", "X"), Option("y", "Y", secret=True))))
    assert page_of(amending(answer, stage=shared), top, TL).asks == Permit("a", "3/0", 7)
    assert told(amending(answer, salt="s"), top, TL) == [
        "amend: Choice(Ann, prompt=Not X, but?, corner=Wrong answer)",
        "BL Y > leave_menus, Amend(3, y, was=x)",
        "BR X > leave_menus, Amend(3, x, was=x)",
        "Back > leave",
        "needs",
    ]
    assert (
        labels(page_of(amending(past(), stage=shared, salt="s"), top, TL)) == "Rock | Paper | - | -"
    )


def test_the_second_press_of_a_swap_gives_its_keys_the_prompts_room():
    wordy = tuple(Option(name, f"{name} nnnnnnnnn nnnnnnnnn", "note") for name in "ABCDEFG")
    sight = amending(past(question=asked("a", wordy)))
    assert page_of(sight, top, TL).screen.prompt == "Not A nnnnnnnnn nnnnnnnnn, but?"
    assert page_of(sight, top, TL, BR).screen.prompt == ""
