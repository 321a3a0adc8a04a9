"""What each caller sees."""

import pytest
from msgspec.structs import replace

from companion.engine.actors import ANYONE, Caller
from companion.engine.questions import Numbers, Option, Question, numbers
from companion.engine.timers import Timers
from companion.games.tracker.commands import Add
from companion.table.answers import SHOW_ALL, Enter, SayLooked
from companion.table.dice import RollDice
from companion.table.language import SetLanguage, SetOwnLanguage
from companion.table.people import NameSeat, SeatComputer
from companion.table.seats import Sit
from companion.table.shelf import Shelve
from companion.table.snapshot import Snapshot
from companion.table.view import View
from companion.text.messages import msg
from tests.support.rig import TABLE
from tests.support.scripts import HARMLESS_TURN, OWN_BOARD
from tests.table.support import (
    GOLD,
    GUEST,
    HANDS,
    OTHER_PAD,
    PAD,
    PANEL,
    PURSES,
    SEALED,
    SKILLED,
    TURN,
    changes_nothing,
    refusal,
    win,
)


def seen_by(rig, seat):
    return rig.table.view(rig.phone(seat))


def secrets(view):
    return [(s.seat, s.ask, s.option.value, s.lasting, s.noun) for s in view.secrets]


def asks(view):
    return [(each.question.seat, each.question.ask) for each in view.questions]


def test_an_empty_table_shows_the_host_nothing():
    view = View(Snapshot(), TABLE)
    for name in ("state", "game_id", "aside", "set_up", "rules", "way_back", "undo", "redo"):
        assert getattr(view, name) is None, name
    for name in ("log", "orders", "seats", "claimants", "faults", "questions", "secrets"):
        assert getattr(view, name) == (), name
    for name in ("counts_in", "quiet", "left_out", "has_more_to_show", "begun", "reworked"):
        assert getattr(view, name) is False, name
    assert (view.version, view.held, view.clock_seconds, view.title) == (0, 0, 0, "")
    assert (view.private, view.yet_to_look, view.chores, view.amendable) == ({}, {}, [], ())
    assert (view.slip, view.latest_seat, view.name("table")) == ("Wrong answer", "table", "Table")
    assert (view.back("table"), view.back_mark("table"), view.sheet("p1")) == (None, "", None)
    assert (view.keeps_secrets("p1"), view.cost_of_moving("p1")) == (False, "")
    assert (view.timers(9), list(view.correctable)) == (Timers(), [])


def test_a_sealed_choice_and_a_private_question_are_their_holders_alone(rig):
    rig.start("duel", SEALED)
    assert secrets(seen_by(rig, "gandalf")) == [("gandalf", "attack", "2/1", False, "attack")]
    assert [secrets(seen_by(rig, seat)) for seat in ("saruman", "table", "p1")] == [[], [], []]
    assert [asks(seen_by(rig, seat)) for seat in ("gandalf", "saruman", "table", "p1")] == [
        [("gandalf", "defence")],
        [("saruman", "attack")],
        [],
        [],
    ]
    view = seen_by(rig, "gandalf")
    assert view.cost_of_moving("gandalf") == "Gandalf's sealed choice must be made again."
    assert (view.cost_of_moving("saruman"), view.keeps_secrets("gandalf")) == ("", False)
    assert [view.waits_for(seat) for seat in ("a", "saruman", "table")] == [False, True, False]
    assert (view.back("gandalf").whole, view.latest_seat) == ("Gandalf's attack", "table")
    assert seen_by(rig, "table").back("gandalf") is view.back("saruman") is None
    assert not view.has_more_to_show
    win(rig)
    assert rig.table.view().cost_of_moving("gandalf") == ""


def test_a_public_question_is_its_holders_and_the_hosts(rig):
    rig.start("duel", "table=own")
    counts = [len(seen_by(rig, seat).questions) for seat in ("saruman", "table", "gandalf")]
    assert counts == [1, 1, 0]
    assert (len(seen_by(rig, "saruman").correctable), rig.table.view().counts_in) == (0, True)
    assert seen_by(rig, "table").correctable[0].path
    rig.play("saruman=neither")
    assert seen_by(rig, "saruman").latest_seat == "saruman"
    holder = rig.phone("saruman")
    rig.free("saruman")
    assert rig.table.view(holder).latest_seat == "table"


def test_a_skill_is_listed_once_as_lasting_before_the_sealed_card(rig):
    rig.start("finale", f"{SKILLED} hero1=parry")
    assert secrets(seen_by(rig, "hero1")) == [
        ("hero1", "skill", "ready", True, "skill"),
        ("hero1", "card", "parry", False, "card"),
    ]
    assert (list(seen_by(rig, "hero1").private), seen_by(rig, "table").private) == (["hero1"], {})
    assert secrets(seen_by(rig, "sauron")) == []
    rig.play("sauron=hack")
    card = Question("hero1", "card", "", (Option("a", "A"), Option("b", "B", secret=True)))
    assert [len(seen_by(rig, s).amend_options(card)) for s in ("hero1", "table")] == [2, 1]
    many = replace(card, options=Numbers(range(9)))
    assert seen_by(rig, "table").amend_options(many) == Numbers(range(9))
    assert rig.table.view().cost_of_moving("hero1") == ""


