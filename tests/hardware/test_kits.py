import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo
from msgspec.structs import replace

from companion.appliance.build import read_build, shipped
from firmware_py import pins as firmware
from hardware import catalogue, diagrams, generate, parts, pictures, wiring
from hardware.boards import PI, PICO
from hardware.wiring import End, WiringError
from tests.support.programs import ROOT, need

KITS = {kit.name: kit for kit in catalogue.kits()}
WIRED_BUILDS = [name for name in shipped() if read_build(name).panels]
each_kit = pytest.mark.parametrize("kit", KITS.values(), ids=KITS)


def out_of_date(folder=generate.FOLDER):
    return {name for name, out in generate.outputs() if not generate.is_current(folder / name, out)}


def signal_at(kit, part, pin):
    (wire,) = (wire for wire in kit.wiring.wires() if wire.end == End(part, pin))
    return kit.wiring.board.signal(wire.start.pin)


def words_in(svg):
    return {
        (each.text or "").strip() for each in ElementTree.fromstring(svg).iterfind(".//{*}text")
    }


def with_table(build, **changes):
    return replace(
        build, panels=build.panels | {"table": replace(build.panels["table"], **changes)}
    )


def test_every_diagram_table_and_picture_is_up_to_date():
    assert not out_of_date(), "run `make hardware`"


def test_no_old_diagram_is_left_behind():
    found = {path.relative_to(generate.FOLDER) for path in generate.FOLDER.glob("kits/*/*")}
    assert found <= {Path(name) for name, _ in generate.outputs()}


def test_moving_a_pin_of_the_firmware_dates_the_pads_kit(monkeypatch):
    monkeypatch.setattr(firmware, "KEYS", (*firmware.KEYS[:4], ("back", 22)))
    names = ("README.md", "pins.svg", "wiring.svg", "wiring.yml")
    assert out_of_date() == {f"kits/usb-pad/{name}" for name in names}


def test_moving_a_pin_of_a_build_dates_its_kit(monkeypatch):
    build = read_build("duel-box")
    moved = with_table(build, keys=replace(build.panels["table"].keys, top_left=4))
    monkeypatch.setattr(
        catalogue, "read_build", lambda n: moved if n == "duel-box" else read_build(n)
    )
    names = ("README.md", "pins.svg", "keys.svg", "keys.yml")
    assert out_of_date() == {f"kits/duel-box/{name}" for name in names}


@each_kit
def test_the_committed_diagrams_name_both_ends_of_every_wire(kit):
    for sheet, wires in kit.wiring.sheets.items():
        words = words_in((generate.FOLDER / "kits" / kit.name / f"{sheet}.svg").read_text())
        for part, pin in (end for wire in wires for end in (wire.start, wire.end)):
            signal = f":{kit.wiring.board.signal(pin)}" if isinstance(pin, int) else ""
            assert f"{part}:{pin}{signal}" in words


def test_generating_mends_whatever_is_missing(tmp_path, monkeypatch):
    need("dot", "install the graphviz package")
    pad = [each for each in generate.outputs() if each[0].startswith("kits/usb-pad/")]
    monkeypatch.setattr(generate, "outputs", lambda: pad)
    assert len(out_of_date(tmp_path)) == 4
    generate.generate(tmp_path)
    assert not out_of_date(tmp_path)
    assert "pad keys:back" in words_in((tmp_path / "kits/usb-pad/wiring.svg").read_text())


