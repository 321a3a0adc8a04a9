"""The self-test, step by step."""

import pytest

from companion.devices.port import Key, Tune
from companion.panel.draw.canvas import Canvas
from companion.panel.selftest import SelfTest
from companion.text.messages import Reader
from tests.panel.staging import (
    BACK,
    BL,
    BR,
    SHORT,
    TL,
    TR,
)


def tapped(*keys):
    test = SelfTest(100)
    for key in keys:
        test.key(key, True, 100)
        test.key(key, False, 100)
    return test


def asking(test):
    return test.screen.text, {SHORT[key]: str(label.text) for key, label in test.labels.items()}


def test_each_key_is_asked_for_and_then_the_border_and_the_beep():
    keys = [*Key, TL]
    assert [asking(tapped(*keys[:count])) for count in range(7)] == [
        ("Press the top-left key", {"TL": "< this"}),
        ("Press the top-right key", {"TR": "this >"}),
        ("Press the bottom-left key", {"BL": "< this"}),
        ("Press the bottom-right key", {"BR": "this >"}),
        ("Press the back key", {}),
        ("Is the border whole?", {"TL": "Yes", "TR": "No"}),
        ("Do you hear a beep?", {"TL": "Yes", "TR": "No", "BL": "No piezo"}),
    ]
    assert tapped(*keys).tune == Tune(0, ((2637, 150), (0, 850)) * 10)
    assert (tapped(*keys).done, tapped(*keys).heard) == (False, False)


@pytest.mark.parametrize(
    ("answers", "done", "heard", "findings"),
    [
        ((TL, TL), True, True, []),
        ((TL, TR), True, False, ["The piezo is silent"]),
        ((TL, BL), True, False, []),
        ((TL, BR), False, False, []),
        ((TL, BACK), False, False, []),
        ((TR, TL), True, True, ["The border is broken"]),
        ((BL, BR, BACK, TL), False, False, []),
        ((TL, TL, TR), True, True, []),
    ],
)
def test_the_answers_decide_the_findings(answers, done, heard, findings):
    test = tapped(*Key, *answers)
    assert (test.done, test.heard) == (done, heard)
    assert [each.partition(":")[0] for each in test.findings] == findings


def test_swapped_keys_are_named_and_end_the_test_before_any_answer_is_trusted():
    test = tapped(TR, TL, BL, BR, BACK, TR)
    assert (test.done, test.tune) == (True, None)
    assert test.findings == [
        "The top-left key acts as top-right: swap their wires.",
        "The top-right key acts as top-left: swap their wires.",
    ]


def test_a_key_is_dead_after_ten_seconds():
    test = SelfTest(100)
    test.tick(109.99)
    assert test.findings == []
    test.tick(110)
    assert (test.findings, test.deadline, test.done) == (
        ["The top-left key is dead: check both its wires."],
        120,
        False,
    )
    test.tick(125)
    assert (test.prompt, test.deadline) == ("Press the bottom-left key", 135)


def test_a_key_is_stuck_after_four_seconds_and_is_not_asked_for_again():
    test = SelfTest(100, {TL, BL})
    assert (asking(test), test.deadline) == (("Let go", {}), 104)
    test.tick(104)
    assert test.findings == [
        "The bottom-left key is stuck: look for a short to ground.",
        "The top-left key is stuck: look for a short to ground.",
    ]
    asked_for = []
    for key in TR, BR, BACK:
        asked_for.append(test.prompt)
        test.key(key, True, 105)
        test.key(key, False, 105)
    assert asked_for == [
        "Press the top-right key",
        "Press the bottom-right key",
        "Press the back key",
    ]
    assert len(test.findings) == 2


def test_only_one_key_counts_at_a_time():
    test = SelfTest(100)
    test.key(TL, True, 101)
    test.key(BR, True, 102)
    test.key(BR, False, 102)
    assert (test.findings, test.deadline) == ([], 105)
    test.key(TL, False, 103)
    assert (test.prompt, test.deadline) == ("Press the top-right key", 113)
    test = SelfTest(100, {TL, TR})
    test.key(TL, False, 101)
    assert test.deadline == 104


def test_silence_is_a_finding_about_the_border_but_not_about_the_beep():
    border, beep, stuck = tapped(*Key), tapped(*Key, TL), tapped(*Key, TL)
    stuck.key(BR, True, 100)
    for test in border, beep, stuck, border:
        test.tick(110)
    border.tick(200)
    assert (border.done, border.findings) == (
        True,
        ["The border was not confirmed: if the screen is dark, check its wires."],
    )
    assert (beep.done, beep.findings) == (True, [])
    assert (stuck.done, stuck.findings) == (
        False,
        ["The bottom-right key is stuck: look for a short to ground."],
    )


def test_it_draws_its_prompt_and_its_pointer():
    canvas = Canvas(Reader())
    SelfTest(0).draw(canvas)
    assert " ".join(each.text for each in canvas.placed) == "Press the top-left key < this"
