"""The menus, the shelf, and the codes for joining."""

import pytest

from companion.engine.game import Switch
from companion.engine.house_rules import Preset
from companion.panel.page import Hotspot, Network
from companion.panel.pages import joining, language, machine, menus, shelf
from companion.text import languages
from tests.panel.staging import (
    BR,
    TL,
    doing,
    labels,
    main,
    pad,
    page_of,
    stub,
    told,
    top,
    walked,
)

SWITCH = Switch("hard", "Hard", {False: "off", True: "on"})


class Games(list):
    def listed(self):
        return self

    def setting(self, *_):
        return True


def games(count):
    return Games(stub(id=f"g{at}", title=f"G{at}", switches=[SWITCH][at:]) for at in range(count))


def played(id_, status="shelved", started=None, winner=None):
    return stub(id=id_, title=f"G{id_}", status=status, started=started, winner=winner)


def history(*listed):
    def page(before, untouched_too):
        assert not untouched_too
        return [game for game in listed if not before or game.id < before][:50]

    return stub(games=page)


def host(count=3, *listed, **facts):
    return main(offers=games(count), history=history(*listed), **facts)


def every_page(sight, place, *keys):
    sight, page = walked(sight, place, *keys)
    seen = []
    while labels(page) not in seen:
        seen.append(labels(page))
        if seen[-1].endswith("More"):
            sight, page = walked(sight, place, BR)
    return seen


def test_the_hosts_menu_has_four_parts_and_a_pads_is_one_list():
    assert every_page(pad(), menus.MAIN) == [
        "Why | Wrong answer | Seats | More",
        "Dice | Quiet | Self-test | More",
        "Language (EN DE ES FR) | - | - | More",
    ]
    assert told(host(), menus.MAIN) == [
        "Menu: Choice(Menu, corner=Back leaves)",
        "TL Fix (undo, correct) > open Fix",
        "TR Seats (phones, pads) > open Seats",
        "BL Game (new, resume) > open Game",
        "BR Machine (quiet, power) > open Machine",
        "Back > leave",
    ]
    assert told(host(), menus.MAIN, "Fix") == [
        "Fix: Choice(Fix, corner=Back leaves)",
        "TL Correct (a number) > open Correct",
        "TR Wrong answer (from earlier) > open wrong round",
        "BL Undo > leave_menus, Undo(version=20)",
        "BR Redo > leave_menus, Redo(version=20)",
        "Back > leave",
    ]
    assert every_page(host(), menus.MAIN, "Game") == [
        "New game (shelves this one) | Resume | Dice | More",
        "Why | Story | Shelve (for another day) | More",
        "House rules | Names (who is playing) | - | More",
    ]


def test_the_story_is_read_from_its_end_and_why_is_for_whoever_holds_the_panel():
    assert page_of(host(log=("1", "2", "3")), menus.MAIN, "Game", BR, "Story").screen.lines == [
        "3",
        "2",
        "1",
    ]
    why = {"why": {"a": ["Hers."], "table": ["Ours."]}, "face": {"notes": ("Note.",)}}
    for sight, words in (
        (pad(**why), ["Hers.", "Note."]),
        (main(**why), ["Ours.", "Note."]),
        (pad(state=None), ["Nothing yet."]),
    ):
        assert top(doing(sight, *menus.WHY.acts)).screen.lines == words


def test_power_off_stays_on_the_first_page_and_asks_first():
    assert told(main(), machine.MACHINE) == [
        "Machine: Choice(Machine, corner=Back leaves)",
        "TL Self-test > leave_menus, testing True",
        "TR Faults > open Faults",
        "BL Quiet (every panel) > SetQuiet(True), leave_menus",
        "BR Language (EN DE ES FR) > open Language",
        "Back > leave",
    ]
    assert every_page(main(power_off=lambda: None), machine.MACHINE) == [
        "Faults | Quiet (every panel) | Power off | More",
        "Language (EN DE ES FR) | Self-test | - | More",
    ]
    assert told(main(power_off=lambda: None), machine.MACHINE, "Power off", BR) == [
        "powering off: Banner(Powering off, below=Unplug when the green light stays off.)"
    ]
    assert (
        told(main(power_off=lambda: "Not allowed."), machine.MACHINE, "Power off")[2]
        == "BR Power off > leave_menus, complain Not allowed."
    )
    assert page_of(main(), machine.MACHINE, "Faults").screen.lines == ["Every device is well."]
    assert page_of(main(faults=("Dark.",)), machine.MACHINE, "Faults").screen.lines == ["Dark."]


def test_the_host_sets_the_boxs_language_and_a_pad_its_own():
    for sight, expected in (
        (
            main(),
            [
                "Language: Choice(Language, prompt=For the panels and the TV, corner=Back leaves)",
                "TL English > SetLanguage(en), leave_menus",
            ],
        ),
        (
            pad(),
            [
                "Language: Choice(Language, prompt=For this pad, corner=Back leaves)",
                "TL English > SetOwnLanguage(en), leave_menus",
            ],
        ),
    ):
        assert told(doing(sight, *language.menu_keys(sight)[0].acts), top)[:2] == expected


