"""What every panel shows for a moment: a reveal, a roll, or the end of a countdown."""

import pytest

from companion.games.tracker.commands import Call
from companion.panel.draw.fonts import SMALL
from companion.table.clock import CountDown, PauseClock
from tests.games.tracker.panel.viewing import NAMES, begin, has_room_for
from tests.panel.draw.specimens import wide

BID = {"fields": {"bid": [0, 9]}}
GOLD = {"gold": {"start": 9}, "king": {"flag": True}, "pot": {"each": "table"}}


def revealed(rig, pick, *answers, counters=GOLD, **file):
    """Return the main panel, once each player has given their answers, which spaces part."""
    (table,) = begin(rig, len(answers), 0, picks={"duel": pick}, counters=counters, **file)
    seats = tuple(table.state.order)
    rig.sit(table.caller, seats)
    table.do(Call("duel", seats))
    for seat, given in zip(seats, answers, strict=True):
        rig.play(" ".join(f"{seat}={each}" for each in str(given).split()))
    return table


def test_a_reveal_stays_for_twenty_seconds_or_until_it_is_dismissed(rig):
    table = revealed(rig, BID, 1, 2)
    assert table.seen == ("revealed", "Duel | Ann | 1 | Bo | 2", "- | - | - | OK")
    assert [table.at(time).page.name for time in (19.9, 20)] == ["revealed", "scoreboard"]
    assert revealed(rig, BID, 1, 2).press("OK").page.name == "scoreboard"


def test_a_roll_stays_for_five_seconds(rig):
    steps = [{"name": "Lead", "roll": 6, "tie": "pass"}, {"name": "Move"}]
    (table,) = begin(rig, 5, 0, steps=steps, dice="real")
    rig.play("p1=1 p2=1 p3=6 p4=1 p5=1")
    assert table.seen == (
        "revealed",
        "Dice: Cy leads | Ann | 1 | Bo | 1 | Cy | 6 | Dee | 1 | Ed | 1",
        "- | - | - | OK",
    )
    assert [table.at(time).page.name for time in (4.9, 5)] == ["revealed", "scoreboard"]


def test_a_ranked_reveal_says_who_won_and_why(rig):
    ranked = {**BID, "rank": "bid + 1"}
    table = revealed(rig, ranked, 1, 4)
    assert table.seen == ("revealed", "Bo wins with 5 | Ann | 1 | Bo | 4", "- | - | Why | OK")
    assert (
        table.press("Why").words
        == "Why | Ann: bid + 1 = 2, as bid is 1 | Bo: bid + 1 = 5, as bid is 4"
    )
    assert revealed(rig, ranked, 4, 4, 1).page.screen.title == "A tie at 5"
    assert revealed(rig, ranked, 4).page.screen.title == "Duel"

    def title(width):
        name = wide(width - SMALL.width(" wins with 5") - 1)
        return revealed(rig, ranked, 4, 1, sides=[name, "Bo"]).page.screen.title

    assert [title(width).endswith("with 5") for width in (122, 123)] == [True, False]


@pytest.mark.parametrize(
    ("votes", "title"),
    [
        ("A A B A", "Duel"),
        ("B A A B A", "A: 3, B: 2"),
        ("A B C A A A", "A: 4, B: 1, C: 1"),
        ("A B C D A", "Duel"),
        ("A A A A E5", "Duel"),
        ("A A A A 5E", "A: 4, 5E: 1"),
    ],
)
def test_a_vote_of_five_or_more_is_counted_if_it_has_up_to_three_sides(rig, votes, title):
    pick = {"fields": {"vote": ["A", "B", "C", "D", "E5", "5E"]}}
    assert revealed(rig, pick, *votes.split()).page.screen.title == title


