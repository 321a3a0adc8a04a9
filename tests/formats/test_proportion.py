"""Inputs for which some reader's work, or its refusal, once grew out of proportion."""

import pytest

from companion.appliance import build
from companion.engine.format_1 import with_old_meaning
from companion.text import ids
from tests.support.work import calls


def test_an_old_tracker_costs_in_proportion_to_its_names():
    def cost(number):
        counters = {f"c{at}": {"also": {f"-d{at}": 1}} for at in range(number)}
        file = {"score": [f"-e{at}" for at in range(number)], "counters": counters}
        return calls(lambda: with_old_meaning(file))

    assert cost(80) < 2.5 * cost(40)


def test_a_builds_panels_are_not_each_compared_with_all_the_others():
    class Name(str):
        __hash__, comparisons = str.__hash__, 0

        def __eq__(self, other):
            Name.comparisons += 1
            return str.__eq__(self, other)

    assert not list(build._mistakes(build.Build(virtual=tuple(map(Name, range(50))))))
    assert Name.comparisons < 50


@pytest.mark.parametrize(("number", "start"), [(100, "use one of"), (101, "use one such as")])
def test_a_remedy_lists_only_as_many_ids_as_can_be_read(number, start):
    known = [f"c{at:03}" for at in range(number)]
    assert ids.suggest("might", known) == f"{start} {', '.join(known[:100])}."
