"""Who sits where."""

from collections.abc import Sequence
from functools import partial

from companion.devices.port import Key
from companion.engine.questions import TABLE
from companion.panel.draw.labels import Label
from companion.panel.draw.screens import Banner, Roster
from companion.panel.memory import Topic, dismiss, go, leave_menus, remember
from companion.panel.page import Page, Sight, SoftKey, back, soft
from companion.panel.pages import joining, people, questions, secrets, sheets, undo
from companion.panel.pages.lists import are_you_sure, listing, menu
from companion.table.seats import ClaimSeat, Free, Settle, Sit
from companion.table.view import Seat
from companion.text.messages import initials, msg, sense

DEVICES = {
    "panel": msg("panel"),
    "pad": msg("pad"),
    "phone": msg("phone"),
    "computer": msg("computer"),
}


def device_name(kind: str | None) -> str:
    """Return the word for a seat's kind of holder, or for its having none."""
    return DEVICES.get(kind, kind) if kind else sense("a seat", "free")


def page(sight: Sight) -> Page | None:
    """Offer the free seats: as a roster to the host, and as keys to anybody else."""
    return _roster(sight) if sight.is_host else _take_a_seat(sight)


def _take_a_seat(sight: Sight) -> Page | None:
    view, items = sight.view, _seats_to_take(sight, only_likely=True)
    if view.own_seats or not any(items):
        return None
    prompt = msg("Your seat is not in this game.") if view.left_out else msg("Which is yours?")
    return listing(sight, "take a seat", msg("Take a seat"), prompt, items)


def _roster(sight: Sight) -> Page | None:
    view = sight.view
    free = tuple(seat.id for seat in view.seats if not seat.holder)
    topic = Topic("seating", (view.game_id, free))
    if not free or view.set_up or not sight.memory.unread(topic):
        return None
    keys = {
        Key.TOP_LEFT: soft(msg("Join phone"), go(joining.join)),
        Key.TOP_RIGHT: soft(msg("Play here"), Sit(free), about=free),
        Key.BOTTOM_LEFT: people.computer_key(sight) or undo.undo_key(sight),
        Key.BOTTOM_RIGHT: soft(msg("Later"), dismiss(topic)),
    }
    rows = [
        (seat.name, msg("here") if seat.yours else device_name(seat.holder)) for seat in view.seats
    ]
    screen = Roster(rows, msg("Take seats on pads or phones"))
    return Page("seating", screen, keys, undo.back_key(sight, TABLE), topic=topic)


def table_question(sight: Sight) -> Page | None:
    """Put the table's set-up question to a pad too, so that whoever is nearest can answer."""
    asked = sight.view.set_up
    if not asked:
        return None
    seat = next(iter(sight.view.own_seats), None)
    return questions.question_page(sight, asked, undo.back_key(sight, seat), [])


def claim_page(sight: Sight) -> Page | None:
    """Show a claim to a seat, to the claimant and to whoever may settle it."""
    for claimant in sight.view.claimants:
        seat, device, mark = claimant.seat, claimant.device, claimant.mark
        if claimant.is_you:
            cancel = soft(msg("Cancel"), Settle(seat.id, False, was=mark))
            wait = msg("Now the host must agree.")
            wait = msg("Another device must agree.") if claimant.for_secrets else wait
            screen = Banner(seat.name, msg("You have asked for"), wait)
            return Page("claiming", screen, {Key.BOTTOM_LEFT: cancel}, cancel, mark)
        if claimant.may_agree:
            cost = sight.view.cost_of_moving(seat.id)
            no = Settle(seat.id, False, was=mark)
            yes = Settle(seat.id, True, was=mark, confirmed=bool(cost))  # this page says the cost
            agree = msg("Move the seat") if seat.holder else msg("Give the seat")
            keys = {
                Key.BOTTOM_LEFT: soft(msg("No"), no),
                Key.BOTTOM_RIGHT: soft(agree, yes),
            }
            screen = Banner(
                seat.name, msg("A {device} says: that's me", device=device_name(device)), cost
            )
            return Page("claim", screen, keys, back(no), mark)
    return None


