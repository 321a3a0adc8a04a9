"""The names that a table knows, and whose phone is whose."""

import pytest

from companion.engine.actors import Person
from companion.errors import MalformedError
from companion.storage.names import Names, tidy

ONE, OTHER, PANEL = Person("phone", "one"), Person("phone", "other"), Person("panel", "one")


def test_a_name_has_32_letters_and_a_table_500_names_at_most():
    assert tidy("x" * 32) == "x" * 32
    with pytest.raises(MalformedError, match="32 letters"):
        tidy("x" * 33)
    full = Names(tuple(map(str, range(499)))).used("Ann").used("7")
    with pytest.raises(MalformedError, match="500 names"):
        full.used("Bo")


def test_only_a_phone_remembers_a_name():
    names = Names().remembered(ONE, "Ann").remembered(OTHER, "Bo").remembered(PANEL, "Cy")
    assert names.phones == {"one": "Ann", "other": "Bo"}
    assert (names.of(PANEL), names.of(None), names.phone_of("Ann")) == (None, None, ONE)
    assert names.remembered(ONE, "").phones == {"other": "Bo"}


def test_a_name_is_changed_everywhere_and_its_twin_is_found():
    names = Names(("Ann", "Bo", "ANN"), successors={"p1": "Ann", "p2": "Bo"})
    assert names.twins() == [("ANN", "Ann")]
    assert names.renamed("Bo", "Cy") == Names(
        ("Ann", "Cy", "ANN"), successors={"p1": "Ann", "p2": "Cy"}
    )
