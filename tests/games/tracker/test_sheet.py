"""What a file comes to for a number of players, and how its mistakes are placed."""

import pytest

from companion.errors import MalformedError
from companion.formats.schema import MistakeError
from companion.games.tracker.refusals import refuse
from companion.text.messages import Reader
from tests.games.tracker.mechanics.support import WAIT, Scripted


def test_a_players_name_takes_the_place_only_of_a_side_that_is_just_its_number():
    names = Scripted('sides = ["Spieler 1", "Unit 9", "Elf"]\n[counters.n]', players=4).scene.names
    assert list(names.values()) == ["Spieler 1", "Unit 9", "Elf", "Player 4"]
    reader = Reader({"p1": "Ann", "p2": "Bob", "p3": "Cy", "p4": "Di"})
    assert list(map(reader.say, names.values())) == ["Ann", "Unit 9", "Elf", "Di"]


def test_teams_and_pieces_of_seats_that_are_not_in_the_game_are_left_out():
    text = """
    [teams]
    reds = ["p3", "p2"]
    blues = ["p4"]
    [counters]
    fame = { each = "team" }
    spy = { for = "reds" }
    hull = { each = "piece" }
    guns = { each = "piece" }
    [pieces]
    a = { seat = "p3", start = { hull = 1 } }
    b = { seat = "p2", start = { HULL = 2 } }
    """
    match = Scripted(text, "table=2", players=[2, 4])
    assert (match.teams, match.scene.teams[0].seats) == ({"reds": {"fame": 0}}, ("p2",))
    assert (match.players, match.pieces) == ({"p1": {}, "p2": {"spy": 0}}, {"b": {"hull": 2}})


@pytest.mark.parametrize(
    ("keys", "starts"),
    [
        ("", [0, 0]),
        ("start = { p2 = 7 }", [0, 7]),
        ('start = { p1 = "players + round" }', [2, 0]),
        ('start = "players * 9"\nmax = 12', [12, 12]),
        ('start = "players"\nmin = 5', [5, 5]),
    ],
)
def test_a_start_is_worked_out_and_held_within_the_range(keys, starts):
    assert [each["n"] for each in Scripted(f"[counters.n]\n{keys}").players.values()] == starts


@pytest.mark.parametrize(("label", "told"), [("Zone 2", "Zone 2, 0"), ("2 Zones", "2 Zones 0")])
def test_only_a_label_that_ends_in_a_number_is_parted_from_its_sum(label, told):
    match = Scripted(f'[counters.n]\nlabel = "{label}"', "p1: add players.p1.n 1")
    assert match.told == [f"Ann: {told} +1 = 1."]


def test_a_line_about_a_player_still_names_their_piece():
    text = '[counters.hull]\neach = "piece"\n[pieces.tank]\nseat = "p1"\nstart = { hull = 1 }'
    assert Scripted(text, "p1: add pieces.tank.hull 1").told == ["Ann: Tank's Hull 1 +1 = 2."]


@pytest.mark.parametrize(
    ("place", "name"),
    [
        (("title",), "'title'"),
        (("counters", "life", "max"), "'counters.life.max'"),
        (("steps", 0), "step 1"),
        (("steps", 3), "step 4"),
        (("endings", 3), "ending 4"),
        (("score", 3), "item 4 of 'score'"),
        (("picks", "bid", "fields", "n", 1), "'picks.bid.fields.n'"),
        (("steps", 1, "add", "life"), "'add.life' in step 2"),
        (("counters", "life", "marks", 3), "mark 4 of 'counters.life'"),
        (("counters", "life", "marks", 0, "say"), "'say' in mark 1 of 'counters.life'"),
        (("endings", 1, "when"), "'when' in ending 2"),
    ],
)
def test_a_refusal_names_its_place_as_a_person_would_count(place, name):
    with pytest.raises(MistakeError) as refused:
        refuse(place, "is wrong.")
    assert str(refused.value) == f"{name} is wrong."


def mistake(text):
    with pytest.raises(MalformedError) as refused:
        Scripted(text)
    return str(refused.value)


N = "[counters.n]\n"
TABLES = '[counters.t]\neach = "table"\nalso = { n = 1 }\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'score = "n +"\n{N}', "'score' "),
        (f'score = ["n", "n +"]\n{N}', "item 2 of 'score' "),
        (f'{N}[counters.m]\nstart = "n"', "'counters.m.start' "),
        (f'{N}[counters.m]\nstart = {{ p1 = "n" }}', "'counters.m.start.p1' "),
        (f'{N}[roles.spy]\ncount = "total(players, n) + 2"', "'roles.spy.count' "),
        (
            f'{N}[decks.d]\neach = "player"\nhand = "open"\ncards = {{ A = "n" }}',
            "'decks.d.cards.A' ",
        ),
        (f'{N}[picks.a]\nfields = {{ x = [0, 1] }}\nadd = {{ n = "best" }}', "'picks.a.add.n' "),
        (f'{N}{WAIT}when = "n"\n{WAIT}', "'when' in step 1 "),
        (
            '[counters]\na = { value = "b" }\nb = { value = "c" }\nc = { value = "a" }',
            "'counters.a.value' leads round in a circle, a to b to c to a; take one name out.",
        ),
        (f'{N}{WAIT}reset = ["n", "N"]', "'reset' in step 1 names 'n' twice; remove one."),
        (f'{N}{WAIT}pick = "bid"', "names 'bid', which is not a pick; add [picks.bid]."),
        (f'[counters.life]\n{WAIT}reset = ["lif"]', "not a counter; did you mean 'life'?"),
        (
            f'{N}value = "1"\n{WAIT}reset = ["n"]',
            "names 'n', which is always its value; name a counter in that sum.",
        ),
        (N + TABLES, "leads to 'n', a player's counter; name a table's."),
        (
            f'{N}each = "rival"\n[counters.m]\nalso = {{ n = 1 }}',
            "a rival's counter; name a table's or a player's.",
        ),
        (
            f'[teams]\nreds = ["p1"]\n{N}each = "rival"\n[counters.m]\nalso = {{ n = 1 }}',
            "a rival's counter; name a table's or a team's or a player's.",
        ),
        (
            f'{N}for = ["p1", "blues"]',
            "'counters.n.for' names 'blues', which is not a seat or a team",
        ),
    ],
    ids=range(17),
)
def test_a_mistake_in_a_sum_or_a_name_is_refused_where_it_stands(text, words):
    assert words in mistake(text)


def test_a_counter_called_start_or_score_is_a_counter_like_any_other():
    text = '[counters.start]\nvalue = "score + 1"\n[counters.score]\nstart = 2\n'
    text += '[actions.go]\nadd = { score = "start" }'
    assert Scripted(text, "do go p1").players["p1"] == {"start": 6, "score": 5}


def test_only_in_the_score_is_a_hyphen_part_of_a_counters_name():
    text = 'score = "a-b"\n[counters]\na = { start = 5 }\nb = { start = 3 }\na-b = { start = 9 }\n'
    match = Scripted(text + f'c = {{ value = "a-b" }}\n{WAIT}add = {{ b = "a-b" }}', players=1)
    assert (match.scores, match.players["p1"]) == ({"p1": 9}, {"a": 5, "b": 5, "a-b": 9, "c": 0})


def test_a_score_that_is_no_list_has_no_numbered_item():
    assert "item" not in mistake(f'score = "n +"\n{N}')
