"""PettingZoo's agent-environment cycle over the loop that plays every bot game."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from petlab.bots.features import LARGEST
from petlab.bots.loop import MAX_DECISIONS, BotLoop
from petlab.engine import Move, SetupError, View
from petlab.engine.errors import whole
from petlab.engine.game import Game
from petlab.engine.state import TURN_CAP
from petlab.engine.variant import Variant
from petlab.environment.numbering import Observation, Policy, PolicyBot, numbering_of


class _Asking(Exception):
    """Stops the loop where a bot would be asked, until the agent has stepped."""

    def __init__(self, view: View) -> None:
        self.view = view


class GameEnv(AECEnv[str, Observation, Any]):
    """Agents are asked exactly what a bot in their seat would be, so a policy plays alike in both."""

    def __init__(self, variant: Variant, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise SetupError("`render_mode` is 'ansi' or None. To watch a game, give `game` to a Stepper.")
        self.metadata = {
            "name": variant.definition.name,
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.variant, self.render_mode, self.numbering = variant, render_mode, numbering_of(variant)
        self.possible_agents = [f"player_{seat}" for seat in range(variant.players)]
        actions, features = self.numbering.actions, len(self.numbering.views)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.moves: dict[int, Move] = {}  # of the selected agent, by action
        self._deals = Random()
        self._asked: View | None = None
        self._answer: tuple[object, Move] | None = None

    @property
    def action_names(self) -> list[str]:
        """What the first actions always mean. The others are spare."""
        return list(self.numbering.names)

    @property
    def feature_names(self) -> list[str]:
        return list(self.numbering.views.scales)

    def as_bot(self, policy: Policy) -> PolicyBot:
        """Seat a function from an observation to an action, wherever a bot is taken."""
        return PolicyBot(self.numbering, policy)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game that `new_game` deals for this seed. The deals after it follow from it."""
        if seed is not None:
            seed = whole(seed, "`seed`", 0, 2**64)
            self._deals.seed(seed)
        self.game = Game(self.variant, self._deals.getrandbits(48) if seed is None else seed)
        self._loop = BotLoop(self.variant, [self._agent] * self.variant.players, self.game.seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._steps, self._answer, self._skip_agent_selection = 0, None, None
        self._play_on()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        if self._asked is not None and self._asked.seat == seat:
            return self.numbering.observation(self._asked, self.moves)
        return self.numbering.observation(self.game.glance(seat), {})

    def step(self, action: Any) -> None:
        if self._asked is None:
            self._was_dead_step(action)
            return
        self._answer = self._asked.seat, self.numbering.move(action, self.moves)
        self._steps += 1
        self._play_on()

    def render(self) -> str | None:
        """What a spectator has seen happen."""
        if self.render_mode is None:
            return None
        return "\n".join(event.text for event in self.game.view(None).events)

    def close(self) -> None:
        """A game holds nothing that needs closing."""

    def _agent(self, view: View, rng: Random) -> Move:
        answer, self._answer = self._answer, None
        if answer is None or answer[0] != view.seat or answer[1] not in view.moves:
            raise _Asking(view)
        return answer[1]

    def _play_on(self) -> None:
        self._asked, self.moves = None, {}
        try:
            self._loop.run(self.game)
        except _Asking as asking:
            if self._steps < MAX_DECISIONS and isinstance(seat := asking.view.seat, int):
                self._asked, self.moves = asking.view, self.numbering.menu(asking.view)
                self.agent_selection = self.possible_agents[seat]
                return
        self._end()

    def _end(self) -> None:
        outcome = self.game.outcome
        is_cut_off = outcome is None or outcome.reason == TURN_CAP
        for seat, agent in enumerate(self.agents):
            (self.truncations if is_cut_off else self.terminations)[agent] = True
            if outcome and outcome.scores and self.variant.definition.payoff == "score":
                self.rewards[agent] = float(outcome.scores[seat])
            elif outcome and outcome.winners:
                self.rewards[agent] = 1.0 if seat in outcome.winners else -1.0
        self.agent_selection = self.agents[0]
        self._accumulate_rewards()
