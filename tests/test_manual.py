"""The manual's links lead somewhere, and none of its pages or pictures is left out."""

import re

import pytest

from tests.support.programs import ROOT

PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*/*.md")),
    *sorted(ROOT.glob("hardware/**/*.md")),
]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_its_heading(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*/*.md")) <= {target for target, _ in links(ROOT / "README.md")}


def test_every_picture_is_used():
    linked = {target for page in PAGES for target, _ in links(page)}
    assert set(ROOT.glob("docs/pictures/*")) <= linked
