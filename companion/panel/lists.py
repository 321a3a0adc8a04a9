"""Menus of any length on four keys, and text of any length on one screen."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.devices.port import SOFT_KEYS, WIDTH, Key
from companion.panel.canvas import small_lines
from companion.panel.desk import Action, Desk, Page, Place, SoftKey, soft
from companion.panel.screens import Choice, Sheet

Items = Callable[[Desk], Sequence[SoftKey]]


def menu(title: str, items: Items, prompt: str = "", skip: int = 0) -> Place:
    def page(desk: Desk) -> Page:
        shown = list(items(desk))[skip:]
        if len(shown) > len(SOFT_KEYS):
            shown[3:] = [soft("More", desk.go(menu(title, items, prompt, skip + 3)))]
        screen = Choice(title, prompt if shown else "Nothing to choose here now.", "Back leaves")
        return Page(title, screen, dict(zip(SOFT_KEYS, shown, strict=False)), desk.leave, skip)

    return page


def reader(title: str, lines: Callable[[Desk], Sequence[str]]) -> Place:
    return lambda desk: reading(desk, title, lines(desk), desk.leave)


def reading(desk: Desk, title: str, lines: Sequence[str], done: Action) -> Page:
    rows = [row for line in lines for row in small_lines(line, WIDTH)] or ["Nothing yet."]
    pages = -(-len(rows) // Sheet.LINES)
    at = min(desk.bookmark[1], pages - 1) if desk.bookmark[0] == (title, *lines) else 0

    def turn(to: int) -> None:
        desk.bookmark = (title, *lines), to

    def close() -> None:
        turn(0)
        done()

    keys = {
        Key.BOTTOM_RIGHT: soft("More", partial(turn, at + 1))
        if at + 1 < pages
        else soft("OK", close)
    }
    if at:
        keys[Key.BOTTOM_LEFT] = soft("Previous", partial(turn, at - 1))
    shown = rows[at * Sheet.LINES :][: Sheet.LINES]
    return Page(
        title, Sheet(title, shown, f"{at + 1}/{pages}" if pages > 1 else ""), keys, close, at
    )
