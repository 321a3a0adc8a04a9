"""A panel wired to the Pi: keys on GPIO, and a screen on I2C. Either may fail and come back."""

from collections.abc import Mapping

from companion.devices.gpio import Chip, Keys, KeysError
from companion.devices.oled import Oled, ScreenError
from companion.devices.piezo import Piezo
from companion.devices.port import Frame, Key, KeyEvent, Listener
from companion.text.messages import msg


class WiredPort:
    def __init__(
        self,
        name: str,
        screen: Oled,
        chip: Chip,
        pins: Mapping[Key, int],
        piezo: Piezo | None = None,
    ) -> None:
        self._piezo = piezo
        self._name, self._screen, self._chip, self._pins = name, screen, chip, pins
        self._keys: Keys | None = None
        self._layout = 0

    def open(self, listener: Listener) -> None:
        self._listener = listener

    def show(self, frame: Frame) -> None:
        """Show the frame, and try again to open whichever of the keys and the screen has failed."""
        faults = []
        try:
            self._screen.show(frame)
            self._layout = frame.layout
        except ScreenError as error:
            faults.append(error.message)
            self._layout = 0  # nobody can see what the keys mean
        try:  # second, so that the first picture need not wait for the GPIO library
            self._keys = self._keys or Keys(self._chip, self._pins, self._changed)
        except KeysError as error:
            faults.insert(0, error.message)
        if self._piezo:
            self._piezo.play(frame.tune)
        if faults:
            self._listener.fault(msg("Panel '{name}': {fault}", name=self._name, fault=faults[0]))
        else:
            self._listener.fault(None)

    def close(self) -> None:
        self._screen.close()
        if self._piezo:
            self._piezo.close()
        if self._keys:
            self._keys.close()
            self._keys = None

    def _changed(self, key: Key, down: bool) -> None:
        self._listener.key(KeyEvent(key, down, self._layout))
