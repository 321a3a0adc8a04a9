"""Each thing that a user can send: its seeds, how to spoil it, and all that is then done to it."""

import json
import random
import re
import zlib
from contextlib import contextmanager, suppress
from functools import partial

import msgspec

from companion.appliance import build
from companion.engine import house_rules, records
from companion.engine.entries import Answered, Corrected
from companion.engine.play import Play
from companion.errors import IllegalError, MalformedError
from companion.formats import parsing, schema
from companion.games.tracker import sheet, shipped
from companion.games.tracker.aids.aid import aid
from companion.games.tracker.aids.wording import Wording
from companion.games.tracker.commands import Muster
from companion.games.tracker.documents import armies, files
from companion.games.tracker.entries import Added, Called, Did
from companion.games.tracker.game import GAME
from companion.games.tracker.rules import Sum
from companion.games.tracker.sums.building import parse
from companion.games.tracker.sums.reckoning import Reckoning
from companion.table.shelf import Import
from companion.text.messages import Reader
from tests.games.tracker.inventor import invent, with_sums
from tests.support.games import GAMES
from tests.support.programs import ROOT
from tests.tools.fuzz import arithmetic
from tests.tools.fuzz.backups import backups
from tests.tools.fuzz.running import Target
from tests.tools.fuzz.spoiling import WORDS, Spoiler, as_toml, spoilt_bytes

LARGEST = 256 * 1024  # of the files that may be larger still, so that a run tries many
MOVES = 12
GERMAN = Reader({"p1": "Ann"}, "de")

WORLD = b"""
title = "Sums"
teams = { north = ["p1", "p2"], south = ["p4"] }
counters.pool.each = "table"
counters.favor.each = "team"
counters.a = {}
counters.f.flag = true
counters.yield.for = "north"
counters.hits.each = "rival"
counters.w.each = "piece"
pieces.orc = { seat = "p1", start = { w = 0 } }
pieces.elf = { seat = "p1" }
pieces.imp = { seat = "p2", start = { w = 0 } }
pieces.ent = { seat = "p3", start = { w = 0 } }
"""
# Python's syntax that the second evaluator leaves out: 1_000, a last comma, and (players).
BEYOND_THE_SECOND = re.compile(r"\d_|,\s*\)|\(\s*(?i:[a-z]\w*)\s*\)\s*[,.(]|[^ -~]")


@contextmanager
def sums():
    rules = files.read_tracker(WORLD)
    laid_out = sheet.lay_out(rules, 4)
    values = {path: (at * 5) % 13 - 4 for at, path in enumerate(laid_out.cells)}
    kinds = {id_: counter.each for id_, counter in rules.counters.items()}
    owners = []
    for kind in arithmetic.Second.ORDER:
        for owner in sheet.owners(laid_out.cast, kind).values():
            reached = {id_: values[path] for id_, path in owner.paths.items()}
            owners.append({"kind": kind, "values": reached, "itself": owner, **owner._asdict()})

    def read_for(text, kind):
        second = formula = None
        with suppress(arithmetic.NoSumError, RecursionError):
            second = arithmetic.Second(text, kind, kinds, owners, 3)
        try:
            formula = parse(text, rules.counters, kind)
        except MalformedError as refusal:
            assert not second or BEYOND_THE_SECOND.search(text), f"{text}: {refusal}"
            raise
        assert second or BEYOND_THE_SECOND.search(text) or text.count("(") > 40, f"{text} is read"
        now, say = Reckoning(laid_out.cast, values, 3), Wording(rules, kind)
        for owner in owners:
            if second and owner["kind"] == kind:
                assert formula.of(now, owner["itself"]) == second.of(owner), text
                GERMAN.say(formula.working(now, owner["itself"]))
        GERMAN.read([say.term(text), say.condition(text), say.change("a", text)])

    def spoil(rng, seed):
        if rng.random() < 0.5:
            return arithmetic.invent(rng, rng.sample(list(kinds), 2)).encode()
        if rng.random() < 0.5:
            return spoilt_bytes(rng, seed, 200)
        tokens = re.findall(r"\w+|\W", seed.decode(errors="replace")) or [""]
        others = [*WORDS, *arithmetic.SIGNS, *kinds, "if", "not", "in", "lambda", "1_0", "07"]
        tokens[rng.randrange(len(tokens))] = rng.choice(others)
        return "".join(tokens).encode()

    def read(data):
        text = schema.convert(data.decode(errors="replace"), Sum)
        read_for(text, arithmetic.Second.ORDER[zlib.crc32(data) % 4])

    yield Target([b"a + 2 * pool", b"most(players, a) >= 6", b"min(7, p2.yield)"], spoil, read)


def play_a_little(game, rules, rng):
    """Start a game and make some moves. Only those that nobody offered may be refused."""
    play = Play.start(game, rules)
    for _ in range(MOVES):
        roll = play.next_roll("seed")
        if roll:
            play = play.after(roll)
        elif play.questions and rng.random() < 0.7:
            asked = rng.choice(play.questions)
            try:
                play = play.after(Answered(asked.seat, asked.ask, rng.choice(asked.options).value))
            except IllegalError as refusal:
                raise AssertionError(f"An answer on offer was refused: {refusal}") from None
        else:
            with suppress(IllegalError):
                play = play.extended(_unasked(play, rng))
    look_at(play)


