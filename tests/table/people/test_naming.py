"""Naming seats and people, seating the computer, and names as seats change hands."""

import pytest

from companion.table.people import AddName, NameSeat, RemoveName, Rename, SeatComputer
from companion.table.seats import ClaimSeat, Sit
from companion.table.shelf import Rematch, Start
from tests.support.scripts import OWN_BOARD
from tests.table.support import GUEST, PAD, PANEL, last_line, notice, refusal, win


def people(rig):
    return rig.table.view().company.people


def phones(rig):
    return rig.inside.names.phones


@pytest.fixture
def duel(rig):
    rig.start("duel", "table=own")
    return rig


def test_naming_is_refused_with_a_reason(duel):
    for command, caller, words in [
        (NameSeat(played=True), PANEL, "Malformed: 'played' is about a seat; give 'seat' too."),
        (NameSeat("gandalf", "Al"), GUEST, "Forbidden: Only the host or a seat's holder can say"),
        (NameSeat("gandalf", "Al", True), PANEL, "Stale: The game on the table is not over;"),
        (AddName("  "), GUEST, "Malformed: The name is empty; type one."),
        (Rename("Al", "Bo"), GUEST, "Forbidden: That is for the host"),
        (RemoveName("Al"), GUEST, "Forbidden: That is for the host"),
        (SeatComputer("gandalf", "easy"), GUEST, "Forbidden: That is for the host"),
        (SeatComputer("gandalf", "easy"), PANEL, "Illegal: The computer plays only the Duel on"),
    ]:
        assert refusal(duel, command, caller).startswith(words)


def test_a_phone_remembers_a_name_unless_it_gave_it_for_one_of_several_seats_or_anothers(rig):
    rig.start("finale", seated=False)
    rig.do(NameSeat(name="Zed"), GUEST)
    rig.do(Sit(("hero1", "hero2")), GUEST)
    rig.do(NameSeat("hero1", "Ann"), GUEST)
    assert (people(rig), phones(rig)) == ({"hero1": "Ann"}, {"p9": "Zed"})
    rig.do(NameSeat(name="Yan"), GUEST)
    rig.do(Sit(("sauron",)))
    rig.do(NameSeat(name="Sam"))
    rig.do(NameSeat("hero3", "Cy"))
    assert people(rig) == {"hero1": "Ann", "hero3": "Cy", "sauron": "Sam"}
    assert phones(rig) == {"p9": "Yan", "table": "Sam"}
    rig.do(NameSeat("sauron"))
    assert ("sauron" in people(rig), phones(rig)) == (False, {"p9": "Yan"})


def test_only_a_new_name_is_warned_of_for_letters_that_panels_lack(duel):
    duel.do(AddName("美"), GUEST)
    assert notice(duel) == "Panels cannot draw 美, so they will show “?”."
    duel.play("saruman=neither")
    duel.do(NameSeat("gandalf", "美"))
    assert notice(duel) is None


def test_a_result_is_taken_from_somebody_only_after_a_warning(duel):
    duel.do(NameSeat("gandalf", "Ann"))
    duel.do(NameSeat("gandalf", "Ben"), confirmed=False)
    win(duel)
    duel.do(NameSeat("gandalf", "BEN"), confirmed=False)
    duel.do(NameSeat("saruman", "Cy"), duel.phone("saruman"), confirmed=False)
    for name, heir in [("Al", "Al"), ("Zed", "Zed"), (None, "nobody")]:
        assert refusal(duel, NameSeat("gandalf", name)) == (
            f"Unsure: This game is over, and Ben's result as Gandalf will be {heir}'s."
        )
    assert (people(duel), phones(duel)) == ({"gandalf": "Ben", "saruman": "Cy"}, {"saruman": "Cy"})


def test_after_the_verdict_a_holders_name_is_for_the_next_game_unless_they_say_it_played(duel):
    gandalf, saruman = duel.phone("gandalf"), duel.phone("saruman")
    duel.do(NameSeat(name="Ann"), gandalf)
    duel.do(NameSeat(name="Sam"), saruman)
    win(duel)
    duel.do(NameSeat(name="Ben"), gandalf)
    duel.do(NameSeat(name="Tom"), saruman)
    duel.do(NameSeat("gandalf", "Cy", played=True), gandalf)
    assert people(duel) == {"gandalf": "Cy", "saruman": "Sam"}
    assert phones(duel) == duel.inside.names.successors == {"gandalf": "Ben", "saruman": "Tom"}
    duel.free("saruman")
    assert duel.inside.names.successors == {"gandalf": "Ben"}
    assert people(duel) == {"gandalf": "Cy", "saruman": "Sam"}
    duel.do(NameSeat(name="Di"), GUEST)
    duel.do(Sit(("saruman",)), GUEST)
    duel.do(NameSeat(name="Ed"), GUEST)
    duel.free("gandalf")
    assert duel.inside.names.successors == {"saruman": "Ed"}
    duel.rematch()
    assert (people(duel), duel.inside.names.successors) == ({"saruman": "Ed"}, {})


