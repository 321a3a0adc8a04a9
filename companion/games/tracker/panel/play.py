"""What a panel shows of a tracker while nothing but the end of a step is asked of it."""

from functools import partial

from msgspec.structs import replace

from companion.devices.port import WIDTH, Key
from companion.engine.questions import TABLE
from companion.games.tracker.panel import (
    acting,
    counters,
    decks,
    finding,
    grid,
    hands,
    places,
    scoring,
    timing,
    tools,
)
from companion.games.tracker.panel import secrets as own
from companion.games.tracker.panel.dialling import dialling_in, let_go, to_the_board
from companion.games.tracker.panel.scoreboard import draw_board, labelled, round_of
from companion.games.tracker.panel.screens import Barred, draw_step
from companion.games.tracker.public import PublicTracker
from companion.panel.draw.canvas import shortened, small_lines
from companion.panel.draw.screens import Painter
from companion.panel.face import face_of
from companion.panel.memory import Topic
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages import play, seats, secrets, undo
from companion.panel.pages.lists import listing
from companion.table.answers import GiveAnswer
from companion.table.view import Asked
from companion.text.messages import joined, msg

REMINDER_SECONDS = 4.0
BESIDE_TOOLS = 62  # pixels for the name of what Undo takes back


def page(sight: Sight) -> Page | None:
    """Return the page that the panel is turned to or rests on, or None to show a question."""
    state = sight.view.state
    if not isinstance(state, PublicTracker) or not state.round:
        return None
    if sight.memory.now >= dialling_in(sight.memory).until:
        return _at_rest(sight, state)
    turned = _counter_or_board(sight, state, dialling_in(sight.memory).on_counter)
    if not (turned and sight.solo):
        return turned
    # Back leads home from any other page, and only there takes something back.
    home = _at_rest(sight, state)
    return turned if home and home.name == turned.name else replace(turned, back=back(let_go))


def _at_rest(sight: Sight, state: PublicTracker) -> Page | None:
    """Return the page that the panel chooses for itself."""
    asked = play.next_asked(sight)
    if sight.solo and not asked and (TABLE, "winner") in sight.view.waiting:
        return _awaiting_the_verdict(sight, state)
    for resting_place in (_plan, _score_pad, _actions, _bag):
        found = resting_place(sight, state, asked)
        if found:
            return found
    # A pad rests on its counter, unless it has a secret: Peek is only on the scoreboard.
    return _counter_or_board(sight, state, bool(sight.solo and not (asked or sight.view.secrets)))


def _counter_or_board(sight: Sight, state: PublicTracker, on_counter: bool) -> Page | None:
    asked = play.next_asked(sight)
    dial = counters.dial_on_show(sight, state) if on_counter else None
    if dial:
        return counters.page(sight, state, dial)
    return _board(sight, state) if not asked or asked.question.ask == "next" else None


def _awaiting_the_verdict(sight: Sight, state: PublicTracker) -> Page:
    """Return the scores, or every counter if there is a tie for the players to settle."""
    board = _board(sight, state)
    if not (places.tie_rule(state) and board.back) or sight.view.secrets:
        return board
    keys = {Key.TOP_LEFT: soft(finding.BOARD, to_the_board), Key.BOTTOM_LEFT: tools.TOOLS}
    return grid.page(sight, state, grid.of_everybody(state), keys, board.back)


def own_keys(sight: Sight, seat: str) -> list[SoftKey]:
    """Return the keys to a seat's hands, secret counters, secret actions and plans."""
    return [*hands.keys(sight, seat, True), *own.keys(sight, seat), *hands.keys(sight, seat, False)]


def _score_pad(sight: Sight, state: PublicTracker, asked: Asked | None) -> Page | None:
    return scoring.page(sight, state)


def _plan(sight: Sight, state: PublicTracker, asked: Asked | None) -> Page | None:
    """Return the plan whose turn it is, on every panel, while a step shows them one at a time."""
    screen = decks.sequence_screen(state)
    if not screen or state.scene.ballot or sight.view.waits_for(TABLE):
        return None
    board = _board(sight, state)
    keys = dict(board.keys)
    if not any(each.question.ask == "next" for each in sight.view.questions):
        keys.pop(Key.TOP_LEFT, None)
    is_latest = state.scene.turned == state.scene.sequence[state.scene.showing :][:1]
    seen = decks.turn_topic(sight)._replace(seconds=0) if is_latest else None
    return Page("plan", screen, keys, board.back, topic=seen, until=board.until)


