"""Secrets on a panel: the gate's own page, and Peek."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from companion.devices.port import WIDTH, Key
from companion.engine.questions import Option
from companion.panel.draw.canvas import shortened, small_lines
from companion.panel.draw.fonts import SMALL
from companion.panel.draw.screens import Banner, Reading
from companion.panel.face import face_of
from companion.panel.memory import FOREVER, Memory, Permit, go, leave, leave_menus, remember
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages.lists import listing
from companion.table.undo import TakeBack
from companion.table.view import Secret
from companion.text.messages import capitalised, joined, msg, plural, sense

OWN = "own choice"  # the matter for which a gate is opened, when no question is
LEAF_SECONDS = 3.0


def is_shared(sight: Sight) -> bool:
    """Return whether somebody other than a secret's owner may be holding the panel."""
    return not sight.solo or sight.memory.gate.shared_in == sight.view.game_id


def guarded(
    sight: Sight,
    seat: str,
    matter: Hashable,
    page: Page,
    way_out: SoftKey,
    keys: Mapping[Key, SoftKey] | None = None,
) -> Page:
    """Return that page on its seat's own pad or through the open gate, and otherwise the gate."""
    permit = Permit(seat, matter, sight.view.game_id)
    gate, name = sight.memory.gate, sight.view.name(seat)
    if not is_shared(sight) or gate.open_for == permit:
        return replace(page, needs=permit)

    def let_through(memory: Memory) -> Memory:
        return replace(memory, gate=gate.opened(permit, for_good=bool(sight.solo)))

    screen = Banner(
        name, msg("Again") if gate.last_seat == seat else msg("Pass to"), msg("Others look away")
    )
    keys = {**(keys or {}), Key.BOTTOM_RIGHT: soft(msg("I am {who}", who=name), let_through)}
    return Page("pass", screen, keys, way_out, permit, asks=permit)


def has_any(sight: Sight, seat: str) -> bool:
    """Say whether Peek has anything to show that seat."""
    return any(secret.seat == seat for secret in sight.view.secrets)


def has_sealed(sight: Sight) -> bool:
    """Say whether an answer that was given here is waiting for its reveal."""
    return any(not secret.lasting for secret in sight.view.secrets)


def peek_key(sight: Sight, seat: str, note: str = "", first: str = "") -> SoftKey | None:
    """Return the key that shows a seat its secrets, from the one called `first`, if it has any."""
    if not has_any(sight, seat):
        return None
    if is_shared(sight) and not sight.memory.gate.open_for:
        return soft(msg("Peek"), go(partial(own_choice_page, seat=seat)))
    return soft(msg("Peek"), remember(peeking=seat, peeked_at=None, peek_first=first), note=note)


def peek_page(sight: Sight) -> Page | None:
    """Show a seat's secrets for as long as Peek is held.

    Those that need several screens turn by themselves, since presses would tell how many there are.
    """
    memory = sight.memory
    seat, permit = memory.peeking, memory.gate.open_for
    reader = (permit and permit.seat) if is_shared(sight) else sight.solo
    if not seat or seat != reader or memory.peeked_at:
        return None
    leaves = _leaves(sight, [secret for secret in sight.view.secrets if secret.seat == seat])
    if not leaves:
        return None
    since = memory.turning_since("peek")
    turns = int((memory.now - since) / LEAF_SECONDS + 1e-6)
    screen, until = leaves[turns % len(leaves)], FOREVER
    if leaves[1:]:
        count = msg("{at}/{n}, keep holding", at=turns % len(leaves) + 1, n=len(leaves))
        until = since + (turns + 1) * LEAF_SECONDS
        if isinstance(screen, Banner):
            screen = replace(screen, footer=(count,))
        else:
            screen = replace(screen, corner=f"{turns % len(leaves) + 1}/{len(leaves)}")
    return Page("peek", screen, until=until, turning="peek", needs=permit)


def _leaves(sight: Sight, secrets: Sequence[Secret]) -> list[Banner | Reading]:
    """Return the screens of some secrets: what is sealed, and then what lasts."""
    chosen = [secret.option.label for secret in secrets if not secret.lasting]
    leaves: list[Banner | Reading] = []
    if chosen:
        leaves.append(Banner(joined(", ", chosen), msg("You chose:")))
    groups: dict[str, list[Option]] = {}
    for secret in sorted(secrets, key=lambda each: each.noun != sight.memory.peek_first):
        if secret.lasting:
            groups.setdefault(secret.noun, []).append(secret.option)
    rows: list[str] = []
    for noun, options in groups.items():
        words = sight.say(joined(", ", [option.label for option in options]))
        lead = sight.say(plural("Your {what}:", "Your {what} list:", len(options), what=noun))
        note = " ".join(option.note for option in options).strip()
        if options[2:]:
            heading = shortened(sight.say(capitalised(noun)), WIDTH - 30)
            listed = _listed([sight.say(option.label) for option in options])
            leaves += _paged(heading, listed)
            continue
        height = len(small_lines(words, WIDTH)) + len(small_lines(note, WIDTH)) + bool(note)
        fits = SMALL.width(lead) <= WIDTH and height <= Reading.LINES - len(leaves)
        if len(groups) == 1 and fits:
            return [*leaves, Banner(words, lead, note)]
        line = msg("{name}: {words}", name=capitalised(noun), words=words)
        rows += (*small_lines(sight.say(line), WIDTH), *small_lines(note, WIDTH))
    others = _paged(msg("Your secrets"), rows)
    is_led = chosen or groups.get(sight.memory.peek_first, [])[2:]
    return [*leaves, *others] if is_led else [*others, *leaves]


def _listed(names: Sequence[str]) -> list[str]:
    """Return a row for each name, or if they are many, as many whole names to a row as fit."""
    rows: list[str] = []
    for name in names:
        if len(names) > Reading.LINES and rows and SMALL.width(f"{rows[-1]}, {name}") <= WIDTH:
            rows[-1] += f", {name}"
        else:
            rows += small_lines(name, WIDTH)
    return rows


def _paged(title: str, rows: Sequence[str]) -> list[Reading]:
    starts = range(0, len(rows), Reading.LINES)
    return [Reading(title, rows[start : start + Reading.LINES]) for start in starts]


def own_choice_page(sight: Sight, seat: str) -> Page | None:
    """Offer Peek, Change and the game's own keys, on a panel that is not one player's own."""
    peek = peek_key(sight, seat, sense("keep the key pressed", "hold"))
    if not peek:
        return None
    is_sealed = any(each.seat == seat and not each.lasting for each in sight.view.secrets)
    own, mend = face_of(sight).own_keys(sight, seat), []
    if sight.view.back(seat):
        text = sense("a sealed choice", "Change") if is_sealed else msg("Take back")
        mend.append(soft(text, leave_menus, TakeBack(seat), remember(focus=seat)))
    prompt = msg("Your secret choice. Back when done.")
    items = [peek, *mend, *own]
    if not is_sealed:
        prompt, items = msg("Yours alone. Back when done."), [peek, *own, *mend]
    page = listing(sight, "own choice", sight.view.name(seat), prompt, items, leave_menus)
    return guarded(sight, seat, OWN, replace(page, about=(seat, page.about)), back(leave))
