"""Which question a panel puts next, and what it shows while it waits."""

from companion.engine.past.labels import ActionName
from companion.panel.draw.labels import Label
from companion.panel.memory import (
    Gate,
    leave,
)
from companion.panel.pages import play, undo
from tests.panel.staging import (
    ANN,
    BL,
    BR,
    MAIN,
    alone,
    asked,
    does,
    labels,
    lasting,
    lines,
    main,
    order,
    pad,
    pixels,
    screen,
    sealed,
    shared,
    stub,
    told,
    walked,
)

UNDO = {"undo": ActionName("the throw")}
WAITING = {"waiting": (("b", "throw"),)}


def test_the_seat_in_focus_is_asked_first_and_otherwise_only_ones_own():
    both = {"questions": [asked("a"), asked("b")]}
    assert play.next_asked(shared(**both)).id == "q-a"
    assert play.next_asked(shared(**both, focus="b")).id == "q-b"
    assert play.next_asked(main(**both, focus="b")).id == "q-b"
    assert play.next_asked(main(questions=[asked("p2")], focus="".join(["p", "2"]))).id == "q-p2"
    for focus in None, "A", "c":
        assert play.question(main(**both, focus=focus)) is None


def test_other_seat_goes_round_the_table():
    every = [asked(seat, repeats=True) for seat in "abcd"]
    for seat, following in "ab", "bc", "cd", "da":
        sight = shared(holders=dict.fromkeys("abcd", MAIN), questions=every, focus=seat)
        assert walked(sight, play.question, BL)[0].memory.focus == following
    assert BL not in play.question(pad(questions=every[:1])).keys


def test_a_secret_question_waits_behind_the_gate_with_only_what_all_may_see():
    secret = {"questions": [asked(private=True)], "orders": [order(), order(2, "table", "Deal.")]}
    assert told(shared(**secret), play.question) == [
        "pass: Banner(Ann, above=Pass to, below=Others look away, band=[Deal.]@0)",
        "BR I am Ann > gate [[a; q-a; 7]; a; 7]",
        (
            "Back > complain Back is for your own answers. Press I am Ann first, or open your "
            "choice."
        ),
        "asks",
    ]
    assert (
        labels(play.question(shared(**secret, **UNDO, secrets=[sealed("b")])))
        == "Undo (the throw) | - | Ben's choice | I am Ann"
    )
    assert (
        labels(play.question(pad(**secret, **UNDO, gate=Gate(shared_in=7))))
        == "- | - | - | I am Ann"
    )
    assert told(shared(**secret), play.question, BR) == [
        "ask throw: Choice(Ann, prompt=Which?, band=[Lose 3.; Deal.]@0)",
        "TL Rock > GiveAnswer(q-a, rock, seen=9), focus a, sealed Rock until 102",
        "TR Paper > GiveAnswer(q-a, paper, seen=9), focus a, sealed Paper until 102",
        "Back > TakeBack(a, was='')",
        "needs",
    ]
    assert (
        told(shared(questions=[asked()]), play.question)[0]
        == "ask throw: Choice(Ann, prompt=Which?)"
    )


def test_a_list_of_orders_needs_no_gate_and_no_other_page_goes_without():
    many = [order(at, text=lines(1)) for at in range(1, 6)]
    assert play.question(shared(questions=[asked(private=True)], orders=many)).name == "chores"


def test_back_on_a_question_takes_back_what_its_asker_last_did():
    def way_back(sight):
        return does(sight, play.question(sight).back)

    table = {"questions": [asked("table")], "offers": stub(listed=list)}
    assert way_back(pad(questions=[asked()], back_mark="m")) == "> TakeBack(a, was=m)"
    assert (
        way_back(pad(questions=[asked("z")], holders={"z": ANN}, back_mark="m"))
        == "> TakeBack(z, was=m)"
    )
    assert way_back(main(questions=[asked()], focus="a")) == "> focus None"
    assert (
        way_back(main(**table, back=ActionName("x"), back_mark="m")) == "> TakeBack(table, was=m)"
    )
    assert way_back(main(**table)) == "> open New game"
    assert way_back(main(**table, way_back=3)) == "> Undo(version=20), open New game"


