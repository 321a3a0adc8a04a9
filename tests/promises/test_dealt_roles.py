"""The engine keeps a dealt role and a game's own secret entries, as it keeps a sealed answer."""

import json
from contextlib import ExitStack

import pytest

from companion.engine import chance
from companion.engine.records import replay_record
from companion.errors import ForbiddenError, IllegalError
from companion.server.view_json import view_json
from companion.table.answers import SHOW_ALL, Enter
from companion.table.shelf import Shelve
from tests.promises.test_secrecy import World, restart, seeded_ids  # noqa: F401 (a fixture)
from tests.support.masks import NAMES, WITH_MASKS, MasksGame
from tests.support.rig import Rig

LOOK = " ".join(f"{seat}=yes" for seat in NAMES)
KEEPERS = ("p1", "p2")


class Stacked:
    """Deals the first two seats these roles, and the rest in the order of the deck."""

    def __init__(self, *roles):
        self.roles = roles

    def choice(self, cards):
        dealt = len(NAMES) - len(cards)
        wanted = self.roles[dealt] if dealt < len(self.roles) else "citizen"
        return next((card for card in cards if card.value == wanted), cards[0])


def whisper(rig, words, by="p1"):
    rig.do(Enter({"whisper": words, "seat": "p1", "to": "p2"}), rig.phone(by))


def leaks(tmp_path, monkeypatch):
    """In one world p1 is a citizen who whispers one thing. In the other p1 is a spy."""
    script = [
        [(whisper, "trust me"), (whisper, "they suspect")],
        *([(Rig.undo,), (Rig.redo,), (restart, None), (Rig.do, Shelve()), (Rig.resume, 1)]),
        *(
            [
                (Rig.play, LOOK),
                (Rig.play, "table=spy"),
                (Rig.rematch,),
                (Rig.resume, 1),
                (Rig.undo,),
            ]
        ),
    ]
    with ExitStack() as stack:
        worlds, found = [], set()
        for name, roles in (("a", ("citizen", "spy")), ("b", ("spy", "citizen"))):
            monkeypatch.setattr(chance, "randomness", Stacked(*roles))
            worlds.append(World(stack, tmp_path / name, "masks", {}, "p1", 1, WITH_MASKS))
            # Spies know each other, so they are keepers too.
            for seat in ("p2", "p9", "p10"):
                worlds[-1].do(Rig.free, seat)
                worlds[-1].rig.phone = Rig.phone.__get__(worlds[-1].rig)
                worlds[-1].do(Rig.sit, worlds[-1].rig.phone(seat), [seat])
        for step, act in enumerate(script):
            sent = []
            for world, own in zip(worlds, act if isinstance(act, list) else [act] * 2, strict=True):
                assert not world.do(*own)
                sent.append(list(world.sent(step)))
            found |= {one[0] for one, other in zip(*sent, strict=True) if one != other}
        return found


def test_nobody_else_can_tell_two_deals_or_two_whispers_apart(tmp_path, monkeypatch):
    assert not leaks(tmp_path, monkeypatch)


def test_a_role_that_is_not_listed_as_sealed_is_found_in_the_record(tmp_path, monkeypatch):
    monkeypatch.setattr(MasksGame, "sealed", lambda game, state: ())
    assert "/api/games/1/record" in leaks(tmp_path, monkeypatch)


@pytest.fixture
def dealt(tmp_path, monkeypatch):
    monkeypatch.setattr(chance, "randomness", Stacked("spy", "citizen"))
    with Rig(tmp_path, games=WITH_MASKS) as rig:
        rig.start("masks")
        yield rig


def seen_by(rig, seat):
    return json.loads(view_json(rig.table.view(rig.phone(seat))))


def test_each_seat_is_shown_its_own_secrets(dealt):
    whisper(dealt, "hello")
    assert seen_by(dealt, "p1")["private"] == {
        "p1": {"role": "spy", "fellows": ["p1", "p9", "p10"]}
    }
    assert "Player 1 is a spy." in seen_by(dealt, "p1")["log"]
    heard = [seat for seat in NAMES if "Whispered: hello." in seen_by(dealt, seat)["log"]]
    assert heard == list(KEEPERS)


def test_a_games_own_entry_is_only_for_those_whom_it_allows(dealt):
    with pytest.raises(ForbiddenError):
        whisper(dealt, "it was not me", by="p3")
    with pytest.raises(ForbiddenError):
        dealt.do(Enter({"draw": "roles", "seat": "p1", "card": "spy"}))


def test_a_team_wins_and_show_all_tells_the_whole_story(dealt):
    whisper(dealt, "hello")
    dealt.play(f"{LOOK} table=spy")
    history = dealt.table.history
    assert history.told(1).game.summary.victors == ()
    dealt.do(SHOW_ALL)
    dealt.restart()
    told = dealt.table.history.told(1)
    assert told.game.summary.victors == ("p1", "p9", "p10")
    assert {"Player 10's role was Spy.", "Whispered: hello."} <= set(told.story)
    assert (
        replay_record(dealt.table.history.record(1), WITH_MASKS).public == dealt.inside.play.public
    )


class LateDeal(MasksGame):
    """Deals only once somebody has answered, so that an undo can take the deal back."""

    def owed_draw(self, state):
        return super().owed_draw(state) if state.looked else None

    def private(self, state, seat):
        return None


def test_an_undone_deal_is_told_for_good_and_redo_brings_the_same_one(tmp_path, monkeypatch):
    monkeypatch.setitem(WITH_MASKS.by_id, "masks", LateDeal())
    monkeypatch.setattr(chance, "randomness", Stacked("spy"))
    with Rig(tmp_path, games=WITH_MASKS) as rig:
        rig.start("masks", "p1=yes")
        with pytest.raises(IllegalError, match="drawn since"):
            rig.take_back("p1")
        monkeypatch.setattr(chance, "randomness", Stacked("citizen"))
        rig.undo()
        rig.redo()
        assert rig.inside.play.state.roles["p1"] == "spy"
        rig.undo()
        rig.play("p1=yes")
        assert rig.inside.play.state.roles["p1"] == "citizen"
        line = f"An undone role was seen by {', '.join(NAMES.values())}."
        assert line in rig.table.history.told(1).story
