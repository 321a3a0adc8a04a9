"""A pick's questions, what stays sealed, and its reveal."""

import pytest
from msgspec.structs import replace

from companion.engine.game import Sealed
from companion.engine.play import Play
from companion.engine.questions import Numbers, Option, Question
from companion.games.tracker.entries import CalledOff
from companion.games.tracker.game import GAME
from companion.games.tracker.scene import Picking
from companion.games.tracker.state import Change, Outcome
from companion.text.messages import Message, msg
from tests.games.tracker.mechanics.support import WAIT, Scripted
from tests.games.tracker.players import LIFE

PICKS = f"""{LIFE}
[counters.wins]
for = "p1"
[counters.tally]
each = "table"
[decks.cards]
cards = {{ Ace = 3, King = 2 }}
hand = "secret"
[picks]
orders = {{ fields = {{ move = ["Go", "Hold"], speed = [1, 3], at = "players" }} }}
vote = {{ fields = {{ vote = ["Yes", "No", "Eh"] }}, reveal = "totals", add = {{ tally = "yes" }} }}
rate = {{ fields = {{ stars = [1, 12] }}, reveal = "totals" }}
blame = {{ fields = {{ who = "players" }}, reveal = "totals" }}
bid = {{ fields = {{ n = [0, "life"] }}, rank = "n * 2", add = {{ life = "-n", wins = "best" }} }}
trick = {{ fields = {{ n = [0, 1], card = {{ hand = "cards" }} }} }}
solo = {{ fields = {{ n = [0, 1] }}, for = "p2" }}
"""


def picks(script="", steps="", players=3):
    return Scripted(PICKS + steps, script, players)


def test_each_field_is_asked_in_private_and_only_the_very_last_answer_reveals():
    match = picks("call orders p1 p2")
    moves = Option("Go", "Go"), Option("Hold", "Hold")
    assert match.question("p1") == Question(
        "p1", "pick", "Orders: Move?", moves, private=True, topic="Move", stake=0
    )
    asked = []
    for seat, answer in [
        ("p1", "Go"),
        ("p1", 3),
        ("p1", "p3"),
        ("p2", "Go"),
        ("p2", 1),
        ("p2", "p1"),
    ]:
        asked.append(match.question(seat))
        match.do(f"{seat}={answer}")
    assert [each.reveals for each in asked] == [False] * 5 + [True]
    assert asked[1].options == Numbers(range(1, 4))
    assert asked[2].options == (Option("p1", "Ann"), Option("p2", "Bob"), Option("p3", "Cy"))
    assert match.told == ["Orders revealed. Ann: Go, Speed 3, Cy. Bob: Go, Speed 1, Ann."]
    assert match.revealed == {
        "pick": "orders",
        "answers": {
            "p1": {"move": "Go", "speed": 3, "at": "p3"},
            "p2": {"move": "Go", "speed": 1, "at": "p1"},
        },
    }


def test_a_vote_is_anonymous_and_a_range_with_a_sum_is_contingent():
    vote = picks("call vote p3 p1").question("p1")
    assert (vote.prompt, vote.topic, vote.stake, vote.contingent) == ("Vote?", "Vote", 1, False)
    assert (vote.anonymous, vote.voters) == (True, ("p1", "p3"))
    bid = picks("call bid p1").question("p1")
    assert (bid.prompt, bid.topic, bid.stake, bid.contingent) == ("Bid: N?", "Bid", 4, True)
    assert (bid.anonymous, bid.voters, bid.reveals) == (False, (), True)
    trick = picks("draw cards p1 Ace; call trick p1").question("p1")
    assert (trick.topic, trick.veiled) == ("N", 0)


