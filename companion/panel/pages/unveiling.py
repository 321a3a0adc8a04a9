"""The two ends of a game's secrets: looking at a deal, and Show all."""

from msgspec.structs import replace

from companion.devices.port import WIDTH, Key
from companion.engine.questions import TABLE
from companion.panel.draw.canvas import shortened, small_lines
from companion.panel.draw.screens import Banner, Choice, Figure, Reading
from companion.panel.face import face_of
from companion.panel.memory import Topic, dismiss, remember
from companion.panel.page import Page, Sight, back, soft
from companion.panel.pages import secrets, undo
from companion.panel.pages.lists import reading
from companion.table.answers import SHOW_ALL, SayLooked
from companion.text.messages import joined, msg, plural, sense

COUNT_FROM, LINE_SECONDS = 3, 3


def deal_page(sight: Sight) -> Page | None:
    """Have each player here look at what they were dealt. The host then waits for the others."""
    view = sight.view
    for seat, mark in view.yet_to_look.items():
        if view.holds(seat) and secrets.has_any(sight, seat):
            return _looking(sight, seat, mark)
    if not (view.yet_to_look and sight.is_host):
        return None
    deals = [(Topic(("deal", seat), mark)) for seat, mark in view.yet_to_look.items()]
    if not any(map(sight.memory.unread, deals)):
        return None
    names = sight.say(joined(", ", map(view.name, view.yet_to_look)))
    if len(small_lines(names, WIDTH)) > 2:
        names = plural("{n} player", "{n} players", len(view.yet_to_look))
    keys = {Key.BOTTOM_RIGHT: soft(msg("Go on"), *map(dismiss, deals))}
    screen = Banner(names, msg("Yet to look at the deal:"))
    return Page("dealt", screen, keys, undo.back_key(sight, TABLE))


def _looking(sight: Sight, seat: str, mark: object) -> Page:
    """Offer Peek, and only after it the key that says so."""
    about = "deal", seat, mark
    peek = soft(
        msg("Peek"), remember(peeking=seat, peeked_at=None), dismiss(Topic(about[:2], mark))
    )
    keys = {
        Key.TOP_LEFT: peek._replace(
            label=peek.label._replace(note=sense("keep the key pressed", "hold"))
        )
    }
    if not sight.memory.unread(Topic(about[:2], mark)):
        keys[Key.TOP_RIGHT] = soft(msg("I have looked"), SayLooked(seat))
    screen = Choice(sight.view.name(seat), msg("Hold Peek to see your deal."))
    page = Page("look", screen, keys, about=about)
    return secrets.guarded(sight, seat, about, page, back())


def offer_page(sight: Sight) -> Page | None:
    """Offer Show all before the winner is named, since what is hidden may decide it."""
    view = sight.view
    if not (sight.is_host and view.waits_for(TABLE) and view.has_more_to_show):
        return None
    topic = Topic("offer to show", (view.game_id, view.back_mark(TABLE)))
    if not (sight.memory.unread(topic) and any(map(view.keeps_secrets, sight.state.scene.names))):
        return None
    keys = {
        Key.TOP_LEFT: soft(msg("Show all"), replace(SHOW_ALL, version=view.version)),
        Key.TOP_RIGHT: soft(msg("Not yet"), dismiss(topic)),
        Key.BOTTOM_LEFT: undo.undo_key(sight, room=undo.IN_A_CELL),
    }
    # Why it is over may be something to settle first, as when an assassin has a last guess.
    notes = face_of(sight).notes(sight.state, TABLE, dict(view.waiting)[TABLE])
    prompt = notes[0] if notes else msg("Gather round to see every secret.")
    screen = Choice(msg("The game is over"), prompt)
    return Page("offer to show", screen, keys, back(dismiss(topic)), final=True)


def all_shown(sight: Sight) -> Page | None:
    """Count down on every panel, tell what Show all has opened line by line, and then list it."""
    lines = sight.state.scene.opened
    if not lines:
        return None
    topic = Topic("all shown", (sight.view.game_id, lines))
    if not sight.memory.unread(topic):
        return None
    telling = _telling(sight, lines, Topic("all told", topic.about))
    listed = telling or reading(sight, msg("All is shown"), lines, dismiss(topic), topic=topic)
    return replace(listed, turning=topic)


def _telling(sight: Sight, lines: tuple[str, ...], topic: Topic) -> Page | None:
    since = sight.memory.turning_since(Topic("all shown", topic.about))
    gone = int(sight.memory.now - since + 1e-6)  # whole seconds, however the floats round
    at = (gone - COUNT_FROM) // LINE_SECONDS
    if at >= len(lines) or not sight.memory.unread(topic):
        return None
    keys = {Key.BOTTOM_RIGHT: soft(msg("List"), dismiss(topic))}
    page = Page("telling", Figure(msg("Show all"), str(COUNT_FROM - gone)), keys, wakes=True)
    if at >= 0:
        line, count = sight.say(lines[at]), f"{at + 1}/{len(lines)}"
        rows = small_lines(line, WIDTH)
        page = replace(page, screen=Banner(line, footer=(count,)))
        if len(rows) > Reading.LINES:  # the list has the rest
            cut = *rows[: Reading.LINES - 1], shortened(" ".join(rows[Reading.LINES - 1 :]), WIDTH)
            page = replace(page, screen=Reading(msg("Show all"), cut, count))
    return replace(page, back=back(dismiss(topic)), until=since + gone + 1)
