"""How a tuning spends its games: a wide search, play-offs among the leaders, and a final on fresh deals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log1p
from typing import NamedTuple

from petlab.analysis.plans import SEED_BITS
from petlab.analysis.simulation import Simulation
from petlab.analysis.tuning.knobs import Choice, Knobs
from petlab.analysis.tuning.search import every_variant, single_changes, suggested
from petlab.analysis.tuning.targets import FAR, Target
from petlab.engine import SetupError
from petlab.engine.chance import stable_hash

SEARCH_SHARE = 0.45  # of the budget
PLAY_OFF_SHARE = 0.25
PLAY_OFFS = (10, 5)  # how many variants go into each
FINALISTS = 3
FIRST_LOOK = 16  # deals for each variant, where the budget allows no more
FEWEST_VARIANTS, MOST_VARIANTS = 6, 200
WAVE = 4  # variants that are chosen together. It never depends on the workers, so nor does the result.
PRICE_OF_CHANGE = 0.15  # what one more changed thing must gain, in the logarithm of the miss

SEARCH, FINAL = 0, len(PLAY_OFFS) + 1


class Round(NamedTuple):
    """Some variants, each of which plays until it has so many deals."""

    stage: int
    entrants: tuple[Choice, ...]
    deals: int


class Rounds:
    """Every variant that has been tried, with its games. All of them play the same deals."""

    def __init__(self, knobs: Knobs, targets: Sequence[Target], budget: int, search: str) -> None:
        self.knobs, self.targets, self.budget, self.search = knobs, targets, budget, search
        self.tried: dict[Choice, Simulation] = {}
        self.final: dict[Choice, Simulation] = {}
        self.refused: dict[Choice, str] = {}
        games = int(SEARCH_SHARE * budget)
        self._variants = min(knobs.count, max(games // FIRST_LOOK, FEWEST_VARIANTS), MOST_VARIANTS)
        self._seed = stable_hash("search", knobs.plan(knobs.unchanged).seed) % (1 << SEED_BITS)
        first = single_changes(knobs)[: self._variants // 3] if search == "optuna" else []
        first = every_variant(knobs) if self._variants == knobs.count else [knobs.unchanged, *first]
        self.round = Round(SEARCH, self.enter(first), games // self._variants)

    @property
    def played(self) -> int:
        return sum(games.played for games in (*self.tried.values(), *self.final.values()))

    @property
    def playing(self) -> Mapping[Choice, Simulation]:
        games = self.final if self.round.stage == FINAL else self.tried
        return {choice: games[choice] for choice in self.round.entrants}

    def jobs(self, most: int) -> list[tuple[Choice, int]]:
        """The next games to play, each as a variant and a deal. It opens a new round when one is over."""
        while self.round.stage != FINAL and all(
            one.played >= self.round.deals for one in self.playing.values()
        ):
            self.round = self._next_round()
        played = {choice: games.played for choice, games in self.playing.items()}
        start = min(played.values())
        deals = range(
            start, start + most if self.round.stage == FINAL else min(start + most, self.round.deals)
        )
        return [(choice, deal) for deal in deals for choice in played if deal >= played[choice]][:most]

    def miss(self, games: Simulation) -> float:
        if not games.played:
            return FAR
        crashed = len(games.errors) / games.played
        return sum(target.read(games).miss for target in self.targets) + FAR * crashed

    def cost(self, choice: Choice) -> float:
        """What the search makes small: the miss, and then the size of the change."""
        return log1p(self.miss(self.tried[choice])) + PRICE_OF_CHANGE * self.knobs.size(choice)

    def enter(self, choices: Sequence[Choice]) -> tuple[Choice, ...]:
        """Those that the game allows."""
        for choice in choices:
            try:
                plan = replace(self.knobs.plan(choice), seed=self._seed)
                self.tried.setdefault(choice, Simulation(plan, 1))
            except SetupError as refusal:
                self.refused[choice] = str(refusal)
        return tuple(choice for choice in choices if choice in self.tried)

    def enter_final(self, choices: Sequence[Choice]) -> None:
        """These play the deals of the user's own seed, which the search has never seen."""
        self.final = {choice: Simulation(self.knobs.plan(choice), 1) for choice in choices}

    def _next_round(self) -> Round:
        stage, entrants, deals = self.round
        seen = [choice for choice, games in self.tried.items() if games.played]
        if stage == SEARCH and (new := self._new_variants(seen)):
            return Round(SEARCH, self.enter(new), deals)
        ranked = sorted(seen if stage == SEARCH else entrants, key=self.cost)
        count = FINALISTS if stage + 1 == FINAL else PLAY_OFFS[stage]
        # The nearest of all goes through as well, however much it changes.
        nearest = min(ranked, key=lambda choice: self.miss(self.tried[choice]))
        leaders = ranked[:count] if nearest in ranked[:count] else [*ranked[: count - 1], nearest]
        if stage + 1 == FINAL:
            self.enter_final(list(dict.fromkeys([*leaders, self.knobs.unchanged])))
            return Round(FINAL, tuple(self.final), 0)
        more = int(PLAY_OFF_SHARE * self.budget / len(PLAY_OFFS)) // len(leaders)
        return Round(stage + 1, tuple(leaders), deals + more)

    def _new_variants(self, seen: Sequence[Choice]) -> list[Choice]:
        count = min(WAVE, self._variants - len(seen), self.knobs.count - len(seen) - len(self.refused))
        if count <= 0 or len(self.refused) > MOST_VARIANTS:
            return []
        costs = {choice: self.cost(choice) for choice in seen}
        costs |= dict.fromkeys(self.refused, max(costs.values()) + 1)
        return suggested(self.knobs, costs, count, stable_hash(self._seed, len(costs)) % 2**32, self.search)
