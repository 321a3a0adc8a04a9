"""Choosing the tune that a panel plays, from the table's signal, and the key that silences it."""

from companion.devices.port import Tune
from companion.panel.memory import FOREVER, leave_menus
from companion.panel.page import Sight, SoftKey, soft
from companion.table.sounds import CALLS, TUNES, SetQuiet, Signal, Sound, signal
from companion.table.view import View
from companion.text.messages import msg, sense

LOOKING_SECONDS = 3.0  # after a press, for which the player needs no calling
TAIL_SECONDS = 0.2  # a device may start late, and must not lose the last note
NEAR_SECONDS = 0.01  # times of play are rounded


class Speaker:
    """Follows one panel's signal, and plays its news one tune at a time. It is told the time."""

    def __init__(self, view: View) -> None:
        self._view, self._signal = view, signal(view)
        self._heard = _counts(self._signal)
        self._alarm = FOREVER  # the time of play of the next one
        self._alarm_at = FOREVER  # the same, by the panel's clock
        self._pressed = -FOREVER
        self._tune: Tune | None = None
        self._serial, self._until = 0, FOREVER

    @property
    def deadlines(self) -> tuple[float, ...]:
        """Return the moments at which the tune may change by itself."""
        return self._until, self._alarm_at

    def pressed(self, now: float) -> None:
        """Note that somebody is at the panel."""
        self._pressed = now

    def tune(self, view: View, now: float) -> Tune | None:
        """Return what is playing at that moment. What comes meanwhile waits for it to end."""
        if view is not self._view:
            self._view, self._signal = view, signal(view)
        if view.quiet or now >= self._until:
            self._tune, self._until = None, FOREVER
        if self._tune:
            # A call that has been answered is forgotten now, so that it may be made again.
            present = _counts(self._signal)
            self._heard = {key: count for key, count in self._heard.items() if key in present}
            return self._tune
        sound = self._news(view, now)
        if sound and not view.quiet:
            self._serial += 1
            self._tune = Tune(self._serial, TUNES[sound])
            self._until = now + sum(length for _, length in TUNES[sound]) / 1000 + TAIL_SECONDS
        return self._tune

    def _news(self, view: View, now: float) -> Sound | None:
        """Return the most pressing sound that is new, and take the rest as heard."""
        looking = now < self._pressed + LOOKING_SECONDS
        new = [Sound.TIME_UP] if self._time_is_up(view, now) else []
        for cue in self._signal.cues:
            if cue.count <= self._heard.get(cue.about, cue.start):
                continue
            if cue.sound is Sound.COUNTDOWN and not view.quiet:
                self._heard[cue.about] = cue.count
                return cue.sound  # What came with the reveal is told after it.
            if not (looking and cue.sound in CALLS):
                new.append(cue.sound)
        self._heard = _counts(self._signal)
        return new[0] if new else None

    def _time_is_up(self, view: View, now: float) -> bool:
        """Say whether the awaited alarm has gone off, and await the next."""
        alarms, awaited = self._signal.alarms, self._alarm
        if not alarms:
            self._alarm = self._alarm_at = FOREVER
            return False
        played = view.timers(now).at
        passed = [each for each in alarms if each <= played + NEAR_SECONDS]
        self._alarm = min((each for each in alarms if each not in passed), default=FOREVER)
        self._alarm_at = now + self._alarm - played
        return any(abs(each - awaited) < NEAR_SECONDS for each in passed)


def _counts(heard: Signal) -> dict[str, int]:
    return {cue.about: cue.count for cue in heard.cues}


def quiet_key(sight: Sight) -> SoftKey:
    """Return the key that turns the sounds off, or on again."""
    quiet = sight.view.quiet
    note = msg("every panel") if sight.is_host else ""
    return soft(
        sense("turn the sounds on", "Sound") if quiet else msg("Quiet"),
        SetQuiet(not quiet),
        leave_menus,
        note=note,
    )
