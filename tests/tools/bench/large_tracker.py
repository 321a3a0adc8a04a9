"""A press of plus in trackers that are as large as a file may be."""

from companion.devices.port import Key
from companion.games.tracker.commands import Add
from companion.server.view_json import view_json
from companion.table.people import NameSeat
from tests.support.rig import TABLE, Rig
from tests.tools.bench.figures import milliseconds
from tests.tools.bench.long_games import timed


def largest(sums):
    """Return ten seats and 200 models with 2,000 counters, of which so many a model are sums."""
    marks = [{"below": "50%", "say": "Hurt"}, {"at_least": 0, "say": "Fit"}]
    own = {f"c{number}": {"each": "piece", "marks": marks} for number in range(9 - sums)}
    value = {"each": "piece", "value": "c0 * points" + " + c1" * 17}
    counters = {"points": {}} | {f"k{number}": {} for number in range(19)} | own
    pieces = {
        f"m{number}": {"seat": f"p{number % 2 + 1}", "start": dict.fromkeys(own, 5)}
        for number in range(200)
    }
    return {
        "title": "Largest",
        "players": 10,
        "score": "points",
        "counters": counters | {f"v{number}": value for number in range(sums)},
        "pieces": pieces,
    }


def presses(folder):
    """Time a press from its command to the pad's picture, and a phone's to its answer."""
    for name, sums in (("2,000 counters", 0), ("and 22,000 parts of sums", 3)):
        with Rig(folder / str(sums)) as rig:
            pad = rig.panel("pad")
            rig.start("tracker", rules=largest(sums), seated=False)
            rig.sit(pad.caller, ["p1"])
            rig.do(NameSeat("p1", "Ann"))
            rig.now += 30
            yield f"{name}, by key: {milliseconds(_by_key(rig, pad))}"
            times = [timed(lambda rig=rig: _by_phone(rig)) for _ in range(40)]
            yield f"{name}, by phone: {milliseconds(times)}"


def _by_key(rig, pad):
    times = []
    for _ in range(40):
        rig.now += 1
        (command, _), before = pad.page.keys[Key.BOTTOM_RIGHT].acts, rig.state.scores["p1"]
        times.append(timed(lambda command=command: (rig.do(command), pad.loop.panel.draw(rig.now))))
        assert rig.state.scores["p1"] == before + 1
    return times


def _by_phone(rig):
    rig.do(Add("players.p1.points", 1))
    assert view_json(rig.table.view(TABLE))
