"""The rules of every game: pure functions over frozen data."""

from typing import Any

from companion.games import duel, finale
from companion.games.game import Game

GAMES: dict[str, Game[Any, Any]] = {game.id: game for game in (duel.GAME, finale.GAME)}
