"""Real Chromium, as a fixture."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.programs import chromium_on_path

# Loopback under another name, since localhost has powers that a phone on the Wi-Fi lacks.
HOST = "table.test"
FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def launch(playwright):
    path = chromium_on_path() or playwright.chromium.executable_path
    if not Path(path).exists():
        pytest.skip("Chromium is missing: install it, or run `playwright install chromium`.")
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)
