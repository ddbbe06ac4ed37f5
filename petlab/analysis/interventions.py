"""Plays a deal twice: as it is, and again from the moment that a seat gets a card, with that card spoilt.

Both games are the same up to that moment, so who gets the card owes nothing to what the card does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from petlab.analysis.plans import Plan, describe_fault
from petlab.analysis.rollouts import scores
from petlab.bots.loop import BotLoop, Observer
from petlab.engine import PASS, Move, View
from petlab.engine.chance import stable_hash
from petlab.engine.definition import Bot
from petlab.engine.errors import IllegalMove
from petlab.engine.game import Game
from petlab.engine.variant import Variant

Method = Literal["blank", "forbid"]


class Trial(NamedTuple):
    """One card in one deal. It has no holder if it never came up, or if a game crashed."""

    card: str
    holder: int | None = None
    with_card: float | None = None
    without: float | None = None
    error: str = ""
    was_played: bool = False  # by any seat, in the game as it is


class Fork(NamedTuple):
    holder: int
    moves: int  # how many of the real game's moves lead up to it


class _ForkFinder(Observer):
    """Keeps a game's moves, and the moment at which each card is first held, or for "forbid" offered."""

    def __init__(self, game: Game, methods: dict[str, Method]) -> None:
        self._game = game
        self._to_hold = {card for card, method in methods.items() if method == "blank"}
        self._to_offer = set(methods) - self._to_hold
        self.moves: list[tuple[int, Move]] = []
        self.forks: dict[str, Fork] = {}

    def before_move(self) -> None:
        game, decision = self._game, self._game.decision
        assert decision is not None
        if self._to_hold:
            names, zones = game.variant.wording.cards, game.state.zones()
            owned = [(copy, zone.owner) for zone in zones if zone.owner is not None for copy in zone]
            # Of copies that are dealt together the first counts, which favours no seat.
            for copy, owner in sorted(held for held in owned if names[held[0]] in self._to_hold):
                self._fork(names[copy], owner, self._to_hold)
        if self._to_offer:
            for offer in (*game.side_moves, *decision.moves):
                if offer.by is not None or any(other.card != offer.card for other in decision.moves):
                    self._fork(offer.card, decision.seat if offer.by is None else offer.by, self._to_offer)

    def after_move(self, seat: int, move: Move) -> None:
        self.moves.append((seat, move))
        self._fork(move.card, seat, self._to_hold)  # a card that is played from the table, or a shared hand

    def _fork(self, card: str, seat: int, waiting: set[str]) -> None:
        if card in waiting:
            waiting.remove(card)
            self.forks[card] = Fork(seat, len(self.moves))


def forbidding(bot: Bot, card: str) -> Bot:
    """The bot, never playing that card unless it has no other move."""

    def restricted(view: View, rng: Random) -> Move:
        allowed = tuple(move for move in view.moves if move.card != card)
        denied = [move for move in view.moves if move.card == card]
        if not allowed or not denied:
            return bot(view, rng)
        view.moves = allowed
        vars(view).pop("decision", None)  # it lists the moves too
        move = bot(view, rng)
        if not any(str(move) == str(other) for other in denied):
            return move
        # A bot that searches samples of the game finds the card there again.
        return PASS if PASS in allowed else allowed[int(rng.random() * len(allowed))]

    return restricted


@dataclass(frozen=True)
class Intervention:
    plan: Plan
    methods: dict[str, Method]  # for every card of the game
    cards: tuple[str, ...]
    # Copies of other cards of its kind. One is tried on each deal, to show what an ordinary one is worth.
    yardstick: tuple[str, ...] = ()

    @cached_property
    def _blanked(self) -> dict[str, Variant]:
        return {}

    def blanked(self, card: str) -> Variant:
        """The variant in which a card does nothing. It keeps its name, and so its place in each shuffle."""
        if card not in self._blanked:
            real = self.plan.variant
            blank = real.deck[card].blank()
            assert blank is not None
            deck = real.deck.replacing(card, blank.model_copy(update={"name": card}))
            options = real.options.model_dump(exclude_unset=True)
            self._blanked[card] = Variant(real.definition, real.players, options, deck)
        return self._blanked[card]

    def play_deal(self, deal: int) -> list[Trial]:
        seed, cards = self.plan.deal_seed(deal), list(self.cards)
        if self.yardstick:
            cards.append(self.yardstick[stable_hash("yardstick", seed) % len(self.yardstick)])
        try:
            game, real = self._play_real(seed, cards)
        except Exception as fault:
            return [Trial(card, error=describe_fault(fault)) for card in cards]
        trials, played = [], {move.card for _, move in real.moves}
        for card in cards:
            if (fork := real.forks.get(card)) is None:
                trials.append(Trial(card))
                continue
            try:
                spoilt = self._play_spoilt(seed, card, fork.holder, real.moves[: fork.moves])
                results = _score(game, fork.holder), _score(spoilt, fork.holder)
                trials.append(Trial(card, fork.holder, *results, was_played=card in played))
            except Exception as fault:
                trials.append(Trial(card, error=describe_fault(fault)))
        return trials

    def replay_without(self, card: str, deal: int) -> Game:
        """A deal with the card spoilt. If it never came up, that is the game as it was."""
        seed = self.plan.deal_seed(deal)
        game, real = self._play_real(seed, [card])
        fork = real.forks.get(card)
        return self._play_spoilt(seed, card, fork.holder, real.moves[: fork.moves]) if fork else game

    def _play_real(self, seed: int, cards: Sequence[str]) -> tuple[Game, _ForkFinder]:
        game = Game(self.plan.variant, seed)
        real = _ForkFinder(game, {card: self.methods[card] for card in cards})
        BotLoop(game.variant, self.plan.lineup(0), seed).run(game, real)
        return game, real

    def _play_spoilt(self, seed: int, card: str, holder: int, moves: Sequence[tuple[int, Move]]) -> Game:
        variant, lineup = self.plan.variant, self.plan.lineup(0)
        if self.methods[card] == "blank":
            variant = self.blanked(card)
        else:
            lineup[holder] = forbidding(lineup[holder], card)
        game, bots = Game(variant, seed), BotLoop(variant, lineup, seed)
        for seat, move in moves:
            bots.next_move(game)  # uses up the bots' chance, as the real game did
            try:
                game.play(move, seat=seat)
            except IllegalMove:  # the last may be a move that a blank cannot make
                break
        bots.run(game)
        return game


def _score(game: Game, seat: int) -> float:
    return scores(game.outcome.winners if game.outcome else (), game.players)[seat]
