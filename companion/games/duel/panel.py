"""The Wizards' Duel on a panel."""

from functools import partial
from typing import ClassVar

from msgspec import Struct

from companion.devices.port import WIDTH
from companion.games.duel import board
from companion.games.duel.board import Hex
from companion.games.duel.public import PublicDuel
from companion.games.duel.questions import not_casting
from companion.games.duel.rules import COMPASS, GANDALF, NAMES, SARUMAN, WIZARDS, opponent
from companion.games.duel.state import Strike
from companion.panel.draw.canvas import Align, Box, Canvas, shortened
from companion.panel.draw.fonts import BODY, BOLD, LARGE, SMALL
from companion.panel.draw.labels import Labels, draw_bars
from companion.panel.draw.screens import ABOVE_BAR, Painter, Screen
from companion.panel.face import Face
from companion.text.messages import initials, joined, msg, plural

SIDE, NAME, DIE = 38, 9, 9
PIPS = ("4", "26", "246", "0268", "02468", "023568")  # on a grid of three by three


def draw_map(state: PublicDuel, seat: str, canvas: Canvas, box: Box) -> None:
    """Draw the board and the two wizards, as they are seen from that seat's chair."""
    radius, turn = state.scene.radius, -1 if state.scene.chair(seat) == SARUMAN else 1
    # Whole, even steps keep the grid regular at this size.
    down = min(12, (box.height - 5) // (2 * radius + 1) // 2 * 2)
    across = min(round(down * 0.87), (box.width - 9) // (2 * radius))
    down = max(down, 4)
    middle_x, middle_y = box.x + box.width // 2, box.y + box.height // 2

    def at(hex_: Hex, reach: float = 1) -> tuple[int, int]:
        q, r = hex_
        x, y = q * across * reach, (r + q / 2) * down * reach
        return middle_x + round(turn * x), middle_y + round(turn * y)

    wall = min(radius + 0.75, (box.height / 2 - 1) / down, (box.width / 2 - 1) / across)
    canvas.pen.polygon([at(step, wall) for step in board.STEPS.values()], outline=255)
    canvas.pen.point([at(hex_) for hex_ in board.hexes(radius)], fill=255)
    canvas.pen.ellipse((middle_x - 2, middle_y - 2, middle_x + 2, middle_y + 2), outline=255)
    north = middle_y - turn * (box.height // 2 - 4)
    canvas.text(Box(box.x + box.width - 9, north - 4, 6, 8), COMPASS["n"])
    for wizard, public in state.wizards.items():
        if public.hex:
            _piece(canvas, *at(public.hex), wizard[0].upper(), roomy=down >= 6)


def _piece(canvas: Canvas, x: int, y: int, letter: str, roomy: bool) -> None:
    """Draw a wizard as a letter in a lit tile, or if crowded as a solid or hollow square."""
    if not roomy:
        canvas.pen.rectangle((x - 2, y - 2, x + 2, y + 2), 255 * (letter == "S"), outline=255)
        return
    canvas.fill(Box(x - 2, y - 3, 5, 7))
    rows = {"G": ("###", "#..", "#.#", "#.#", "###"), "S": (".##", "#..", ".#.", "..#", "##.")}
    for dy, row in enumerate(rows[letter]):
        canvas.pen.point([(x - 1 + dx, y - 2 + dy) for dx in range(3) if row[dx] == "#"], fill=0)


class DuelFace(Face[PublicDuel]):
    result_seconds = 5.0
    plain_asks = ("attack",)
    brief_prompts: ClassVar = {"attack": msg("Which attack (Push/Crush)?")}
    shows_awaited = True

    def table(self, state: PublicDuel, canvas: Canvas, box: Box) -> None:
        self.own(state, state.scene.chair(GANDALF), canvas, box)

    def own(self, state: PublicDuel, seat: str, canvas: Canvas, box: Box) -> None:
        middle = Box(SIDE, 0, box.width - 2 * SIDE, box.height)
        tracked = bool(state.wizards[GANDALF].hex)
        for wizard, x in ((GANDALF, 0), (SARUMAN, box.width - SIDE)):
            side = _name(state, wizard, canvas, Box(x, 0, SIDE, box.height))
            if tracked:
                _beside_the_map(state, wizard, canvas, side)
            else:
                canvas.figure(side._replace(height=28), state.wizards[wizard].wounds_left)
        if tracked:
            draw_map(state, seat, canvas, middle)
        else:
            _turn(state, canvas, middle)
            _as_many_as_fit(canvas, box.split(NAME + 29)[1], _summary(state))

    def headline(self, state: PublicDuel, seat: str) -> str:
        return joined(
            " ",
            [
                joined(" ", [initials(NAMES[wizard]), state.wizards[wizard].wounds_left])
                for wizard in WIZARDS
            ],
        )

    def margin(self, state: PublicDuel) -> str:
        left = max(wizard.wounds_left for wizard in state.wizards.values())
        return plural("with {n} wound left", "with {n} wounds left", left)

    def picture(self, state: PublicDuel, seat: str, ask: str) -> Painter | None:
        if ask == "hex":  # the table corrects it, so the map stays as the table always sees it
            return partial(draw_map, state, state.scene.chair(GANDALF))
        return partial(draw_map, state, seat) if ask in ("move", "push") else None

    def flourish(self, state: PublicDuel, seat: str | None, count: int) -> Screen | None:
        attacks = {strike.attacker: strike.attack for strike in state.scene.strikes}
        if not seat:
            return Shout(count, tuple((NAMES[each], attacks[each].word) for each in WIZARDS))
        attack = attacks[seat]
        footer = msg("Push {push}, Crush {crush}", push=attack.push, crush=attack.crush), attack.id
        return Shout(count, (("", attack.word),), footer)

    def result(self, state: PublicDuel, seat: str) -> tuple[str, ...]:
        strikes = tuple(_told(strike, seat) for strike in _landed(state))
        if state.winner or len(state.scene.rolls) < len(WIZARDS):
            return strikes
        return (*strikes, _dice(state, seat))

    def has_moved_on(self, state: PublicDuel) -> bool:
        return state.scene.choosing

    def gist(self, state: PublicDuel, seat: str) -> str:
        wounds = sum(strike.wounds for strike in _landed(state) if strike.target == seat)
        return msg("Hurt for {wounds}", wounds=wounds) if wounds else msg("Unhurt")

    def notes(self, state: PublicDuel, seat: str, ask: str | None) -> tuple[str, ...]:
        seer, hint = state.scene.seer, state.scene.hint
        if not seer or ask not in ("attack", None):
            return ()
        if hint and ask:
            return (not_casting(opponent(seer), hint),)
        who = (
            msg("You are the seer.")
            if seat == seer
            else msg("{seer} is the seer.", seer=NAMES[seer])
        )
        return (who, not_casting(opponent(seer), hint)) if hint else (who,)


class Shout(Struct, frozen=True):
    """The countdown to a reveal, above each spell's word. Two words have their wizards' names."""

    count: int
    words: tuple[tuple[str, str], ...]
    footer: tuple[str, ...] = ()

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        head, rest = ABOVE_BAR.split(LARGE.height)
        canvas.fill(head, not self.count)
        title = str(self.count) if self.count else msg("SHOUT!")
        canvas.text(head, title, (LARGE,), "centre", lit=bool(self.count))
        height = rest.height // len(self.words)
        for name, word in self.words:
            row, rest = rest.split(height)
            canvas.text(row._replace(width=SIDE), name)
            row = row._replace(x=SIDE, width=WIDTH - SIDE) if name else row
            align: Align = "left" if name else "centre"
            canvas.text(row, f"{word.upper()}!", (LARGE, BOLD, BODY, SMALL), align)
        draw_bars(canvas, labels, self.footer)


def _name(state: PublicDuel, wizard: str, canvas: Canvas, box: Box) -> Box:
    """Draw a wizard's name, lit if they have priority, and return the room left beneath."""
    name, rest = box.split(NAME)
    first = wizard == state.priority
    canvas.fill(name, first)
    canvas.text(name._replace(y=1, height=8), NAMES[wizard], align="centre", lit=not first)
    return rest


def _beside_the_map(state: PublicDuel, wizard: str, canvas: Canvas, box: Box) -> None:
    """Draw a wizard's wounds, their die and their latest spells in a narrow column."""
    scene, (top, rest) = state.scene, box.split(LARGE.height)
    canvas.text(top._replace(width=21), str(state.wizards[wizard].wounds_left), (LARGE,))
    right = Box(top.x + 23, top.y + 1, top.width - 23, DIE)
    if wizard in scene.rolls:
        _die(canvas, right.x + right.width - DIE - 1, right.y, scene.rolls[wizard])
    lines = []
    if scene.choosing:
        if wizard == scene.seer:
            lines.append(msg("seer"))
        elif scene.hint:
            lines.append(msg("not {hint}", hint=scene.hint))
    elif scene.strikes:
        cast, suffered = sorted(scene.strikes, key=lambda strike: strike.target == wizard)
        canvas.text(right._replace(y=right.y + DIE + 1), _hurt(suffered), align="right")
        lines += [cast.attack.id, suffered.defence.name]
    lines = list(filter(None, (*lines, _doing(state, wizard))))
    _as_many_as_fit(canvas, rest, lines[-(rest.height // SMALL.height) :])


def _doing(state: PublicDuel, wizard: str) -> str:
    """Return what a wizard is being waited for to do, if anything."""
    scene = state.scene
    if wizard not in scene.acting:
        return ""
    if scene.choosing or scene.resolving:
        return msg("to cast") if scene.choosing else msg("to push")
    return msg("to roll") if scene.strikes and wizard not in scene.rolls else msg("to move")


def _turn(state: PublicDuel, canvas: Canvas, box: Box) -> None:
    """Draw the turn, the dice and who is awaited, between the two large numbers."""
    scene = state.scene
    canvas.text(box._replace(height=NAME), msg("turn {turn}", turn=state.turn), align="centre")
    for wizard, x in ((GANDALF, box.x + 12), (SARUMAN, box.x + box.width - 12 - DIE)):
        if wizard in scene.rolls:
            _die(canvas, x, NAME + 1, scene.rolls[wizard])
    doing = [_doing(state, wizard) for wizard in scene.acting]
    who = NAMES[scene.acting[0]] if len(doing) == 1 else msg("both")
    for number, line in enumerate((who, doing[0]) if doing else ()):
        row = box._replace(y=NAME + DIE + 3 + number * SMALL.height, height=SMALL.height)
        canvas.text(row, line, align="centre")


def _die(canvas: Canvas, x: int, y: int, face: int) -> None:
    canvas.fill(Box(x, y, DIE, DIE))
    pips = (divmod(int(pip), 3) for pip in PIPS[face - 1])
    canvas.pen.point([(x + 2 + 2 * across, y + 2 + 2 * down) for down, across in pips], fill=0)


def _as_many_as_fit(canvas: Canvas, box: Box, lines: list[str]) -> None:
    fitting = lines[: box.height // SMALL.height]
    canvas.lines(box, [shortened(canvas.say(line), box.width) for line in fitting])


def _landed(state: PublicDuel) -> list[Strike]:
    """Return the latest strikes, less one whose caster fell before it could land."""
    return [each for each in state.scene.strikes if each.stage == "done" or not state.winner]


def _hurt(strike: Strike) -> str:
    return f"-{strike.wounds}" if strike.wounds else ""


def _summary(state: PublicDuel) -> list[str]:
    scene = state.scene
    if scene.seer:
        seen = [not_casting(opponent(scene.seer), scene.hint)] if scene.hint else []
        return [msg("{seer} is the seer.", seer=NAMES[scene.seer]), *seen]
    if scene.strikes and not scene.choosing:
        return [_told(strike, None) for strike in _landed(state)]
    return [msg("{who} has priority.", who=NAMES[state.priority])]


def _dice(state: PublicDuel, seat: str) -> str:
    """Return what the two dice decided, as that seat reads it."""
    own, other = state.scene.rolls[seat], state.scene.rolls[opponent(seat)]
    who, is_first = NAMES[state.priority], state.priority == seat
    if own == other:
        if is_first:
            return msg("Tie at {own}: passes to you", own=own)
        return msg("Tie at {own}: passes to {who}", own=own, who=who)
    if is_first:
        return msg("Dice {own} v {other}: you go", own=own, other=other)
    return msg("Dice {own} v {other}: {who} goes", own=own, other=other, who=who)


def _told(strike: Strike, seat: str | None) -> str:
    """Return what a strike did, such as "Sar 3/0 v No crush: slam 3". It is never an order."""
    effects = [plural("{n} wound", "{n} wounds", strike.crush)] if strike.crush else []
    if strike.push and strike.slammed:
        effects.append(msg("slam {push}", push=strike.push))
    elif strike.push:
        effects.append(msg("push {push}", push=strike.push))
    return msg(
        "{who} {attack} v {defence}: {effects}",
        who=msg("You") if strike.attacker == seat else initials(NAMES[strike.attacker]),
        attack=strike.attack.id,
        defence=strike.defence.name,
        effects=joined(", ", effects) if effects else msg("nothing"),
    )


FACE = DuelFace()
