"""Who may take, ask for and give up a seat, above all one that has lasting secrets."""

import pytest

from companion.engine.actors import Caller, Person
from companion.games.tracker.commands import Add
from companion.table.answers import GiveAnswer
from companion.table.people import SeatComputer
from companion.table.seats import ClaimSeat, Free, Settle, Sit
from companion.table.shelf import Shelve
from tests.support.rig import TABLE
from tests.support.scripts import OWN_BOARD
from tests.table.support import (
    GUEST,
    HANDS,
    OTHER_PAD,
    PAD,
    PANEL,
    PURSES,
    changes_nothing,
    last_line,
    notice,
    refusal,
)

ALONE = "Unsure: You will see Player 1's secrets, and everyone is told."


def own(rig, caller):
    return rig.table.view(caller).own_seats


def claims(rig, caller=TABLE):
    return [
        (each.seat.id, each.device, each.is_you, each.may_agree, each.for_secrets)
        for each in rig.table.view(caller).claimants
    ]


@pytest.fixture
def purses(rig):
    rig.start("tracker", rules=PURSES)
    rig.do(Add("players.p1.coins", 3), rig.phone("p1"))
    return rig


@pytest.fixture
def deserted(purses):
    for seat in ("p1", "p2", "p3"):
        purses.free(seat)
    return purses


def test_a_free_seat_is_taken_however_it_is_typed_and_a_held_one_is_not(rig):
    rig.start("duel", seated=False)
    assert rig.do(Sit(("GANDALF", "saruman")), PAD).own_seats == ("gandalf", "saruman")
    assert (last_line(rig), notice(rig)) == ("Seated at a pad: Gandalf, Saruman.", None)
    assert rig.do(Sit(("gandalf",)), Caller(Person("pad", "left"))).holds("saruman")
    assert refusal(rig, Sit(("saruman",)), OTHER_PAD) == (
        "Stale: Saruman's seat is taken; the host can free it."
    )


def test_the_news_of_a_free_seat_stays_until_that_very_seat_is_taken(rig):
    rig.start("duel")
    rig.free("saruman")
    rig.free("gandalf")
    assert changes_nothing(rig, Free("gandalf"))
    rig.do(Sit(("saruman",)), PAD)
    assert notice(rig) == "Gandalf's seat is free."
    rig.do(ClaimSeat("gandalf"), PAD)
    assert (notice(rig), last_line(rig)) == (None, "Seated at a pad: Gandalf.")


def test_a_seat_whose_secrets_have_not_begun_is_anybodys_only_until_it_has_been_held(rig):
    rig.start("tracker", rules=PURSES, seated=False)
    assert rig.do(Sit(("p1",)), PAD, confirmed=False).notice is None
    rig.free("p1")
    assert refusal(rig, Sit(("p1",)), OTHER_PAD) == ALONE


def test_with_nobody_to_ask_the_taker_confirms_and_the_story_tells_of_it(deserted):
    rig = deserted
    assert refusal(rig, Sit(("p1",)), PAD) == ALONE
    assert refusal(rig, Sit(("p2", "p1")), PAD) == (
        "Unsure: You will see 2 seats' secrets, and everyone is told."
    )
    rig.do(Sit(("p1", "p2")), PAD)
    assert notice(rig) == "A pad can now see Player 1's, Player 2's secrets."
    view = rig.do(Sit(("p1", "p3")), PAD)
    assert notice(rig) == "A pad that also plays Player 1, Player 2 can now see Player 3's secrets."
    assert view.aside is None
    assert [each.lasting for each in rig.inside.match.asides] == [True, True]


def test_the_last_holder_comes_back_unasked_but_everyone_is_told(purses):
    purses.free("p1")
    assert purses.do(Sit(("p1",)), purses.phone("p1"), confirmed=False).own_seats == ("p1",)
    assert notice(purses) == "A phone can now see Player 1's secrets."


