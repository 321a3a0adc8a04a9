"""Pictures that other programs draw. Their bytes vary with the program's version and the
machine's fonts, so each carries a stamp of what it was drawn from, and is judged by that."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo

from hardware import diagrams

CASE = Path(__file__).parent / "case"
MARGIN = 30  # pixels


class DrawingError(Exception):
    """A sentence with the cause and the remedy."""


class Picture(NamedTuple):
    source: str
    draw: Callable[[str], bytes]  # given the stamp to put in

    @property
    def stamp(self) -> str:
        return f"drawn from {hashlib.sha256(self.source.encode()).hexdigest()[:16]}"


def of_wiring(source: str) -> Picture:
    def draw(stamp: str) -> bytes:
        _need("dot", "graphviz")
        return f"{diagrams.svg(source)}<!-- {stamp} -->\n".encode()

    return Picture(source, draw)


def of_case(model: str, part: str, tilt: int, turn: int) -> Picture:
    options = ["-D", f'model="{model}"', "-D", f'part="{part}"', "--colorscheme=Tomorrow"]
    options += [f"--camera=0,0,0,{tilt},0,{turn},0", "--viewall", "--autocenter"]
    options += ["--imgsize=2000,1500"]
    sources = [path.read_text() for path in sorted(CASE.glob("*.scad"))]
    return Picture("\n".join(options + sources), partial(_draw_case, options))


def of_pdf(document: str) -> Picture:
    def draw(stamp: str) -> bytes:
        page = _run([_need("pdftoppm", "poppler-utils"), "-png", "-r", "150", "-"], document)
        return _small_png(Image.open(BytesIO(page)), stamp)

    return Picture(document, draw)


def _draw_case(options: Sequence[str], stamp: str) -> bytes:
    command = [_need("openscad", "openscad"), *options]
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):  # or the picture is empty
        command = [_need("xvfb-run", "xvfb"), "--auto-servernum", *command]
    with TemporaryDirectory() as folder:
        _run([*command, "-o", f"{folder}/case.png", str(CASE / "case.scad")])
        return _small_png(Image.open(f"{folder}/case.png"), stamp)


def _small_png(image: Image.Image, stamp: str) -> bytes:
    image = image.convert("RGB")
    paper = image.crop((0, 0, 1, 1)).resize(image.size)
    left, top, right, bottom = ImageChops.difference(image, paper).getbbox() or (0, 0, *image.size)
    image = image.crop((left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN))
    image.thumbnail((760, 440 if image.width < 1.3 * image.height else 560))
    notes, out = PngInfo(), BytesIO()
    notes.add_text("Comment", stamp)
    image.quantize(128).save(out, "PNG", optimize=True, pnginfo=notes)
    return out.getvalue()


def _need(program: str, package: str) -> str:
    if not (path := shutil.which(program)):
        raise DrawingError(f"{program} is missing; install the {package} package.")
    return path


def _run(command: Sequence[str], given: str = "") -> bytes:
    done = subprocess.run(command, input=given.encode(), capture_output=True, check=False)
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        raise DrawingError(f"{Path(command[0]).name} failed: {said}")
    return done.stdout