def _bag(sight: Sight, state: PublicTracker, asked: Asked | None) -> Page | None:
    """Return the bag on which the main panel rests, so that a draw is one press."""
    pile = None if sight.solo or state.scene.ballot else decks.bag_on_show(sight, state)
    if not pile or (asked and asked.question.ask != "next"):
        return None
    board = _board(sight, state)
    keys = {
        Key.TOP_LEFT: board.keys.get(Key.TOP_LEFT),
        Key.TOP_RIGHT: decks.draw_key(sight, pile),
        Key.BOTTOM_LEFT: _slip_key(sight),
        Key.BOTTOM_RIGHT: soft(finding.BOARD, to_the_board),
    }
    shown = {key: each for key, each in keys.items() if each}
    return Page("bag", decks.pile_screen(sight, state, pile), shown, board.back)


def _actions(sight: Sight, state: PublicTracker, asked: Asked | None) -> Page | None:
    """Return the page on which a pad with actions rests, so that each is one press."""
    seat = sight.solo
    if not seat or state.scene.ballot or (asked and asked.question.ask != "next"):
        return None
    extras = [*decks.draw_keys(sight), *own_keys(sight, seat)]
    actions = [*extras, *acting.keys(sight)]
    if not actions:
        return None
    # One key is for ending the turn, whoever has it, so that no action moves when it comes.
    onward = _next_key(sight, asked) if asked else soft(finding.BOARD, to_the_board)
    peek, counting = secrets.peek_key(sight, seat), finding.list_key(sight, finding.COUNTERS, seat)
    if peek:
        actions.insert(1, peek)
    items = [*actions[:2], onward, *actions[2:], counting]
    if extras:
        items = [*actions[:2], onward, counting, *actions[2:], tools.pick_key(sight) or tools.TOOLS]
    title = sight.view.name(seat)
    if asked:
        time = timing.pressing(sight, state, seat)
        step = shortened(sight.say(_step_name(state)), 60 if time else 100)
        title = joined(" ", [step, time]) if time else step
    reminder = _reminder(sight, state) if asked else None
    prompt = state.scene.say if reminder else _own_counters(sight, state, seat)
    listed = listing(sight, "actions", title, prompt, items)
    way_back = undo.back_key(sight, seat)
    return replace(listed, back=way_back, topic=reminder, until=timing.next_tick(sight))


def _reminder(sight: Sight, state: PublicTracker) -> Topic | None:
    """Return the open step's reminder, until it has been on show for its time."""
    topic = Topic("reminder", (sight.view.game_id, state.round, state.scene.at), REMINDER_SECONDS)
    return topic if state.scene.say and sight.memory.unread(topic) else None


def _own_counters(sight: Sight, state: PublicTracker, seat: str) -> str:
    """Return as many of a player's counters as fit on two lines, and how many more there are."""
    words = []
    for dial in state.scene.dials.own(seat):
        if dial.show != "hidden" and (dial.value or not dial.flag):
            words.append(
                dial.label if dial.flag else labelled(sight.say(dial.label), dial.value, 60)
            )
    for shown in range(min(len(words), 8), 0, -1):
        more = [msg("+{n} more", n=len(words) - shown)] if words[shown:] else []
        line = sight.say(joined(", ", [*words[:shown], *more]))
        if len(small_lines(line, WIDTH)) <= 2:
            return line
    return ""


def _step_name(state: PublicTracker) -> str:
    return state.phase or state.step or ""