@pytest.mark.parametrize(("codes", "notes"), [("a", []), ("ab", ["A B"]), ("abcde", ["A B C D"])])
def test_language_is_offered_once_there_are_two(monkeypatch, codes, notes):
    monkeypatch.setattr(languages, "names", lambda: dict.fromkeys(codes, ""))
    assert [key.label.note for key in language.menu_keys(pad())] == notes


def test_the_first_page_has_two_games_and_the_rest_under_more():
    assert shelf.welcome(host()) is None
    assert told(pad(state=None), shelf.welcome) == [
        "no game: Banner(Ready, below=Choose a game on the main panel.)"
    ]
    assert told(host(state=None), shelf.welcome) == [
        "welcome: Choice(Table Companion, prompt=Which game? Hold Back for the menu.)",
        "TL G0 > leave_menus, Start(g0)",
        "TR G1 > leave_menus, Start(g1)",
        "BL More > open More",
        "BR Join phone > open no network",
    ]
    assert every_page(host(), shelf.new_game, "More") == ["G2 | House rules | Self-test | -"]
    assert told(host(), shelf.HOUSE_RULES)[1].startswith("TL Hard (on) > Flip(g0, Switch(hard")
    sight = host(12, played(1), presets=(Preset("g1", "Quick", {}), Preset("gone", "Old", {})))
    assert labels(page_of(sight, shelf.new_game, "More")) == "Resume | Presets | A to Z | More"
    assert told(sight, shelf.new_game, "More", "Presets")[1:-1] == [
        "TL Quick (G1) > leave_menus, StartWith(g1, {})"
    ]


def resuming(*listed):
    return doing(host(3, *listed), *shelf.resume_key().acts), top


def test_a_game_on_the_shelf_says_when_it_began_and_whether_it_is_over():
    listed = (
        played(5, "current"),
        played(4),
        played(3, "finished"),
        played(2, started="2025-01-31"),
        played(1, "finished", "2024-12-01", "a"),
    )
    assert told(*resuming(*listed)) == [
        "Resume: Choice(Resume, corner=Back leaves)",
        "TL G4 (shelved) > leave_menus, Resume(4)",
        "TR G3 (finished) > leave_menus, Resume(3)",
        "BL G2 (31 Jan, open) > leave_menus, Resume(2)",
        "BR G1 (1 Dec, over) > leave_menus, Resume(1)",
        "Back > leave",
    ]
    months = [
        page_of(*resuming(played(1, started=f"2025-{month:02}-09"))).keys[TL].label.note[2:5]
        for month in range(1, 13)
    ]
    assert " ".join(months) == "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


def test_older_games_follow_a_full_page_of_fifty():
    assert (
        every_page(*resuming(*map(played, range(49, 0, -1))))[-1] == "G1 (shelved) | - | - | More"
    )
    assert (
        labels(page_of(*resuming(*map(played, range(51, 0, -1))), *[BR] * 16, "Older"))
        == "G1 (shelved) | - | - | -"
    )


def joined_at(url, hotspot=None):
    return main(code="1234", network=lambda: Network(url, hotspot))


@pytest.mark.parametrize(
    ("host_name", "rows"),
    [
        ("10.20.30.40", ("10.20.30.40",)),
        ("192.168.10.20", ("192.168.10.20",)),
        ("192.168.10.200", ("192.168.", "10.200")),
        ("my.companion.local", ("my.companion.local",)),
        ("a.b.c.companion.local", ("a.b.c.companion.local",)),
    ],
)
def test_a_long_address_is_broken_between_its_numbers(host_name, rows):
    assert joining.join(joined_at(f"http://{host_name}:80/")).screen.lines == (*rows, ":80")


def test_joining_goes_by_the_boxs_own_wi_fi_if_it_has_one():
    assert told(joined_at(None), joining.join) == [
        (
            "no network: Banner(No network, below=The game goes on. Phones can join once there "
            "is Wi-Fi.)"
        ),
        "BR Done > leave_menus",
        "Back > leave",
        "until 102",
    ]
    sight = joined_at("http://10.0.0.1:80/", Hotspot("Ta;ble", "pa:ss"))
    assert told(sight, joining.join) == [
        "join hotspot: Qr(WIFI:T:WPA;S:Ta\\;ble;P:pa\\:ss;;, [Wi-Fi; Ta;ble], password, pa:ss)",
        "BR Next > open stay on hotspot",
        "Back > leave",
        "until 102",
    ]
    assert told(sight, joining.join, "Next") == [
        (
            "stay on hotspot: Banner(Stay on this Wi-Fi, below=It has no internet. Android: "
            "turn mobile data off.)"
        ),
        "BR Next > open join",
        "Back > leave",
    ]
    assert told(sight, joining.join, "Next", "Next") == [
        "join: Qr(http://10.0.0.1:80/#1234, [10.0.0.1; :80], table code, 1234)",
        "BR Done > leave_menus",
        "Back > leave",
        "until 102",
    ]
