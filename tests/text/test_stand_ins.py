"""What a panel shows in place of a letter that it lacks, and the warning about it."""

import pytest

from companion.text.letters import as_drawn, undrawn, warning, warning_about


@pytest.mark.parametrize(
    ("text", "shown", "missing"),
    [
        (" ~¡¬®←↓€", " ~¡¬®←↓€", ""),
        ("\x1b\x7f↔₭", "????", "\x1b\x7f↔₭"),
        ("E\u0301", "É", ""),
        ("ễ", "ê", "ễ"),
        ("ạ", "a", "ạ"),
        ("ﬁ", "fi", "ﬁ"),
        ("ﬃ", "ffi", "ﬃ"),
        ("x\u0301", "x", "\u0301"),
        ("a\u00a0b\nc", "a b c", ""),
        ("a\u200db\u00ad", "ab", ""),
        ("a\ufe00\ufe07\ufe0f", "a", ""),
        ("\ufdff\ufe12", "??", "\ufdff\ufe12"),
        ("李™李王", "?™??", "李王"),
        ("\ue000", "?", "\ue000"),
    ],
)
def test_a_letter_keeps_as_much_of_itself_as_can_be_drawn(text, shown, missing):
    assert (as_drawn(text), undrawn(text)) == (shown, missing)


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("甲乙丙丁戊己庚", "甲 乙 丙 丁 戊 己 庚"),
        ("甲乙丙丁戊己庚辛", "甲 乙 丙 丁 戊 己 庚 辛"),
        ("甲乙丙丁戊己庚辛壬", "甲 乙 丙 丁 戊 己 庚 辛 …"),
    ],
)
def test_a_warning_names_at_most_eight_letters(text, listed):
    assert warning(text) == f"Panels cannot draw {listed}, so they will show “{'?' * len(text)}”."


def test_one_warning_covers_every_text_of_a_file_once_and_none_of_its_keys():
    data = {"甲": "Li 李", "list": ["Ann", ("王", 7, None), {"again": "Li 李"}]}
    assert warning_about(data) == "Panels cannot draw 李 王, so they will show “Li ?, ?”."
    assert warning_about({"甲": ["Ann", 7]}) == ""