@pytest.mark.parametrize(
    ("field", "options"),
    [
        ('[2, "life"]', range(2, 11)),
        ('[12, "life"]', range(12, 13)),
        ('["-life", 0]', range(-10, 1)),
        ('[1, "life * 100"]', range(1, 1001)),
        ('[0, "life * 100"]', range(1000)),
    ],
)
def test_a_range_is_worked_out_as_the_pick_opens_and_then_stands(field, options):
    text = f"{LIFE}[picks.bid]\nfields = {{ n = {field} }}"
    match = Scripted(text, "call bid p1; add players.p1.life -5")
    assert match.question("p1").options == Numbers(options)


@pytest.mark.parametrize(
    ("script", "totals", "line"),
    [
        ("call vote p1 p2 p3; p1=No p2=Yes p3=No", {"Yes": 1, "No": 2}, "Yes: 1. No: 2."),
        ("call rate p1 p2 p3; p1=12 p2=2 p3=12", {"2": 1, "12": 2}, "2: 1 vote. 12: 2 votes."),
        ("call blame p1 p2 p3; p1=p3 p2=p1 p3=p1", {"p1": 2, "p3": 1}, "Ann: 2. Cy: 1."),
    ],
)
def test_totals_are_told_in_the_options_order_and_name_no_voter(script, totals, line):
    match = picks(script)
    assert list(match.revealed["totals"].items()) == list(totals.items())
    assert match.told[0].partition(" revealed. ")[2] == line
    assert match.scene.outcome.seats == ()


def test_a_count_beside_a_name_that_ends_in_a_number_says_that_it_is_votes():
    match = Scripted("sides = []\n" + PICKS, "call blame p1 p2; p1=p2 p2=p2")
    assert match.told == ["Blame revealed. Player 2: 2 votes."]


def test_a_word_that_is_spelt_like_a_seat_stays_that_word():
    text = '[picks.gate]\nfields = { gate = ["p1", "b"] }\nreveal = "totals"'
    assert Scripted(text, "call gate p1 p2; p1=p1 p2=p1").scene.outcome.rows == (("p1", "2 votes"),)


def test_a_vote_adds_once_for_the_table():
    assert picks("call vote p1 p2 p3; p1=Yes p2=Yes p3=No").told[1:] == ["Vote: Tally 0 +2 = 2."]


def test_a_reveal_ranks_pays_and_shows_its_workings():
    match = picks("call bid p3 p2 p1; p1=4 p2=3 p3=0")
    assert match.told == [
        "Bid revealed. Ann: 4. Bob: 3. Cy: 0.",
        "Ann is highest, with 8.",
        "Bid: Ann's Life 10 -4 = 6; Ann's Wins 0 +1 = 1; Bob's Life 10 -3 = 7.",
    ]
    outcome = match.scene.outcome
    assert outcome == Outcome(
        "Bid",
        (("Ann", "4"), ("Bob", "3"), ("Cy", "0")),
        ("p1", "p2", "p3"),
        rolled=False,
        ranks={"p1": 8, "p2": 6, "p3": 0},
        best="p1",
        changes=(
            Change("players.p1.life", "p1", "Ann's Life", 10, 6),
            Change("players.p1.wins", "p1", "Ann's Wins", 0, 1),
            Change("players.p2.life", "p2", "Bob's Life", 10, 7),
        ),
        workings=outcome.workings,
    )
    whose = [line.partition(":")[0] for line in outcome.workings]
    assert whose == ["Ann", "Bob", "Cy", "Ann's Life", "Ann's Wins", "Bob's Life"]
    assert match.revealed["ranks"] == {"p1": 8, "p2": 6, "p3": 0}
    assert (match.scene.result, match.do("call solo p2; p2=1").scene.result) == (1, 2)


@pytest.mark.parametrize(
    ("script", "ranking", "wins"),
    [
        ("call bid p1 p2; p1=2 p2=2", ["A tie for highest, at 4."], 0),
        ("call bid p1 p2; p1=1 p2=2", ["Bob is highest, with 4."], 0),
        ("call bid p1 p2 p3; p1=0 p2=1 p3=1", ["A tie for highest, at 2."], 0),
        ("call bid p1; p1=1", [], 1),
    ],
)
def test_the_best_is_the_one_above_all_the_others(script, ranking, wins):
    match = picks(script)
    assert (match.told[1:-1], match.players["p1"]["wins"]) == (ranking, wins)


