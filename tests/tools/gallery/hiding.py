"""The gallery's screens of secrets that last."""

from companion.games.tracker.commands import Add, Call
from companion.table.people import NameSeat
from tests.games.tracker.hiding import enter_gate, look, narrow, peeking
from tests.games.tracker.keyed import as_shipped
from tests.games.tracker.table import seated
from tests.support.rig import Rig

NAMES = ("Ann", "Ben", "Cy", "Dov", "Eva", "Fay", "Gus")


def hiding(folder):
    for number, tour in enumerate((_roles, _purse, _hand, _bag, _dials)):
        (folder / str(number)).mkdir()
        with Rig(folder / str(number)) as rig:
            yield from tour(rig)


def _roles(rig):
    table, *pads = seated(rig, as_shipped("hidden-roles"), "table=7")
    for number, name in enumerate(NAMES, 1):
        rig.do(NameSeat(f"p{number}", name))
    rig.wait(9)
    pads.sort(key=lambda pad: [each.role for each in rig.table.view(pad.caller).private.values()])
    yield "A deal", pads[0]
    with peeking(pads[0]):
        yield "Your role, while Peek is held", pads[0]
    for pad in pads[:5]:
        look(pad)
    yield "Who has yet to look", table
    table.press("Go on")
    rig.wait(5)
    yield "The table's counters, where players have none", table
    rig.do(Add("table.failed", 3))
    rig.wait(9)
    yield "Before the winner is named", table
    table.press("Show all")
    yield "Show all counts down", table
    rig.wait(4)
    yield "And tells one secret at a time", table


def _purse(rig):
    _, pad, _ = seated(rig, as_shipped("secret-purse"), "table=2")
    rig.play("p1=12 p2=5")
    rig.wait(9)
    yield "A pad with a purse", pad
    pad.press("Spice")
    yield "A secret counter, covered", pad
    with peeking(pad):
        yield "The same, while Peek is held", pad
    rig.do(Call("auction", ("p1", "p2")))
    rig.wait(9)
    yield "A bid that your purse limits", pad
    with peeking(pad):
        yield "Its keys, while Peek is held", pad
    yield "They work once it is let go", pad


def _hand(rig):
    table, pad, other = seated(rig, as_shipped("command-cards"))
    rig.play("p1=next")
    rig.wait(9)
    with peeking(pad):
        yield "Your hand", pad
    look(pad)
    look(other)
    with peeking(pad):
        yield "Picking from it", pad
    narrow(pad, "4 pips")
    rig.answer("p2", "1 pip A")
    rig.wait(30)
    yield "Hand sizes", table
    pad.press("Command")
    yield "A hand", pad
    pad.press("Play")
    narrow(pad, "2 pips A")
    yield "One more press", pad
    pad.press("Play it")
    yield "A card is played", table
    rig.free("p1")
    rig.free("p2")
    rig.sit(table.caller, ["p1", "p2"])
    rig.wait(30)
    table.press("Tools", "Secrets", "Blue")
    enter_gate(table)
    yield "Secrets on a panel that is passed round", table


def _bag(rig):
    table, pad, _ = seated(rig, as_shipped("order-dice"))
    rig.play("p1=8 p2=7")
    rig.wait(9)
    pad.press("Draw")
    yield "A draw, on a pad", pad
    table.press("Draw")
    yield "A bag, on the main panel", table
    table.press("Table", "Tools", "Bag")
    yield "A deck's tools", table


def _dials(rig):
    table, pad, _ = seated(rig, as_shipped("dials"))
    rig.play("p2=2 p2=K-turn p2=4 p2=Straight")
    rig.wait(9)
    rig.answer("p1", 3)
    rig.answer("p1", "Bank left")
    rig.wait(9)
    yield "Dials turn over one by one", table
    with peeking(pad):
        yield "Your own dial", pad
