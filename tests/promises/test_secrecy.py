"""Two tables play alike but for one seat's unrevealed answers. Nobody else can tell them apart."""

import logging
import random
import secrets
from contextlib import ExitStack
from types import SimpleNamespace
from zlib import crc32

import msgspec
import pytest
from msgspec.structs import replace

from companion.devices.link import Link
from companion.engine import chance, events
from companion.engine.entries import Answered
from companion.engine.past import exposure, labels
from companion.engine.records import write_record
from companion.errors import IllegalError, RefusedError
from companion.games import blueprints
from companion.games.duel.panel import DuelFace
from companion.games.tracker.commands import Call
from companion.server.app import create_app
from companion.server.site import Site
from companion.storage import sightings
from companion.table import draft
from companion.table.language import SetLanguage
from companion.table.shelf import Import, Rematch, Shelve, Start
from companion.table.sounds import signal
from companion.table.view import View
from tests.games.tracker.table import file_of
from tests.support import language, walk
from tests.support.process import CODE
from tests.support.rig import GAMES, TABLE, Rig
from tests.support.watching import Room

STEPS = 70
PATHS = ("/api/state", "/", "/fix", "/live?once", "/api/games")
HISTORY = ("/history", "/history/1", "/history/plays.csv")
STREAMS = ("/api/events", "/live")


def scene_of(view):
    """Return what every page and panel may draw from, but for the long lists that are lazy."""
    scene = view.state and view.state.scene
    return msgspec.json.encode(scene, enc_hook=lambda it: str(it) if isinstance(it, str) else None)


class World:
    """One table. Its opaque ids and dice come from a seed, so the bytes can be compared whole."""

    ids = None
    language = "en"  # of the box, which every panel, page and stream here follows

    def __init__(self, stack, folder, game, rules, keeper, seed, games=GAMES):
        self._ids = World.ids = random.Random(seed)
        self.keeper, self.rig = keeper, stack.enter_context(Rig(folder, games=games))
        self.rig.do(SetLanguage(self.language))
        self.rig.start(game, rules=rules, seated=False)
        others = [seat.id for seat in self.rig.table.view().seats if seat.id != keeper]
        self.rig.panel("table")
        self.rig.seat_pads(*others[:-1] or others)
        self.tokens = ["", self.rig.opened.access.join(CODE, "table")]
        if len(others) > 1:  # one opponent is on a phone, and has the table's rights too
            seat = others[-1]
            token = self.rig.opened.access.join(CODE, seat, self.tokens[1])
            caller, phone = self.rig.opened.access.caller(token), self.rig.phone
            if not self.rig.table.view(caller).holds(seat):  # its secrets need another's leave
                self.rig.sit(caller, [seat])
            self.rig.phone = lambda each: caller if each == seat else phone(each)
        self.rig.sit(self.rig.phone(keeper), [keeper])
        self.room = Room(self.rig, self.rig.hands)
        self._serve()

    def _serve(self):
        site = Site(self.rig.opened.access, clock=lambda: self.rig.now)
        self.client = create_app(site, blueprints()).test_client(use_cookies=False)

    def do(self, act, *arguments):
        World.ids = self._ids
        try:
            act(self.rig, *arguments)
        except RefusedError as refusal:
            return str(refusal)
        if act is restart:
            self._serve()
        return None

    def sent(self, step):
        """All that anyone but the keeper receives."""
        World.ids = self._ids
        yield "tunes", (self.room.heard(2.1), self.room.times)
        # Everybody hears the keeper's own phone too.
        yield "the keeper's sounds", signal(self.rig.table.view(self.rig.phone(self.keeper)))
        for hand in self.rig.hands:
            yield hand.caller.who, hand.port.frame
            yield "serial", serial_lines(hand.port.frame)
        yield "scene", scene_of(self.rig.table.view())
        token = self.tokens[step % 2]
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        records = (f"/api/games/{each.id}/record" for each in self.rig.table.history.games())
        for path in (*PATHS, *HISTORY, *records):
            yield path, self.client.get(path, headers=headers).data
        yield "a backup", self.backup()
        for path in (*STREAMS, "/live?page=table"):
            with self.client.get(path, headers=headers) as response:
                event = next(response.response)
            assert event.startswith(b"data: ")
            yield path, event

    def backup(self):
        """Return a phone's backup, or the refusal of one that nobody has allowed."""
        backups = self.rig.opened.backups
        backup = backups.prepare()
        try:
            return b"".join(backups.hand_out(backup))
        except RefusedError as refusal:
            backup.path.unlink()
            return str(refusal), backup.with_secrets

    @property
    def shelved(self):
        return self.rig.table.view().game_id != 1

    @property
    def play(self):
        """The game with the secrets, on the table or on the shelf."""
        if not self.shelved:
            self._play = self.rig.inside.play
        return self._play

    @property
    def entries(self):
        return [move.entry for move in self.play.moves]

    @property
    def secrets(self):
        return self.play.secrets


