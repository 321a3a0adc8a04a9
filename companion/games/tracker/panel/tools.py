"""The Tools menu: calling a pick, dice, the timers, the grid, and ending the game."""

from functools import partial

from companion.devices.port import Key
from companion.engine.dice import COIN, PLAYER
from companion.engine.questions import TABLE
from companion.engine.timers import written
from companion.games.tracker.commands import Call
from companion.games.tracker.panel import acting, decks, finding, grid, timing
from companion.games.tracker.panel.dialling import let_go
from companion.games.tracker.public import PublicTracker
from companion.games.tracker.rules import Rules
from companion.panel.draw.labels import Label
from companion.panel.memory import go, leave, leave_menus
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages import dice, seats
from companion.panel.pages.lists import listing, menu, reader
from companion.table.answers import Correct, Enter
from companion.table.clock import CountDown, PauseClock
from companion.table.controls import Command
from companion.table.dice import RollDice
from companion.text import ids
from companion.text.messages import msg, plural

COUNTDOWNS = (30, 60, 180, 10, 120, 300, 600, 1800, 3600)


def _in_play(sight: Sight) -> PublicTracker | None:
    state = sight.view.state
    return state if isinstance(state, PublicTracker) and state.round and not state.winner else None


def _do(text: str, command: Command, note: str = "") -> SoftKey:
    """Return a key that gives a command and leaves the menus."""
    return soft(text, leave_menus, let_go, command, note=note)


def menu_keys(sight: Sight) -> list[SoftKey]:
    """Return Tools for the main menu, which can be reached while a question is on show."""
    return [TOOLS] if _in_play(sight) and sight.view.acting_seat else []


def _tools(sight: Sight) -> list[SoftKey]:
    state = _in_play(sight)
    if not state:
        return []
    as_a_grid = soft(msg("All counters"), go(_all_counters), note=msg("as a grid"))
    keys = [
        waiting_key(sight),
        seats.own_choice_key(sight) if sight.view.secrets else None,
        decks.menu_key(sight),
        _pause_key(sight, state),
        acting.menu_key(sight),
        _by_hand_key(sight),
        dice.KEY,
        soft(msg("Countdown"), go(menu(msg("Countdown"), _countdowns))),
        pick_key(sight),
        _do(msg("Coin"), RollDice(COIN)),
        _do(msg("Random player"), RollDice(PLAYER)),
        finding.owners_key(sight),
        as_a_grid if grid.of_everybody(state) else None,
        soft(msg("Look up"), go(reader(msg("Look up"), _look_up)), note=msg("step, sums")),
        soft(msg("End the game"), go(menu(msg("Who won?"), _endings))) if sight.is_host else None,
    ]
    return [key for key in keys if key]


def _pause_key(sight: Sight, state: PublicTracker) -> SoftKey | None:
    timers = timing.timers(sight)
    if timers.paused:
        return _do(timing.resume_label(sight), PauseClock(False))
    return _do(msg("Pause clock"), PauseClock()) if state.scene.clock or timers.running else None


def _look_up(sight: Sight) -> list[str]:
    state, aside = _in_play(sight), sight.view.aside
    if not state:
        return []
    return [*state.scene.why[TABLE], *([aside.text] if aside else [])]


def _all_counters(sight: Sight) -> Page | None:
    state = _in_play(sight)
    if not state:
        return None
    why = soft(msg("Why"), go(reader(msg("Why"), _look_up)))
    keys = {Key.TOP_LEFT: soft(msg("OK"), leave_menus), Key.TOP_RIGHT: why}
    return grid.page(sight, state, grid.of_everybody(state), keys, back(leave))


def waiting_key(sight: Sight) -> SoftKey | None:
    """Return the key that gets past a pick which somebody will never make."""
    title = msg("Stop waiting")
    return soft(title, go(_stop_waiting)) if _ways_on(sight) else None


def _stop_waiting(sight: Sight) -> Page | None:
    keys = _ways_on(sight)
    return listing(sight, "stop waiting", msg("Stop waiting"), "", keys, leave) if keys else None