@pytest.mark.parametrize(
    ("device", "is_host", "is_seated", "fault", "is_asked"),
    [
        (Person("".join("panel"), "main"), False, False, None, True),
        (Person("panel", "main"), False, False, "", False),
        (Person("".join("phone"), "friend"), True, False, None, True),
        (Person("phone", "friend"), False, False, None, False),
        (Person("phone", "friend"), False, True, None, True),
        (Person("phone", "friend"), True, True, "Gone.", False),
        (Person("pad", "right"), True, False, None, False),
        (Person("record", "right"), True, False, None, False),
        (Person("pad", "right"), False, True, None, True),
        (Person("pad", "left"), False, True, None, False),
        ("the piezo", False, False, None, False),
    ],
)
def test_only_another_host_or_player_who_is_there_is_asked_for_leave(
    deserted, device, is_host, is_seated, fault, is_asked
):
    rig = deserted
    if is_seated:
        rig.do(Sit(("p2",)), Caller(device))
    if isinstance(device, Person):
        with rig.opened.journal.transaction():
            rig.opened.journal.add_token(device.id, is_host)
    rig.table.report(device, fault)
    view = rig.do(Sit(("p1",)), PAD)
    assert (view.holds("p1"), len(view.claimants)) == (not is_asked, is_asked)


def test_any_other_player_or_the_host_may_agree_to_a_claim_for_secrets(purses):
    rig = purses
    rig.free("p1")
    version = rig.inside.version
    rig.do(Sit(("p1",)), PAD, confirmed=False)
    assert (own(rig, PAD), last_line(rig)) == ((), "A pad asks for Player 1's seat.")
    assert rig.table.view().claimants[0].mark == version
    assert claims(rig, PAD) == [("p1", "pad", True, False, True)]
    assert claims(rig, GUEST) == [("p1", "pad", False, False, True)]
    assert claims(rig) == claims(rig, rig.phone("p2")) == [("p1", "pad", False, True, True)]
    for caller, agree in [(PAD, True), (GUEST, True), (GUEST, False)]:
        assert refusal(rig, Settle("p1", agree), caller) == (
            "Forbidden: Only the host or a seat's holder can let it go."
        )
    rig.do(Settle("p1", True), rig.phone("p2"), confirmed=False)
    assert (own(rig, PAD), notice(rig)) == (("p1",), "A pad can now see Player 1's secrets.")
    assert refusal(rig, Settle("p1", True)) == (
        "Stale: That seat is no longer being asked for; look again."
    )


def test_the_host_cannot_give_themselves_leave(purses):
    purses.do(ClaimSeat("p1"), confirmed=False)
    assert claims(purses) == [("p1", "phone", True, False, True)]
    for command in (Settle("p1", True), Free("p1")):
        assert refusal(purses, command) == (
            "Forbidden: Player 1's seat has secrets; agree on another device."
        )
    purses.do(Free("p1"), purses.phone("p1"))
    assert own(purses, TABLE) == ("p1",)


def test_a_held_seat_with_secrets_moves_on_a_confirmation_once_everybody_is_offline(purses):
    for seat in ("p1", "p2", "p3"):
        purses.table.report(purses.phone(seat).who, "")
    assert refusal(purses, ClaimSeat("p1"), PAD) == ALONE
    assert purses.do(ClaimSeat("p1"), PAD).own_seats == ("p1",)
    assert notice(purses) == "A pad can now see Player 1's secrets."


def test_a_seat_is_guarded_while_redo_could_bring_its_hand_back(rig):
    rig.start("tracker", rules=HANDS, seated=False)
    rig.do(Add("players.p1.gold", 1))
    rig.play("p1=next")
    for _ in range(2):
        rig.undo()
        assert refusal(rig, Sit(("p1",)), PAD) == ALONE
    rig.do(Add("players.p1.gold", 2))
    rig.undo()
    assert rig.do(Sit(("p1",)), PAD, confirmed=False).own_seats == ("p1",)


def test_a_claim_is_withdrawn_in_silence_and_turned_down_aloud(rig):
    rig.start("duel")
    rig.do(ClaimSeat("gandalf"), PAD)
    rig.do(ClaimSeat("saruman"), OTHER_PAD)
    assert claims(rig, rig.phone("saruman")) == [
        ("gandalf", "pad", False, False, False),
        ("saruman", "pad", False, True, False),
    ]
    assert refusal(rig, Settle("gandalf", True), rig.phone("saruman")).startswith("Forbidden")
    assert refusal(rig, Settle("saruman", True), rig.phone("gandalf")).startswith("Forbidden")
    rig.do(Settle("saruman", False), OTHER_PAD)
    assert (notice(rig), claims(rig)) == (None, [("gandalf", "pad", False, True, False)])
    rig.do(Settle("gandalf", False))
    assert (notice(rig), claims(rig)) == ("Gandalf's seat stays where it is.", [])


