"""Which screens the preview of a tracker picks out."""

import random
import secrets

import pytest

from companion.engine import chance
from companion.games.tracker import shipped
from companion.games.tracker.documents.files import read_tracker
from companion.games.tracker.preview import preview
from companion.panel.panel import Panel


@pytest.fixture
def screens(monkeypatch):
    """Previews a file. Gives each picture's caption, its page's name and the words on it."""
    drawn, draw = [], Panel.draw

    def watched(panel, now):
        canvas = draw(panel, now)
        drawn.append((canvas.image, panel.page.name, [each.text for each in canvas.placed]))
        return canvas

    def screens(file):
        found = []
        for caption, image in preview(read_tracker(file.encode())):
            name, words = next(each[1:] for each in drawn if each[0] is image)
            where = "main" if caption == "The main panel" else "pad"
            found.append(("peek" if "Peek is held" in caption else where, name, words))
        return found

    monkeypatch.setattr(secrets, "token_bytes", bytes)
    monkeypatch.setattr(chance, "randomness", random.Random(1))
    monkeypatch.setattr(Panel, "draw", watched)
    return screens


@pytest.mark.parametrize(
    ("id_", "pages"),
    [
        (
            "toolbox",
            (
                "main: scoreboard; pad: counter; pad: scoreboard; pad: ask pick; main: "
                "revealed; pad: ask pick; main: revealed; pad: ask pick; main: revealed"
            ),
        ),
        ("categories", "main: grid; pad: score pad; pad: grid; main: ask winner"),
        ("life", "main: scoreboard; pad: counter; pad: branches"),
        (
            "skirmish",
            (
                "main: status; pad: ask start; pad: status; main: revealed; main: scoreboard;"
                " pad: scoreboard; pad: branches; pad: branches; pad: counter; pad: counter; "
                "pad: scoreboard; pad: scoreboard"
            ),
        ),
        (
            "power-dial",
            (
                "main: status; pad: ask start; pad: ask start; pad: status; main: scoreboard;"
                " pad: scoreboard; pad: branches; pad: counter; main: grid; pad: score pad; "
                "pad: grid; main: ask winner"
            ),
        ),
        (
            "dungeon",
            (
                "main: status; pad: ask start; pad: status; main: scoreboard; pad: ask pick; "
                "pad: scoreboard; main: revealed; pad: scoreboard; pad: counter; pad: "
                "scoreboard"
            ),
        ),
        (
            "hidden-roles",
            (
                "main: dealt; pad: look; peek: peek; main: scoreboard; pad: scoreboard; pad: "
                "branches; pad: counter; pad: ask pick; pad: scoreboard; main: revealed; pad:"
                " scoreboard; pad: ask pick; main: Quest; pad: Quest"
            ),
        ),
        (
            "secret-purse",
            (
                "main: status; pad: ask start; pad: status; main: scoreboard; pad: actions; "
                "pad: secret counter; peek: secret counter; pad: branches; pad: counter; pad:"
                " counter; pad: scoreboard; peek: peek; pad: ask pick; peek: ask pick; pad: "
                "scoreboard; main: Auction"
            ),
        ),
        (
            "dials",
            (
                "main: scoreboard; pad: ask pick; pad: ask pick; pad: scoreboard; main: plan;"
                " pad: plan; peek: peek; pad: scoreboard"
            ),
        ),
        (
            "command-cards",
            (
                "main: scoreboard; pad: actions; pad: hand; pad: branches; pad: counter; pad:"
                " scoreboard; main: dealt; pad: look; peek: peek; pad: ask pick; peek: ask "
                "pick; pad: scoreboard; main: revealed; peek: peek"
            ),
        ),
        (
            "hunt-bag",
            "main: bag; pad: actions; main: bag; pad: branches; pad: branches; pad: counter",
        ),
    ],
)
def test_a_preview_has_one_picture_of_each_thing_that_a_game_shows(screens, id_, pages):
    assert (
        "; ".join(f"{where}: {name}" for where, name, _ in screens(shipped.text_of(id_))) == pages
    )


