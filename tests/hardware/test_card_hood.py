import subprocess
from io import BytesIO

import pytest
from PIL import Image, ImageOps

from hardware.pictures import CASE
from tests.support.programs import need

DOTS_A_MM = 5


def printed(paper):
    command = [need("pdftoppm", "install the poppler-utils package"), "-gray"]
    command += ["-r", str(DOTS_A_MM * 25.4), CASE / f"card-hood-{paper}.pdf"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert not done.stderr or b"font" in done.stderr.lower()
    return ImageOps.invert(Image.open(BytesIO(done.stdout)))


def millimetres(dots):
    return [each / DOTS_A_MM for each in dots]


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_it_prints_at_true_size_inside_the_margins(paper, size):
    ink = printed(paper)
    assert millimetres(ink.size) == pytest.approx(size, abs=0.3)
    left, top, right, bottom = millimetres(ink.getbbox())
    assert right - left == pytest.approx(256, abs=0.7)
    assert min(left, top, size[0] - right, size[1] - bottom) >= 10


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_its_ruler_is_as_long_as_it_says(paper):
    ink = printed(paper)
    solid = ink.point(lambda shade: 255 * (shade > 100)).tobytes()
    lines = millimetres(map(len, filter(None, solid.split(b"\0"))))
    assert pytest.approx(50, abs=0.5) in lines
