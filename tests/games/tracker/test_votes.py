"""Nothing that is stored says who voted for what, and no count is ever false."""

import json

import pytest

from companion.errors import IllegalError, RefusedError, StorageError
from companion.games.tracker.commands import Add, Call
from companion.storage import ballots
from companion.storage.restores import restore
from companion.table.answers import Enter
from companion.table.shelf import Import, Shelve
from tests.support.games import back_up
from tests.support.process import Running
from tests.support.rig import TABLE, Rig

SEATS = ("p1", "p2", "p3", "p4")
COUNCIL = {
    "title": "Council",
    "players": 4,
    "counters": {"gold": {}, "shame": {"marks": [{"at_least": 1, "say": "Gone", "out": True}]}},
    "picks": {"vote": {"fields": {"vote": ["Aye", "Nay"]}, "reveal": "totals"}},
}
IN_A_STEP = COUNCIL | {"steps": [{"name": "Vote", "pick": "vote"}, {"name": "Talk"}]}
CALL = {"call": "vote", "seats": list(SEATS)}
VOTED = {"voted": list(SEATS), "totals": {"Aye": 1, "Nay": 3}}


def files_with_choices(folder):
    """Return the names of the files in whose bytes an option is anybody's answer."""
    names = set()
    for path in folder.iterdir():
        data = path.read_bytes().replace(b"\\", b"") if path.is_file() else b""
        if b'":"Aye"' in data or b'":"Nay"' in data:
            names.add(path.name)
    return names


def entries(rig, game_id=1):
    return json.loads(rig.table.history.record(game_id))["entries"]


def record(*written, rules=COUNCIL):
    return json.dumps({"format": 1, "game": "tracker", "rules": rules, "entries": written}).encode()


def by_seat(script):
    pairs = (step.split("=") for step in script.split())
    return [{"seat": seat, "ask": "pick", "answer": answer} for seat, answer in pairs]


def asked(rig):
    return [seat for seat, ask in rig.waiting if ask == "pick"]


def put_out(rig, *seats):
    for seat in seats:
        rig.do(Add(f"players.{seat}.shame", 1))


@pytest.fixture
def voting(rig):
    rig.start("tracker", rules=COUNCIL)
    rig.do(Call("vote", SEATS))
    rig.play("p2=Aye p1=Nay")
    return rig


def test_open_ballots_are_in_one_file_outlive_a_restart_and_go_at_the_count(voting):
    voting.do(Add("players.p3.gold", 2))
    voting.opened.caretaker.tend()
    assert files_with_choices(voting.folder) == {ballots.FILE_NAME}
    voting.do(Shelve())
    voting.restart()
    voting.resume(1)
    voting.restart()
    assert [each.option.value for each in voting.table.view(voting.phone("p2")).secrets] == ["Aye"]
    voting.play("p4=Nay p3=Nay")
    assert not files_with_choices(voting.folder)
    assert entries(voting) == [CALL, {"add": "players.p3.gold", "by": 2}, VOTED]


def test_undo_has_everyone_vote_again_and_redo_brings_the_same_totals(voting):
    voting.play("p4=Nay p3=Nay")
    voting.undo()
    voting.restart()
    assert asked(voting) == list(SEATS)
    voting.redo()
    assert voting.state.revealed.totals == VOTED["totals"]
    voting.undo()
    voting.play("p1=Aye p2=Aye p3=Aye p4=Aye")
    assert voting.state.revealed.totals == {"Aye": 4}


@pytest.mark.parametrize(
    "ending",
    [
        lambda rig: (rig.take_back("p2"), rig.take_back("p1")),
        lambda rig: (rig.undo(), rig.undo()),
        lambda rig: (rig.free("p1"), rig.free("p2")),
        lambda rig: rig.do(Enter({"call_off": True})),
        lambda rig: rig.correct("winner", "p3"),
    ],
    ids=["taken back", "undone", "seats freed", "called off", "decided"],
)
def test_ballots_that_will_not_be_counted_are_destroyed(voting, ending):
    ending(voting)
    assert not files_with_choices(voting.folder)
    assert not voting.table.view(TABLE).redo
    assert all("answer" not in entry for entry in entries(voting))
    if not asked(voting):
        voting.undo()
    assert asked(voting) == list(SEATS)


@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize("elsewhere", [False, True])
def test_after_a_restore_the_vote_is_made_again(tmp_path, ended, elsewhere):
    with Rig(tmp_path / "a") as rig:
        rig.start("tracker", rules=COUNCIL)
        rig.do(Call("vote", SEATS[:3]))
        rig.play("p1=Nay p2=Nay")
        if ended:
            rig.correct("winner", "p1")
        back_up(rig.folder, rig.games, tmp_path / "whole")
    data = tmp_path / ("b" if elsewhere else "a")
    restore(data, tmp_path / "whole", rig.games)
    with Rig(data) as rig:
        assert not files_with_choices(data)
        if ended:
            rig.undo()
        assert asked(rig) == list(SEATS[:3])


