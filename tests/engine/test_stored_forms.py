"""What is written in people's databases, and what a field means where it was left out."""

import msgspec
import pytest
from msgspec.structs import astuple

from companion.engine import events as e
from companion.engine.accounts import Account, StoredPlot
from companion.engine.actors import Action, Computer, Dice, Person
from companion.engine.dice import Toss
from companion.engine.entries import Answered, Balloted, Corrected, Drawn, Shown, Unasked, Voted
from companion.engine.orders import Instruction, Order, Orders, Shift, Step
from companion.engine.timers import Stint, Timers

SHOWN = Action(Shown("all"))
DEED = '"deed":{"entry":{"type":"Shown","show":"all"}}'
PHONE = Person("phone")


def named(value):
    return type(value).__name__


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (PHONE, '{"type":"Person","device":"phone","id":""}'),
        (Dice(), '{"type":"Dice"}'),
        (Computer("easy"), '{"type":"Computer","level":"easy"}'),
        (Answered("a", "x", 1), '{"type":"Answered","seat":"a","ask":"x","answer":1}'),
        (Corrected("x", (1, 2)), '{"type":"Corrected","correct":"x","value":[1,2]}'),
        (Drawn("x", "a", 1), '{"type":"Drawn","draw":"x","seat":"a","card":1}'),
        (Voted(("a",), {"no": 1}), '{"type":"Voted","voted":["a"],"totals":{"no":1}}'),
        (Balloted("a", "x"), '{"type":"Balloted","seat":"a","ask":"x"}'),
        (Unasked(), '{"type":"Unasked"}'),
        (e.StoredMove(SHOWN), "{" + DEED + "}"),
        (e.HeldMove(SHOWN, (1,)), "{" + DEED + ',"period":[1]}'),
        (e.Held((), ()), '{"moves":[],"awaited":[]}'),
        (e.Continued(e.Evening()), '{"type":"Continued","evening":{}}'),
        (e.Billed(e.Summary()), '{"type":"Billed","billing":{}}'),
        (e.Tasked(Orders()), '{"type":"Tasked","chores":{}}'),
        (e.Remarked("Hi"), '{"type":"Remarked","text":"Hi"}'),
        (e.Returned(1, ()), '{"type":"Returned","keep":1,"added":[]}'),
        (Instruction("a", "x"), '{"seat":"a","path":"x"}'),
        (Order("a", "x", (Step("Go"),)), '{"seat":"a","about":"x","steps":[{"text":"Go"}]}'),
        (Shift("a", "x"), '{"seat":"a","about":"x"}'),
        (Stint((1,), "a"), '[[1],"a",0]'),
        (Toss("coin", "Heads"), '{"what":"coin","result":"Heads","faces":[]}'),
        (StoredPlot("T", "S", ()), '{"title":"T","steps":"S","lines":[]}'),
        (Account(e.Summary(), ()), '{"summary":{},"story":[]}'),
    ],
    ids=named,
)
def test_a_value_is_written_with_its_tag_and_no_more_than_it_needs(value, written):
    assert msgspec.json.encode(value).decode() == written


@pytest.mark.parametrize(
    ("bare", "meant"),
    [
        (SHOWN, (Shown("all"), Person("record"), "", False, "", 0, False)),
        (e.StoredMove(SHOWN), (SHOWN, (), "", None, -1)),
        (e.HeldMove(SHOWN, ()), (SHOWN, (), None, None, False, False, "")),
        (e.Held((), ()), ((), (), False)),
        (e.Evening(), (0, 0, {}, {}, False)),
        (e.Claim(PHONE, 1), (PHONE, 1, False)),
        (e.Summary(), ({}, {}, False, "", (), (), {}, {})),
        (e.Remarked("Hi"), ("Hi", None, False)),
        (e.Reworked(1, (), "x", "a"), (1, (), "x", "a", None, "other")),
        (e.Returned(1, ()), (1, (), False)),
        (Instruction("a", "x"), ("a", "x", "", "", 0, "", "", "", False, "", False, "", "")),
        (Step("Go"), ("Go", 0, None, "", "", 0, 0, False, "")),
        (Order("a", "x", ()), ("a", "x", (), 0, None, "", "", "", "", "", False, False, None)),
        (Shift("a", "x"), ("a", "x", None, (), (), False, False, False, False)),
        (Orders(), ((), 0, (), False, ())),
        (Timers(), (0, None, {}, None, False, False, True, (), ())),
        (StoredPlot("T", "S", ()), ("T", "S", (), 0, 0, "", None)),
    ],
    ids=named,
)
def test_a_field_that_was_left_out_keeps_its_meaning(bare, meant):
    assert astuple(bare) == meant
