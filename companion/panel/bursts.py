"""Keeping a key under a finger that presses it again and again.

No page knows of this. Any key that still means the same once it has been pressed begins a burst,
and whatever would take its place waits until the burst has paused.
"""

from typing import NamedTuple

from companion.devices.port import Key
from companion.panel import choosing
from companion.panel.page import Page, Place, Sight
from companion.panel.presses import meaning_of
from companion.table.view import View

PAUSE_SECONDS = 1.0


class Presented(NamedTuple):
    """A page, with where it came from and what it keeps waiting."""

    page: Page
    place: Place
    view: View  # from which it was chosen
    waiting: str | None = None  # the name of the page that would otherwise show


class Burst(NamedTuple):
    """Presses of one key, with no pause between them."""

    key: Key
    aim: Presented | None  # None once the key has gone, and its presses are for nothing
    until: float

    def extended(self, now: float) -> "Burst":
        """Return the burst after one more press."""
        return self._replace(until=now + PAUSE_SECONDS)


def first_choice(sight: Sight) -> Presented:
    """Return what would be shown if there were no burst."""
    return Presented(*choosing.choose(sight), sight.view)


def begun(key: Key, pressed_on: Presented, sight: Sight, first: Presented) -> Burst | None:
    """Return the burst that a press has begun, or None if it led away from its key."""
    soft = pressed_on.page.key(key)
    stays = _is_same(key, pressed_on, first)
    if not stays and (first.page.name == pressed_on.waiting or (soft and soft.repeats)):
        stays = _still_offered(key, pressed_on, sight) is not None  # it is covered, but not by this
    return Burst(key, pressed_on, sight.memory.now + PAUSE_SECONDS) if stays else None


def continued(burst: Burst, pressed_on: Presented, sight: Sight, first: Presented) -> Burst | None:
    """Return a burst after another of its presses has counted, which may have used its key up."""
    burst = burst.extended(sight.memory.now)
    if pressed_on.waiting or _is_same(burst.key, pressed_on, first):
        return burst
    if _still_offered(burst.key, pressed_on, sight):
        return burst
    # The labels of a series are read as they change, so the next press is for what has come.
    return None if pressed_on.page.keys[burst.key].series else burst._replace(aim=None)


def steadied(burst: Burst | None, sight: Sight, first: Presented) -> tuple[Presented, Burst | None]:
    """Return what to show, and the burst as that leaves it."""
    if not burst or sight.memory.now >= burst.until:
        return first, None
    aim = burst.aim
    if not aim:
        return first, burst
    if _is_same(burst.key, aim, first):
        return first, burst._replace(aim=first)
    kept = _still_offered(burst.key, aim, sight) or _as_it_was(aim, sight.view)
    return kept._replace(waiting=first.page.name) if kept else first, burst._replace(aim=kept)


def _is_same(key: Key, aim: Presented, other: Presented) -> bool:
    old, new = aim.page.key(key), other.page.key(key)
    if old and new and old.series:
        same_key = old.series == new.series
    else:
        same_key = meaning_of(aim.page, key) == meaning_of(other.page, key)
    return same_key and _is_same_play(aim.view, other.view)


def _is_same_play(old: View, new: View) -> bool:
    """Say whether it is the same game, no nearer decided, with this panel still playing it."""

    def play(view: View) -> object:
        return view.game_id, view.state and view.state.winner, view.acting_seat is None

    return play(old) == play(new)


def _still_offered(key: Key, aim: Presented, sight: Sight) -> Presented | None:
    """Return the page afresh from its own place, so that its numbers follow the presses."""
    page = aim.place(sight) if _is_same_play(aim.view, sight.view) else None
    if not page:
        return None
    fresh = Presented(page.said(sight.view.reader), aim.place, sight.view)
    return fresh if _is_same(key, aim, fresh) else None


def _as_it_was(aim: Presented, view: View) -> Presented | None:
    """Keep a page that its place has given up, unless it might show a secret.

    The table still judges each press, and the first that it refuses ends the wait.
    """
    old = aim.view
    if aim.page.needs or not _is_same_play(old, view):
        return None
    same = (old.own_seats, old.secrets, old.private) == (view.own_seats, view.secrets, view.private)
    return aim if same else None
