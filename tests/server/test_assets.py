"""Styles and scripts as they are sent."""

import re
import shutil

import pytest

from companion.server import assets


@pytest.mark.parametrize("name", ["page.css", "page.js", "games/tracker.js", "icon.svg"])
def test_a_file_is_sent_as_it_is_written_and_may_be_kept_for_a_year(web, name):
    sent = web.get(assets.url(name))
    assert sent.data == (assets.FOLDER / name).read_bytes()
    assert sent.cache_control.max_age == 365 * 24 * 3600


def test_a_change_to_one_file_gives_every_file_a_new_address(tmp_path, monkeypatch):
    before = assets.url("page.js")
    monkeypatch.setattr(assets, "FOLDER", shutil.copytree(assets.FOLDER, tmp_path / "static"))
    for cached in ("_contents", "_digest"):
        monkeypatch.setattr(assets, cached, getattr(assets, cached).__wrapped__)
    assert assets.url("page.js") == before
    (assets.FOLDER / "games/duel.css").write_text("p { color: red; }")
    assert assets.url("page.js") != before


def test_a_page_from_before_an_upgrade_gets_its_file_but_may_not_keep_it(web):
    sent = web.get("/static/0123456789/gate.js")
    assert (sent.status_code, sent.headers["Cache-Control"]) == (200, "no-store")


@pytest.mark.parametrize("name", ["nothing.css", "games", "../__init__.py", "%00"])
def test_only_the_pages_own_files_are_served(web, name):
    assert web.get(assets.url(name)).status_code == 404


def test_a_wrong_method_is_explained(web):
    assert "does not take this method" in web.post(assets.url("page.css"), {}).json["error"]


def test_the_styles_use_nothing_that_safari_reads_only_in_another_form():
    for path in assets.FOLDER.rglob("*.css"):
        styles = path.read_text()
        assert not re.search(r"text-decoration: [\w-]+ [^;}]", styles), path
        for prefixed in ("hyphens", "user-select"):
            assert styles.count(f" {prefixed}:") == styles.count(f" -webkit-{prefixed}:"), path


@pytest.mark.parametrize("name", ["all.css", "page.js", "icon.svg"])
def test_a_browser_need_guess_neither_a_files_type_nor_its_charset(web, name):
    sent = web.get(assets.url(name))
    assert sent.headers["X-Content-Type-Options"] == "nosniff"
    assert sent.mimetype_params == {"charset": "utf-8"}
