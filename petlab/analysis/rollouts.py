"""Win chances, estimated by playing a position out many times."""

from collections.abc import Sequence

from petlab.bots.choosing import random_bot
from petlab.bots.seating import Lineup, Seating
from petlab.engine import SetupError
from petlab.engine.chance import stable_hash
from petlab.engine.errors import whole
from petlab.engine.game import Game
from petlab.engine.playout import Playout
from petlab.engine.referee import legal_move
from petlab.engine.views import ALL

MAX_DECISIONS = 100_000  # past this, bots are going round in circles inside a turn
MAX_ROLLOUTS = 100_000


def scores(winners: Sequence[int], players: int) -> list[float]:
    """Each seat's share of the win.

    >>> scores((0, 2), players=3)
    [0.5, 0.0, 0.5]
    """
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(players)]


class Sprint(Seating):
    """Bots that play a game to its end as fast as they can, making the moves that `step` would."""

    decisions = 0
    choices = 0  # decisions with two or more moves

    @property
    def is_random(self) -> bool:
        return all(bot is random_bot for bot in self.bots)

    def finish(self, game: Playout) -> None:
        is_random, apply = self.is_random, game.apply
        chances = [rng.random for rng in self._rngs]
        decisions = choices = 0
        try:
            while (decision := game.decision) is not None and decisions < MAX_DECISIONS:
                moves = decision.moves
                if decision.side and (aside := game.side_moves) and (cut := self._cut_in(game, aside, aside)):
                    seat, move = cut
                elif is_random and not decision.timed:
                    # A random bot reads nothing but its moves, so it can do without a view.
                    seat = decision.seat
                    move = moves[int(chances[seat]() * len(moves))]
                else:
                    seat = decision.seat
                    move = self._ask(game.glance(seat), seat, bodily=decision.timed)
                if not is_random and (seat != decision.seat or move not in moves):
                    seat, move = legal_move(game, move, seat, None)
                apply(seat, move)
                choices += len(moves) > 1 or move.by is not None
                decisions += 1
        finally:
            self.decisions, self.choices = decisions, choices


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
        playout, bots = game.sample(ALL, rollout_seed), Sprint(game.variant, bot, rollout_seed)
        if None in bots.bots:
            raise SetupError("A rollout needs a bot in every seat.")
        bots.finish(playout)
        winners = playout.outcome.winners if playout.outcome else ()
        for seat in winners:
            wins[seat] += 1 / len(winners)
    return [won / rollouts for won in wins]
