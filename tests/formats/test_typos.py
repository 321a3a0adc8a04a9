"""Each typo is named, with either the line to type or the remedy, whichever is clearer."""

import pytest

from companion.formats import parsing


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a = \u201cb\u201d", 'has curly quotes; retype them as straight ones (").'),
        ("a = True", "has capitals in true or false; type: a = true"),
        ("a = red", 'has a word that needs quotes; type: a = "red"'),
        ("a = 1,", "has a trailing comma; remove it."),
        ("a = 1 // b", "has a comment that starts wrongly; start it with #."),
        ("```\na = 1", "has a fence of backticks; remove that line and its twin."),
        ("a = 1;", "ends in a semicolon; remove it."),
        ("a == 1", "has == where = belongs; type: a = 1"),
        ("a 1", "lacks its =; type: a = 1"),
        ("[a\nb = 1", "lacks its closing ]; type: [a]"),
        ('a = "b', 'lacks its closing quote; type: a = "b"'),
        ("a = (1, 2)", "has round brackets; type: a = [1, 2]"),
        ("a: 1", "has a colon where = belongs; type: a = 1"),
        ("a b = 1", "has a space in a key; type: a_b = 1"),
        ("[a.my life]", 'has a name that needs quotes; type: [a."my life"]'),
        ("a = 50%", 'has a percentage without quotes; type: a = "50%"'),
        ("a = 1-3", "has a range with a dash; type: a = [1, 3]"),
        ("a = 1 to 3", "has a range in words; type: a = [1, 3]"),
        ("a = [1\nb = 2", "lacks its closing ]; type: a = [1]"),
        ("a = [{ b = 1 }\n{ b = 2 }]", "lacks a comma at its end; add one."),
    ],
)
def test_a_typo_is_told_with_its_mend(text, said):
    with pytest.raises(parsing.TypoError) as refusal:
        parsing.parse_toml(text.encode())
    assert str(refusal.value) == f"line 1 {said}"
