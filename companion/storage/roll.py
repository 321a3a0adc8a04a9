"""Reading the roll that 0.2.0 kept beside its database: each event's game and checksum."""

import struct
import zlib
from contextlib import suppress
from pathlib import Path

from companion.storage import seal
from companion.storage.tables import Values

FILE_NAME = "table.roll"

_LINE = struct.Struct("<III")  # the game, the event's checksum, and the line's own


class Roll:
    def __init__(self, data: Path | None) -> None:
        self._data = b""
        with suppress(OSError):
            self._data = (data / FILE_NAME).read_bytes() if data else b""
        numbers = range(len(self._data) // _LINE.size, 0, -1)
        self.last = next((seq for seq in numbers if self.line(seq)), 0)

    def line(self, seq: int) -> tuple[int, int] | None:
        """Return an event's game and checksum, unless the roll lacks them."""
        with suppress(struct.error, OverflowError):  # for a number beyond either end
            game_id, check, own = _LINE.unpack_from(self._data, (seq - 1) * _LINE.size)
            if own == zlib.crc32(struct.pack("<QII", seq, game_id, check)):
                return game_id, check
        return None

    def bears_out(self, event: Values) -> bool:
        return self.line(event[0]) in (None, (event[2] or 0, seal.checksum(event)))