def serial_lines(frame):
    link = Link(0)
    nonce = link.speak(frame, 0).split()[3]
    text = b"pad 2 %s e661 0000abcd 1" % nonce
    start = b"!%02x %s" % (len(text) + 11, text)
    list(link.hear(b"%s %08x\n" % (start, crc32(start)), 0))
    assert link.token
    return link.speak(frame, 0)


def restart(rig, _):
    rig.restart()


def change_seat(rig, rng):
    seat = rng.choice(rig.table.view().seats).id
    holder = rig.holder(seat)
    rig.free(seat)
    rig.sit(holder, [seat])


def shelve(rig, rng):
    """For another game, for the same one as anyone could download it, or for none."""
    view = rig.table.view()
    record = rig.table.history.record(view.game_id)
    rig.do(rng.choice((Start("duel"), Rematch(), Import(record), Shelve())))


def resume(rig, _):
    rig.resume(1)


def amend_to_a_skill(rig, rng):
    """A refusal must not tell the table whether the hero has it."""
    for wrong in rig.table.view(TABLE).amendable[: rng.randint(1, 4)][-1:]:
        rig.amend(wrong.entry, rng.choice(("ready", "endure", "execute", "reversal")))


UPSETS = (*walk.SLIPS, restart, change_seat, amend_to_a_skill, shelve, shelve)


def differing(worlds):
    one, other = (world.entries for world in worlds)
    return [at for at, pair in enumerate(zip(one, other, strict=True)) if pair[0] != pair[1]]


def asks_apart(worlds):
    return {worlds[0].entries[at].ask for at in differing(worlds)}


def answer_apart(worlds, rng):
    """The keeper's secrets differ wherever they can. Every other answer is the same in both."""
    seat, _ = rng.choice(worlds[0].rig.waiting)
    one, other = (world.rig.asked(seat)[1].question for world in worlds)
    in_round = [at for at in differing(worlds) if not worlds[0].secrets[at].needed]
    if one.reveals and one.ask != "hint" and in_round:
        return [(walk.undo, None)] * 2  # or the secret would rightly be out
    shared = replace(one, options=tuple(each for each in one.options if each in other.options))
    answers = [walk.pick(shared, rng)] * 2
    if one.ask == "skills":
        answers = [2, 2]
    keeps = seat == worlds[0].keeper and one.private and not one.reveals
    if keeps and (one.ask in ("skill", "mission") or rng.random() < 0.5):
        hidden = ([o.value for o in each.options if not o.announced] for each in (one, other))
        answers = [rng.choice(next(hidden))]
        answers.append(rng.choice([value for value in next(hidden) if value != answers[0]]))
    return [(Rig.answer, seat, given) for given in answers]


def next_acts(worlds, rng, covered):
    """Each kind of secret goes to the shelf as soon as it differs, which chance would seldom do."""
    if worlds[0].shelved:
        return [(rng.choice((resume, resume, restart)), None)] * 2
    if worlds[0].rig.state.winner:
        return [(walk.undo, None)] * 2
    fresh = asks_apart(worlds) - covered
    if fresh or (worlds[0].secrets and rng.random() < 0.2):
        act, seed = shelve if fresh else rng.choice(UPSETS), rng.random()
        return [(act, random.Random(seed)) for _ in worlds]
    return answer_apart(worlds, rng)


