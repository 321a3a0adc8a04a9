"""Fixing a slip from a panel: correcting a value, and amending a wrong card."""

from functools import partial

from companion.games.game import Correctable, Option
from companion.panel import keytree
from companion.panel.asking import pass_page, picker
from companion.panel.desk import Desk, Page, Place, SoftKey, soft
from companion.panel.faces import face_of
from companion.panel.lists import menu
from companion.panel.screens import Choice, Flanked, Screen
from companion.table.history import Amendable


def _owners(desk: Desk) -> list[SoftKey]:
    keys = []
    for owner in dict.fromkeys(field.owner for field in desk.view.correctable):
        fields = _fields(desk, owner)
        listed = desk.go(menu(owner, partial(_fields, owner=owner)))
        keys.append(
            soft(owner, fields[0].act, fields[0].label.text)
            if len(fields) == 1
            else soft(owner, listed)
        )
    return keys


def _fields(desk: Desk, owner: str) -> list[SoftKey]:
    return [
        soft(field.label.capitalize(), desk.go(partial(_value, path=field.path)), _now(field))
        for field in desk.view.correctable
        if field.owner == owner
    ]


def _now(field: Correctable) -> str:
    return next(
        (each.label for each in field.options if each.value == field.value), str(field.value)
    )


def _value(desk: Desk, path: str) -> Page | None:
    field = next((each for each in desk.view.correctable if each.path == path), None)
    if not field or not (state := desk.view.state):
        return None
    screen: Screen = Choice(field.owner, f"{field.label.capitalize()}: {_now(field)}. Set to?")
    options = [option for option in field.options if option.value != field.value]
    quick = (field.value - 1, field.value + 1) if isinstance(field.value, int) else ()
    if steps := [option for option in options if option.bearing is not None]:
        options = steps
        if picture := face_of(state).picture(state, path.split(".")[1], "move"):
            screen = Flanked(field.owner, "Shift him 1 hex", picture)

    def pick(option: Option) -> None:
        desk.finish(partial(desk.table.correct, desk.caller, path, option.value))()

    keys, step_back = picker(desk, field, lambda: keytree.public(options, quick), pick)
    return Page("correct", screen, keys, step_back or desk.leave, field)


def _rounds(desk: Desk) -> list[SoftKey]:
    rounds = dict.fromkeys(each.rounds_ago for each in desk.view.amendable)
    keys = []
    for ago in rounds:
        title = "Last round" if ago == 1 else f"{ago} rounds ago"
        answers = _answers(desk, ago)
        listed = desk.go(menu(title, partial(_answers, rounds_ago=ago)))
        keys.append(
            soft(title, answers[0].act, answers[0].label.text)
            if len(answers) == 1
            else soft(title, listed)
        )
    return keys


def _answers(desk: Desk, rounds_ago: int) -> list[SoftKey]:
    return [
        soft(
            each.given.label,
            desk.go(partial(_swap, wrong=each)),
            desk.view.name(each.question.seat),
        )
        for each in reversed(desk.view.amendable)
        if each.rounds_ago == rounds_ago
    ]


def _swap(desk: Desk, wrong: Amendable) -> Page | None:
    if not any(
        (each.entry, each.given) == (wrong.entry, wrong.given) for each in desk.view.amendable
    ):
        return None
    question, name = wrong.question, desk.view.name(wrong.question.seat)
    options = desk.view.amend_options(question)
    secret = any(option.secret for option in options)
    if secret and not desk.solo and desk.in_hand != question.seat:
        return pass_page(desk, question.seat, desk.leave)

    def pick(option: Option) -> None:
        assert not isinstance(option.value, tuple)
        desk.finish(partial(desk.table.amend, desk.caller, wrong.entry, option.value))()

    def build() -> keytree.Keys:
        return (
            keytree.private(options, desk.surroundings.shuffle)
            if secret
            else keytree.public(options)
        )

    keys, step_back = picker(desk, (wrong, options), build, pick)
    prompt = "" if step_back else f"Not {wrong.given.label}, but?"
    return Page(
        "amend", Choice(name, prompt, "Wrong card"), keys, step_back or desk.leave, wrong.entry
    )


CORRECT: Place = menu("Correct", _owners)
WRONG_CARD: Place = menu("Wrong card", _rounds)
