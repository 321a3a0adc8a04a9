"""Files at the readers' limits, and the shapes of those that once cost too much."""

import re
from pathlib import Path

import pytest
from msgspec import Struct

from companion.errors import MalformedError
from companion.formats import parsing, schema, syntax, typos
from companion.formats.lines import line_of
from companion.formats.statements import statements
from companion.text.messages import Reader, seat_name

BRACKETS = "brackets nest over 32 deep; check for stray ones."
DOTS = "keys nest over 32 deep; check for stray dots."
HUGE = "line 2 has a number that is far too large; correct it."
LONG_KEY = "a." * 33 + "b = 1"


def read(text):
    data = text if isinstance(text, bytes) else text.encode()
    return parsing.read_json(data, dict) if parsing.is_json(data) else parsing.parse_toml(data)


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 32 + "]" * 32,
        "a = [" + "[], " * 40 + "]",
        "a." * 32 + "b = 1",
        "a = [" + "1.5, " * 40 + "]",
        "\na = " + "9" * 200,
        f"a = '''{LONG_KEY}\n{'[' * 40}''' # {'9' * 300}",
        f'a = """\\"""\n{LONG_KEY}"""',
        b"a = 1\r\r\x1a\0",
    ],
    ids=lambda text: text[:12],
)
def test_a_file_at_a_limit_is_read(text):
    assert list(read(text)) == ["a"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a = " + "[" * 33, BRACKETS),
        ("a = []\nb = []\nc = " + "[{a=" * 16 + "[", BRACKETS),
        (LONG_KEY, DOTS),
        (f"a = ['''x'''', '''\n''']\n{LONG_KEY}\nc = '''x'''", DOTS),
        (f'a = ["""x"""", """\n"""]\n{LONG_KEY}\nc = """x"""', DOTS),
        (f'// """\n{LONG_KEY}\n# """', DOTS),
        ("\na = " + "9" * 201, HUGE),
        ('{\n"a": ' + "9" * 201 + "}", HUGE),
        ('{"a": 1e999}', "a number is far too large; correct it."),
        (b"PK\3\4", "this is a Word or zip file, not plain text; save it as plain text."),
        (b"%PDF", "this is a PDF, not plain text; save it as plain text."),
        (b"\x81\x8d\xff", "this is not text; save it as UTF-8."),
        (
            '{"a":\n1\n\n',
            "it is not valid JSON at its end, line 2 (the text stops short); "
            "look for something unfinished there or above.",
        ),
        (
            "a = [\n1,\n",
            "it is not valid TOML at its end, line 2 (invalid value); "
            "look for something unfinished there or above.",
        ),
        (
            f"a.{'b' * 90} = {{}}\na.{'b' * 90}.c = 1",
            f"line 2 is not valid TOML (cannot mutate immutable namespace ('a', '{'b' * 39}); "
            "correct it, or what leads up to it.",
        ),
    ],
    ids=lambda text: text[:12],
)
def test_a_file_past_a_limit_is_refused(text, said):
    with pytest.raises(MalformedError) as refusal:
        read(text)
    assert str(refusal.value) == said


