"""Bots that play many samples in a row."""

from petlab.bots.loop import BotLoop
from petlab.engine import Move
from petlab.engine.definition import Bot
from petlab.engine.playout import Playout
from petlab.engine.referee import legal_move
from petlab.engine.variant import Variant


class RolloutBots(BotLoop):
    """One bot in every seat."""

    def __init__(self, variant: Variant, bot: Bot) -> None:
        super().__init__(variant, [bot] * variant.players, seed=0)

    def restart(self, seed: int) -> None:
        for seat, rng in enumerate(self._rngs):
            rng.seed(seed + seat + 2)  # a redeal uses `seed` and the next
            self._let_pass[seat] = -1

    def let_pass(self, playout: Playout, seat: int) -> None:
        """The seat has declined to cut in here."""
        self._let_pass[seat] = playout.number(seat)

    def timed(self, playout: Playout, seat: int, move: Move) -> Move:
        """A move in a race, as quick as a bot would make it."""
        if self._manners is None:
            return move
        return self._manners(lambda view, rng: move, playout.glance(seat), self._rngs[seat])

    def next_legal_move(self, playout: Playout) -> tuple[int, Move]:
        chosen = self.next_move(playout)
        assert chosen is not None
        return legal_move(playout, chosen[1], chosen[0])