def _ways_on(sight: Sight) -> list[SoftKey | None]:
    """Return Call it off, and a key to go without each seat. None moves as the others answer."""
    state = _in_play(sight)
    ballot = state.scene.ballot if state else None
    if not ballot:
        return []
    keys: list[SoftKey | None] = []
    keys.append(_do(msg("Call it off"), Enter({"call_off": True}), msg("no reveal")))
    for seat in ballot.seats:
        without = _do("", Enter({"without": seat}))
        label = Label.led_by(msg("Go on without"), sight.view.name(seat))
        keys.append(without._replace(label=label) if seat in ballot.spared else None)
    return keys


def _countdowns(sight: Sight) -> list[SoftKey]:
    stop = [_do(msg("Stop"), CountDown(0))] if (timing.timers(sight).countdown or 0) > 0 else []
    return [*stop, *(_do(written(each), CountDown(each)) for each in COUNTDOWNS)]


def _endings(sight: Sight) -> list[SoftKey]:
    state = _in_play(sight)
    options = state.scene.verdicts if state else ()
    return [_do(option.label, Correct("winner", option.value), option.note) for option in options]


def pick_key(sight: Sight) -> SoftKey | None:
    """Return the key that calls a secret pick, if one can be called now."""
    picks = _picks(sight)
    if not picks:
        return None
    return (
        picks[0]
        if len(picks) == 1
        else soft(msg("Secret pick"), go(menu(msg("Secret pick"), _picks)))
    )


def _by_hand_key(sight: Sight) -> SoftKey | None:
    """Return the key to the one pick of several that no step opens, and so players must call."""
    rules, picks = sight.view.rules, _picks(sight)
    assert isinstance(rules, Rules)
    opened = {ids.find(step.pick, rules.picks) for step in rules.steps if step.pick}
    by_hand = [key for key in picks if key.about not in opened]
    return by_hand[0] if len(by_hand) == 1 < len(picks) else None


def _picks(sight: Sight) -> list[SoftKey]:
    state = _in_play(sight)
    labels = state.scene.picks if state else {}
    return [soft(labels[id_], go(partial(_who, pick=id_)), about=id_) for id_ in _callable(sight)]


def _callable(sight: Sight) -> dict[str, int]:
    """Return the picks that can be called now, each with the fewest seats that it takes."""
    state, rules = _in_play(sight), sight.view.rules
    if not state or state.scene.picking or not isinstance(rules, Rules):
        return {}
    return rules.callable_picks(len(state.scene.names))


def _who(sight: Sight, pick: str, chosen: tuple[str, ...] = ()) -> Page | None:
    """Return the page that calls a pick for the ticked seats, or else for all who are here."""
    state, fewest = _in_play(sight), _callable(sight).get(pick)
    if not state or not fewest:
        return None
    names = {seat: state.scene.names[seat] for seat in state.scene.pick_seats[pick]}
    everyone = tuple(seat for seat in names if seat not in state.out) or tuple(names)
    seated = tuple(each.id for each in sight.view.seats if each.holder and each.id in everyone)
    seats = chosen or seated or everyone
    with_chosen = plural("Start with {n}", "Start with {n}", len(seats))
    start = _do(with_chosen if chosen or seats != everyone else msg("Everyone"), Call(pick, seats))
    enough = len(seats) >= fewest
    keys = [start if enough else None]
    for seat, name in names.items():
        ticked = tuple(each for each in names if (each in chosen) != (each == seat))
        again = partial(_who, pick=pick, chosen=ticked)
        note = msg("takes part") if seat in chosen else ""
        keys.append(soft(name, leave, go(again), note=note, about=seat))
    prompt = state.scene.picks[pick] if enough else msg("Choose {fewest} or more", fewest=fewest)
    return listing(sight, "who picks", msg("Who plays?"), prompt, keys, leave)


TOOLS = soft(msg("Tools"), go(menu(msg("Tools"), _tools)))
