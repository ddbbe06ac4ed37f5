"""The games, a folder each. A folder that defines `GAME` is found by itself."""

import os
import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from petlab.engine import GameDefinition
from petlab.engine.errors import SetupError, unknown
from petlab.games import own

_BUILT_IN = tuple(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
_own_games: dict[str, GameDefinition] = {}


def game_names() -> list[str]:
    """Every game that can be found, in the order that pages list them."""
    return sorted([*_BUILT_IN, *_guests()], key=lambda name: find_game(name).order)


def find_game(game: str | GameDefinition) -> GameDefinition:
    """A game's definition. One that is passed in is known by its name from then on, so its saves open."""
    if isinstance(game, GameDefinition):
        if game.name not in _BUILT_IN:
            _own_games[game.name] = game
        return game
    if game in _BUILT_IN:
        definition: GameDefinition = import_module(f"{__name__}.{game}").GAME
        return definition
    if isinstance(game, str) and game in _guests():
        return _own_games[game]
    raise SetupError(unknown("game", game, [*_BUILT_IN, *_own_games]))


@cache
def offer_game_file(path: Path) -> None:
    """Make the games in a file known by name."""
    for definition in own.load_game_file(path):
        if definition.name in _BUILT_IN:
            raise SetupError(
                f"{path.name} names its game {definition.name!r}, as petlab's own is. Rename it."
            )
        find_game(definition)


def _guests() -> dict[str, GameDefinition]:
    for path in filter(None, os.environ.get(own.VARIABLE, "").split(os.pathsep)):
        offer_game_file(Path(path))
    return _own_games
