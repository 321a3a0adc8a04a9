"""The folder of trackers, the library over it, armies, and the shipped files' words."""

import tomllib

import pytest
from msgspec.structs import replace

from companion.errors import IllegalError, MalformedError, MissingError
from companion.games.tracker import shipped
from companion.games.tracker.commands import Remove, SaveTracker
from companion.games.tracker.documents import armies
from companion.games.tracker.documents.armies import Model
from companion.games.tracker.documents.files import Found, look_in, read_tracker
from companion.games.tracker.documents.hiding import Hide
from companion.games.tracker.documents.library import TrackerLibrary, library_of
from companion.games.tracker.documents.marking import as_played
from companion.games.tracker.game import GAME
from companion.games.tracker.rules import Piece
from companion.text.messages import Message

PLAIN = 'title = "Ours"\n[counters.gold]\n'
WAR_FILE = """title = "War"
players = 2
counters.gold = {}
counters.pool = { each = "table" }
counters.hit-points = { each = "piece", max = 9 }
counters.moved = { each = "piece", flag = true, label = "Gone" }
counters.worth = { each = "piece", value = "2 * hit_points" }
pieces.orc = { seat = "p2", start = { hit_points = 2 } }
pieces.elf = { seat = "p1", label = "Legolas" }
"""
WAR = read_tracker(WAR_FILE.encode())


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "trackers").mkdir()
    return tmp_path / "trackers"


@pytest.fixture
def library(rig, folder):
    return TrackerLibrary(GAME, rig.opened.journal, folder, ("duel", "tracker"))


def test_only_files_named_as_trackers_are_read_and_each_trouble_is_told(folder):
    for name in ("a.TOML", "b.toml.toml.txt", "._a.toml", "notes.txt"):
        (folder / name).write_text(PLAIN)
    (folder / "c.toml").write_text("")
    (folder / "d.toml").mkdir()
    (folder / "e.toml").symlink_to("nowhere")
    assert [(each.stem, each.title, each.trouble) for each in look_in(folder)] == [
        ("a", "Ours", ""),
        ("b.toml", "Ours", ""),
        ("c", "", "'title' is missing; add it, like this: title = \"My game\""),
        ("d", "", "is not a file that can be read; remove it."),
        ("e", "", "is not a file that can be read; remove it."),
    ]
    assert look_in(folder / "none") == []
    assert look_in(folder / "a.TOML") == [
        Found(folder / "a.TOML", trouble="cannot be listed (Not a directory); check the folder.")
    ]


def test_200_files_are_read_and_any_more_are_a_trouble_of_the_folder(folder):
    for number in range(199):
        (folder / f"{number:03}.toml").mkdir()
    assert len(look_in(folder)) == 199
    (folder / "199.toml").mkdir()
    before = look_in(folder)
    assert (len(before), before[-1].stem) == (200, "199")
    (folder / "200.toml").mkdir()
    too_many = Found(folder, trouble="only 200 files are read; take some out.")
    assert look_in(folder) == [*before, too_many]


def test_a_file_is_read_again_only_once_it_has_changed(folder):
    (folder / "a.toml").write_text(PLAIN)
    assert look_in(folder)[0] is look_in(folder)[0]
    (folder / "a.toml").write_text(PLAIN.replace("Ours", "Theirs"))
    assert look_in(folder)[0].title == "Theirs"


def test_our_own_trackers_come_first_and_a_name_belongs_to_only_one(library, folder, rig):
    rig.do(SaveTracker("about = 'A like'\nLike = 'Risk'\n" + PLAIN))
    rig.do(SaveTracker(PLAIN.replace("Ours", "Old") + "[counters.like]"))
    rig.do(SaveTracker(PLAIN.replace("Ours", "Gone")))
    rig.do(Remove("tracker", "gone"))
    for name in ("duel", "life", "ours"):
        (folder / f"{name}.toml").write_text(PLAIN)
    trackers, troubles = library.contents()
    listed = [(each.id, each.origin, each.like) for each in trackers.values()]
    assert (listed[:4], len(listed)) == (
        [
            ("old", "saved", ""),
            ("ours", "saved", "Risk"),
            ("life", "folder", ""),
            ("toolbox", "shipped", ""),
        ],
        21,
    )
    assert troubles == [
        "duel.toml: another game goes by that name; rename the file.",
        "ours.toml: another game goes by that name; rename the file.",
    ]
    assert library.text(library.find("Life")) == PLAIN
    assert library.text(library.find("toolbox")) == shipped.text_of("toolbox")


def test_starting_a_faulty_file_is_refused_with_its_mistake(library, folder):
    (folder / "bad.toml").write_text("[counters.gold]")
    (folder / "duel.toml").write_text("")
    assert library.opening("other", None) is None and library.opening("duel", None) is None
    with pytest.raises(MalformedError) as refusal:
        library.opening("Bad", None)
    assert (
        refusal.value.message
        == "bad.toml: 'title' is missing; add it, like this: title = \"My game\""
    )
    library.folder = folder / "bad.toml"
    assert library.opening("bad", None) is None


def test_a_games_own_rules_are_laid_over_its_file(library, folder):
    (folder / "ours.toml").write_text(PLAIN)
    for own, title, players in (
        (None, "Ours", (2, 8)),
        ({"players": 3}, "Ours", 3),
        ({"title": "Mine"}, "Mine", (2, 8)),
    ):
        game, rules = library.opening("ours", own)
        assert (game, rules.title, rules.players) == (GAME, title, players)


