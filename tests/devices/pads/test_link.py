"""The host and the firmware together, on good lines and bad."""

import random
import re
from io import BytesIO

from companion.devices import link
from companion.devices.port import BLANK, WIDTH, Key, KeyEvent
from firmware_py import lines
from tests.devices.pads.board import until
from tests.devices.pads.host import Host, drawn, picture, shows
from tests.support.programs import ROOT


class Noise:
    """Drops a tenth of the lines, corrupts a tenth, splits a tenth and repeats a tenth."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._partial, self._held = b"", []
        self.done = set()

    def __call__(self, data):
        *lines, self._partial = (self._partial + data).split(b"\n")
        for line in lines:
            held, self._held = self._held, []
            yield from held
            harms = {0: self._drop, 1: self._corrupt, 2: self._split, 3: self._repeat}
            if harm := harms.get(self._random.randrange(10)):
                self.done.add(harm.__name__)
            yield from harm(line + b"\n") if harm else [line + b"\n"]

    def _drop(self, line):
        return []

    def _corrupt(self, line):
        at = self._random.randrange(len(line))
        wrong = bytes([self._random.randrange(32, 256)])
        return [line[:at] + self._random.choice([wrong + line[at + 1 :], line[at + 1 :], b""])]

    def _split(self, line):
        at = self._random.randrange(1, len(line))
        self._held = [line[at:]]  # until the next line pushes it through
        return [line[:at]]

    def _repeat(self, line):
        self._held = [line]
        return [line]


def test_the_specification_s_example_lines_are_sound():
    page = (ROOT / "docs/developing/pad-link.md").read_bytes()
    hello, answer = (re.search(rb"(?m)^%s\w\w .*\n" % mark, page)[0] for mark in (b"#", b"!"))
    (hello,), (answer,) = (
        lines.Reader(BytesIO(hello).read).receive(),
        link.LineParser().feed(answer),
    )
    assert hello[1].decode() == answer.split()[1] == str(link.VERSION)


def test_a_press_carries_the_layout_that_was_on_the_glass(host, board):
    for layout in (513, 65535):
        host.show(board, picture("same", layout))
        board.tap("top-left")
        events = host.keys(board, 2 if layout == 513 else 4)[-2:]
        assert events == [KeyEvent(Key.TOP_LEFT, down, layout) for down in (True, False)]


def test_only_changed_columns_are_sent(host, board):
    host.show(board, old := picture("old"))
    before = len(board.heard)
    pixels = bytearray(old.pixels)
    pixels[5 * WIDTH + 9] ^= 1
    host.show(board, old._replace(pixels=bytes(pixels)))
    assert drawn(board.heard[before:]) == [bytes((5, 9, 1, pixels[5 * WIDTH + 9]))]


def test_every_line_is_printable_and_a_comment_to_a_repl(host, board):
    host.show(board, picture("any"))
    board.tap("back")
    host.keys(board, 2)
    assert re.fullmatch(rb"(#[ -~]+\n)+", board.heard)
    assert re.fullmatch(rb"(![ -~]+\n)+", board.said)


def test_a_thousand_presses_count_once_and_in_order_on_a_bad_line(plug, serve, monkeypatch):
    monkeypatch.setattr(link, "RESEND_SECONDS", 0.02)  # the pad's clock races too
    monkeypatch.setattr(link, "SILENCE_SECONDS", 30)
    board = plug(frozen=True, ticks=-10_000)  # and its counter wraps half-way
    board.to_pad, board.to_host = Noise("down"), Noise("up")
    host = serve(board.path)
    port, heard = host.port(board), host.ears[board.id].keys
    presses = random.Random(4).choices(list(Key), k=1000)
    for number, key in enumerate(presses):
        board.tap(key)
        if number % 20 == 0:
            port.show(picture(number, layout=number + 1))
        until(lambda: len(heard) >= 2 * (number - 20))  # noqa: B023
    until(lambda: len(heard) >= 2000, lambda: board.skip(0.02))
    port.show(last := picture("last"))
    until(lambda: board.pixels == last.pixels)
    assert [event[:2] for event in heard] == [(k, down) for k in presses for down in (True, False)]
    assert host.ears[board.id].faults == [None]
    assert len(board.to_pad.done) == len(board.to_host.done) == 4


def test_at_commands_and_repl_echoes_are_ignored(plug, serve):
    board = plug()
    junk = b"AT\r\nATE0\r\n~\x00x\xf0~AT+GCAP\r"

    def echoing(data):
        board.tell_host(b">>> " + data + b"\r\nOK\r\n")
        return [junk, data]

    def echoed(data):
        board.tell_pad(data)
        return [data]

    board.to_pad, board.to_host = echoing, echoed
    host = serve(board.path)
    host.show(board, picture("through the junk", layout=9))
    board.tap("back")
    assert host.keys(board, 2) == [KeyEvent(Key.BACK, down, 9) for down in (True, False)]
    assert (host.ears[board.id].faults, host.complaints) == ([None], {})


def test_a_pad_that_reboots_gets_its_picture_back_and_counts_afresh(host, board):
    host.show(board, frame := picture("kept", layout=3))
    board.push("back", True)
    host.keys(board, 1)
    board.power_down()
    board.power_up()
    until(lambda: len(host.ears[board.id].faults) == 3 and shows(board, frame))
    board.tap("top-left")
    assert [event.key for event in host.keys(board, 3)] == [Key.BACK, Key.TOP_LEFT, Key.TOP_LEFT]
    _, told, mended = host.ears[board.id].faults  # the fault makes the panel let go of Back
    assert (told.startswith("Pad A000 has restarted"), mended) == (True, None)
    assert host.added == [board.id]


def test_a_host_that_stops_blanks_the_pad_and_the_next_one_starts_clean(plug, serve):
    board = plug(frozen=True)
    with Host(board.path) as first:
        first.show(board, picture("first"))
        board.tap("top-left")
        first.keys(board, 2)
    until(lambda: board.pixels == BLANK)
    board.tap("top-right")
    board.settle()
    second = serve(board.path)
    second.show(board, picture("second", layout=2))
    board.tap("back")
    assert second.keys(board, 2) == [KeyEvent(Key.BACK, down, 2) for down in (True, False)]


def test_an_idle_pad_is_kept_lit_by_heartbeats(plug, serve, quick_heartbeats):
    host = serve((board := plug(frozen=True)).path)
    host.show(board, frame := picture("idle"))
    for _ in range(5):
        board.skip(2)
        beats = board.said.count(b"have")
        until(lambda: board.said.count(b"have") > beats + 1)  # noqa: B023
    assert board.pixels == frame.pixels
    assert host.ears[board.id].faults == [None]


def test_a_pad_carries_on_without_its_screen_until_it_is_wired(plug, serve, quick_heartbeats):
    board = plug(screen=None, frozen=True)
    host = serve(board.path)
    host.port(board).show(frame := picture("unseen", layout=5))
    assert until(lambda: host.fault(board)).startswith("Pad A000 finds no screen; check")
    board.tap("back")
    assert host.keys(board, 2)[0] == KeyEvent(Key.BACK, True, 0)  # nobody saw what it meant
    board.wire_screen(0x3D)
    board.skip(1)
    until(lambda: board.pixels == frame.pixels and not host.fault(board))
    board.wire_screen(0)
    board.skip(1)
    assert "no screen" in until(lambda: host.fault(board))
