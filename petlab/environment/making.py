"""`petlab.env`, which can be imported where PettingZoo is not installed."""

from importlib.util import find_spec
from typing import Any

from petlab.engine import GameDefinition, SetupError
from petlab.games.starting import Cards, make_variant


def env(
    game: str | GameDefinition,
    players: int | None = None,
    *,
    deck: Cards = None,
    render_mode: str | None = None,
    **options: Any,
) -> Any:
    """A game as a PettingZoo AEC environment. Other keywords are its options.

    >>> from petlab.examples import pig
    >>> table = env(pig.GAME, goal=20)
    >>> table.reset(seed=1)
    >>> table.agent_selection, table.moves
    ('player_0', {1: <Move: roll>, 0: <Move: bank>})
    """
    if find_spec("pettingzoo") is None:
        raise SetupError("petlab.env needs PettingZoo: pip install 'petlab[env]'")
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from petlab.environment.aec import GameEnv

    return OrderEnforcingWrapper(GameEnv(make_variant(game, players, options, deck), render_mode))