def test_a_rename_reaches_every_game_and_warns_only_if_it_merges_two_people(duel):
    def listed():
        return [sorted(game.people.values()) for game in duel.table.history.games()]

    duel.do(NameSeat("gandalf", "ann"))
    duel.do(AddName("Ben"))
    duel.rematch()
    duel.rematch()
    duel.resume(2)
    duel.do(Rename("ann", " Ann "), confirmed=False)
    assert listed() == [["Ann"]] * 3
    for old, new in [("Ann", "Al"), ("Al", "Zed")]:
        duel.do(Rename(old, new), confirmed=False)
    assert refusal(duel, Rename("zed", "BEN")) == (
        "Unsure: All the games of Zed will be Ben's, for good."
    )
    assert refusal(duel, Rename("Ben", "zed")).startswith("Unsure: All the games of Ben")
    assert refusal(duel, RemoveName("zed")) == (
        "Unsure: The games stay, but Zed is taken off them all, for good."
    )
    duel.do(RemoveName("zed"))
    assert (listed(), duel.inside.names.latest_first) == ([[]] * 3, ("Ben",))


def test_the_computer_takes_a_free_seat_drops_its_name_and_stays_in_the_result(rig):
    rig.start("duel", "table=tracked")
    easy, *_, hard = rig.table.view().company.levels
    rig.do(NameSeat("saruman", "Sam"))
    assert refusal(rig, SeatComputer("saruman", easy)) == (
        "Stale: Saruman's seat is taken; the host can free it."
    )
    rig.free("saruman")
    rig.do(SeatComputer("saruman", easy))
    rig.do(SeatComputer("saruman", hard))
    assert f"The computer ({hard}) plays Saruman." in rig.table.view().log
    assert (people(rig), rig.table.view().company.computers) == ({}, {"saruman": hard})
    assert refusal(rig, NameSeat("saruman", "Sam")) == (
        "Illegal: The computer plays Saruman; name another seat."
    )
    win(rig)
    rig.free("saruman")
    assert rig.table.view().company.computers == {"saruman": hard}


def test_the_computer_leaves_a_game_that_it_cannot_play(rig):
    rig.start("duel", "table=tracked", seated=False)
    rig.do(SeatComputer("saruman", rig.table.view().company.levels[0]))
    rig.do(Sit(("gandalf",)), PAD)
    rig.undo()
    rig.play("table=own")
    assert [seat.holder for seat in rig.table.view().seats] == ["pad", None]
    assert last_line(rig) == "The computer cannot play this game, so its seat is free."


@pytest.mark.parametrize(
    ("holder", "seats", "remembers", "games", "how", "stays"),
    [
        (GUEST, 1, "Ann", 1, "free", False),
        (GUEST, 1, "Ann", 1, "move", False),
        (GUEST, 1, "Al", 2, "free", True),
        (GUEST, 1, "Zed", 2, "free", True),
        (GUEST, 2, "Ann", 1, "free", True),
        (PANEL, 1, "", 3, "free", True),
        (PAD, 1, "", 1, "free", False),
        (PAD, 1, "", 1, "move", True),
        (PAD, 1, "", 3, "free", False),
    ],
)
def test_an_unplayed_seat_loses_its_name_only_if_its_player_has_left_with_the_device(
    rig, holder, seats, remembers, games, how, stays
):
    rig.start("duel", seated=False)
    rig.do(NameSeat(name=remembers), holder)
    rig.do(Sit(("gandalf", "saruman")[:seats]), holder)
    rig.do(NameSeat("gandalf", "Ann"))
    for _ in range(games - 1):
        rig.do(Start("duel"))
    rig.free("gandalf") if how == "free" else rig.do(ClaimSeat("gandalf"))
    assert people(rig).get("gandalf") == ("Ann" if stays else None)


def test_a_challenger_on_a_lent_pad_keeps_their_name_when_it_is_handed_back(rig):
    rig.start("duel", "table=own", seated=False)
    rig.do(Sit(("saruman",)), PAD)
    rig.do(NameSeat("gandalf", "Ann"))
    win(rig)
    assert refusal(rig, Rematch(challenger="")) == "Malformed: The name is empty; type one."
    rig.do(Rematch(challenger="美"))
    assert notice(rig) == "Panels cannot draw 美, so they will show “?”."
    assert rig.inside.names.newcomers == {"saruman": "美"}
    rig.free("saruman")
    assert people(rig) == {"gandalf": "Ann", "saruman": "美"}


def test_a_phone_brings_its_name_to_a_seat_unless_a_named_player_has_played_it(rig):
    rig.start("duel", OWN_BOARD)
    for seat, name, newcomer in [("gandalf", "Ann", "p1"), ("saruman", "Sam", "p2")]:
        rig.do(NameSeat(seat, name))
        rig.do(NameSeat(name=f"New {name}"), rig.phone(newcomer))
        rig.free(seat)
        rig.do(Sit((seat,)), rig.phone(newcomer))
    assert people(rig) == {"gandalf": "New Ann", "saruman": "Sam"}
    rig.do(NameSeat("gandalf"))
    rig.do(Start("duel"))
    assert people(rig) == {"gandalf": "New Ann", "saruman": "Sam"}
