"""Opening a data folder."""

import pytest

from companion.storage import database, opening
from companion.table import startup
from companion.table.startup import open_table
from tests.support.games import GAMES

FILE = 'title = "Ours"\n[counters.gold]\n'


@pytest.mark.parametrize("elsewhere", [False, True])
def test_trackers_are_read_from_the_data_folder_unless_another_is_named(tmp_path, elsewhere):
    data, other = tmp_path / "data", tmp_path / "other"
    for path in (data / "trackers" / "inside.toml", other / "outside.toml"):
        path.parent.mkdir(parents=True)
        path.write_text(FILE)
    with open_table(data, GAMES, trackers=other if elsewhere else None) as opened:
        offered = {offer.id for offer in opened.table.offers.every()}
    assert offered & {"inside", "outside"} == {"outside" if elsewhere else "inside"}


def test_a_folder_is_first_opened_quickly_and_may_not_be_mended_twice_running(
    tmp_path, monkeypatch
):
    allowed, sound_store, caretaker = [], opening.sound_store, startup.Caretaker

    def watched(store, table, may_mend, *rest):
        allowed.append(may_mend)
        return caretaker(store, table, may_mend, *rest)

    def damaged(data, quickly):
        assert quickly
        monkeypatch.setattr(opening, "sound_store", sound_store)
        raise database.DamagedError

    monkeypatch.setattr(startup, "Caretaker", watched)
    for _ in range(2):
        with open_table(tmp_path, GAMES):
            monkeypatch.setattr(opening, "sound_store", damaged)
    assert allowed == [True, False]
