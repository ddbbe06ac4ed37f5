"""A game in a learner's terms: a view is a vector, and a move is a number. It needs no PettingZoo."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from petlab.bots.features import encodings, view_features
from petlab.bots.loop import BotLoop
from petlab.bots.random_play import random_bot
from petlab.engine import GameDefinition, Move, SetupError, View, per_variant
from petlab.engine.errors import IllegalMove, PetlabError, shorten, whole
from petlab.engine.game import Game
from petlab.engine.variant import Variant

PRACTICE_MOVES = 10_000
MOST_NAMED = 2000
FEWEST_SPARE = 8

Observation = dict[str, Any]
Policy = Callable[[Observation], Any]


class Numbering:
    """The moves of some practice games have a number each, which always means the same.

    Rules make their menus as they go, so no list of moves can be complete. Any other move takes the first
    free spare number, and if those run out, the number of a move that is not on offer.
    """

    def __init__(self, variant: Variant) -> None:
        self.game, self.players = variant.definition.name, variant.players
        self.views, _ = encodings(variant)
        seen, longest = _practice(variant)
        self.names = sorted(sorted(seen, key=lambda name: (-seen[name], name))[:MOST_NAMED])
        self.actions = len(self.names) + max(2 * longest, FEWEST_SPARE)
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def menu(self, view: View) -> dict[int, Move]:
        """The moves on offer, by their numbers."""
        if len(view.moves) > self.actions:
            raise PetlabError(f"A menu of {len(view.moves):,} moves outgrew the {self.actions:,} actions.")
        menu: dict[int, Move] = {}
        unnamed = []
        for move, name in zip(view.moves, _names(view), strict=True):
            if (number := self._numbers.get(name)) is None or number in menu:
                unnamed.append(move)
            else:
                menu[number] = move
        numbers = (number % self.actions for number in range(len(self.names), 2 * self.actions))
        return menu | dict(zip((number for number in numbers if number not in menu), unnamed, strict=False))

    def observation(self, view: View, menu: dict[int, Move]) -> Observation:
        mask = np.zeros(self.actions, dtype=np.int8)
        mask[list(menu)] = 1
        return {"observation": self.views.vector(view_features(view)), "action_mask": mask}

    def move(self, action: Any, menu: dict[int, Move]) -> Move:
        try:
            return menu[whole(action, "An action", 0, self.actions - 1)]
        except (SetupError, KeyError):
            allowed = shorten(sorted(menu))
            raise IllegalMove(
                f"The action {shorten(action)} is not among those of the mask: {allowed}."
            ) from None


class PolicyBot:
    """A policy in a seat. It sees just what it would in the environment."""

    def __init__(self, numbering: Numbering, policy: Policy) -> None:
        if not callable(policy):
            raise SetupError(
                f"A policy is a function from an observation to an action, not {shorten(policy)}."
            )
        self.numbering, self.policy = numbering, policy
        self.__name__ = getattr(policy, "__name__", "policy").replace("<lambda>", "policy")

    def __call__(self, view: View, rng: Random) -> Move:
        numbering = self.numbering
        if view.players != numbering.players:
            raise SetupError(f"This policy is for {numbering.players} players, not {view.players}.")
        menu = numbering.menu(view)
        return numbering.move(self.policy(numbering.observation(view, menu)), menu)

    def check_game(self, definition: GameDefinition) -> None:
        if definition.name != self.numbering.game:
            raise SetupError(f"This policy is for {self.numbering.game}, not for {definition.name}.")


@per_variant
def numbering_of(variant: Variant) -> Numbering:
    return Numbering(variant)


def _names(view: View) -> list[str]:
    """The moves in words, with seats counted from the viewer's, so that they mean the same in every seat."""
    own = view.seat if isinstance(view.seat, int) else 0
    seats = tuple(f"seat+{(seat - own) % view.players}" for seat in range(view.players))
    return [move.label(seats) for move in view.moves]


def _practice(variant: Variant) -> tuple[Counter[str], int]:
    """How often each move is on offer in random games that are always the same, and the longest menu."""
    seen: Counter[str] = Counter()
    longest = seed = made = 0

    def looking(view: View, rng: Random) -> Move:
        nonlocal longest
        seen.update(_names(view))
        longest = max(longest, len(view.moves))
        return random_bot(view, rng)

    while made < PRACTICE_MOVES:
        bots = BotLoop(variant, [looking] * variant.players, seed)
        bots.run(Game(variant, seed, log=False), limit=PRACTICE_MOVES)
        seed, made = seed + 1, made + bots.decisions + 1
    return seen, longest
