import pytest

from companion.games.finale import combat, foresight, pieces, public, state

CACHED = [
    each
    for module in (combat, foresight, pieces, public, state)
    for each in vars(module).values()
    if hasattr(each, "cache_clear")
]


@pytest.fixture(autouse=True)
def nothing_kept():
    """No test may pass by what an earlier one left in a cache."""
    for each in CACHED:
        each.cache_clear()