def test_private_lines_are_their_seats_until_show_all(rig):
    rig.start("tracker", "p1=next", HANDS)

    def hands(seat):
        return [line[:8] for line in seen_by(rig, seat).log if "Duke" in line]

    assert [hands(seat) for seat in ("p1", "p2", "table")] == [["Player 1"], ["Player 2"], []]
    assert not rig.table.view().has_more_to_show
    rig.correct("winner", "p1")
    assert (rig.table.view().has_more_to_show, hands("table")) == (True, [])
    assert rig.table.view().yet_to_look == {}
    assert refusal(rig, SHOW_ALL, rig.phone("p1")).startswith("Forbidden: That is for the host")
    rig.do(SHOW_ALL)
    assert (rig.table.view().has_more_to_show, hands("p9")[:2]) == (False, ["Player 1", "Player 2"])


@pytest.mark.parametrize(("rules", "has_more"), [(GOLD, False), (PURSES, True)])
def test_show_all_is_offered_for_purses_that_nobody_has_touched(rig, rules, has_more):
    rig.start("tracker", rules=rules)
    rig.correct("winner", "p1")
    assert rig.table.view().has_more_to_show is has_more
    published = replace(rig.inside, match=replace(rig.inside.match, published=1))
    assert View(published, TABLE).has_more_to_show is False


def test_a_seat_is_asked_to_look_at_each_deal_until_it_says_so_or_plays(rig):
    def unlooked():
        return list(rig.table.view().yet_to_look)

    rig.start("tracker", "p1=next", HANDS)
    assert unlooked() == ["p1", "p2"]
    assert refusal(rig, SayLooked("p2")) == (
        "Forbidden: Only a seat's holder can say that they have looked."
    )
    rig.do(SayLooked("p2"), rig.phone("p2"))
    assert unlooked() == ["p1"]
    assert changes_nothing(rig, SayLooked("p2"), rig.phone("p2"))
    rig.undo()
    rig.wait(1)
    rig.play("p1=next")
    assert unlooked() == ["p1", "p2"]
    rig.do(Add("players.p1.gold", 1), rig.phone("p1"))
    assert unlooked() == ["p2"]
    rig.do(Enter({"draw": "plots", "seat": "p2"}), rig.phone("p2"))
    assert unlooked() == []


def test_a_deal_is_no_longer_waited_on_after_400_moves(rig):
    rig.start("tracker", "p1=next", HANDS)
    rig.do(Add("players.p1.gold", 1))
    now, play = rig.inside, rig.inside.play
    play = play.extended([play.moves[-1].action] * 398)
    assert list(View(replace(now, play=play), TABLE).yet_to_look) == ["p2"]
    assert not View(replace(now, play=play.after(play.moves[-1].action)), TABLE).yet_to_look


def test_orders_fall_to_a_seats_holder_or_else_the_host_and_the_computers_to_any_player(rig):
    def tenders(seat):
        return [rig.table.view(each).tends(seat) for each in (PAD, TABLE, GUEST, ANYONE)]

    rig.start("duel", "table=tracked", seated=False)
    rig.do(Sit(("gandalf",)), PAD)
    assert [rig.table.view().is_taken(seat) for seat in ("gandalf", "saruman")] == [True, False]
    assert tenders("gandalf") == [True, False, False, False]
    assert tenders("saruman") == tenders("table") == [False, True, False, False]
    company = rig.table.view().company
    assert (company.alone, company.seats_for_the_computer) == (False, ["saruman"])
    rig.do(SeatComputer("saruman", company.levels[0]))
    assert tenders("saruman") == [True, True, False, False]
    seats = [(s.holder, s.yours, s.fault, s.offline) for s in rig.table.view(PAD).seats]
    assert seats == [("pad", True, "", True), ("computer", False, None, False)]


def test_the_host_acts_as_a_player_only_while_they_have_exactly_one_seat(rig):
    rig.start("finale", seated=False)
    assert [rig.table.view(each).acting_seat for each in (TABLE, PAD)] == ["table", None]
    assert rig.do(Sit(("hero2",))).acting_seat == "hero2"
    assert rig.do(Sit(("hero3",))).acting_seat == "table"
    assert rig.do(Sit(("sauron", "hero1")), PAD).acting_seat == "hero1"