def test_the_state_of_play_has_the_key_that_its_holder_may_need():
    assert told(main(**UNDO, **WAITING, orders=[order(1, "table")]), play.status) == [
        "status: Status(table, footer=[wait: Ben; wait: Ben; wait: 1 seat], band=[Lose 3.]@0)",
        "BL Undo (the throw) > Undo(version=20)",
        "BR Why > open Why",
        "Back > TakeBack(table, was='')",
    ]
    assert told(pad(), play.status) == [
        "status: Status(own)",
        "BR Why > open Why",
        "Back > TakeBack(a, was='')",
    ]
    assert labels(play.status(pad(secrets=[lasting()]))) == "- | - | Peek | Why"
    assert told(pad(holders={"a": ANN, "b": ANN}, secrets=[sealed()]), play.status) == [
        "status: Status(table)",
        "BL My choice > open pass",
        "BR Why > open Why",
        "Back > complain Back takes back your own answer. Choose your seat under My choice.",
    ]


def test_a_waiting_pad_reports_what_its_game_has_to_say():
    face = {"headline": "R1", "gist": "Hit", "notes": ("Note",)}

    def shown(stage=pad, more=None, **facts):
        return screen(stage(face=face | (more or {}), **WAITING | facts), play.status)

    assert shown() == "Status(own, footer=[wait: Ben; wait: Ben; wait: 1 seat])"
    assert shown(secrets=[lasting()]) == shown() == shown(more={"pads_report": True, "gist": ""})
    assert shown(more={"shows_awaited": True}) == "Status(own)"
    assert (
        shown(secrets=[sealed()]) == "Report(Ann, R1, gist=Sealed, lines=[Note], aside=wait: Ben)"
    )
    assert (
        shown(secrets=[sealed()], names={"a": "Ann", "b": lines(2)})
        == "Report(Ann, R1, gist=Sealed, lines=[Note], aside=wait: aaa)"
    )
    assert (
        shown(more={"pads_report": True})
        == "Report(Ann, R1, gist=Hit, lines=[Note], footer=[wait: Ben; wait: Ben; wait: 1 seat])"
    )
    assert (
        shown(more={"pads_report": True, "result": ("Lost 3",)})
        == "Report(Ann, R1, gist=Hit, lines=[Lost 3], footer=[wait: Ben; wait: Ben; wait: 1 seat])"
    )
    assert (
        shown(shared, {"pads_report": True}, secrets=[sealed()])
        == "Status(table, footer=[wait: Ben; wait: Ben; wait: 1 seat])"
    )


def test_who_is_waited_for_is_said_in_ever_fewer_letters():
    sight = pad(names={"a": "Annabel", "b": "Ben"}, waiting=(("a", "x"), ("b", "x")))
    assert play.waiting_for(sight) == ("wait: Annabel, Ben", "wait: Ann Ben", "wait: 2 seats")
    assert play.waiting_for(pad()) == ()


def test_undo_and_redo_name_their_action_in_the_fullest_form_that_fits():
    name = ActionName(pixels(71), (pixels(70), pixels(62), pixels(61), "it"))
    sight = main(undo=name, redo=ActionName("that"))
    assert undo.undo_key(sight).label == Label(
        "Undo", pixels(70), briefer=(f"Undo {pixels(62)}", f"Undo {pixels(61)}", "Undo it", "Undo")
    )
    assert undo.undo_key(sight, room=undo.IN_A_CELL).label.note == pixels(61)
    assert undo.undo_key(main()).label == Label("Undo", briefer=("Undo",))
    assert does(sight, undo.redo_key(sight, leave)) == "Redo (that) > leave, Redo(version=20)"


def test_back_at_the_table_is_for_the_last_press_made_there():
    def way_back(stage, seat, **facts):
        sight = stage(latest_seat="b", back_mark="m", **facts)
        return does(sight, undo.back_key(sight, seat))

    table = "".join(["ta", "ble"])
    assert way_back(shared, table) == "> TakeBack(b, was=m)"
    assert way_back(alone, table) == "> TakeBack(table, was=m)"
    assert way_back(shared, table, way_back=3) == "Undo (this new game) > Undo(version=20)"
    for seat in "az":
        assert way_back(shared, seat, way_back=3) == f"> TakeBack({seat}, was=m)"
