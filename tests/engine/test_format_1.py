"""A tracker's rules from 0.2.0 or before are rewritten to mean what they meant then."""

import copy

import pytest

from companion.engine.format_1 import with_old_meaning

CARRY = {"to": "gold", "every": 10}


@pytest.mark.parametrize(
    ("counter", "scored", "meant"),
    [
        ({}, False, {"max": 999}),
        ({}, True, {"min": 0, "max": 999}),
        ({"min": -5, "max": 0}, True, {"min": -5, "max": 0}),
        ({"Min": None, "MAX": None}, True, {"Min": 0, "MAX": 999}),
        ({"min": None}, False, {"min": None, "max": 999}),
        ({"carry": CARRY}, True, {"carry": CARRY}),
        ({"carry": 3}, False, {"carry": 3, "max": 999}),
        ({"carry": {"to": "-gold", "every": "- x"}}, True, {"carry": {"to": "Gold", "every": "x"}}),
        (
            {"start": "-gold", "Max": "-Gold", "also": {"-gold": -1}, "label": "-gold"},
            False,
            {"start": "Gold", "Max": "Gold", "also": {"Gold": -1}, "label": "-gold"},
        ),
        (7, True, 7),
    ],
)
def test_a_counter_gets_its_old_limits_and_loses_the_signs_that_were_passed_over(
    counter, scored, meant
):
    rules = {"Counters": {"Gold": counter}, "score": "GOLD" if scored else "other"}
    before = copy.deepcopy(rules)
    assert with_old_meaning(rules)["Counters"] == {"Gold": meant}
    assert rules == before


@pytest.mark.parametrize(
    ("score", "meant"),
    [
        ("gold", "gold"),
        ("-gold", "Gold"),
        (["-gold", "GOLD", 3], ["Gold", "GOLD", 3]),
        ("-nothing", "-nothing"),
        ("-Debt", "debt"),
        ([], []),
        (None, None),
    ],
)
def test_no_name_in_a_score_subtracts(score, meant):
    rules = {"counters": {"Gold": {}, "-debt": {}}, "Score": score}
    assert with_old_meaning(rules)["Score"] == meant


@pytest.mark.parametrize(
    ("step", "meant"),
    [
        ({"Rotate": True}, {"Rotate": "seats"}),
        ({"rotate": False}, {"rotate": False}),
        ({"rotate": 1}, {"rotate": 1}),
        ({"reset": ["-gold", "a-b", 2]}, {"reset": ["Gold", "a-b", 2]}),
        ({"add": {"-gold": 1}, "sort": "-Gold"}, {"add": {"Gold": 1}, "sort": "Gold"}),
        ({"name": "-gold"}, {"name": "-gold"}),
        ("a step", "a step"),
    ],
)
def test_a_step_rotates_by_seats_and_loses_its_signs(step, meant):
    assert with_old_meaning({"counters": {"Gold": {}}, "Steps": [step]})["Steps"] == [meant]


def test_a_pieces_start_loses_its_signs():
    rules = {"pieces": {"orc": {"start": {"-Life": 3}}, "odd": 1}}
    assert with_old_meaning(rules) == {"pieces": {"orc": {"start": {"life": 3}}, "odd": 1}}


@pytest.mark.parametrize("rules", [{}, {"counters": [1], "pieces": "x", "steps": 3}])
def test_whatever_is_mistaken_is_left_for_the_checks(rules):
    assert with_old_meaning(rules) == rules
