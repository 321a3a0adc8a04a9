import pytest

from tests.server.phones import Phones
from tests.server.support import Served, Web


@pytest.fixture
def web(rig):
    return Web(rig)


@pytest.fixture
def served(rig):
    with Served(rig) as served:
        yield served


@pytest.fixture
def phones(browser):
    with Phones(browser) as phones:
        yield phones
    assert phones.errors == []
