"""Putting a question on the keys, and keeping its answer out of sight."""

from collections.abc import Callable, Hashable
from functools import partial

from companion.devices.port import SOFT_KEYS, Key
from companion.games.game import Option, Question
from companion.panel import keytree
from companion.panel.desk import Action, Chosen, Desk, Page, SoftKey, Trail, soft
from companion.panel.faces import face_of
from companion.panel.screens import Banner, Choice, Flanked, Painter, Screen
from companion.table.view import Asked

CONFIRM_SECONDS = 2.0
SECOND_THOUGHTS = 2.0  # before an answer that sets off a reveal is sent
OTHER_SEAT = Option("", "Other seat", aside=True)


def picker(
    desk: Desk,
    about: Hashable,
    build: Callable[[], keytree.Keys],
    pick: Callable[[Option], object],
) -> tuple[dict[Key, SoftKey], Action | None]:
    """The keys at this point of the trail, and the step back if one has been taken."""
    if desk.trail.about != about:
        desk.trail = Trail(about, build())
    trail, keys = desk.trail, desk.trail.keys
    for key in trail.pressed:
        keys = keys[key].children

    def press(key: Key) -> None:
        if option := keys[key].option:
            desk.trail = Trail()
            pick(option)
        else:
            trail.pressed.append(key)

    pressable = {key: SoftKey(node.label, partial(press, key)) for key, node in keys.items()}
    return pressable, trail.pressed.pop if trail.pressed else None


def question_page(desk: Desk, asked: Asked, back: Action | None, others: list[str]) -> Page:
    """`others` are the seats that this panel could be asking instead."""
    question = asked.question
    switch = bool(others and question.repeats)

    def pick(option: Option) -> None:
        if option is OTHER_SEAT:
            desk.focus = others[0]
        else:
            _choose(desk, asked, option)

    keys, step_back = picker(desk, (asked.id, switch), partial(_tree, desk, question, switch), pick)
    if question.private and not step_back and peekable(desk, question.seat):
        spare = [key for key in SOFT_KEYS if key not in keys][:1]
        keys |= dict.fromkeys(spare, soft("Peek", partial(peek, desk, question.seat), "hold"))
    about = (question.seat, question.ask) if question.repeats else asked.id
    screen = _screen(desk, question, deep=bool(step_back))
    return Page(f"ask {question.ask}", screen, keys, step_back or back, about)


def _tree(desk: Desk, question: Question, switch: bool) -> keytree.Keys:
    if question.private:
        return keytree.private(question.options, desk.surroundings.shuffle)
    quick = () if question.suggested is None else (question.suggested,)
    return keytree.public(question.options + (OTHER_SEAT,) * switch, quick, suggested=True)


def _screen(desk: Desk, question: Question, deep: bool) -> Screen:
    state, name = desk.view.state, desk.view.name(question.seat)
    assert state
    face = face_of(state)
    picture: Painter | None = face.picture(state, question.seat, question.ask)
    if picture and not (deep and question.repeats):
        return Flanked(name, question.prompt, picture)
    corner = face.headline(state, question.seat)
    if (sealed := desk.sealed) and sealed.question.seat == question.seat and _confirming(desk):
        corner = sealed.option.label[:17] + " sealed" * (len(sealed.option.label) < 10)
    numeric = isinstance(question.options[0].value, int)
    return Choice(name, question.prompt if numeric or not deep else "", corner)


def _choose(desk: Desk, asked: Asked, option: Option) -> None:
    chosen = Chosen(asked.id, asked.question, option, desk.now)
    if asked.question.private and (asked.question.reveals or option.announced):
        desk.waiting_to_send = chosen
    else:
        _send(desk, chosen)
        desk.sealed = chosen if asked.question.private else None


def _send(desk: Desk, chosen: Chosen) -> None:
    assert not isinstance(chosen.option.value, tuple)
    desk.table.answer(desk.caller, chosen.question_id, chosen.option.value)
    if not desk.view.holds(chosen.question.seat):
        desk.focus = None  # the table stood in for one answer only


def send_when_due(desk: Desk) -> None:
    if chosen := desk.waiting_to_send:
        still_open = any(asked.id == chosen.question_id for asked in desk.view.questions)
        if not still_open or not desk.before(chosen.at + SECOND_THOUGHTS):
            desk.waiting_to_send = desk.sealed = None
            if still_open:
                _send(desk, chosen)


def second_thoughts_page(desk: Desk, chosen: Chosen) -> Page:
    def cancel() -> None:
        desk.waiting_to_send = None

    screen = Banner(chosen.option.label, "In 2 seconds:", footer=("Back changes it",))
    return Page("second thoughts", screen, back=cancel, about=chosen.question_id)


def sealed_page(desk: Desk) -> Page | None:
    """Shown briefly, unless the seat has another question, whose header then says it."""
    if not (chosen := desk.sealed) or not _confirming(desk) or not desk.view.state:
        return None
    seat = chosen.question.seat
    if any(asked.question.seat == seat for asked in desk.view.questions):
        return None
    above = face_of(desk.view.state).sealing(chosen.question.ask)
    back = take_back(desk, seat)
    screen = Banner(chosen.option.label, above, footer=("Back changes it",) if back else ())
    return Page("sealed", screen, back=back, about=chosen.question_id)


def _confirming(desk: Desk) -> bool:
    chosen = desk.sealed
    if not chosen or not any(each.option == chosen.option for each in desk.view.secrets):
        return False
    return desk.before(chosen.at + CONFIRM_SECONDS)


def pass_page(desk: Desk, seat: str, back: Action | None) -> Page:
    def take() -> None:
        desk.in_hand = seat

    desk.in_hand, name = None, desk.view.name(seat)  # the last player has let go of it
    keys = {Key.BOTTOM_RIGHT: soft(f"I am {name}", take)}
    return Page("pass", Banner(name, "Pass to", "Others look away"), keys, back, seat)


def own_choice_page(desk: Desk, seat: str) -> Page | None:
    """Peek and take-back, for a panel that is not one player's own."""
    if not peekable(desk, seat):
        return None
    if desk.in_hand != seat and not desk.solo:
        return pass_page(desk, seat, desk.leave)

    def done() -> None:
        desk.in_hand = None
        desk.places.clear()

    keys = {Key.TOP_LEFT: soft("Peek", partial(peek, desk, seat), "hold")}
    if change := take_back(desk, seat):
        keys[Key.TOP_RIGHT] = soft("Change", desk.finish(change))
    screen = Choice(desk.view.name(seat), "Your secret choice. Back when done.")
    return Page("own choice", screen, keys, done, seat)


def take_back(desk: Desk, seat: str | None) -> Action | None:
    if not seat or not desk.view.can_take_back(seat):
        return None
    return partial(desk.table.take_back, desk.caller, seat)


def peekable(desk: Desk, seat: str | None) -> bool:
    return any(secret.seat == seat for secret in desk.view.secrets)


def peek(desk: Desk, seat: str) -> None:
    desk.peeking = seat


def peek_page(desk: Desk, seat: str) -> Page:
    secrets = [secret for secret in desk.view.secrets if secret.seat == seat]
    chosen = [secret.option.label for secret in secrets if not secret.lasting]
    learnt = [secret.option.label for secret in secrets]
    # His skills are in his deck to look at, so the latest few will do.
    return Page("peek", Banner(", ".join(chosen or learnt[-4:]), "You chose:"))
