"""The games, a folder each. A folder that defines `GAME` is found by itself."""

import pkgutil
from importlib import import_module

from petlab.engine import GameDefinition
from petlab.engine.errors import SetupError, unknown

_BUILT_IN = tuple(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
_guests: dict[str, GameDefinition] = {}


def game_names() -> list[str]:
    return [*_BUILT_IN, *_guests]


def find_game(game: str | GameDefinition) -> GameDefinition:
    """A game's definition. One that is passed in is known by its name from then on, so its saves open."""
    if isinstance(game, GameDefinition):
        if game.name not in _BUILT_IN:
            _guests[game.name] = game
        return game
    if game in _BUILT_IN:
        definition: GameDefinition = import_module(f"{__name__}.{game}").GAME
        return definition
    if isinstance(game, str) and game in _guests:
        return _guests[game]
    raise SetupError(unknown("game", game, game_names()))
