"""The four kits, and the page that a builder keeps open for each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.appliance.build import read_build
from hardware import diagrams, parts, wiring

GUIDE = "../../../docs/building/build-guide.md"


class Kit(NamedTuple):
    name: str
    about: str
    pins_from: str
    case: str  # a model of case.scad
    wiring: wiring.Wiring
    parts: Counter[parts.Part]


def kits() -> list[Kit]:
    return [
        _of_build("one-panel", "One panel on the Pi, passed round or helped by phones.", "table"),
        _of_build("duel-box", "The table's panel and two hooded pads, in one box.", "duel"),
        _of_build(
            "full-table",
            "The table's panel on the Pi, and four pads on a USB hub. The parts below include "
            "the pads; wire each as a [usb-pad](../usb-pad/README.md).",
            "table",
            pads=4,
        ),
        Kit(
            "usb-pad",
            "One player's pad. It plugs into any of the three builds; a Zero 2 W needs an OTG "
            "adapter for one pad, and a hub too for more.",
            "firmware_py/pins.py",
            "pad",
            wiring.of_pad(),
            parts.of_pad(),
        ),
    ]


def _of_build(name: str, about: str, case: str, pads: int = 0) -> Kit:
    build, path = read_build(name), f"hardware/builds/{name}.toml"
    return Kit(name, about, path, case, wiring.of_build(build), parts.of_build(build, pads))


def page(kit: Kit) -> str:
    return "\n\n".join(_paragraphs(kit)) + "\n"


def _paragraphs(kit: Kit) -> Iterator[str]:
    yield f"<!-- Written by `make hardware` from {kit.pins_from}. -->"
    yield f"# {kit.name}"
    yield f"{kit.about} The [build guide]({GUIDE}) has the steps."
    yield f"![The {kit.case} case](../../case/{kit.case}.png)"
    yield "## Parts"
    yield "Prices are rough estimates in US dollars, without tax or postage."
    yield _table(("Quantity", "Part", "Estimate, each", "Note"), _part_rows(kit.parts))
    yield f"The estimated total is **${parts.cost(kit.parts):.0f}**."
    yield f"Read [before you buy]({GUIDE}#before-you-buy) first. {_power(kit.parts)}"
    yield "## Pins"
    yield f"![Where each wire goes on the {kit.wiring.board.name}](pins.svg)"
    yield "Screens differ in the order of their pins: go by the names printed on yours."
    for sheet in kit.wiring.sheets:
        yield f"## {sheet.capitalize()}"
        yield f"![{sheet.capitalize()} diagram]({sheet}.svg)"
        wires = diagrams.connections(diagrams.source(kit.wiring, sheet))
        yield _table(("From", "To", "Colour"), wires)


def _power(wanted: Counter[parts.Part]) -> str:
    watts, bank = parts.watts(wanted), parts.POWER_BANK
    if parts.PI not in wanted:
        return f"A pad draws an estimated {watts:.1f} W from the Pi or its hub."
    return (
        f"To play away from a socket, add a {bank.name}, for about ${bank.price}. With a Zero 2 W "
        f"this kit draws an estimated {watts:.1f} W, which gives **about "
        f"{parts.BANK_WATT_HOURS // watts:.0f} hours: an estimate**, not a measurement."
    )


def _part_rows(wanted: Counter[parts.Part]) -> Iterator[tuple[str, ...]]:
    for part, count in sorted(wanted.items(), key=lambda item: -item[0].price):
        yield str(count), part.name, f"${part.price:.2f}".removesuffix(".00"), part.note


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