def _unasked(play, rng):
    entries = []
    if play.correctable:
        field = rng.choice(play.correctable)
        entries.append(Corrected(field.path, rng.choice(field.options).value))
    if play.game is GAME:
        laid_out, by = play.state.sheet, rng.choice([-999_999, -3, 1, 7, 999_999])
        entries += [Added(path, by) for path in laid_out.correctable[:8]]
        entries += [Did(*button) for button in laid_out.buttons[:4]]
        entries += [Called(pick, tuple(laid_out.names)) for pick in list(play.rules.picks)[:2]]
    return [records.Action(each, records.RECORDED) for each in rng.sample(entries, bool(entries))]


def look_at(play):
    GERMAN.read([move.story for move in play.moves])
    msgspec.json.encode(GERMAN.read(play.public), enc_hook=lambda _: None)
    for seat in play.public.scene.names:
        play.game.private(play.state, seat)


def _files(*patterns):
    found = [sorted(ROOT.glob(pattern)) for pattern in patterns]
    assert all(found), f"Some seeds have moved: {patterns}"
    return [path.read_bytes() for paths in found for path in paths]


@contextmanager
def trackers():
    def read(data):
        rules = files.read_tracker(data)
        play_a_little(GAME, rules, random.Random(data))
        GERMAN.read(aid(rules))

    rng = random.Random(1)
    seeds = [shipped.text_of(id_).encode() for id_ in shipped.IDS]
    seeds += _files("tests/games/tracker/fixtures/*.toml")
    seeds += [as_toml(with_sums(rng, invent(rng))).encode() for _ in range(3)]
    for record in map(json.loads, _files("tests/records/s*-random-0[1-6].json")):
        seeds.append(as_toml(record["rules"]).encode())
    yield Target(seeds, Spoiler(seeds, "TOML", files.MAX_BYTES), read)


@contextmanager
def rules():
    def read(data):
        house = parsing.read_toml(data, partial(house_rules.check, games=GAMES))
        for id_, layer in house.items():
            game = GAMES.find(id_)
            play_a_little(game, house_rules.rules_of(game, layer), random.Random(data))

    seeds = _files("docs/**/house-rules.example.toml")
    for game in GAMES:
        if game.listed:
            every_rule = house_rules.written_out(house_rules.rules_of(game))
            seeds.append(as_toml({game.id: _without_nulls(every_rule)}).encode())
    for record in map(json.loads, _files("tests/records/[df]*.json")):
        if record.get("rules"):
            seeds.append(as_toml({record["game"]: record["rules"]}).encode())
    yield Target(seeds, Spoiler(seeds, "TOML", LARGEST), read)


def _without_nulls(data):
    if isinstance(data, dict):
        return {key: _without_nulls(value) for key, value in data.items() if value is not None}
    return list(map(_without_nulls, data)) if isinstance(data, list) else data


@contextmanager
def builds():
    seeds = _files("hardware/builds/*.toml")
    seeds.append(
        b'mux_base = 20\n[usb]\nturned = ["477A"]\nports = ["a"]\n[rules.duel]\nwounds = 3'
    )
    read = partial(parsing.read_toml, meaning=build.check_build)
    yield Target(seeds, Spoiler(seeds, "TOML", LARGEST), read)


@contextmanager
def imports():
    def read(data):
        play = Import(data).prepared(GAMES, tuple).play
        look_at(play)
        written = records.write_record(play.game.id, play.rules, [m.entry for m in play.moves])
        assert records.replay_record(written, GAMES).state == play.state, "it replays otherwise"

    seeds = []
    for record in map(json.loads, _files("tests/records/*.json", "tests/released/*/record-*")):
        seeds.append(json.dumps(record | {"entries": record["entries"][:40]}).encode())
    yield Target(seeds, Spoiler(seeds, "JSON", LARGEST), read)


@contextmanager
def musters():
    skirmish = files.read_tracker(shipped.text_of("skirmish").encode())

    def read(data):
        muster = parsing.read_json(data, partial(schema.convert, type_=Muster))
        armies.fitted(skirmish, muster.pieces)
        rules = files.check_tracker(armies.with_army(skirmish, "p1", muster.pieces))
        play_a_little(GAME, rules, random.Random(data))

    seeds = []
    for seat in ("p1", "p2"):
        seeds.append(msgspec.json.encode({"pieces": armies.army_of(skirmish, seat), "name": "Us"}))
    yield Target(seeds, Spoiler(seeds, "JSON", 2 * files.MAX_BYTES), read)


TARGETS = {
    "sum": sums,
    "tracker": trackers,
    "rules": rules,
    "build": builds,
    "record": imports,
    "army": musters,
    "backup": backups,
}