def test_a_field_named_best_keeps_its_meaning_where_there_is_no_rank():
    text = '[counters.n]\n[picks.a]\nfields = { best = [0, 5] }\nadd = { n = "best" }'
    assert Scripted(text, "call a p1; p1=3").players["p1"] == {"n": 3}


def test_a_hand_offers_each_kind_once_and_the_reveal_plays_the_card():
    match = picks("draw cards p1 King; draw cards p1 Ace; draw cards p1 Ace; call trick p1; p1=0")
    assert [each.value for each in match.question("p1").options] == ["Ace", "King"]
    assert match.question("p1").veiled == 2
    match.do("p1=Ace")
    assert match.private("p1").hands == {"cards": ("Ace", "King")}
    assert match.decks["cards"]["table"]["discards"] == ["Ace"]


@pytest.mark.parametrize(
    ("script", "refusal"),
    [
        ("call bid p1; call vote p1 p2", "Bid is open; finish it first."),
        ("call bid", "A pick needs one or more different seats; name each of them once."),
        ("call bid p1 P1", "A pick needs one or more different seats; name each of them once."),
        ("call solo p2 p1", "Solo is not for Ann; leave them out."),
        ("draw cards p1 Ace; call trick p1 p2", "Bob has nothing for Trick; leave them out."),
        ("call_off", "No pick is being asked; look again."),
        ("call bid p1 p2; p1=0; without p1", "Bid is not waiting for Ann; look again."),
        ("call bid p1; without p1", "Too few would be left without Ann; call Bid off."),
        ("call vote p1 p2 p3; without p1", "Too few would be left without Ann; call Vote off."),
        ("call vote p1 p2; without p1", "Too few would be left without Ann; call Vote off."),
    ],
)
def test_a_call_or_a_way_out_that_cannot_be_is_refused(script, refusal):
    assert picks().refusal(script) == refusal


def test_a_pick_goes_on_without_a_seat_whose_answers_then_stay_secret():
    match = picks("p3: call orders p1 p2 p3")
    assert match.told == ["Cy calls Orders for Ann, Bob, Cy."]
    match.do("p1=Go p3=Go p2=Hold p2=2; p1: without P2")
    assert (match.told, match.hidden) == (["Ann: Orders goes on without Bob."], [1, 2, 3, 4])
    assert match.scene.ballot == Picking(("p1", "p3"), ("p1", "p3"), ("p1", "p3"))
    match.do("p1=1 p1=p1 p3=1 p3=p1")
    assert list(match.revealed["answers"]) == ["p1", "p3"]
    assert GAME.sealed(match.state) == (Sealed("p2", "pick", locked=True, void_since=(1,)),) * 2


def test_a_vote_of_four_can_spare_one_and_no_more():
    match = picks("call vote p1 p2 p3 p4; p1=Yes", players=4)
    assert match.scene.ballot.spared == ("p2", "p3", "p4")
    assert match.do("without p4").scene.ballot == Picking(("p1", "p2", "p3"), ("p2", "p3"), ())


def test_a_pick_that_is_called_off_reveals_nothing_and_each_has_a_round_of_its_own():
    match = picks("call bid p1 p2; p1=3", WAIT)
    assert (match.play.round, match.scene.picking) == ((1,), "bid")
    assert GAME.calling_off(match.state) == CalledOff(True)
    match.do("p2: call_off")
    assert (match.told, match.revealed, match.hidden) == (["Bob calls Bid off."], None, [1])
    assert (match.play.round, match.scene.picking, match.scene.ballot) == (None, None, None)
    assert [match.do("call bid p1; call_off; call bid p2").play.round, match.round] == [(3,), 1]


