"""An information-set Monte Carlo tree search, which plays any game from one seat's view.

Each round deals the hidden cards afresh and tries every move still in the running on that same deal, so
that luck cancels out. Moves that fall behind drop out. The game's heuristic, if it has one, plays the
rollouts, and its own move stands unless the evidence is against it.
"""

from copy import copy
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import NamedTuple

from petlab.bots.judging import are_chances
from petlab.bots.tree import Tree
from petlab.engine import Move, View
from petlab.engine.chance import stable_hash
from petlab.engine.errors import whole

MAX_ITERATIONS = 1_000_000
# The usual budget, in simulated moves: unlike seconds, they are the same on every machine.
USUAL_MOVES = 1200
USUAL_ROUND_MOVES = 5000  # in a game of rounds, each rollout plays one out; hints get half as much again
USUAL_RANDOM_MOVES = 8000  # without a heuristic, a move costs far less
# Unless `evaluate` can be trusted soon, rollouts are long and noisy, and it pays to take more. That budget
# counts every move on each menu, so that a game of short menus gets the most.
USUAL_WEIGHED = 10_000
FEWEST_ROUNDS = 3  # before any move drops out
HINTS_KEPT = 3  # moves that stay in the running, so that their chances are worth showing

# What is believed before any rollout: another move is a little worse than the heuristic's, give or take.
HANDICAP = 0.02
SPREAD = 0.04
DECIDED = 0.015  # a game of rounds that is this close to won or lost is not worth a thought
GUESS_ERROR = 0.05  # of a calibrated `evaluate`, in one position
UNSEEN_NOISE = 0.05  # rollouts that happen to agree do not prove that all would


class Hint(NamedTuple):
    """A move, and the estimated chance of winning after it if bots play on."""

    move: Move
    chance: float


@dataclass(frozen=True)
class SearchBot:
    iterations: int | None = None

    @property
    def __name__(self) -> str:
        return "search" if self.iterations is None else f"search:{self.iterations}"

    def __call__(self, view: View, rng: Random) -> Move:
        if len(view.moves) == 1:
            return view.moves[0]
        return _Search(view, rng, self.iterations, kept=1).run()[0].move


def search_bot(iterations: int | str | None = None) -> SearchBot:
    """The search, with at most this many rollouts a move. Left out, it is what takes up to a second or so.

    >>> import petlab
    >>> game = petlab.play_out(petlab.new_game("mewmew", players=2, seed=1), [search_bot(10), "random"])
    >>> game.decision is None
    True
    """
    if iterations is None:
        return SearchBot()
    return SearchBot(whole(iterations, "A search's iterations", 1, MAX_ITERATIONS))


def hints(view: View, iterations: int | None = None, seed: int = 0) -> list[Hint]:
    """The moves that the search tried, best first; none if the seat is not being asked.

    >>> import petlab
    >>> game = petlab.new_game("petopolis", players=2, seed=7)
    >>> best, *others = hints(game.glance(0), iterations=30)
    >>> best.move in game.decision.moves and all(best.chance >= other.chance for other in others)
    True
    """
    if not view.moves:
        return []
    return _Search(view, Random(seed), search_bot(iterations).iterations, HINTS_KEPT).run()


