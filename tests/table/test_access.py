"""The table code, and what a token gives."""

import re
import secrets

import pytest

from companion.engine.actors import ANYONE
from companion.errors import StaleError, UnsureError
from companion.table.access import Access, WrongCodeError, invitation, is_code, settle_code
from companion.table.seats import Sit
from tests.support.process import CODE
from tests.table.support import PAD, PURSES


@pytest.fixture
def access(rig):
    rig.start("duel", seated=False)
    return rig.opened.access


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [("Mellon", True), (" m EL\tlon ", True), ("mello", False), ("mellons", False), ("", False)],
)
def test_the_code_is_right_whatever_its_case_and_spaces(typed, is_right):
    assert is_code(typed, "MELLON") is is_right


def test_a_qr_has_the_code_up_to_53_bytes():
    url = "http://192.168.178.123:8080/"
    assert invitation(url, "a" * 24) == f"{url}#{'a' * 24}"
    assert invitation(url, "a" * 25) == invitation(url, "é" * 13) == invitation(url, None) == url


def test_a_code_is_drawn_once_from_a_million_and_keeps_its_zeros(rig, monkeypatch):
    drawn_from = []
    monkeypatch.setattr(secrets, "randbelow", lambda most: drawn_from.append(most) or 42)
    assert [settle_code(rig.opened.journal, None) for _ in range(2)] == ["000042", "000042"]
    assert drawn_from == [1_000_000]


def test_tokens_and_their_salt_last_exactly_as_long_as_the_code(rig):
    journal = rig.opened.journal
    salt = journal.setting("token salt")
    assert re.fullmatch("[0-9a-f]{64}", salt)
    assert re.fullmatch("[0-9a-f]{8}", rig.opened.access.id)
    assert settle_code(journal, CODE) == CODE
    assert journal.tokens() and journal.setting("token salt") == salt
    with journal.transaction():
        journal.set("token salt", None)
    settle_code(journal, CODE)
    assert journal.tokens() and journal.setting("token salt") not in (None, salt)
    for code in ("zzz", "aaa"):
        salt = journal.setting("token salt")
        with journal.transaction():
            journal.add_token("ann", True)
        assert settle_code(journal, code) == code
        assert not journal.tokens() and journal.setting("token salt") != salt
    assert Access(rig.table, journal, "aaa").id != rig.opened.access.id


def test_only_a_live_token_needs_no_code_and_a_wrong_code_is_always_refused(access):
    token = access.join(CODE, "gandalf")
    for code, given in [
        (None, None),
        (None, "dead"),
        ("wrong", None),
        ("wrong", token),
        ("", token),
    ]:
        with pytest.raises(WrongCodeError, match="not the table code; read it from the main"):
            access.join(code, "saruman", given)
    assert access.join(None, "saruman", token) == token
    assert access.controls(token).view.own_seats == ("gandalf", "saruman")
    assert [seat.offline for seat in access.controls(None).view.seats] == [False, False]


def test_nobody_chooses_their_own_token(access):
    token = access.join(CODE, "gandalf", "chosen")
    assert re.fullmatch(r"[\w-]{32}", token)
    assert access.caller("chosen") is access.caller("") is access.caller("\ud800") is None
    assert access.controls("chosen").caller == ANYONE


def test_a_token_is_the_hosts_only_once_it_has_joined_as_the_host_and_then_stays_so(access):
    token = access.join(CODE, "gandalf")
    assert access.caller(token).is_host is False
    access.join(None, "Table", token)
    access.join(None, "saruman", token)
    assert access.caller(token).is_host is True
    assert [each.view.own_seats for each in access.phones() if each.caller.is_host] == [
        ("gandalf", "saruman")
    ]


def test_only_the_very_same_request_gets_the_same_token_again(access):
    token = access.join(CODE, "table", key="k", address="a")
    assert re.fullmatch("[0-9a-f]{40}", token)
    assert access.join(CODE, "table", key="k", address="a") == token
    others = [("table", "l", "a"), ("table", "k", "b"), ("gandalf", "k", "a")]
    others += [("table", None, "a")] * 2
    tokens = {access.join(CODE, seat, key=key, address=at) for seat, key, at in others}
    assert len(tokens - {token}) == 5


def test_a_taken_seat_is_asked_for_only_by_a_claim(rig, access):
    rig.do(Sit(("gandalf",)), PAD)
    tokens = rig.opened.journal.tokens()
    with pytest.raises(StaleError, match="seat is taken"):
        access.join(CODE, "gandalf")
    with pytest.raises(StaleError, match="just changed"):
        access.join(CODE, "saruman", version=0)
    assert rig.opened.journal.tokens() == tokens
    view = access.controls(access.join(CODE, "gandalf", claim=True)).view
    assert (view.own_seats, view.claimants[0].is_you) == ((), True)


def test_joining_a_seat_with_secrets_must_be_confirmed(rig):
    rig.start("tracker", rules=PURSES, seated=False)
    rig.do(Sit(("p1",)), PAD)
    rig.free("p1")
    with pytest.raises(UnsureError):
        rig.opened.access.join(CODE, "p1")
    assert rig.opened.access.join(CODE, "p1", confirmed=True)


def test_controls_change_one_thing_about_their_caller_and_a_watchers_keep_only_the_language(access):
    controls = access.controls(access.join(CODE, "table")).reading("de")
    machine, watcher = controls.at_the_machine().caller, controls.watching().caller
    assert not controls.caller.at_the_machine
    assert (machine.at_the_machine, machine.is_host, machine.language) == (True, True, "de")
    assert (watcher.who, watcher.is_host, watcher.language) == (None, False, "de")
    assert controls.history.games()[0].language == "de"
    assert controls.timers.countdown is None