IN_A_STEP = f'[[steps]]\nname = "Bids"\npick = "bid"\n{WAIT}'


def test_calling_off_a_steps_pick_ends_the_step():
    assert picks("call_off", IN_A_STEP).step == "Wait"


def test_a_steps_pick_counts_only_those_who_are_in_but_a_called_one_counts_all():
    match = picks("p3=5; add players.p3.life -10; p1=1 p2=2", IN_A_STEP)
    assert (list(match.revealed["answers"]), match.hidden) == (["p1", "p2"], [0])
    assert match.do("call bid p3").waiting == {"p3": "pick"}


def test_a_steps_pick_stands_still_at_the_end_but_a_called_one_comes_first():
    match = picks("add players.p2.life -10", IN_A_STEP, players=2)
    assert (match.waiting, match.scene.ballot) == ({"table": "winner"}, None)
    match = picks("add players.p2.life -10; call bid p1", players=2)
    assert (match.waiting, match.scene.ballot) == ({"p1": "pick"}, Picking(("p1",), ("p1",), ()))
    assert (match.do("correct winner p1").scene.ballot, match.waiting) == (None, {})


def test_a_pick_in_which_nobody_takes_part_does_nothing():
    match = picks("", f'[[steps]]\nname = "Trick"\npick = "trick"\n{WAIT}')
    assert (match.step, match.revealed) == ("Wait", None)
    assert (match.scene.pick_seats["trick"], match.scene.pick_seats["solo"]) == ((), ("p2",))


@pytest.mark.parametrize(
    ("sort", "order", "told"),
    [
        ("low", ["p4", "p3", "p5", "p1", "p2"], "Order: Di, Cy, Ed, Ann, Bob."),
        ("high", ["p1", "p3", "p5", "p4", "p2"], "Order: Ann, Cy, Ed, Di, Bob."),
    ],
)
def test_a_sort_goes_by_each_number_in_turn_with_those_who_are_out_last(sort, order, told):
    text = f'{LIFE}[picks.go]\nfields = {{ a = [0, 9], w = ["X", "Y"], b = [0, 9] }}\n'
    text += f'[[steps]]\nname = "Go"\npick = "go"\nsort = "{sort}"\n{WAIT}'
    script = "add players.p2.life -10; p1=7 p1=X p1=0 p3=2 p3=Y p3=5 p4=2 p4=Y p4=1 p5=2 p5=X p5=5"
    match = Scripted(text, script, players=5)
    assert (match.order, match.told[-1], list(match.scene.outcome.seats)) == (
        order,
        told,
        order[:4],
    )
    assert [each.initiative for each in match.scene.standings] == [7, None, 2, 2, 2]
    assert {each.initiative for each in match.do(f"{order[0]}=next").scene.standings} == {None}


def test_high_ranks_tie_and_a_large_value_that_stays_is_no_change():
    text = "[counters.pot]\nstart = 500\nmax = 500\n[picks.bid]\nfields = { n = [0, 9] }\n"
    match = Scripted(text + 'rank = "n * 100"\nadd = { pot = 1 }', "call bid p1 p2; p1=9 p2=9")
    assert (match.told[1], match.scene.outcome.changes) == ("A tie for highest, at 900.", ())


def test_a_shipped_votes_words_can_be_translated_but_its_numbers_are_left_alone():
    match = Scripted('[picks.v]\nfields = { v = ["1st", "Top 3"] }\nreveal = "totals"')
    shipped = replace(match.rules.picks["v"], label=msg("Vote"))
    match.play = Play.start(GAME, replace(match.rules, picks={"v": shipped}))
    match.call("v", "p1", "p2")
    match.answer(p1="1st", p2="Top 3")
    assert [isinstance(words, Message) for words, _ in match.scene.outcome.rows] == [True, False]