class _Search:
    def __init__(self, view: View, rng: Random, iterations: int | None, kept: int) -> None:
        heuristic = view.variant.definition.heuristic
        # With a heuristic, `rng` is used just as that would use it alone. The two bots then play
        # the same game until they disagree, which makes a match between them far less noisy.
        self.seed = stable_hash("search", str((copy(rng) if heuristic else rng).random()), view.number)
        self.favourite = _among(view.moves, heuristic(view, rng)) if heuristic else None
        self.tree = Tree(view)
        self.iterations, self.kept = iterations, kept
        self.is_noisy = iterations is None and heuristic is not None and not _has_short_rollouts(self.tree)
        chance = Random(self.seed).random
        self.moves = sorted(view.moves, key=lambda move: -1 if move == self.favourite else chance())
        self.results: dict[Move, list[float]] = {}  # by move: how it did in each round

    @property
    def spent(self) -> float:
        """The share of the budget that is gone."""
        if self.iterations:
            return self.tree.iterations / self.iterations
        if self.tree.is_by_rounds:
            return self.tree.moves / USUAL_ROUND_MOVES / (1.5 if self.kept > 1 else 1)
        if self.is_noisy:
            return self.tree.weighed / USUAL_WEIGHED
        return self.tree.moves / (USUAL_MOVES if self.tree.definition.heuristic else USUAL_RANDOM_MOVES)

    def run(self) -> list[Hint]:
        running, kept = self._first_round(), self.kept
        if kept == 1 and self.favourite and self.tree.is_by_rounds:
            running = self._different(running)
        rounds = 1
        while self.spent < 1 and (len(running) > 1 or kept > 1):
            self.tree.learn()
            for move in running:
                if self.iterations is None or self.spent < 1:
                    self._try(move, rounds)
            rounds += 1
            if rounds >= FEWEST_ROUNDS:
                running = self._still_running(running, kept)
        return self._ranked(running)

    def _try(self, move: Move, round_number: int) -> None:
        result = self.tree.iterate(move, stable_hash(self.seed, round_number))
        self.results.setdefault(move, []).append(result)

    def _first_round(self) -> list[Move]:
        """Of a menu that is too long for the budget, only some moves are tried."""
        room = 1 / (FEWEST_ROUNDS + 1) if self.favourite else 1
        for move in self.moves:
            if self.spent < (room if len(self.results) > 1 else 1):
                self._try(move, 0)
        return list(self.results)

    def _different(self, moves: list[Move]) -> list[Move]:
        """Those that could change the game. Many small moves lead to the same table, in another order."""
        firsts = {move: self.results[move][0] for move in moves}
        if not all(0 < result < 1 for result in firsts.values()):  # the game ended, and a tie says little
            return moves
        if min(firsts.values()) > 1 - DECIDED or max(firsts.values()) < DECIDED:
            return moves[:1]
        by_result = {firsts[move]: move for move in reversed(moves)}
        return [move for move in moves if by_result[firsts[move]] == move]

    def _lead(self, move: Move, other: Move) -> tuple[float, float]:
        """How much better one move did than another on the same deals, and the standard error of that."""
        gaps = [mine - theirs for mine, theirs in zip(self.results[move], self.results[other], strict=False)]
        mean = sum(gaps) / len(gaps)
        squares = sum((gap - mean) ** 2 for gap in gaps) + UNSEEN_NOISE**2
        if len(gaps) < FEWEST_ROUNDS:
            squares += 1
        return mean, sqrt(squares / max(len(gaps) - 1, 1) / len(gaps))

    def _believed_lead(self, move: Move, yardstick: Move) -> tuple[float, float]:
        """The lead and its error, once what was believed beforehand is weighed in."""
        if move == yardstick:
            return 0.0, 0.0
        lead, error = self._lead(move, yardstick)
        if self.favourite is None:
            return lead, error
        spread = SPREAD**2 + max(lead**2 - (2 * error) ** 2, 0)  # a glaring gap is taken as it is
        trust = spread / (spread + error**2)
        return trust * lead - (1 - trust) * HANDICAP, sqrt(trust) * error

    def _yardstick(self, running: list[Move]) -> Move:
        return self.favourite or max(running, key=lambda move: _mean(self.results[move]))

    def _still_running(self, running: list[Move], kept: int) -> list[Move]:
        yardstick = self._yardstick(running)
        leads = {move: self._believed_lead(move, yardstick) for move in running}
        best = max(lead for lead, _ in leads.values())
        doubt = 1.5 if self.favourite else 3
        hopes = {move: lead + doubt * error for move, (lead, error) in leads.items() if move != yardstick}
        ranked = sorted(hopes, key=lambda move: -hopes[move])
        hopeful = sum(hope > best + HANDICAP / 2 for hope in hopes.values())
        room = max(round(len(self.results) * (1 - self.spent) ** 2), 1)
        leader = max(leads, key=lambda move: leads[move][0])
        staying = list(dict.fromkeys([yardstick, leader, *ranked[: max(min(hopeful, room), kept - 1)]]))
        # A move that has plainly beaten the heuristic's needs no more proof.
        is_settled = kept == 1 and len(staying) == 2 and best > 3 * leads[leader][1] > 0
        return [leader] if is_settled else staying

    def _ranked(self, running: list[Move]) -> list[Hint]:
        yardstick = self._yardstick(running)
        leads = {move: self._believed_lead(move, yardstick)[0] for move in self.results}
        leader = max(running, key=leads.__getitem__)
        best, level = leads[leader], self._level(yardstick, leader)
        # A move that dropped out early was measured on few deals, and must not pass those that stayed.
        ranked = sorted(leads, key=lambda move: (-min(leads[move], best), move not in running))
        return [Hint(move, min(max(level + min(leads[move], best), 0.0), 1.0)) for move in ranked]

    def _level(self, yardstick: Move, leader: Move) -> float:
        """The chance that the leads are counted from."""
        results = self.results[yardstick]
        level = _mean(results)
        if not self.tree.guesses:
            return level
        # A few rollouts and a calibrated guess at the position, each trusted as far as it is precise.
        count = len(results)
        noise = sum((result - level) ** 2 for result in results) / (count * (count - 1)) if count > 1 else 1
        level += (_mean(self.tree.guesses) - level) * noise / (noise + GUESS_ERROR**2)
        # Every seat could do a little better than the heuristic, and not all of them can be ahead. So a lead
        # adds to the chance only as far as it is clear, and the rollouts saw the game end.
        lead, error = self._believed_lead(leader, yardstick)
        ended = _mean([result in (0, 1) for result in self.results[leader]])
        return level - lead + ended * max(lead - 2 * error, 0)


def _has_short_rollouts(tree: Tree) -> bool:
    evaluate = tree.definition.evaluate
    if evaluate is None or tree.horizon > 1:
        return False
    return tree.is_by_rounds or are_chances(evaluate(tree.view.sample(0).state))


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)


def _among(moves: tuple[Move, ...], choice: Move | str) -> Move | None:
    """A bot may answer with a move's text, or add a note."""
    return choice if choice in moves else next((move for move in moves if str(move) == str(choice)), None)
