"""Each refusal of a tracker that means nothing, beside the nearest files that mean something."""

import pytest

from companion.formats.schema import MistakeError
from companion.games.tracker.documents.files import check_tracker
from companion.games.tracker.validation.signs import has_minus, refuse_signs
from tests.games.tracker.validation.support import file_of, verdict

# A file, and then a part of its refusal. With none, it is accepted. A capital stands for a part.
PARTS = {
    "TEAM": 'teams.n = ["p1"]; counters.t.each = "team"',
    "PICK": "picks.k.fields.n = [0, 3]",
    "VOTE": 'picks.k.fields.n = [0, 3]; picks.k.reveal = "totals"',
    "PLAN": 'picks.k.fields.n = [0, 3]; picks.k.reveal = "later"',
    "HAND": 'decks.d = { cards = ["A"], hand = "open" }; picks.k.fields.c.hand = "d"',
    "ONLY": '[[steps]]; name = "A"',
    "STEP": '[[steps]]; name = "A"; [[steps]]; name = "B"',
    "ROLE": 'roles.r.count = "rest"',
    "END": '[[endings]]; when = 1; say = "A"',
    "SECRET": "counters.s.secret = true",
    "CREW": 'teams.n = ["p1"]; counters.t = { each = "team", secret = true }',
    "MARK": '[[counters.a.marks]]; say = "A"',
}
CASES = """
counters."-" = {} | 'counters.-' is no id; use letters or digits, and no full stop.
picks.k.fields = { n = [0, 1], N = [0, 1] } | 'picks.k.fields.N' is given twice; remove or rename
picks.k.fields.n = [1, "a", "b"] | 'picks.k.fields.n' is neither a range nor a choice; give two
picks.k.fields.n = ["a", 0]
picks.k.fields.n = [1] | is neither a range nor a choice
VOTE; picks.k.add.a = 1 | 'picks.k.add' leads to 'a', a player's counter; name a table's.
VOTE; picks.k.rank = 0 | 'picks.k.rank' would tell who chose what; remove it, or the "totals".
PICK; picks.k.add.a = 1; picks.k.rank = 0
PICK; picks.k.fields.m = [0, 1]
PICK; picks.k.for = "q" | 'picks.k.for' names 'q', which is not a seat or a team;
actions.x.add.a = 1; actions.x.for = "p1"
actions.x = { each = "piece", add.a = 1, for = "p1" }
actions.x = { each = "table", add.a = 1, for = "p1" } | 'actions.x.for' is not for the table's
actions.x = { each = "table", reset = ["a"] } | 'actions.x.reset' leads to 'a', a player's
teams.n = [] | 'teams.n' has no seats; list them, like ["p1", "p2"].
teams.P3 = ["p1"] | 'teams.P3' is already an answer to who won; rename the team.
END; wins = "p8"
END; wins = "p9" | 'wins' in ending 1 names 'p9', which is no answer to who won;
END; wins = "won" | which is no answer to who won
together = true; END; wins = "won"
together = true; END; wins = "draw" | use one of won, lost.
score = 0; lowest = true; END; wins = "shared"
ROLE; roles.r.team = "n"; END; wins = "n"
STEP; turns = true; roll = 6; rotate = true | 'roll' in step 2 does not go with turns; give each
STEP; roll = 6; tie = "pass"; for = "p1"
STEP; sort = "low" | 'sort' in step 2 is only for a step with pick; add that, or remove it.
counters.t.each = "piece"; STEP; enter = ["t"] | 'enter' in step 2 leads to 't', a piece's
PICK; STEP; pick = "k"; sort = "low"
VOTE; STEP; pick = "k"
PLAN; STEP; pick = "k"
PLAN; STEP; pick = "k"; sort = "low" | 'sort' in step 2 would tell a kept answer; remove it
picks.k.fields.w = "players"; PICK; STEP; pick = "k"; sort = "low" | first field is numbers; put
PICK; ONLY; pick = "k"
PLAN; ONLY; pick = "k"
ONLY; for = "p1" | 'steps' has none that waits for a player in every round; add one with no roll
ONLY; when = 0 | add one with no roll, rotate, once, when, for or wait.
ONLY; wait = false | add one with no roll
ONLY; rotate = true | add one with no roll
PICK; picks.k.for = "p1"; ONLY; pick = "k" | add one with no roll
PLAN; picks.k.each = "piece"; ONLY; pick = "k" | add one with only a name, since a hand or a show
PLAN; ONLY; show = "k" | add one with only a name
HAND; ONLY; pick = "k" | add one with only a name
rounds = 1; clock = 1; STEP; turns = true
decks.Roles.cards = ["A"] | 'decks.Roles' is what the deal of roles is called; rename the deck.
decks.d.cards = ["A", "a"] | 'decks.d.cards' has the same word twice; say how many
decks.d = { cards = ["A"], replace = true }
HAND; decks.e = { cards = ["A"], replace = true, hand = "open" } | 'decks.e.hand' does not go with
decks.d.cards.A = "round"
decks.d = { cards.A = "round", hand = "open" } | 'decks.d.cards.A' names 'round', but may name only
ROLE; roles.q.count = "round" | 'roles.q.count' names 'round', but may name only players; remove
ROLE; roles.q.count = "Rest"; roles.p.count = "rest" | 'roles.q.count' can be "rest" for only one
ROLE; roles.q.count = "rest" | 'roles.q.count' can be "rest" for only one role
roles.q.count = "-rest" | names 'rest', but may name only players
roles.q.count = 9
ROLE; TEAM
ROLE; TEAM; roles.r.team = "m" | 'roles.r.team' does not go with [teams]; remove one or the other.
ROLE; roles.r.team = "Draw" | 'roles.r.team' is already an answer to who won; rename the team.
ROLE; roles.r.team = "m"; roles.r.sees = { M = "Ally", R = "Twin" }
ROLE; roles.r.sees.m = "Ally" | 'roles.r.sees' names 'm', which is not a role or a role's team;
picks.all.fields.n = [0, 1]
picks.All = { fields.n = [0, 1], reveal = "later" } | 'picks.All' is what Show all is called;
HAND; picks.k.fields.e.hand = "d" | 'picks.k.fields.e' is a second field from a hand; give it
HAND; picks.k.fields.b.hand = "d" | 'picks.k.fields.b' is a second field from a hand
decks.d.cards = ["A"]; picks.k.fields.c.hand = "d" | 'picks.k.fields.c' names a deck that nobody
HAND; picks.k.reveal = "later" | 'picks.k.reveal' must be "all" with a field from a hand; remove
PLAN; picks.k.rank = 0 | 'picks.k.rank' would tell a kept answer; remove it, or the "later".
PLAN; picks.k.add.a = 1 | 'picks.k.add' would tell a kept answer
PICK; picks.k.each = "piece" | 'picks.k.each' is only for a kept pick; add reveal = "later".
PLAN; picks.k.when = 0 | 'picks.k.when' is only for a pick with each = "piece"; add that.
HAND; STEP; shuffle = ["d", "D"] | 'shuffle' in step 2 names a deck twice; remove one.
HAND; STEP; deal = { d = 1, D = 1 } | 'deal' in step 2 names a deck twice; remove one.
STEP; by = 0 | 'by' in step 2 is only for a step with show; add that, or remove it.
PICK; STEP; show = "k" | 'show' in step 2 names a pick that is not kept; give it reveal = "later".
PLAN; STEP; show = "k"; for = "p1" | 'for' in step 2 does not go with show, which is for everybody
PLAN; STEP; show = "k"; sort = "low" | 'sort' in step 2 needs something to sort by; add by =
PLAN; STEP; show = "k"; sort = "low"; by = 0
counters.t.each = "team" | 'counters.t.each' needs teams; add [teams]
counters.b = { each = "piece", carry = { every = 2, to = "a" } } | 'counters.b.carry' is only for a
counters.b = { each = "table", carry = { every = 2, to = "a" } } | 'counters.b.carry' leads to 'a'
counters.b = { each = "table", start.p1 = 1 } | 'counters.b.start' goes by seat only for a player's
counters.b = { each = "piece", start.p1 = 1 } | goes by seat only
counters.b = { each = "piece", for = "p1" } | 'counters.b.for' is not for a piece's counter; remove
counters.b = { each = "rival", value = 0 } | 'counters.b.value' is not for a rival's counter;
counters.b = { each = "table", flag = true, only = true } | 'counters.b.only' is not for a table's
TEAM; counters.t.flag = true; counters.t.only = true
counters.b = { value = 0, min = 0, flag = true } | 'counters.b.min' does not go with value, which
counters.b = { value = 0, also.a = 1 } | 'counters.b.also' does not go with value
counters.b = { value = 0, jump = 4 } | 'counters.b.jump' does not go with value
counters.b = { value = 0, jump = 6 } | 'counters.b.jump' does not go with value
counters.b = { value = 0, jump = 5 }
counters.b = { flag = true, start = 0, min = 0, max = 1 }
counters.b = { flag = true, start = 1 } | 'counters.b.start' does not go with flag, which is 0 at
counters.b = { carry = { every = 2, to = "a" }, min = 0, max = 1 } | 'counters.b.min' does not go
counters.b = { carry = { every = "players", to = "a" }, show = "track" }
counters.b = { each = "piece", min = 1 }
counters.b = { each = "table", min = 1 } | 'counters.b.start' is 0, outside 1 to 999999; change it
counters.b = { start = "-ask" } | names 'ask', but may name only players
score = "a"; counters.a.start = -1
score = "a"; counters.a = { show = "track", max = 40 }
MARK; below = 1; at_most = 1 | mark 1 of 'counters.a' must say when it holds; give just one of
MARK; at_least = "-12.5 %"; out = true
counters.a.value = 0; MARK; below = 1
counters.a.each = "piece"; MARK; below = 1; out = true | is not for a piece's counter; remove it.
counters.w = { each = "piece", flag = true }; pieces.x = { seat = "p1", start.w = 1 }
counters.w = { each = "piece", flag = true }; pieces.x = { seat = "p1", start.w = 2 } | 0 to 1;
counters.w.each = "table"; pieces.x = { seat = "p1", start.w = 2 } | names 'w', a table's counter;
counters.a.also.b = 1; counters.b.also.c = 1; counters.c.also.b = 1 | a circle, b to c to b;
counters.a.also.b = 1; counters.b.also.a = 1 | 'counters.b' leads round in a circle, a to b to a;
SECRET; counters.s.each = "table" | 'counters.s.secret' is for a player's or a team's counter, not
SECRET; counters.s.real = true | 'counters.s.real' would show everyone something of a secret
SECRET; counters.s.flag = true; counters.s.only = true | 'counters.s.only' would show everyone
counters.a.secret = true; MARK; below = 1
counters.a.secret = true; MARK; below = 1; out = true | 'out' in mark 1 of 'counters.a' would show
SECRET; counters.s.also.a = 1 | 'counters.s.also' leads from a secret to 'a', which everyone sees;
SECRET; counters.s.carry = { every = 2, to = "a" } | 'counters.s.carry' leads from a secret to 'a'
SECRET; counters.a.secret = true; counters.s.also.a = 1
SECRET; CREW; counters.s.also.t = 1 | 'counters.s.also' would show the team a player's secret;
CREW; counters.u = { each = "team", secret = true, also.t = 1, start = 1 }
SECRET; score = "s + a"
SECRET; score = "p1.s" | 'score' names the secret 's' with a seat, or inside total or its like
SECRET; score = [1, "most(players, s)"] | item 2 of 'score' names the secret 's' with a seat
SECRET; counters.b.value = "p1.s" | 'counters.b.value' names the secret 's' with a seat
SECRET; picks.k.fields.n = [0, "s"]
SECRET; picks.k.fields.n = ["s", 9] | 'picks.k.fields.n' names the secret 's' where everyone would
SECRET; actions.x = { when = "s", reset = ["s"] }
SECRET; actions.x = { when = "s", add.a = 1 } | 'actions.x.when' names the secret 's' where
SECRET; actions.x.add.s = "s"
SECRET; actions.x.add.a = "s" | 'actions.x.add.a' names the secret 's' where everyone would see
SECRET; counters.b = { secret = true, value = "s" }
SECRET; CREW; actions.x.add.t = "s" | 'actions.x.add.t' would show the team a player's secret;
SECRET; CREW; actions.x.add = { t = "t", s = "t" }
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n"))
def test_a_file_is_refused_only_if_it_means_nothing(case):
    text, _, said = case.partition(" | ")
    found = verdict("; ".join(PARTS.get(line, line) for line in text.split("; ")))
    assert said in found
    assert bool(found) == bool(said)


@pytest.mark.parametrize(
    "part",
    [
        "picks.k.fields.n = [0, 1]",
        'steps = [{ name = "A" }]',
        'decks.d.cards = ["A"]',
        "roles.r = {}",
    ],
)
def test_any_one_part_is_enough_to_track(part):
    assert check_tracker(file_of(part) | {"counters": {}, "players": 1})


@pytest.mark.parametrize(
    ("file", "place"),
    [
        ({"steps": [{"name": "A"}] * 66}, ("steps", 64)),
        ({"decks": {f"d{at}": {"cards": ["A"]} for at in range(34)}}, ("decks", "d32")),
    ],
)
def test_too_many_parts_are_refused_at_the_first_extra_one(file, place):
    with pytest.raises(MistakeError) as refusal:
        check_tracker(file_of(file))
    assert refusal.value.place == place


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        ("Counters.b.ALSO.-a = 1", ("Counters", "b", "ALSO", "-a"), "'ALSO' cannot have the minus"),
        ('counters.b.carry.to = "-a"', ("counters", "b", "carry", "to"), "write by = -1"),
        ('steps = [{}, { reset = [1, "-a"] }]', ("steps", 1, "reset", 1), "in '-a'; remove it"),
        ("picks.all = 1", ("picks", "all"), "is what Show all is called"),
    ],
)
def test_a_new_file_may_not_have_a_minus_that_would_be_passed_over(text, place, said):
    with pytest.raises(MistakeError, match=said) as refusal:
        refuse_signs(file_of(text))
    assert refusal.value.place == place


def test_a_minus_in_a_counters_own_id_is_no_sign():
    refuse_signs(file_of("counters.-b = {}; actions.x.add = { -b = 1, -c = 1, d-e = 1 }"), ["-c"])
    refuse_signs({"counters": 1, "picks": 1, "steps": [[{"add": "-a"}]], "about": {"add": "-a"}})
    assert [has_minus(each) for each in ("a.-b", "a -b", "a-", "\u2212a", "a-b")] == [1, 1, 1, 1, 0]
