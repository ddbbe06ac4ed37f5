"""Finds a position in which one card does its work, for its designer to try."""

import time
from random import Random
from typing import NamedTuple

from petlab.analysis.deck_check import deal_with
from petlab.bots.choosing import find_bot, usual_bot
from petlab.bots.loop import Observer
from petlab.bots.seating import Seating
from petlab.engine import Deck, GameDefinition, Move, View
from petlab.engine.definition import Bot
from petlab.engine.game import Game

SECONDS = 3.0  # of searching, after which a plain deal will do
MOVES_A_GAME = 400


class CardTrial(NamedTuple):
    game: Game
    fires: bool | None  # whether the card is about to work for the first seat; None if it has no ability


def card_trial(
    definition: GameDefinition, deck: Deck, card: str, seconds: float = SECONDS, seed: int | None = None
) -> CardTrial:
    """Bots play towards the card, and stop at the first seat's last choice before it works."""
    chance = Random(seed)
    game, deadline = deal_with(definition, deck, card, chance), time.process_time() + seconds
    if not getattr(deck[card], "played_as", None):
        return CardTrial(game, None)
    rival = find_bot(usual_bot(definition), definition)
    while True:
        watch = _Firing(game, card, may_skip=time.process_time() > deadline - seconds / 2)
        seating = Seating(game.variant, [_keen_on(card, rival), *[rival] * (game.players - 1)], game.seed)
        seating.run(game, watch, until=lambda: watch.has_fired, limit=MOVES_A_GAME)  # noqa: B023
        if watch.has_fired:
            return CardTrial(game.at(watch.start), True)
        game = deal_with(definition, deck, card, chance)
        if time.process_time() > deadline:
            return CardTrial(game, False)


def _keen_on(card: str, bot: Bot) -> Bot:
    """Plays, lays or buys the card more often than not: at once, it may have little to act on."""

    def choose(view: View, rng: Random) -> Move:
        keen = [move for move in view.moves if card in (move.card, move.value) and move.rival is None]
        return rng.choice(keen) if keen and rng.random() < 0.6 else bot(view, rng)

    return choose


class _Firing(Observer):
    """`start` counts the steps before the first seat's latest choice.

    A play whose first step has nothing to act on counts only with `may_skip`.
    """

    def __init__(self, game: Game, card: str, may_skip: bool) -> None:
        self._game, self._card, self._may_skip = game, card, may_skip
        self._ability = game.variant.abilities.by_name[card].ability
        self._heard = len(game.events)
        self._naming: dict[int | None, int] = {}  # `start` at each event in which the seat plays the card
        self._was_choosing = False
        self._has_chosen_it = False  # since `start`: to steal or hatch a copy is not to play it
        self._answers = ("react", "house rule", "decline", *game.definition.reactions)
        self.start, self.has_fired = 0, False

    def before_move(self) -> None:
        game = self._game
        is_asked = game.decision_for(0) is not None
        if is_asked and not (self._was_choosing and game.can_take_back(0)):
            self.start, self._has_chosen_it = len(game.steps), False
            self.has_fired = self._is_in_force()
        self._was_choosing = is_asked

    def after_move(self, seat: int, move: Move) -> None:
        game = self._game
        self._has_chosen_it |= seat == 0 and move.card == self._card
        for event in game.events[self._heard :]:
            name = event.wording.named(event.template, {"seat": event.seat, **event.fields}).get("card")
            if event.seat == 0 and name == self._card:
                if self._has_chosen_it:
                    self._naming[event.id] = self.start
                self.has_fired |= event.kind in ("react", *game.definition.reactions)
            if event.kind in ("skip", "silent", "fizzle"):
                if event.kind != "skip" or not self._may_skip:
                    self._naming.pop(event.cause, None)
                    self._naming.pop(event.id, None)
            elif self._ability.is_action and event.cause in self._naming and event.kind not in self._answers:
                self.start, self.has_fired = self._naming[event.cause], True
        self._heard = len(game.events)

    def _is_in_force(self) -> bool:
        """A passive is at work as soon as its card is in play."""
        state, in_play = self._game.state, self._game.definition.words.in_play
        held = in_play(state, 0) if in_play and self._ability.passive else ()
        return self._card in [state.variant.names[card] for card in held]
