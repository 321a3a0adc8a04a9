"""When the table is asked who won, what is suggested, and each player's place."""

import pytest

from companion.engine.questions import Option
from companion.games.tracker.game import GAME
from tests.games.tracker.mechanics.support import Scripted
from tests.games.tracker.players import LIFE

SCORE = 'score = "vp"\n'
TEAMS = '[teams]\nreds = ["p1", "p3"]\n'
ONE_TEAM = '[teams]\nreds = ["p1", "p2", "p3"]\n'
ENDING = '[[endings]]\nwhen = "1"\nsay = "Time"\n'


def table(head, scores=(), out=(), players=3):
    match = Scripted(f"{head}\n{LIFE}[counters.vp]", players=players)
    for at, score in enumerate(scores, 1):
        match.correct(f"players.p{at}.vp", score)
    match.fell(*out)
    return match


@pytest.mark.parametrize(
    ("head", "players", "out", "suggested"),
    [
        ("", 3, "p1", "not asked"),
        ("", 3, "p1 p3", "p2"),
        ("", 3, "p1 p2 p3", None),
        ("", 1, "", "not asked"),
        ("", 1, "p1", None),
        (TEAMS, 3, "p1", "not asked"),
        (TEAMS, 3, "p2", "reds"),
        (ONE_TEAM, 3, "p1 p2", "not asked"),
        ("together = true", 3, "p1 p2", "not asked"),
        ("together = true", 3, "p1 p2 p3", "lost"),
        (f"together = true\n{ENDING}", 3, "", None),
        (f'together = true\n{ENDING}wins = "WON"', 3, "", "won"),
        (f'{ENDING}wins = "p3"', 3, "p2 p3", "p3"),
        (ENDING, 3, "", None),
    ],
)
def test_the_table_is_asked_when_one_side_is_left_or_an_ending_holds(head, players, out, suggested):
    questions = table(head, (), out.split(), players).play.questions
    assert (questions[0].suggested if questions else "not asked") == suggested


@pytest.mark.parametrize(
    ("head", "scores", "out", "suggested"),
    [
        ("", (1, 5, 3), "", "p2"),
        ("", (5, 5, 3), "", "shared"),
        ("", (300, 400, 400), "", "shared"),
        ("", (1, 5, 3), "p2", "p3"),
        ("", (1, 5, 3), "p1 p2 p3", "p2"),
        ("", (1, 5, 3), "p2 p3", "p1"),
        ("lowest = true", (4, 5, 3), "", "p3"),
    ],
)
def test_the_best_score_of_those_who_are_in_is_suggested(head, scores, out, suggested):
    match = table(f"{SCORE}{head}\n{ENDING}", scores, out.split())
    assert match.question("table").suggested == suggested


def test_no_winner_is_suggested_by_a_secret_score_or_for_an_empty_seat():
    text = f'{SCORE}[counters.vp]\nsecret = true\n{ENDING}wins = "p3"'
    match = Scripted(text, "table=2; add players.p1.vp 1", players=[2, 3])
    assert match.question("table").suggested is None


def test_teams_come_first_among_the_answers_and_a_draw_stands_aside():
    question = table(SCORE + TEAMS + ENDING, (2, -1), players=2).question("table")
    assert (question.prompt, *question.options) == (
        "Who won?",
        Option("reds", "Reds", likely=True),
        Option("p1", "Ann", "scores 2"),
        Option("p2", "Bob", "scores -1"),
        Option("draw", "A draw", aside=True),
        Option("shared", "Best score", "ties share", aside=True),
    )
    assert [each.value for each in table("", players=1).scene.verdicts] == ["p1", "draw"]
    match = table(f"together = true\n{ENDING}")
    assert (match.question("table").prompt, GAME.together(match.rules)) == ("How did it end?", True)
    assert match.scene.verdicts == (Option("won", "We won"), Option("lost", "We lost"))


@pytest.mark.parametrize(
    ("head", "scores", "answer", "verdict", "winners", "places"),
    [
        (SCORE, (1, 5, 3), "p1", "Ann wins!", "p1", [1, 2, 3]),
        (SCORE, (1, 5, 3), "shared", "Bob wins!", "p2", [3, 1, 2]),
        (SCORE, (5, 1, 5), "shared", "Ann and Cy share the win!", "p1 p3", [1, 3, 1]),
        (SCORE, (), "shared", "Ann, Bob and Cy share the win!", "p1 p2 p3", [1, 1, 1]),
        (SCORE, (2, 2, 1), "draw", "A draw.", "", [1, 1, 3]),
        (SCORE + "lowest = true", (2, -4, 1), "p1", "Ann wins!", "p1", [1, 2, 3]),
        (SCORE + TEAMS, (1, 9, 3), "reds", "Victory for Reds!", "p1 p3", [1, 3, 1]),
        ("together = true", (), "won", "The players win!", "p1 p2 p3", []),
        ("together = true", (), "lost", "The players lose.", "", []),
    ],
)
def test_a_verdict_names_the_winners_who_come_first(head, scores, answer, verdict, winners, places):
    match = table(f"{head}\n{ENDING}", scores)
    assert (match.scene.verdict, match.winners) == ("", [])
    match.do(f"table={answer}")
    assert (match.told[-1], match.scene.verdict, match.scene.verdicts) == (verdict, verdict, ())
    assert GAME.winners(match.public) == tuple(winners.split())
    assert list(GAME.places(match.public).values()) == places


def test_those_who_are_out_come_last_whatever_their_score():
    match = table(SCORE, (9, 1, 2, 8), ["p1", "p4"], players=4)
    assert GAME.places(match.public) == {"p1": 3, "p2": 2, "p3": 1, "p4": 4}
    assert GAME.scores(match.public) == {"p1": 9, "p2": 1, "p3": 2, "p4": 8}


def test_history_is_told_each_team_and_that_everyone_shares_a_win_together():
    assert GAME.teams(table(TEAMS).public) == {"reds": ("p1", "p3"), "won": ("p1", "p2", "p3")}


@pytest.mark.parametrize(
    ("rounds", "keys", "script", "say"),
    [
        (1, 'enter = ["vp"]', "", "Most coins."),
        (1, 'enter = ["vp"]', "add players.p1.vp 1", ""),
        (1, 'enter = ["vp"]', "table=shared", ""),
        (1, "turns = true", "", ""),
        (2, 'enter = ["vp"]', "p1=next p1=next p1=next p2=next", ""),
    ],
)
def test_a_tie_after_a_final_score_pad_recalls_its_reminder(rounds, keys, script, say):
    steps = (
        '[[steps]]\nname = "Play"\n' * 2 + f'[[steps]]\nname = "Sum"\nsay = "Most coins."\n{keys}'
    )
    text = f"rounds = {rounds}\n{SCORE}[counters.vp]\n{steps}"
    match = Scripted(text, f"p1=next p1=next p1=next p2=next; {script}")
    assert match.scene.say == say
