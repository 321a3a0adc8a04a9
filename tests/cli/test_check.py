import pytest
from click.testing import CliRunner

from companion.appliance.build import shipped
from companion.cli import companion
from tests.support.programs import ROOT


def check(*paths):
    return CliRunner().invoke(companion, ["check", *map(str, paths)], catch_exceptions=False)


def test_each_kind_of_file_is_known_by_what_is_in_it():
    rules, record = "docs/playing/house-rules.example.toml", "tests/records/duel-own-tie.json"
    done = check(ROOT / rules, ROOT / record, *shipped().values())
    kinds = [line.partition("no mistakes (")[2] for line in done.output.splitlines()]
    assert done.exit_code == 0
    assert kinds[0] == "house rules)."
    assert kinds[1].startswith("a record of ")
    assert kinds[2] == "a build)."


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[duel]\ndice = real", 'type: dice = "real"'),
        ("[dual]\nwounds = 3", "did you mean 'duel'?"),
        ("wounds = 3", "put [duel] above it."),
        ("shuffle = 3", "'shuffle' must be true or false, not 3."),
        (
            'title = "Ours"\ntogether = yes',
            "true or false, not 'yes'; write it like this: together = true",
        ),
        ('title = "Ours"\n[[steps]]\nname = "Dice"\nroll = d6', "write it like this: roll = 6"),
        ("```", "remove that line and its twin."),
        ("zzz = 3", "check that it is the right file."),
        (
            '// ours\n{"format": 1}',
            "JSON (invalid character: '// ours'); correct it, or what leads up to it.",
        ),
        ('{"format": 1, "game": "duel", "entries": [{}]}', "entry 1: 'seat' is missing; add it."),
    ],
)
def test_a_mistake_gets_one_line_and_the_other_files_are_still_checked(tmp_path, text, complaint):
    (tmp_path / "mine.txt").write_text(text)
    done = check(tmp_path / "mine.txt", shipped()["duel-box"])
    assert done.exit_code == 1
    assert done.stderr.startswith(f"{tmp_path / 'mine.txt'}: ")
    assert done.stderr.endswith(f"{complaint}\n")
    assert done.stderr.count("\n") == done.stdout.count("no mistakes") == 1
