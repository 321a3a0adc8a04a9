"""Words are drawn whole and at their own size, unless the caller asks otherwise."""

from companion.panel.draw.fonts import SMALL, rendered, wrap


def test_a_word_that_is_too_wide_is_split_only_on_request():
    width = SMALL.width("nnn")
    assert wrap(SMALL, "nnnn", width) is None
    assert wrap(SMALL, "nnnn", width, split_words=True) == ("nnn", "n")


def test_a_line_is_enlarged_only_on_request():
    assert rendered(SMALL, "H").mask.size == (4, 6)
    assert rendered(SMALL, "H", 2).mask.size == (8, 12)