def test_a_count_too_long_for_the_header_gives_way_to_the_title(rig):
    def title(width):
        words = ["Agreed", "Refuse", wide(width - SMALL.width("Agreed: 2, Refuse: 2, : 1") - 1)]
        return revealed(rig, {"fields": {"vote": words}}, *words, *words[:2]).page.screen.title

    assert [title(width) == "Duel" for width in (121, 122, 123)] == [False, False, True]


def test_picks_with_several_fields_or_a_price_are_shown_side_by_side(rig):
    two = {"fields": {"bid": [0, 9], "aim": ["Up", "Down"]}}
    assert revealed(rig, two, "1 Up", "2 Down").seen == (
        "revealed",
        "Duel | Ann | Bid 1 | Up | Bo | Bid 2 | Down",
        "- | - | - | OK",
    )
    priced = {**BID, "rank": "bid", "add": {"gold": "-bid"}}
    table = revealed(rig, priced, 2, 5)
    assert (table.page.screen.columns, table.page.screen.best) == (
        [("Ann", "2", "Gold -2"), ("Bo", "5", "Gold -5")],
        1,
    )
    assert revealed(rig, priced, 2, 2).page.screen.best is None
    assert revealed(rig, priced, 2).page.screen.best is None

    def price(word):
        counters = {"gold": {"start": 9, "label": word}}
        return revealed(rig, priced, 2, counters=counters).page.screen.columns[0][-1]

    assert has_room_for(48, price)


def test_what_needs_more_than_a_screen_is_read_at_leisure(rig):
    priced = {**BID, "rank": "bid", "add": {"gold": "-bid", "king": "best"}}
    table = revealed(rig, priced, 2, 5, 3)
    assert table.seen == (
        "Duel",
        "1/2 | Duel | Bo wins with 5 | Ann's Gold: 9 -2 = 7 | Bo's Gold: 9 -5 = 4"
        " | Bo's King: turned on | Cy's Gold: 9 -3 = 6",
        "- | - | Why | More",
    )
    assert table.at(600).press("More").seen == (
        "Duel",
        "2/2 | Duel | Ann: 2 | Bo: 5 | Cy: 3",
        "- | - | Previous | OK",
    )
    assert table.press("OK").page.name == "scoreboard"
    assert (
        revealed(rig, {**BID, "add": {"pot": "bid"}}, 2, 5).words
        == "Duel | Pot: 0 +7 = 7 | Ann: 2 | Bo: 5"
    )
    assert NAMES[0] not in revealed(rig, {**BID, "reveal": "totals"}, 2, 5).words


def test_time_is_up_wakes_a_panel_and_shows_for_five_seconds(rig):
    table, ann, bo = begin(rig, counters=GOLD)
    table.do(CountDown(30))
    assert table.at(29.99).page.name == "scoreboard"
    page = table.at(30).page
    assert (page.wakes, page.screen.inverted, table.seen) == (
        True,
        True,
        ("time is up", "Time is up", "- | - | - | OK"),
    )
    assert [table.at(time).page.name for time in (34.9, 35)] == ["time is up", "scoreboard"]
    assert (ann.at(39.9).page.name, bo.at(40).page.name) == ("time is up", "counter")
    assert bo.at(41).page.name == "counter"


def test_time_is_not_up_while_the_clock_is_paused(rig):
    table, *_ = begin(rig, counters=GOLD, clock=5, steps=[{"name": "Move", "turns": True}])
    table.do(PauseClock(False), CountDown(30))
    assert table.at(31).do(PauseClock()).page.name == "scoreboard"


def test_answers_that_are_ranked_are_not_also_counted(rig):
    pick = {"fields": {"vote": ["Yes", "No"]}, "add": {"pot": 1}}

    def lines(pick):
        return list(revealed(rig, pick, *["Yes"] * 5).page.screen.lines[:2])

    assert lines(pick) == ["Yes: 5", "Pot: 0 +5 = 5"]
    assert lines({**pick, "rank": "gold"}) == ["A tie at 9", "Pot: 0 +5 = 5"]