def compare(tmp_path, caplog, game, rules, keeper, opening, seed):
    """Gives the asks that were secretly different both on the table and on the shelf."""
    rng, covered = random.Random(seed), set()
    with ExitStack() as stack:
        worlds = [World(stack, tmp_path / name, game, rules, keeper, seed) for name in "ab"]
        for world in worlds:
            world.do(Rig.play, opening)
        for step in range(STEPS):
            sent = []
            for world, act in zip(worlds, next_acts(worlds, rng, covered), strict=True):
                caplog.clear()
                sent.append(
                    [("a refusal", world.do(*act)), *world.sent(step), ("the log", caplog.text)]
                )
            apart = differing(worlds)
            if not all(at in world.secrets for at in apart for world in worlds):
                break  # the rules have revealed one
            leaks = [one[0] for one, other in zip(*sent, strict=True) if one != other]
            assert not leaks, f"It leaks through {leaks}."
            covered |= asks_apart(worlds) if worlds[0].shelved else set()
    return covered


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "companion")
    monkeypatch.setattr(World, "ids", random.Random(0))
    monkeypatch.setattr(secrets, "token_bytes", lambda size: World.ids.randbytes(size))
    monkeypatch.setattr(secrets, "randbelow", lambda limit: World.ids.randrange(limit))
    luck = SimpleNamespace(choice=lambda cards: World.ids.choice(cards))
    monkeypatch.setattr(chance, "randomness", luck)


TWO_HEROES = "table=cards table=2"
FIRST_ROUND = f"{TWO_HEROES} table=heroes hero1=no"
CASES = {
    "own board": ("duel", {}, "gandalf", "table=own", {"attack", "defence"}),
    "tracked board": ("duel", {"dice": "real"}, "saruman", "table=tracked", {"attack", "defence"}),
    "a hero": ("finale", {"shadow_pool": 40}, "hero1", FIRST_ROUND, {"skill", "card"}),
    "open cards": ("finale", {"secret_cards": False}, "hero2", FIRST_ROUND, {"skill"}),
    "Sauron": ("finale", {"shadow_pool": 40}, "sauron", FIRST_ROUND, {"card"}),
    "a mission": ("finale", {}, "sauron", f"{TWO_HEROES} table=neither", {"mission"}),
}


def test_a_second_language_tells_no_more(tmp_path, caplog, monkeypatch):
    made_up = language.install(monkeypatch)
    monkeypatch.setattr(World, "language", language.MADE_UP)
    test_everyone_else_is_sent_the_same_bytes(tmp_path, caplog, "own board")
    assert (None, "Sealed", None) in made_up.asked


@pytest.mark.parametrize("case", CASES)
def test_everyone_else_is_sent_the_same_bytes(tmp_path, caplog, case):
    *setting, wanted = CASES[case]
    covered = set()
    for seed in range(16):
        covered |= compare(tmp_path / str(seed), caplog, *setting, seed)
        if covered >= wanted:
            return
    raise AssertionError(f"The plays never differed in {wanted - covered}.")


ENDINGS = {"wizards.saruman.wounds_left": 0, "shadow": 0, "winner": None}
TO_THE_END = {
    **{name: case[:4] for name, case in CASES.items() if name != "open cards"},
    **{  # the shipped trackers in which two worlds can agree on everything but a pick
        id_: ("tracker", file_of(id_), "p1", "p1=next" if id_ == "command-cards" else "")
        for id_ in ("toolbox", "power-dial", "dungeon", "battle-plans", "dials", "command-cards")
    },
}
SHORT = {"duel": {"wounds": 4}, "finale": {"shadow_pool": 3}, "tracker": {}}


def end(rig):
    """Decide the game by a correction, if it has come far enough to take one."""
    for field in rig.table.view(TABLE).correctable:
        if field.path in ENDINGS:
            return rig.correct(field.path, field.options[0].value)
    raise IllegalError("It is still being set up.")


def call_a_pick(rig):
    rig.do(Call(next(iter(rig.state.scene.picks)), tuple(rig.state.scene.names)))


