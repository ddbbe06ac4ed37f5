"""Win chances, estimated by playing a position out many times."""

from collections.abc import Sequence

from petlab.bots.seating import Lineup, Seating
from petlab.engine import SetupError
from petlab.engine.chance import stable_hash
from petlab.engine.errors import whole
from petlab.engine.game import Game
from petlab.engine.views import ALL

MAX_ROLLOUTS = 100_000


def scores(winners: Sequence[int], players: int) -> list[float]:
    """Each seat's share of the win.

    >>> scores((0, 2), players=3)
    [0.5, 0.0, 0.5]
    """
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(players)]


def win_chances(game: Game, rollouts: int = 100, bot: Lineup = "random", seed: int = 0) -> list[float]:
    """Each seat's share of the wins when bots play on from here, with face-down piles shuffled afresh.

    Hands stay as they are, so this is an onlooker's estimate: never show it to a player in mid-game.
    The chances add up to less than 1 if some rollouts end with no winner.

    >>> import petlab
    >>> chances = win_chances(petlab.new_game("petopolis", players=3, seed=7), rollouts=4)
    >>> len(chances), sum(chances)
    (3, 1.0)
    """
    rollouts = whole(rollouts, "`rollouts`", 1, MAX_ROLLOUTS)
    if game.outcome:
        return scores(game.outcome.winners, game.players)
    wins = [0.0] * game.players
    for rollout in range(rollouts):
        rollout_seed = stable_hash("rollout", seed, rollout)
        playout, bots = game.sample(ALL, rollout_seed), Seating(game.variant, bot, rollout_seed)
        if None in bots.bots:
            raise SetupError("A rollout needs a bot in every seat.")
        bots.run(playout)
        winners = playout.outcome.winners if playout.outcome else ()
        for seat in winners:
            wins[seat] += 1 / len(winners)
    return [won / rollouts for won in wins]