def test_a_spoilt_ballot_is_never_counted(voting):
    path = voting.folder / ballots.FILE_NAME
    path.write_bytes(path.read_bytes().replace(b"Aye", b"Nay"))
    voting.restart()
    assert asked(voting) == list(SEATS)
    assert "everyone votes again" in voting.table.view().notice.text


def test_a_ballot_that_cannot_be_saved_leaves_nothing(voting, monkeypatch):
    def full(_):
        raise StorageError("full")

    monkeypatch.setattr(voting.opened.journal, "save", full)
    with pytest.raises(StorageError):
        voting.play("p3=Aye")
    assert b"p3" not in (voting.folder / ballots.FILE_NAME).read_bytes()


def test_a_vote_is_counted_when_the_last_who_is_awaited_goes_out(rig):
    rig.start("tracker", "p1=Aye p2=Nay p3=Nay", IN_A_STEP)
    put_out(rig, "p4")
    assert entries(rig)[-1] == {"voted": ["p1", "p2", "p3"], "totals": {"Aye": 1, "Nay": 2}}
    rig.undo()
    assert asked(rig) == list(SEATS)


@pytest.mark.parametrize("script", ["p1=Aye", "p1=Aye p2=Nay"])
def test_a_vote_that_shrinks_to_two_is_made_again(rig, script):
    rig.start("tracker", script, IN_A_STEP)
    put_out(rig, "p3", "p4")
    assert asked(rig) == ["p1", "p2"]
    assert "vote again" in rig.table.view().notice.text
    assert not rig.state.revealed and not files_with_choices(rig.folder)
    assert rig.asked("p1")[1].question.voters == ("p1", "p2")
    rig.play("p1=Nay p2=Nay")
    assert rig.state.revealed.totals == {"Nay": 2}


def test_one_voters_vote_never_shows(rig):
    rig.start("tracker", "p1=Aye", IN_A_STEP | {"together": True})
    put_out(rig, "p2", "p3", "p4")
    rig.play("p1=Aye")
    assert rig.state.step == "Talk" and not rig.state.revealed
    assert "Aye" not in str(rig.table.history.told(1).story) + str(entries(rig))


def test_an_old_records_votes_by_seat_go_as_they_went_and_are_stored_as_totals(rig):
    out = [{"add": f"players.{seat}.shame", "by": 1} for seat in ("p3", "p4")]
    rig.do(Import(record(*by_seat("p1=Aye p3=Aye p2=Nay"), *out, rules=IN_A_STEP)))
    assert entries(rig) == [*out, {"voted": ["p1", "p2"], "totals": {"Aye": 1, "Nay": 1}}]
    assert not files_with_choices(rig.folder)
    state = rig.state
    rig.do(Import(rig.table.history.record(1)))
    assert rig.state == state


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ([VOTED], "No vote is open"),
        ([CALL, VOTED | {"voted": ["p1", "p1", "p2", "p3"]}], "must list p1, p2, p3, p4"),
        ([CALL, *by_seat("p4=Aye"), {"voted": SEATS[:3], "totals": {"Aye": 3}}], "must list"),
        ([CALL, VOTED | {"totals": {}}], "must come to 4"),
        ([CALL, VOTED | {"totals": {"Aye": 5, "Nay": -1}}], "must come to 4"),
        ([CALL, VOTED | {"totals": {"Perhaps": 4}}], "Perhaps"),
    ],
)
def test_a_count_that_does_not_fit_its_vote_is_refused(rig, written, complaint):
    with pytest.raises(RefusedError, match=complaint):
        rig.do(Import(record(*written)))


def test_nobody_can_post_a_count(voting):
    with pytest.raises(RefusedError, match="not yours"):
        voting.do(Enter(VOTED))
    voting.take_back("p1")
    with pytest.raises(IllegalError, match="nothing to redo"):
        voting.redo()


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        (SEATS, "All 4 are voting."),
        (SEATS[:3], "Voting with P2, P3."),
        (SEATS[:2], "Player 2 will know your vote."),
    ],
)
def test_a_pads_ballot_says_that_it_is_anonymous_and_who_is_voting(rig, seats, words):
    rig.start("tracker", rules=COUNCIL, seated=False)
    (pad,) = rig.seat_pads("p1")
    rig.do(Call("vote", seats))
    rig.wait(5)
    assert "Anonymous" in pad.text and words in pad.text


def test_an_open_ballot_outlives_a_kill_and_a_counted_one_is_nowhere(tmp_path):
    def vote(server, seat, answer):
        (question,) = server.api("state", token=tokens[seat])["questions"]
        return server.api("answer", {"question": question["id"], "answer": answer}, tokens[seat])

    with Running(tmp_path, "--build", "phones") as server:
        host = server.join("table")
        server.api("import", record({"call": "vote", "seats": SEATS[:2]}), host)
        tokens = {seat: server.join(seat) for seat in SEATS[:2]}
        vote(server, "p1", "Aye")
        server.process.kill()
    with Running(tmp_path, "--build", "phones") as server:
        assert vote(server, "p2", "Nay")["state"]["revealed"]["totals"] == {"Aye": 1, "Nay": 1}
        server.process.kill()
    assert not files_with_choices(tmp_path)
