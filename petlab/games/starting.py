"""The three ways to get a game: deal one, describe one, or open a saved one."""

import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache
from os import PathLike
from typing import Any

from petlab.engine import Deck, GameDefinition, SetupError
from petlab.engine.errors import SaveError, shorten, unknown
from petlab.engine.game import Game
from petlab.engine.options import validated
from petlab.engine.record import Record, read_record
from petlab.engine.replay import from_record, load_game
from petlab.engine.variant import Variant
from petlab.games import find_game
from petlab.games.decks import read_cards
from petlab.sheets import CardFile

Cards = Deck | str | PathLike[str] | None

_SIMPLE = (bool, int, float, str, type(None))


def make_variant(
    game: str | GameDefinition, players: int | None, options: Mapping[str, Any], deck: Cards = None
) -> Variant:
    definition = find_game(game)
    if deck is not None and not isinstance(deck, Deck):
        deck = load_deck(definition, deck)
    if deck is None and all(type(value) in _SIMPLE for value in (players, *options.values())):
        return _stock_variant(definition, players, **options)
    return Variant(definition, players, options, deck)


# Checking a set-up and numbering its cards costs as much as a short game does.
@lru_cache(maxsize=32, typed=True)
def _stock_variant(definition: GameDefinition, players: int | None, /, **options: Any) -> Variant:
    return Variant(definition, players, options)


def new_game(
    game: str | GameDefinition,
    players: int | None = None,
    seed: int | None = None,
    *,
    deck: Cards = None,
    names: Sequence[str] | None = None,
    **options: Any,
) -> Game:
    """Deal a game. Other keywords are its options.

    >>> new_game("petopolis", players=3, seed=7, hand_size=4)
    <Petopolis for 3, turn 1, in progress>
    """
    if players is None and isinstance(names, list | tuple):
        players = len(names)
    return Game(make_variant(game, players, options, deck), seed, names=names)


def scenario(
    game: str | GameDefinition,
    name: str | None = None,
    *,
    players: int | None = None,
    seed: int = 0,
    deck: Cards = None,
    names: Sequence[str] | None = None,
    moves: Sequence[str] | None = None,
    played: bool = False,
    **keywords: Any,
) -> Game:
    """Start from a position: one that the game ships by `name`, one described by keywords, or both.

    Keywords may also be options. `moves` are made at once; `played` plays a named scenario to its point.

    >>> scenario("petopolis", hands=[["Rockslide"], []], pets=[["Cheetah"], ["Snake"]]).decision.seat
    0
    """
    definition = find_game(game)
    if definition.arrange is None:
        raise SetupError(f"{definition.title} has no scenarios: its definition has no `arrange`.")
    if name is not None:
        named = definition.scenario(name)
        keywords = {**named.position, **named.options, **keywords}
        players = named.players if players is None else players
        moves = [*named.moves, *(named.ending if played else ())] if moves is None else moves
    elif played:
        raise SetupError("Only a named scenario can be `played`. Give `moves` instead.")
    if not isinstance(moves, list | tuple | None):
        raise SetupError(f"A scenario's moves are a list of texts, not {shorten(moves)}.")

    parts, switches = definition.position.model_fields, definition.options.model_fields
    if strange := [key for key in keywords if key not in parts and key not in switches]:
        raise SetupError(unknown("part of a scenario, or option,", strange[0], [*parts, *switches]))
    position = validated(
        definition.position, {key: keywords[key] for key in keywords if key in parts}, "part"
    )
    if players is None and position.seats():
        players = max(position.seats(), definition.players[0])
    variant = make_variant(
        definition, players, {key: keywords[key] for key in keywords if key not in parts}, deck
    )
    started = Game(variant, seed, position, names)
    for move in moves or ():
        started.play(move)
    return started


def load(source: str | PathLike[str] | bytes, game: GameDefinition | None = None) -> Game:
    """Open a saved game, from its path or its bytes. One of your own games needs its definition."""
    if game is None:
        loaded = load_quietly(source)
    else:
        definition, record = find_game(game), read_record(source)
        if record.game != definition.name:
            raise SaveError(f"The file is a game of {shorten(record.game)}, not of {definition.name!r}.")
        loaded = from_record(record, definition)
    if loaded.divergence:
        warnings.warn(f"{loaded.divergence} See game.divergence.transcript.", stacklevel=2)
    return loaded


def load_quietly(source: str | PathLike[str] | bytes | Record) -> Game:
    """For pages and commands, which show where a replay parts instead of warning of it."""
    return load_game(source, find_game)


def load_deck(
    game: str | GameDefinition, source: str | PathLike[str] | None = None, *, tabs: Sequence[str] = ()
) -> Deck:
    """Read a game's cards from a spreadsheet, or with no file get those that it comes with.

    `tabs` names the tabs to read, which are joined. It warns of all that was ignored or assumed.

    >>> load_deck("petopolis")["Snake"].source
    'rulebook'
    """
    definition = find_game(game)
    if source is not None:
        return read_cards(CardFile(definition, source), tabs).with_a_warning()
    if tabs:
        raise SetupError("`tabs` chooses among the tabs of a file, but none was given.")
    return definition.stock