def _board(sight: Sight, state: PublicTracker) -> Page:
    # The table may end anybody's step, so a game needs no seats to be taken.
    asked = next((each for each in sight.view.questions if each.question.ask == "next"), None)
    first = _next_key(sight, asked) if asked else _first_key(sight, state)
    rest = _pads_keys(sight, state, sight.solo) if sight.solo else _tables_keys(sight, state, first)
    keys = {Key.TOP_LEFT: first, **rest}
    if secrets.has_sealed(sight) and not sight.solo:
        keys[Key.TOP_LEFT] = seats.own_choice_key(sight)
    reminder = _reminder(sight, state) if asked else None
    if asked and (sight.solo or reminder):
        seat = asked.question.seat
        screen = Barred(_step(sight, state, seat), (face_of(sight).headline(state, seat),))
    else:
        screen = Barred(_scores(sight, state), () if asked else play.waiting_for(sight))
    return Page(
        "scoreboard",
        screen,
        {key: each for key, each in keys.items() if each},
        undo.back_key(sight, sight.view.acting_seat),
        topic=reminder,
        until=timing.next_tick(sight),
    )


def _next_key(sight: Sight, asked: Asked) -> SoftKey:
    (option,) = asked.question.options
    end = soft(option.label, GiveAnswer(asked.id, "next"), let_go, about=asked.id)
    return timing.resume_key(sight) or end


def _first_key(sight: Sight, state: PublicTracker) -> SoftKey | None:
    """Return the likeliest thing to do while no step waits for this panel."""
    last = None if sight.solo else finding.last_used(sight, state)
    return tools.waiting_key(sight) or tools.pick_key(sight) or acting.menu_key(sight) or last


def _pads_keys(sight: Sight, state: PublicTracker, seat: str) -> dict[Key, SoftKey | None]:
    """Return the ways to a pad's counters: straight to the last one, and to the list of many."""
    dial, slip = counters.dial_on_show(sight, state), _slip_key(sight)
    last = finding.short_cut(sight, dial, 64) if dial else finding.owners_key(sight)
    keys = {Key.TOP_RIGHT: last, Key.BOTTOM_LEFT: slip, Key.BOTTOM_RIGHT: tools.TOOLS}
    if len(finding.ring(sight, state, seat)) > finding.SHORT_RING:
        keys[Key.TOP_RIGHT] = finding.list_key(sight, finding.COUNTERS, seat)
        keys[Key.BOTTOM_LEFT] = slip or last
    return keys


def _tables_keys(
    sight: Sight, state: PublicTracker, first: SoftKey | None
) -> dict[Key, SoftKey | None]:
    """Return the keys of a panel that is for several. Each of two armies has one of its own."""
    keys = {
        Key.TOP_RIGHT: finding.owners_key(sight),
        Key.BOTTOM_LEFT: _slip_key(sight),
        Key.BOTTOM_RIGHT: tools.TOOLS,
    }
    armies = finding.armies(state)
    last = finding.last_used(sight, state) if armies else None
    if last and not (first and first.label == last.label):
        keys[Key.BOTTOM_LEFT] = last
    if len(armies) <= 2:
        for key, seat in zip((Key.TOP_RIGHT, Key.BOTTOM_RIGHT), armies, strict=False):
            keys[key] = finding.list_key(sight, shortened(sight.view.name(seat), 44), seat)
    return keys


def _slip_key(sight: Sight) -> SoftKey | None:
    """Return the key for checking or mending a slip: Undo for the host, and Peek on a pad."""
    if sight.is_host:
        return undo.undo_key(sight, room=BESIDE_TOOLS) if sight.view.undo else None
    return secrets.peek_key(sight, sight.solo) if sight.solo else None


def _step(sight: Sight, state: PublicTracker, seat: str) -> Painter:
    whose, round_ = msg("your turn") if sight.solo else state.scene.names[seat], round_of(state)
    turn = joined(", ", [round_, whose]), msg("R{round}, {whose}", round=state.round, whose=whose)
    time = timing.pressing(sight, state, seat)
    return partial(
        draw_step, turn if state.scene.turn else (round_,), _step_name(state), state.scene.say, time
    )


def _scores(sight: Sight, state: PublicTracker) -> Painter:
    crowded = len(state.scene.names) > 4  # so there is no room for a clock beside each name
    time = timing.pressing(sight, state, state.scene.turn if crowded else None)
    awaited = [seat for seat, ask in sight.view.waiting if ask != "next" or state.scene.turn]
    return partial(draw_board, state, timing.clocks(sight, state), time, awaited)
