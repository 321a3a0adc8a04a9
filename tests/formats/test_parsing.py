"""Files as people really save them."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.appliance.build import read_build, shipped
from companion.engine.house_rules import rules_of
from companion.engine.play import MAX_ENTRIES
from companion.errors import RefusedError
from companion.formats import parsing
from tests.support.games import GAMES, read_house_rules, replay_file, replay_record
from tests.support.programs import ROOT

RECORD = (ROOT / "tests/records/finale-cards-anticipate-3.json").read_text()
RULES = '# Thálin\n[duel]\ndice = "real"\n[finale.decks]\nthalin = ["aimed-shot", "crush"]\n'
READERS = {
    "record": (RECORD, lambda path: replay_file(path).public),
    "rules": (RULES, read_house_rules),
    "build": (shipped()["duel-box"].read_text(), lambda path: read_build(str(path))),
}
RESPELLINGS = {
    '"thalin"': '" Thálin "',
    '"anticipate"': '"ANTICIPATE"',
    '"hero1"': '"Hero 1"',
    '"finale"': '"Finale "',
    '"seat"': '"Seat"',
    "[duel]": "[Duel]",
    '"real"': '" Real"',
    "thalin =": '"Tha\u0301lin" =',
    '"aimed-shot"': '"Aimed Shot"',
    '"sh1106"': '"SH1106 "',
    "top-left": "Top_Left",
    "[panels.": "[ Panels.",
    ".table]": ".Table]",
}


def respelt(text):
    for clean, typed in RESPELLINGS.items():
        text = text.replace(clean, typed)
    return text


SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "Windows-1252": lambda text: text.replace('"thalin"', '"Thálin"').encode("cp1252"),
    "typed loosely": lambda text: respelt(text).encode(),
}


def read(tmp_path, kind, data):
    path = tmp_path / "saved.txt"
    path.write_bytes(data)
    return READERS[kind][1](path)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("kind", READERS)
def test_however_it_is_saved_it_means_the_same(tmp_path, kind, saving):
    text = READERS[kind][0]
    assert read(tmp_path, kind, SAVINGS[saving](text)) == read(tmp_path, kind, text.encode())


def record(*entries, **keys):
    return json.dumps({"format": 1, "game": "duel", "entries": entries} | keys)


BOARD = {"seat": "table", "ask": "board", "answer": "own"}
DEFENCES = """[duel]
defences = [
  {{ id = "a", push = {}, crush = 0 }},
  {{ id = "b", push = 0, crush = 1 }},
]"""
ATTACKS = 'duel.attacks = [{{push = 1, crush = 0, word = "Zap"}}, {{push = 0, crush = 1{}}}]'


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("record", '{"format": 1,\n\u201cgame\u201d: "duel"}', "line 2 is not valid JSON"),
        ("record", '{"format": 1,\n"entries": [1,\n]}', "line 3 is not valid JSON (trailing comma"),
        ("record", '{"format": 1,\n"game": "du', "at its end, line 2 (the text stops short)"),
        ("record", "", "it is empty"),
        ("record", "# ours\n[duel]\nwounds = 3", "not a game record"),
        ("rules", "```toml\n[duel]\n```", "line 1 has a fence of backticks"),
        ("record", '{"format":\nNaN}', "line 2 is not valid JSON (invalid character: 'NaN}')"),
        ("record", "```json\n{}\n```", "line 1 is not valid JSON (invalid character: '```json')"),
        ("record", record(format=1.0), "not 1.0; type 1."),
        ("rules", record(), "starts as JSON does"),
        ("rules", "[duel\nwounds = 3", "type: [duel]"),
        ("rules", "[duel]\nwounds 3", "type: wounds = 3"),
        ("rules", "[duel]\nwounds == 3", "type: wounds = 3"),
        ("rules", "[duel]\nwounds = 3;", "line 2 ends in a semicolon"),
        ("rules", "[duel]\nwounds = 3\nwounds = 4", "line 3 repeats a name"),
        ("rules", '[duel]\ndice = "real', 'type: dice = "real"'),
        ("rules", "[duel]\nstart.gandalf = (0, 1)", "type: start.gandalf = [0, 1]"),
        ("rules", DEFENCES.format("1").replace("1, ", "1,\n", 1), "line 3 leaves a { open"),
        ("record", '{"format": ' + "9" * 5000 + "}", "far too large"),
        ("record", '{"note": "it\u2019s" ?}', "line 1 is not valid JSON (expected"),
        ("record", "[]", "not a game record"),
        ("record", record(format=3), "from a newer Table Companion"),
        ("record", record(game="dual"), "did you mean 'duel'?"),
        ("record", record(BOARD, BOARD), "entry 2: 'table' is not being asked 'board'"),
        ("record", record(BOARD, {"correct": "priority", "value": [1, 2]}), "[1, 2] is not legal"),
        ("record", record(BOARD | {"answer": "mine"}), "entry 1: 'mine' is not legal"),
        ("record", record(BOARD | {"answer": True}), "entry 1: 'answer' must be"),
        ("record", record({"seat": "table"}), "entry 1: 'ask' is missing"),
        ("record", record({"correct": "turn", "value": 1}), "entry 1: 'turn' cannot be"),
        ("rules", "[duel]\ndice = \u201creal\u201d", "line 2 has curly quotes"),
        ("rules", "[duel]\nwounds = 10,", "line 2 has a trailing comma"),
        ("rules", "[duel]\nstart = {gandalf = [0, 1],}", "line 2 has a trailing comma"),
        ("rules", "[duel]\nwounds = 1\nWounds = 2", "given twice"),
        ("rules", '[duel]\nwounds = "10"', "remove the quotes"),
        ("rules", "wounds = 10", "'wounds' has no heading; put [duel] above it"),
        ("rules", DEFENCES.format("all"), 'line 3 has a word that needs quotes; type: { id = "a"'),
        ("rules", DEFENCES.format("1 1"), "line 3 is not valid TOML (unclosed inline table)"),
        ("rules", DEFENCES.format("1").replace("},", "}", 1), "line 3 lacks a comma"),
        ("rules", "[duel]\ndice = real", 'needs quotes; type: dice = "real"'),
        ("rules", "[duel]\ndice = real,", "needs quotes and has a trailing comma; type: dice"),
        ("rules", "[duel]\ndice = reel", "did you mean 'real'?"),
        ("rules", "[duel]\nwounds = ten", "must be a whole number from 1 to 99, not 'ten'"),
        ("rules", "[duel]\nwounds: 10", "type: wounds = 10"),
        ("rules", "[duel]\nwounds = 10 // ours", "line 2 has a comment that starts wrongly"),
        ("rules", "[duel]\nwounds = 0x" + "f" * 5000, "line 2 has a number that is far too"),
        ("rules", '[duel]\nwounds = "100"', "from 1 to 99, not '100'."),
        (
            "rules",
            "[duel]\nwounds = ? # it\u2019s ours,",
            "line 2 is not valid TOML (invalid value)",
        ),
        ("rules", "[finale]\nsecret_cards = False", "type: secret_cards = false"),
        ("rules", "[finale]\nsecret_cards = no", "must be true or false, not 'no'"),
        ("rules", "[finale]\nshadow pool = 9", "type: shadow_pool = 9"),
        ("rules", "[finale.decks]\nthalin = [hack, aimed shot]", '["hack", "aimed shot"]'),
        ("rules", ATTACKS.format(""), "'word' in item 2 of 'duel.attacks' is missing"),
        ("rules", ATTACKS.format(', word = "a\u200bb"'), "has an unseen character, U+200B"),
        ("rules", ATTACKS.format(', word = "a\\nb"'), "must be one line"),
        ("rules", "{\\rtf1 [duel]}", "this is rich text, not plain text"),
        ("build", "shuffle = false, # for now", "line 1 has a trailing comma"),
        ("record", '{"a": ' + "[" * 100_000, "nest over 32 deep"),
        ("rules", "a = " + "[" * 100_000, "nest over 32 deep"),
        ("rules", "a." * 1000 + "a = 1", "nest over 32 deep"),
        ("record", " " * parsing.MAX_BYTES + "{}", "is over 4 MiB"),
        ("record", record(*[{}] * (MAX_ENTRIES + 1)), "over 20000 entries"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_gets_one_line_with_the_file_and_the_cause(tmp_path, kind, text, message):
    with pytest.raises(RefusedError) as refusal:
        read(tmp_path, kind, text.encode())
    assert str(refusal.value).startswith(f"{tmp_path / 'saved.txt'}: ")
    assert message in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("word", ["Łukasz", "Огонь", "👨\u200d👩\u200d👧", "می\u200cروم"])
def test_a_word_may_be_in_any_script(tmp_path, word):
    house = read(tmp_path, "rules", ATTACKS.format(f', word = "{word}"').encode())
    assert house["duel"]["attacks"][1]["word"] == word


def test_a_defence_keeps_its_accents_and_its_plain_id(tmp_path):
    house = read(tmp_path, "rules", DEFENCES.format(1).replace('"a"', '"Égide"').encode())
    defence = rules_of(GAMES.find("duel"), house["duel"]).defences[0]
    assert (defence.name, defence.id) == ("Égide", "egide")


@pytest.mark.parametrize("kind", READERS)
@given(data=st.data())
@settings(max_examples=150)
def test_mangled_bytes_are_read_or_refused(tmp_path, kind, data):
    text = READERS[kind][0].encode()
    at = data.draw(st.integers(0, len(text)))
    junk = data.draw(st.binary(max_size=4) | st.text('[]{}",=.\n-9e\\', max_size=4).map(str.encode))
    try:
        read(tmp_path, kind, text[:at] + junk + text[at + data.draw(st.integers(0, 12)) :])
    except RefusedError as refusal:
        assert str(refusal).isprintable()


KEYS = st.sampled_from(
    [
        "wounds",
        "attacks",
        "defences",
        "start",
        "radius",
        "cards",
        "decks",
        "push",
        "id",
        "word",
        "x",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(
    game=st.sampled_from(["duel", "finale"]),
    rules=st.dictionaries(KEYS, VALUES, max_size=2),
    value=VALUES,
)
@settings(max_examples=200)
def test_any_json_in_a_record_is_read_or_refused(game, rules, value):
    correction = {"correct": "wizards.gandalf.hex", "value": value}
    tracked = BOARD | {"answer": "tracked"}
    for text in (record(game=game, rules=rules), record(tracked, correction), record(value)):
        with contextlib.suppress(RefusedError):
            assert replay_record(text.encode()).questions


@pytest.mark.parametrize(
    ("kind", "text", "line"),
    [
        ("rules", "[duel]\nwounds = 3;", 2),
        ("rules", "[duel]\n\nwounds = ten", 3),
        ("rules", "[duel]\nwounds = 3\nwounds = 4", 3),
        ("record", '{"format": 1,\n"game" "duel"}', 2),
        ("record", '{"format": 1,\n\n"game": "du', 3),
    ],
)
def test_a_mistake_carries_its_line(tmp_path, kind, text, line):
    with pytest.raises(parsing.LineError) as refusal:
        read(tmp_path, kind, text.encode())
    assert refusal.value.line == line


@pytest.mark.parametrize("title", ["貉蹲谗戒", "ÀÉÎÕÜ"])
def test_utf_8_is_never_taken_for_another_encoding(title):
    assert parsing.parse_toml(f'title = "{title}"'.encode()) == {"title": title}