def test_the_set_up_is_for_anybody_who_has_joined_until_play_begins(rig):
    rig.start("duel")
    assert rig.table.view().set_up is None
    assert rig.table.view(GUEST).set_up.question.ask == "board"
    rig.play("table=own")
    assert (rig.table.view(GUEST).set_up, rig.table.view().begun) == (None, False)
    rig.play("saruman=neither")
    assert rig.table.view().begun


def test_a_player_may_amend_only_their_own_answers_and_the_host_the_latest_60(rig):
    rig.start("duel", TURN)
    assert {each.question.seat for each in seen_by(rig, "gandalf").amendable} == {"gandalf"}
    assert rig.table.view(GUEST).amendable == ()
    view = seen_by(rig, "table")
    assert view.when(view.amendable[0]) == "Last turn"
    assert view.when(replace(view.amendable[0], in_prelude=True)) == "Setting up"
    for _ in range(15):
        rig.play(f"{rig.state.priority}=neither {HARMLESS_TURN}")
    assert len(seen_by(rig, "table").amendable) == 60


def test_the_log_is_the_last_24_lines_with_each_note_where_it_fell(rig):
    rig.start("tracker", rules=GOLD)
    for gold in range(25):
        rig.do(Add("players.p1.gold", 1))
        if gold == 22:
            rig.do(Sit(("p2",)), rig.phone("p2"))
    log = rig.table.view().log
    assert (len(log), log[0]) == (24, "The host: Player 1's Gold 2 +1 = 3.")
    assert log[-4:-1] == (
        "The host: Player 1's Gold 22 +1 = 23.",
        "Seated at a phone: Player 2.",
        "The host: Player 1's Gold 23 +1 = 24.",
    )


def test_a_roll_is_shown_to_all_and_marked_as_its_makers(rig):
    rig.start("duel", OWN_BOARD)
    rig.do(RollDice("coin"))
    rig.do(RollDice("d6"), rig.phone("gandalf"))
    rig.do(RollDice("d8"), rig.phone("saruman"))
    assert rig.table.view().aside.toss.what == "1d8"
    assert [seen_by(rig, s).rolled_last for s in ("gandalf", "saruman")] == [False, True]


def test_undo_and_redo_are_named_for_what_they_would_do(rig):
    rig.start("duel", SEALED)
    assert (rig.table.view().redo, rig.table.view().way_back) == (None, None)
    rig.undo()
    rig.undo()
    view = rig.table.view()
    assert view.redo.whole == "Saruman's answer about the Palantír (Neither)"
    rig.start("duel")
    assert (rig.table.view().way_back, rig.table.view().undo.whole) == (1, "this new game")
    assert rig.do(Shelve()).way_back is None


def test_a_name_that_a_panel_cannot_draw_gets_its_number_there_alone(rig):
    rig.start("tracker", rules=GOLD)
    rig.do(NameSeat("p2", "美"))
    names = [rig.table.view(each).name("p2") for each in (PAD, PANEL, GUEST, ANYONE)]
    assert names == ["美 2", "美 2", "美", "美"]
    assert rig.table.view().side("p2") == "Player 2"


def test_a_pad_has_its_own_language_until_it_takes_the_boxes(rig):
    def read():
        callers = (PAD, OTHER_PAD, ANYONE)
        return [rig.table.view(replace(each, language="as set")).language for each in callers]

    assert read() == ["", "", ""]
    assert refusal(rig, SetLanguage("de"), PAD).startswith("Forbidden")
    rig.do(SetOwnLanguage("fr"), PAD)
    rig.do(SetLanguage("de"))
    assert changes_nothing(rig, SetLanguage("DE"))
    rig.do(SetOwnLanguage("en"), OTHER_PAD)
    rig.restart()
    assert read() == ["fr", "", "de"]
    assert [rig.table.view(replace(PAD, language=c)).language for c in ("es", "")] == ["es", ""]
    rig.do(SetOwnLanguage("de"), PAD)
    rig.do(SetLanguage("es"))
    assert read() == ["es", "", "es"]
    rig.do(SetOwnLanguage("de"), PAD)
    assert read() == ["de", "", "es"]


@pytest.mark.parametrize(("count", "first"), [(1, "Ja"), (48, "Ja"), (49, "Yes"), (300, "Yes")])
def test_a_run_of_over_50_numbers_is_passed_over_but_the_words_after_it_are_said(count, first):
    view = View(Snapshot(), Caller(language="de"))
    words = (Option("yes", msg("Yes")), Option("no", msg("No")))
    options = (Option(0, msg("Yes")), *numbers(1, count - 1), *words)
    said = view._said(Question("p1", "bid", msg("No"), options))
    labels = [option.label for option in said.options]
    assert (said.prompt, labels) == ("Nein", [first, *map(str, range(1, count)), "Ja", "Nein"])
    assert view._said(Question("p1", "bid", "", (words[0], *options))).options[1].label == "Ja"