def test_a_packed_tracker_is_kept_only_where_its_file_is_missing(library, folder, rig):
    for name in ("here", "life", "lost"):
        (folder / f"{name}.toml").write_text(f"{PLAIN}# {name}")
    library.pack(rig.opened.journal)
    assert sorted(each.id for each in library.saved("packed")) == ["here", "life", "lost"]
    for name in ("life", "lost"):
        (folder / f"{name}.toml").unlink()
    library.unpack()
    kept = {each.id: library.texts(each)[0] for each in library.saved("tracker")}
    assert kept == {"life": f"{PLAIN}# life", "lost": f"{PLAIN}# lost"}
    assert library.saved("packed") == []


def test_only_a_readable_tracker_whose_pieces_have_counters_takes_armies(library, folder):
    for name, text in (("war", WAR_FILE), ("plain", PLAIN), ("coin", PLAIN + "# a piece")):
        (folder / f"{name}.toml").write_text(text)
    war, plain, coin = map(library.find, ("war", "plain", "coin"))
    assert [library.takes_armies(each) for each in (war, plain, coin)] == [True, False, False]
    war.path.write_text("piece")
    assert library.takes_armies(war) is False


def test_a_kept_thing_is_found_by_its_whole_id_and_has_its_earlier_text(library, rig):
    rig.do(SaveTracker(PLAIN))
    rig.do(SaveTracker(PLAIN + "start = 1", id="ours", was=1))
    assert library.texts(library.find_saved("tracker", "ours")) == (PLAIN + "start = 1", PLAIN)
    for kind, id_ in (("tracker", "a"), ("tracker", "z"), ("army", "ours")):
        with pytest.raises(MissingError, match=f"No such {kind} is kept here"):
            library.find_saved(kind, id_)


def test_a_hidden_game_comes_back_and_the_last_one_cannot_be_hidden(rig):
    def listed():
        return [each.id for each in rig.table.offers.listed()]

    first, *others = listed()
    for id_ in others:
        rig.do(Hide(id_))
    with pytest.raises(IllegalError, match="the last game on the list"):
        rig.do(Hide(first))
    for again in (Hide(first, hidden=False), Hide("life"), Hide("dials")):
        rig.do(again)
    assert listed() == [first] and library_of(rig.table.offers).find("life")
    rig.do(Hide("life", hidden=False))
    assert listed() == [first, "life"]


def test_an_army_has_a_column_for_each_counter_that_a_piece_can_be_given():
    assert armies.columns(WAR) == [
        ("hit-points", "Hit points", range(10)),
        ("moved", "Gone", range(2)),
    ]
    assert armies.army_of(WAR, "p1") == (Model("Legolas"),)
    assert armies.army_of(WAR, "p2") == (Model("Orc", {"hit-points": 2}),)
    assert armies.army_of(WAR, "p3") == ()
    assert armies.fitted(WAR, (Model("Ent", {"gold": 1}),)) is None


def test_an_army_replaces_one_seats_pieces_and_twins_are_numbered():
    names = ("Orc", "orc", "Orc 3", "Orc", "x" * 60, "x" * 60)
    pieces = armies.with_army(WAR, "p1", tuple(map(Model, names)))["pieces"]
    assert [(each["seat"], each.get("label")) for each in pieces.values()] == [
        *(("p1", name) for name in ("Orc", "orc 2", "Orc 3", "Orc 4", "x" * 60, "x" * 56 + " 2")),
        ("p2", None),
    ]
    assert list(armies.with_army(WAR, "p2", (Model("Ent"),))["pieces"]) == ["elf", "ent"]


def test_only_a_shipped_trackers_own_words_are_marked_for_translation():
    written = read_tracker(shipped.text_of("skirmish").encode())
    played = as_played(written)
    words = [played.title, played.steps[0].name, *played.sides]
    words += [each.label for each in (*played.counters.values(), *played.pieces.values())]
    assert all(isinstance(each, Message) for each in words)
    ids = [played.dice, *played.counters, *(each.seat for each in played.pieces.values())]
    assert not any(isinstance(each, Message) for each in ids)
    edited = replace(written, rounds=77)
    assert as_played(edited) is edited and as_played(WAR) is WAR
    first, *others = written.pieces
    own = as_played(replace(written, pieces=written.pieces | {first: Piece("p1", "Ours")}))
    assert [isinstance(each.label, Message) for each in own.pieces.values()] == [
        False,
        *[True] * len(others),
    ]


def test_a_shipped_trackers_sums_are_never_marked():
    bid = as_played(read_tracker(shipped.text_of("secret-purse").encode())).picks["auction"]
    assert bid.add and not any(isinstance(each, Message) for each in bid.add.values())


def test_a_shipped_tracker_is_listed_from_the_head_of_its_file():
    for id_ in shipped.IDS:
        head, whole = shipped.head_of(id_), tomllib.loads(shipped.text_of(id_))
        for key in ("title", "about", "like"):
            assert head.get(key) == whole.get(key), id_


def test_a_minus_before_a_name_is_refused_in_a_tracker_that_is_sent_whole(library):
    own = {"title": "T", "counters": {"gold": {}}, "steps": [{"name": "A", "reset": ["-gold"]}]}
    assert library.opening("duel", own) is None
    with pytest.raises(MalformedError, match="minus"):
        library.opening("tracker", own)
