"""The games, a folder each. A folder that defines `GAME` is found by itself."""

import os
import pkgutil
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path

from petlab.engine import GameDefinition
from petlab.engine.errors import SetupError, unknown
from petlab.engine.words import listed
from petlab.games import own

BUILT_IN = tuple(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
_own_games: dict[str, GameDefinition] = {}


def game_names() -> list[str]:
    """Every game that can be found, in the order that pages list them."""
    return sorted([*BUILT_IN, *_guests()], key=lambda name: find_game(name).order)


def find_game(game: str | GameDefinition) -> GameDefinition:
    """A game's definition. One that is passed in is known by its name from then on, so its saves open."""
    if isinstance(game, GameDefinition):
        if game.name not in BUILT_IN:
            _own_games[game.name] = game
        return game
    if game in BUILT_IN:
        definition: GameDefinition = import_module(f"{__name__}.{game}").GAME
        return definition
    if isinstance(game, str) and game in _guests():
        return _own_games[game]
    raise SetupError(unknown("game", game, [*BUILT_IN, *_own_games]))


def open_game(name_or_file: str | PathLike[str]) -> GameDefinition:
    """A game by its name, or from the `.py` or notebook that defines it; `FILE:NAME` picks one of several.

    This runs the file. So it is for what a designer types, and never for a saved game or an address.
    """
    text = os.fspath(name_or_file)
    if (named := own.file_and_name(text)) is None:
        if text not in (*BUILT_IN, *_guests()) and text and Path(text).is_dir():
            raise SetupError(f"{text} is a folder. Give the game's file, such as {Path(text, 'game.py')}.")
        return find_game(text)
    path, name = named
    games = {game.name: game for game in _games_in(path)}
    if not name and len(games) > 1:
        raise SetupError(f"{path.name} has the games {listed(games)}. Say which, as in {text}:{min(games)}.")
    if name and name not in games:
        raise SetupError(f"In {path.name}: {unknown('game', name, games)}")
    return games[name or min(games)]


@cache
def offer_game_file(path: Path) -> None:
    """Make the games in a file known by name."""
    _games_in(path)


def _games_in(path: Path) -> list[GameDefinition]:
    games = own.load_game_file(path)
    for definition in games:
        if definition.name in BUILT_IN:
            raise SetupError(
                f"{path.name} names its game {definition.name!r}, as petlab's own is. Rename it."
            )
        find_game(definition)
    return games


def _guests() -> dict[str, GameDefinition]:
    for path in filter(None, os.environ.get(own.VARIABLE, "").split(os.pathsep)):
        offer_game_file(Path(path))
    return _own_games
