"""House rules that are kept under a name, to start a game with."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from companion.engine import events, house_rules
from companion.engine.house_rules import Layer, Preset
from companion.errors import IllegalError, MissingError
from companion.storage.journal import Journal
from companion.storage.names import plainly
from companion.table.draft import Command, Draft
from companion.table.shelf import Start
from companion.text import ids
from companion.text.messages import msg

# The stored name of the preset that starting a game with any other rules leaves behind.
LAST = "Last used"

MOST = 30  # for each game


def find(presets: Iterable[Preset], game: str, name: str) -> Preset | None:
    """Return the preset with that very name, or else with another spelling of it."""
    same_game = {each.name: each for each in presets if each.game == game}
    alike = (same_game[each] for each in same_game if _folded(each) == _folded(name))
    return same_game.get(name) or next(alike, None)


def _folded(name: str) -> str:
    return ids.fold(plainly(name))


def load(journal: Journal) -> tuple[Preset, ...]:
    with journal.transaction():  # which puts any complaint about their shape into words
        return msgspec.convert(journal.setting("presets") or (), tuple[Preset, ...])


class StartWith(Command, frozen=True):
    """Start a game, and remember its rules for the next visit."""

    game: str
    rules: Layer
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        Start(self.game, self.rules).carry_out(draft)
        last = [Preset(self.game, LAST, self.rules)] if self.rules else []
        _keep(draft, [*last, *_without(draft, self.game, LAST)])


class SavePreset(Command, frozen=True):
    preset: Preset
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        game, name = self.preset.game, self.preset.name
        others = _without(draft, game, name)
        if sum(each.game == game and each.name != LAST for each in others) >= MOST:
            raise IllegalError(
                msg("A game has {most} presets at most; delete one first.", most=MOST)
            )
        old = find(draft.now.presets, game, name)
        if old and old.rules != self.preset.rules:
            draft.costs.append(msg("This replaces the preset {name}.", name=ids.quote(old.name)))
        _keep(draft, [*others, self.preset])


class DeletePreset(Command, frozen=True):
    game: str
    name: str
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        old = find(draft.now.presets, self.game, self.name)
        if not old:
            raise MissingError(msg("That preset has gone already."))
        draft.costs.append(
            msg("This deletes the preset {name} for good.", name=ids.quote(old.name))
        )
        _keep(draft, _without(draft, self.game, self.name))


class MakeUsual(Command, frozen=True):
    """Make these a game's usual rules, which every way of starting it heeds, as with switches."""

    game: str
    rules: Layer  # over the usual ones until now
    for_host = True

    def carry_out(self, draft: Draft) -> None:
        game, house = draft.games.find(self.game), draft.house.get(self.game, {})
        usual, wanted = draft.offers.rules(game), draft.offers.rules(game, self.rules)
        layer = house_rules.between(house_rules.rules_of(game, house), wanted)
        draft.now = replace(draft.now, switched=draft.now.switched | {game.id: layer})
        _keep(draft, _without(draft, game.id, LAST))
        if draft.now.match and draft.play.game is game:
            draft.record(events.Flipped(tuple(house_rules.between(usual, wanted))))


def _without(draft: Draft, game: str, name: str) -> list[Preset]:
    old = find(draft.now.presets, game, name)
    return [each for each in draft.now.presets if each is not old]


def _keep(draft: Draft, kept: Iterable[Preset]) -> None:
    draft.now = replace(draft.now, presets=tuple(kept))