def _seats_to_take(sight: Sight, only_likely: bool = False) -> Sequence[SoftKey | None]:
    """Return a key for each seat. None moves as others are taken, in case of a late press."""

    def key(seat: Seat) -> SoftKey | None:
        if seat.yours:
            return None
        just_taken = seat.id in sight.memory.free_until
        if not seat.holder or (seat.lent and not just_taken):
            take = ClaimSeat(seat.id) if seat.holder else Sit((seat.id,))
            return SoftKey(Label.led_by(msg("I am"), seat.name), (leave_menus, take))
        if only_likely and not (just_taken or seat.offline or seat.holder == "panel"):
            return None
        label, claim = Label.led_by(msg("That's me:"), seat.name), ClaimSeat(seat.id)
        if seat.lent:  # so the table itself would ask nobody
            prompt = msg("The main panel has just taken {who}'s seat.", who=seat.name)
            return SoftKey(label, (go(are_you_sure(prompt, msg("Take it"), claim)),))
        return SoftKey(label, (leave_menus, claim))

    return [key(seat) for seat in sight.view.seats]


def _held_seats(sight: Sight) -> list[SoftKey]:
    return [
        soft(seat.name, leave_menus, Free(seat.id), note=device_name(seat.holder))
        for seat in sight.view.seats
        if seat.holder and (seat.yours or sight.is_host)
    ]


def _sealed_seats(sight: Sight) -> list[SoftKey]:
    return [
        soft(sight.view.name(seat), go(partial(secrets.own_choice_page, seat=seat)))
        for seat in dict.fromkeys(secret.seat for secret in sight.view.secrets)
    ]


def _asked_seats(sight: Sight) -> list[SoftKey]:
    seats = (asked.question.seat for asked in sight.view.questions)
    return [soft(sight.view.name(seat), leave_menus, remember(focus=seat)) for seat in seats]


def own_choice_key(sight: Sight, note: str = "", beside: str | None = None) -> SoftKey:
    """Return the My choice key. It asks whose only if several seats have sealed something.

    On a page that is for another seat, which it is `beside`, it says whose choice it opens.
    """
    keys, text, whose = _sealed_seats(sight), msg("My choice"), msg("Whose choice?")
    if all(secret.lasting for secret in sight.view.secrets):
        text, whose, beside = msg("Secrets"), msg("Whose secrets?"), None
    if len(keys) != 1:
        return soft(text, go(menu(whose, _sealed_seats)), note=note)
    owner = sight.view.secrets[0].seat
    if beside in (None, owner):
        return soft(text, *keys[0].acts, note=note)
    name = sight.view.unsaid_name(owner)
    whole, brief = (msg("{who}'s choice", who=who) for who in (name, initials(name)))
    return SoftKey(Label(whole, briefer=(brief,)), keys[0].acts)


def _seats(sight: Sight) -> list[SoftKey]:
    keys = [soft(msg("Join phone"), go(joining.join))] if sight.is_host else []
    if sight.view.secrets:
        keys.append(own_choice_key(sight, msg("peek, change")))
    if any(_seats_to_take(sight)):
        keys.append(soft(msg("Take a seat"), go(menu(msg("Take a seat"), _seats_to_take))))
    keys.append(soft(msg("Free a seat"), go(menu(msg("Free a seat"), _held_seats))))
    if sheets.keys(sight):
        keys.append(soft(msg("Sheets"), go(menu(msg("Sheets"), sheets.keys))))
    keys.append(soft(msg("Answer for"), go(menu(msg("Answer for"), _asked_seats))))
    return keys if sight.is_host else keys + people.menu_keys(sight)


SEATS = menu(msg("Seats"), _seats)