def end_at_every_step(tmp_path, game, rules, keeper, opening, seed):
    """Gives how many endings had a secret behind them that differed between the worlds."""
    rng, hidden = random.Random(seed), 0
    with ExitStack() as stack:
        rules = rules | SHORT[game]
        worlds = [World(stack, tmp_path / name, game, rules, keeper, seed) for name in "ab"]
        for world in worlds:
            world.do(Rig.play, opening)
        for step in range(STEPS // 2):
            if worlds[0].rig.state.winner:
                break
            asks = {ask for _, ask in worlds[0].rig.waiting}
            comes_unasked = any("pick" in each for each in rules.get("steps", ()))
            must_call = game == "tracker" and asks <= {"next"} and not comes_unasked
            acts = [(call_a_pick,)] * 2 if must_call else answer_apart(worlds, rng)
            for world, act in zip(worlds, acts, strict=True):
                assert not world.do(*act)
            apart, before = differing(worlds), [world.entries for world in worlds]
            if not all(at in world.secrets for at in apart for world in worlds):
                break  # the rules have revealed one
            refusals = [world.do(end) for world in worlds]
            for one, other in zip(*(list(world.sent(step)) for world in worlds), strict=True):
                assert one == other, f"It leaks through {one[0]}."
            for world, refusal, entries in zip(worlds, refusals, before, strict=True):
                assert refusal or not world.do(Rig.undo)
                assert world.entries == entries
            hidden += bool(apart and not any(refusals))
    return hidden


@pytest.mark.parametrize("case", TO_THE_END)
def test_ending_downloading_and_undoing_at_every_step_tells_nothing(tmp_path, case):
    for seed in range(8):
        hidden = end_at_every_step(tmp_path / str(seed), *TO_THE_END[case], seed)
        if hidden or case == "a mission":  # no game can be ended while its missions are sealed
            return
    raise AssertionError("No game was ended with a secret in it.")


def test_a_record_that_is_whole_once_decided_is_found(tmp_path, monkeypatch):
    real = exposure.first_secret
    monkeypatch.setattr(exposure, "first_secret", lambda p, s: None if s.winner else real(p, s))
    with pytest.raises(AssertionError, match="It leaks through /api/games/1/record"):
        for seed in range(8):
            end_at_every_step(tmp_path / str(seed), *TO_THE_END["own board"], seed)


def leak_in_the_undo_label(monkeypatch):
    monkeypatch.setattr(labels, "of_move", lambda _, move: labels.ActionName(str(move.entry)))


def leak_in_a_picture(monkeypatch):
    real, spied = View.__init__, {}

    def spying(self, snapshot, caller):
        real(self, snapshot, caller)
        spied[id(self.state)] = snapshot.play and snapshot.play.state.choices.get(
            ("gandalf", "attack")
        )

    monkeypatch.setattr(View, "__init__", spying)
    monkeypatch.setattr(DuelFace, "headline", lambda _, state, seat: str(spied[id(state)]))


def leak_in_a_shelved_record(monkeypatch):
    real = events.Shelved
    monkeypatch.setattr(draft, "events", SimpleNamespace(**vars(events)))
    monkeypatch.setattr("companion.table.draft.events.Shelved", lambda _: real(None))


def leak_in_a_backup(monkeypatch):
    monkeypatch.setattr(sightings, "_has_secrets", lambda *_: False)


PLANTS = {
    "a backup": leak_in_a_backup,
    "/live": leak_in_the_undo_label,
    "serial": leak_in_a_picture,
    "/api/games/1/record": leak_in_a_shelved_record,
}


@pytest.mark.parametrize("channel", PLANTS)
def test_a_planted_leak_is_found(tmp_path, caplog, monkeypatch, channel):
    PLANTS[channel](monkeypatch)
    with pytest.raises(AssertionError, match=f"It leaks through .*{channel}"):
        for seed in range(4):
            compare(tmp_path / str(seed), caplog, *CASES["own board"][:4], seed)


@pytest.mark.parametrize("shelved", [False, True])
def test_a_choice_that_came_sealed_in_a_record_is_shown_to_nobody(tmp_path, shelved):
    with ExitStack() as stack:
        sent = []
        for name, attack in (("a", "3/0"), ("b", "0/3")):
            world = World(stack, tmp_path / name, "duel", {}, "gandalf", 0)
            answers = ("table", "board", "own"), ("saruman", "palantir", "neither")
            entries = [Answered(*each) for each in (*answers, ("gandalf", "attack", attack))]
            assert not world.do(Rig.do, Import(write_record("duel", {}, entries)))
            assert ("gandalf", "defence") in world.rig.waiting
            if shelved:
                world.do(Rig.rematch)
            own = world.rig.table.view(world.rig.phone("gandalf"))
            sent.append([*world.sent(0), *world.sent(1), own.secrets])
        assert sent[0] == sent[1]