def test_four_players_start_at_twenty_where_the_file_leaves_that_open(screens):
    shown = screens('title = "T"\n[counters.life]\nstart = "ask"')
    assert [(where, " ".join(words)) for where, _, words in shown] == [
        ("main", "wait: P1 P2 P3 P4 T Setting up Why Undo players 4"),
        ("pad", "Player 1 0-9 10-49 50-99 100-999 Life at the start?"),
        ("pad", "T Setting up Why wait: P2 P3 P4"),
        (
            "main",
            "Life Player 1 20 Player 2 20 Player 3 20 Player 4 20 Counters Undo P4: Life Tools",
        ),
        ("pad", "By 5 Table Life 20 -1 +1 Player 1"),
        ("pad", "Life Player 1 20 Player 2 20 Player 3 20 Player 4 20 Life Tools"),
    ]


def test_the_same_file_always_gets_the_same_answers(screens):
    shown = screens('title = "T"\nplayers = 2\npicks.bid.fields.n = [0, 99]')
    assert [(where, " ".join(words)) for where, _, words in shown] == [
        ("main", "T Player 1 Player 2 Bid Tools"),
        ("pad", "T Player 1 Player 2 Bid Tools"),
        ("pad", "Player 1 0-29 30-49 50-79 80-99 Bid: N?"),
        ("main", "Bid OK Player 1 38 Player 2 61"),
    ]


@pytest.mark.parametrize(
    ("counters", "pages"),
    [
        (2, "counter counter scoreboard"),
        (3, "counter counter counter scoreboard"),
        (5, "counter branches"),
        (12, "counter branches branches"),
    ],
)
def test_the_pad_is_stepped_through_its_counters(screens, counters, pages):
    file = "".join(f"[counters.c{number}]\n" for number in range(counters))
    shown = screens(f'title = "T"\nplayers = 1\n{file}')
    assert " ".join(name for where, name, _ in shown if where == "pad") == pages


def test_a_caption_says_whose_screen_it_is():
    rules = read_tracker(b'title = "T"\nsides = ["Good", "Evil"]\ncounters.spice.secret = true')
    assert list(dict.fromkeys(caption for caption, _ in preview(rules))) == [
        "The main panel",
        "Good's pad",
        "Good's pad, while Peek is held",
    ]


def test_a_preview_stops_at_sixteen_pictures(screens):
    picks = "".join(f"picks.p{number}x.fields.n = [0, 1]\n" for number in range(12))
    assert len(screens(f'title = "T"\nplayers = 1\n{picks}')) == 16


@pytest.mark.parametrize(("waits", "is_reached"), [(40, True), (41, False)])
def test_a_preview_looks_no_further_than_forty_answers(screens, waits, is_reached):
    steps = "steps = [" + "{ name = 'Go' }, " * waits + "{ name = 'Bid', pick = 'bid' }]"
    shown = screens(f'title = "T"\nplayers = 1\npicks.bid.fields.n = [0, 1]\n{steps}')
    assert any(name.startswith("ask") for _, name, _ in shown) is is_reached


def test_a_score_pad_is_filled_in_to_come_to_its_grid(screens):
    steps = "steps = [{ name = 'Score', enter = ['a', 'b'] }]"
    shown = screens(f'title = "T"\nplayers = 2\ncounters = {{ a = {{}}, b = {{}} }}\n{steps}')
    assert [(name, " ".join(words)) for where, name, words in shown if where == "pad"] == [
        ("score pad", "1/2 Player 1 0-9 10-49 Other Keep 0 A?"),
        ("grid", "Done Change Tools P1 P2 A 0 0 B 0 0"),
    ]


def test_a_pad_that_could_be_stepped_round_for_ever_is_pressed_eight_times(screens, monkeypatch):
    downs, key = [], Panel.key

    def watched(panel, event, now):
        downs.append(event.down)
        return key(panel, event, now)

    monkeypatch.setattr(Panel, "key", watched)
    screens('title = "T"\nplayers = 1\n[counters.a]\n[counters.b]')
    assert downs == [True, False] * 8
