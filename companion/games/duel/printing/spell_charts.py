"""A page of two spell charts, one for each wizard, to be cut apart."""

from companion.games.duel.printing.art import SEERS
from companion.games.duel.printing.pdf import GREY, Box, Colour, Font, Page, Pen
from companion.games.duel.printing.sheets import MARGIN
from companion.games.duel.rules import NAMES, Attack, Defence, Rules
from companion.text.messages import joined, msg

TURN = (
    (
        msg("Priority"),
        msg("The higher die has it, and a tie passes it over. Saruman has it in turn 1."),
    ),
    (msg("Move"), msg("Only the wizard with priority: 1 hex, and not onto the stand or his foe.")),
    (
        msg("Select"),
        msg("An attack and a defence, in secret. Alone by the Palantír, you get a hint first."),
    ),
    (
        msg("Execute"),
        msg("Shout your word! Priority strikes first. Crush wounds, then Push drives him back."),
    ),
    (
        msg("Slam"),
        msg("If the wall or the stand cuts a Push short, the whole of that Push wounds."),
    ),
)

_ROW = 11.5
_ATTACK_COLUMN = 54
_WOUNDS_A_ROW = 33


def draw(page: Page, rules: Rules) -> None:
    """Fill the page with both charts, and a line to cut along."""
    width, half = page.width - 2 * MARGIN, page.height / 2
    page.line((MARGIN, half), (MARGIN + width, half), Pen(GREY, dash=2))
    for place, name in enumerate(NAMES.values()):
        with page.moved((MARGIN, MARGIN + place * half)):
            _chart(page, rules, name, width)


def _chart(page: Page, rules: Rules, name: str, width: float) -> None:
    page.text((0, 3), msg("{wizard}'s spells", wizard=name), Font(6.5, bold=True), align=0)
    page.text(
        (width, 4), msg("What gets through your foe's defence"), Font(3.2, colour=GREY), align=1
    )
    with page.moved((0, 9)):
        _table(page, rules, width)
    below = 9 + _ROW * (len(rules.attacks) + 1)
    for line, (step, what) in enumerate(TURN):
        y = below + 5.5 + 4.8 * line
        page.text((0, y), step, Font(3.3, bold=True), align=0)
        page.text((18, y), what, Font(3.3), align=0)
    with page.moved((0, below + 32)):
        _wounds(page, rules.wounds, width)


def _table(page: Page, rules: Rules, width: float) -> None:
    cell_width = (width - _ATTACK_COLUMN) / len(rules.defences)
    _cell(page, Box(0, 0, _ATTACK_COLUMN, _ROW), msg("Attack"), msg("and its magic word"), SEERS)
    for row, attack in enumerate(rules.attacks, start=1):
        box = Box(0, row * _ROW, _ATTACK_COLUMN, _ROW)
        _cell(
            page,
            box,
            attack.word,
            msg("{what}: {answer}", what=attack.id, answer=_force(attack.push, attack.crush)),
            SEERS,
        )
    for column, defence in enumerate(rules.defences):
        box = Box(_ATTACK_COLUMN + column * cell_width, 0, cell_width, _ROW)
        _cell(
            page,
            box,
            defence.name,
            msg("stops {force}", force=_force(defence.push, defence.crush)),
            SEERS,
        )
        for row, attack in enumerate(rules.attacks, start=1):
            _outcome(page, box._replace(y=row * _ROW), attack, defence)


def _cell(page: Page, box: Box, heading: str, note: str, fill: Colour) -> None:
    (x, y), room = box.centre, box.width - 3
    page.polygon(box.corners, Pen(), fill)
    page.text((x, y - 2), heading, Font(4.2, bold=True), room=room)
    page.text((x, y + 2.8), note, Font(3), room=room)


def _outcome(page: Page, box: Box, attack: Attack, defence: Defence) -> None:
    through = defence.against(attack)
    text, font = _force(*through), Font(4) if any(through) else Font(4, colour=GREY)
    page.polygon(box.corners, Pen(), None)
    page.text(box.centre, text, font, room=box.width - 3)


def _force(push: int | str, crush: int | str) -> str:
    """Describe an amount of Push and Crush, either of which may be "all"."""
    parts = []
    if push:
        parts.append(msg("all Push") if push == "all" else msg("{points} Push", points=push))
    if crush:
        parts.append(msg("all Crush") if crush == "all" else msg("{points} Crush", points=crush))
    return joined(", ", parts) if parts else msg("nothing")


def _wounds(page: Page, wounds: int, width: float) -> None:
    """Draw a track of wounds, to cross off or to move a counter down."""
    side = min(10, (width - 18) / min(wounds, _WOUNDS_A_ROW))
    page.text((0, side / 2), msg("Wounds"), Font(3.3, bold=True), align=0)
    for taken in range(wounds):
        row, column = divmod(taken, _WOUNDS_A_ROW)
        box = Box(18 + column * side, row * side, side, side)
        page.polygon(box.corners, Pen(), None)
        page.text(box.centre, str(wounds - taken), Font(side / 2))
