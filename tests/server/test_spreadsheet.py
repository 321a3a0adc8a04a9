"""History as CSV, and its dates and lengths."""

import pytest

from companion.engine.events import Summary
from companion.server import words
from companion.server.history import as_date, as_length
from companion.server.spreadsheet import as_csv
from companion.table.history import Listed

SIDES = {"p1": "Good", "p2": "Evil", "p3": "Orcs"}


def played(title="Quest", winner=None, people=None, started=None, seconds=0, **summary):
    return Listed(
        7, "tracker", winner, "current", title, people or {}, started, seconds, Summary(**summary)
    )


def rows(*games):
    return as_csv(games).decode("utf-8-sig").split("\r\n")


def test_no_games_are_only_the_mark_and_the_headings():
    assert as_csv([]) == (
        b"\xef\xbb\xbfgame,started,minutes,title,status,result,winners,house rules\r\n"
    )


def test_every_row_is_as_wide_as_the_largest_game():
    scored = played(
        winner="p1",
        people={"p1": "Ann"},
        started="2026-03-04T19:05:00+01:00",
        seconds=6030,
        sides=SIDES,
        result="Good won",
        victors=("p1", "p3"),
        house_rules=("No dice", "Wounds 3"),
        scores={"p1": 0, "p2": -4},
        places={"p1": 1},
    )
    assert rows(scored, played(sides={"p1": "Solo"})) == [
        (
            "game,started,minutes,title,status,result,winners,house rules,side 1,player "
            "1,side 2,player 2,side 3,player 3,score 1,place 1,score 2,place 2"
        ),
        (
            '7,2026-03-04T19:05:00+01:00,100.5,Quest,finished,Good won,"Ann, Orcs","No '
            'dice; Wounds 3",Good,Ann,Evil,,Orcs,,0,1,-4,'
        ),
        "7,,,Quest,current,,,,Solo,,,,,,,,,",
        "",
    ]


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("7 Wonders", "'7 Wonders"),
        ("TRUE", "'TRUE"),
        ("True grit", "True grit"),
        ("March 3", "'March 3"),
        ("March on", "March on"),
        ('The "Ring"', '"The ""Ring"""'),
        ("A;B", '"A;B"'),
    ],
)
def test_words_stay_words_in_any_spreadsheet(title, cell):
    assert rows(played(title))[1] == f"7,,,{cell},current,,,"


def test_a_games_length_is_given_to_the_nearest_minute():
    seconds = (0, 1, 89, 91, 3569, 3571, 3900, 36000)
    assert [as_length(each) for each in seconds] == [
        "",
        "1 min",
        "1 min",
        "2 min",
        "59 min",
        "1 h 00 min",
        "1 h 05 min",
        "10 h 00 min",
    ]


def test_a_date_is_spelt_out_in_english_and_left_to_the_browser_in_other_languages():
    assert (as_date(None), as_date("2026-03-04T19:05:00+01:00")) == ("", "4 Mar 2026, 19:05")
    with words.reading("de"):
        assert as_date("2026-03-04T19:05:00+01:00") == "2026-03-04 19:05"