def test_the_host_is_warned_before_taking_a_seat_only_from_a_player_who_is_there(rig):
    rig.start("duel", "table=tracked")
    assert refusal(rig, ClaimSeat("saruman")) == "Unsure: This takes Saruman's seat from a phone."
    rig.table.report(rig.phone("saruman").who, "")
    rig.do(ClaimSeat("saruman"), confirmed=False)
    assert (own(rig, TABLE), notice(rig)) == (("saruman",), "Saruman has moved to another phone.")
    rig.do(ClaimSeat("saruman"), confirmed=False)
    assert last_line(rig) == "Seated at a phone: Saruman."
    rig.free("gandalf")
    rig.do(SeatComputer("gandalf", rig.table.view().company.levels[0]))
    rig.do(ClaimSeat("gandalf"), PANEL)
    assert notice(rig).startswith("Gandalf has moved to a panel.")


def test_a_seat_that_the_main_panel_minds_is_anybodys_until_it_has_sealed_a_choice(rig):
    rig.start("duel", seated=False)
    rig.table.report(PANEL.who, None)
    rig.do(Sit(("gandalf", "saruman")), PANEL)
    rig.play(OWN_BOARD)
    rig.do(GiveAnswer(rig.table.view(PANEL).questions[0].id, "2/1"), PANEL)
    assert [seat.lent for seat in rig.table.view().seats] == [False, True]
    assert rig.do(ClaimSeat("saruman"), PAD, confirmed=False).own_seats == ("saruman",)
    assert notice(rig) == "Saruman has moved to a pad."
    assert rig.do(ClaimSeat("gandalf"), PAD, confirmed=False).own_seats == ("saruman",)
    assert [seat.lent for seat in rig.table.view().seats] == [False, False]
    rig.do(Settle("gandalf", True))
    assert notice(rig) == "Gandalf has moved to a pad. Gandalf's sealed choice must be made again."


def test_the_main_panel_never_lends_a_seat_with_lasting_secrets(rig):
    rig.start("tracker", rules=PURSES, seated=False)
    assert not rig.do(Sit(("p1",)), PANEL).seats[0].lent


def test_only_those_left_out_and_the_host_are_told_that_the_set_up_has_no_seat_for_them(rig):
    rig.start("finale", "table=tally table=1")
    assert notice(rig) == "Hero 2, Hero 3 are not in this game. Take other seats."
    views = [rig.table.view(rig.phone(seat)) for seat in ("hero1", "hero2", "hero3", "p1")]
    assert [bool(view.notice) for view in views] == [False, True, True, False]
    assert [view.left_out for view in views] == [False, True, True, False]
    rig.play("hero1=1")
    assert notice(rig) is None
    rig.start("finale", "table=tally table=2")
    assert notice(rig) == "Hero 3 is not in this game. Take another seat."


def test_a_new_seat_replaces_only_the_takers_own_seat_that_was_left_out(rig):
    rig.start("finale", "table=tally table=1")
    rig.free("sauron")
    rig.do(Sit(("sauron",)), rig.phone("hero2"))
    assert sorted(rig.inside.match.holders) == ["hero1", "hero3", "sauron"]


def test_a_phone_whose_token_has_ended_loses_its_seat_and_its_claim_but_no_other_does(rig):
    gone = Caller(Person("phone", "gone"))
    rig.start("finale", seated=False)
    for seat, caller in [("hero1", gone), ("hero2", PAD), ("hero3", GUEST), ("sauron", PANEL)]:
        rig.do(Sit((seat,)), caller)
    rig.do(ClaimSeat("hero2"), gone)
    rig.do(ClaimSeat("hero3"), OTHER_PAD)
    rig.do(Shelve())
    rig.resume(1)
    assert [seat.holder for seat in rig.table.view().seats] == [None, "pad", "phone", "panel"]
    assert claims(rig) == [("hero3", "pad", False, True, False)]