def test_a_missing_program_is_named_with_its_package(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(generate, "FOLDER", tmp_path)
    with pytest.raises(SystemExit, match="dot is missing; install the graphviz package"):
        generate.main()


def test_changing_a_size_dates_the_pictures_of_the_cases(monkeypatch, tmp_path):
    for path in pictures.CASE.glob("*.scad"):
        (tmp_path / path.name).write_text(path.read_text().replace("wall = 2;", "wall = 3;"))
    monkeypatch.setattr(pictures, "CASE", tmp_path)
    assert {"case/pad.png", "case/stl/duel-lid.stl", "case/drilling-a4.pdf"} <= out_of_date()


def test_the_pis_header_agrees_with_gpiozero():
    header = PiBoardInfo.from_revision(0x902120).headers["J8"]  # a Zero 2 W
    assert PI.signals == tuple(header.pins[number].name for number in range(1, 41))


def test_the_picos_pins_are_where_its_datasheet_has_them():
    assert PICO.pins("GND") == [3, 8, 13, 18, 23, 28, 38]
    assert PICO.pins("3V3") == [36]
    gpios = [signal for signal in PICO.signals if signal.startswith("GP")]
    assert gpios == [f"GP{number}" for number in (*range(23), 26, 27, 28)]


@pytest.mark.parametrize("name", WIRED_BUILDS)
def test_each_key_is_drawn_on_the_pin_that_the_program_reads(name):
    for panel, wired in read_build(name).panels.items():
        for key, gpio in wired.keys.by_key().items():
            assert signal_at(KITS[name], f"{panel} keys", key) == f"GPIO{gpio}"
        assert signal_at(KITS[name], f"{panel} keys", wiring.COMMON) == "GND"


def test_the_pad_is_drawn_on_the_pins_that_the_firmware_uses():
    pad = KITS["usb-pad"]
    for key, gpio in firmware.KEYS:
        assert signal_at(pad, "pad keys", key) == f"GP{gpio}"
    screen = [signal_at(pad, "pad screen", pin) for pin in ("SDA", "SCL", "VCC", "GND")]
    assert screen == [f"GP{firmware.SDA}", f"GP{firmware.SCL}", "3V3", "GND"]


def test_a_screen_is_drawn_on_the_channel_that_becomes_its_bus():
    build = read_build("duel-box")
    source = diagrams.source(wiring.of_build(with_table(build, bus=build.mux_base + 5)), "screens")
    assert ("TCA9548A: SD5", "table screen: SDA", "blue") in diagrams.connections(source)


@each_kit
def test_no_header_pin_takes_two_jumpers_or_five_volts(kit):
    board = kit.wiring.board
    used = Counter(wire.start.pin for wire in kit.wiring.wires() if wire.start.part == board.name)
    assert set(used.values()) == {1}
    assert not {board.signal(pin) for pin in used} & {"5V", "VBUS", "VSYS"}


@pytest.mark.parametrize(
    ("name", "remedy"), [("one-panel", "set mux_base"), ("duel-box", "use 40")]
)
def test_a_bus_that_cannot_be_drawn_is_refused(name, remedy):
    with pytest.raises(WiringError, match=remedy):
        wiring.of_build(with_table(read_build(name), bus=7))


def test_a_gpio_that_the_pico_keeps_to_itself_is_refused(monkeypatch):
    monkeypatch.setattr(firmware, "SDA", 24)
    with pytest.raises(WiringError, match="no pin for GP24"):
        wiring.of_pad()


@pytest.mark.parametrize(
    ("name", "large", "small", "hubs", "switches"),
    [
        ("one-panel", 1, 0, 0, 0),
        ("duel-box", 1, 2, 0, 1),
        ("full-table", 1, 4, 1, 0),
        ("usb-pad", 0, 1, 0, 0),
    ],
)
def test_the_parts_are_enough_for_the_panels(name, large, small, hubs, switches):
    bag = KITS[name].parts
    assert (bag[parts.SCREENS["ssd1309"]], bag[parts.SCREENS["sh1106"]]) == (large, small)
    assert (bag[parts.KEY], bag[parts.HUB], bag[parts.SWITCH]) == (
        5 * (large + small),
        hubs,
        switches,
    )


def test_the_guide_gives_each_kits_total():
    guide = (ROOT / "docs/building/build-guide.md").read_text()
    for kit in KITS.values():
        assert re.search(rf"\[{kit.name}\].*\| \${parts.cost(kit.parts):.0f} \|", guide)


def test_each_piezo_is_drawn_on_the_pin_that_is_sounded_and_is_in_the_bag():
    assert signal_at(KITS["usb-pad"], "pad piezo", "resistor") == f"GP{firmware.PIEZO}"
    for name in WIRED_BUILDS:
        for panel, wired in read_build(name).panels.items():
            assert signal_at(KITS[name], f"{panel} piezo", "resistor") == f"GPIO{wired.buzzer}"
            assert signal_at(KITS[name], f"{panel} piezo", "other leg") == "GND"
    for kit in KITS.values():
        assert 5 * kit.parts[parts.PIEZO] == 5 * kit.parts[parts.RESISTOR] == kit.parts[parts.KEY]
