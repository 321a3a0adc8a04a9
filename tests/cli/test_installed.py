"""The package as a user gets it: installed, and run far from the checkout."""

import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.process import Running
from tests.support.programs import ROOT, need


def call(*command, **options):
    return subprocess.run(
        [*map(str, command)], check=True, capture_output=True, text=True, **options
    ).stdout


def checkout(folder):
    """The working tree's files as a repository of their own, so that no old build joins in."""
    git = need("git", "install it with your package manager")
    tops = ("companion", "firmware_py", "hardware/builds", "web")
    for top in tops:
        shutil.copytree(ROOT / top, folder / top, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    call(git, "init", "-q", cwd=folder)
    call(git, "add", ".", cwd=folder)
    call(
        git,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-qm.",
        cwd=folder,
    )
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_companion_serves_the_page_and_plays(tmp_path, source):
    pip, venv = (sys.executable, "-m", "pip"), tmp_path / "venv"
    wanted = f"git+{checkout(tmp_path / 'source').as_uri()}"
    if source == "wheel":
        call(*pip, "wheel", "--no-deps", "-w", tmp_path, tmp_path / "source")
        (wanted,) = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    call(*pip, "--python", venv / "bin/python", "install", "--no-deps", wanted)
    shutil.rmtree(tmp_path / "source")
    (packages,) = venv.glob("lib/*/site-packages")
    assert {path.name.split("-")[0] for path in packages.iterdir()} == {
        "companion",
        "table_companion",
    }
    # The libraries are borrowed to save time. A plain path does not bring the editable install.
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    with Running(tmp_path / "data", command=[venv / "bin/companion"], cwd=tmp_path) as server:
        token = server.join("table")
        view = server.api("games", {"game": "finale"}, token)
        for answer in ("tally", 1, 12):
            body = {"question": view["questions"][0]["id"], "answer": answer}
            view = server.api("answer", body, token)
        assert b"The heroes win!" in server.request("/")[1]
        assert {server.request(path)[0] for path in ("/virtual", "/static/virtual.js")} == {200}
    assert list(packages.glob("companion/firmware/main.py"))
    assert list(packages.glob("companion/panel/typefaces/NOTICE"))