def test_a_file_may_have_four_mebibytes(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(bytes(4 * 2**20))
    assert len(parsing.read_file(path)) == 4 * 2**20
    path.write_bytes(bytes(4 * 2**20 + 1))
    with pytest.raises(MalformedError, match="is over 4 MiB; check that it is the right file"):
        parsing.read_file(path)


@pytest.mark.parametrize(
    ("error", "remedy"), [(PermissionError, "who may read it"), (OSError, "the path")]
)
def test_a_file_that_will_not_open_gets_its_cause(monkeypatch, error, remedy):
    def fail(*_):
        raise error(0, "No")

    monkeypatch.setattr(Path, "open", fail)
    with pytest.raises(MalformedError) as refusal:
        parsing.read_file(Path("file"))
    assert str(refusal.value) == f"cannot be read (No); check {remedy}."


def test_what_is_left_open_is_passed_over_in_one_go():
    """Scanning again from each quote inside it would take time by the square of its length."""
    assert len(re.findall(syntax.PROSE, 'a = """' + '\\"""\n' * 9)) == 1
    commas = next(typo for typo in typos.TYPOS if "trailing comma" in typo.cause)
    assert commas.mend('a = "' + '\\",' * 9) == 'a = "' + '\\",' * 9


def test_a_line_full_of_typos_has_the_file_parsed_only_so_often():
    line, tried = "a b == \u201cc\u201d: (True, d, 5%, 1-2, 1 to 2,}; // e", []
    assert typos.find(line, 1, tried.append) is None
    assert len(tried) == 32


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{'a' * 64} = red", f'has a word that needs quotes; type: {"a" * 64} = "red"'),
        (f"{'a' * 65} = red", 'has a word that needs quotes; put " on both sides of it.'),
        ("a =\tred", 'has a word that needs quotes; put " on both sides of it.'),
        ("a = [1\n\n\nb = 2", "lacks its closing ]; type: a = [1]"),
        ("a = (1, 2)", "has round brackets; type: a = [1, 2]"),
    ],
    ids=range(5),
)
def test_a_mended_line_is_shown_if_it_is_short_and_plain(text, said):
    with pytest.raises(parsing.TypoError) as refusal:
        read(text)
    assert str(refusal.value) == f"line 1 {said}"


NESTED = """a = 1
b = [
  { c = [
    [
      2,
    ],
  ] },
]
d = '''
]

'''
# [
[E]
f = 3"""


@pytest.mark.parametrize(
    ("place", "line"),
    [
        (("a",), 1),
        (("b",), 2),
        (("b", 0, "c"), 3),
        (("b", 0, "c", 0), 4),
        (("b", 0, "c", 0, 0), 5),
        (("b", 1), 2),
        (("b", 2), 2),
        (("d",), 9),
        (("e", "g"), 14),
        (("e", "f"), 15),
        (("g",), None),
    ],
)
def test_a_value_is_found_on_its_line_however_the_rest_nests(place, line):
    assert line_of(NESTED, place) == line


def test_a_file_is_cut_into_statements_even_where_it_will_not_parse():
    found = statements(NESTED + "\n]]\n'g.h'.i = " + "9" * 5000 + "\nj = " + "[" * 2000 + "\nk = 1")
    assert [(each.first, each.last, each.path, each.parses) for each in found] == [
        (1, 1, ("a",), True),
        (2, 8, ("b",), True),
        (9, 12, ("d",), True),
        (14, 14, ("E",), True),
        (15, 15, ("E", "f"), True),
        (16, 16, ("E",), False),
        (17, 17, ("E", "g.h", "i"), False),
        (18, 19, ("E", "j"), False),
    ]


class Part(Struct):
    big_number: int = 0
    pair: tuple[int, int] = (0, 0)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("pair = (1, 2, 3)", "line 1 is not valid TOML"),
        ("big_number = 1-2", "line 1 is not valid TOML"),
        ("big_number = 1.5,", "line 1 has a trailing comma"),
        ("big number = 1.5", "line 1 has a space in a key"),
        ("pear = (1, 2)", "line 1 has round brackets"),
        ("big_number = 1.5\npair = (1, 2)", "line 2 has round brackets"),
        ("pair = (1, 2)\nbig_number = 1.5", "line 1 has round brackets"),
        ("pair = (1, 2)\n?", "line 1 has round brackets"),
    ],
)
def test_nobody_is_told_to_type_a_value_that_would_be_refused(text, said):
    with pytest.raises(parsing.LineError, match=f"^{said}"):
        parsing.read_toml(text.encode(), lambda data: schema.convert(data, Part))


def test_the_place_of_a_mistake_stays_a_message():
    with pytest.raises(MalformedError) as refusal, parsing.at(seat_name("p1", "One", True)):
        raise MalformedError("no.")
    assert Reader({"p1": "Ann"}).say(refusal.value.message) == "Ann: no."
