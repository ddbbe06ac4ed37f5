"""Lets bots play a deck for a moment, to find stalls, endless chains and cards that are never played."""

import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from typing import Any, Literal, NamedTuple, get_args, get_origin

from petlab.bots.loop import Observer
from petlab.bots.seating import Seating
from petlab.engine import EVERYONE, Deck, GameDefinition, Move, SetupError, Zone, only
from petlab.engine.errors import PetlabError
from petlab.engine.events import Event
from petlab.engine.game import Game
from petlab.engine.state import TURN_CAP
from petlab.engine.variant import Variant

GAMES = 40
# A turn with more events or decisions than this counts as endless.
LONGEST_TURN = 3000
_DEALS_TRIED = 300


class TrialGame(NamedTuple):
    """All that it takes to play one game of the check again."""

    variant: Variant
    bots: str
    seed: int

    @property
    def options(self) -> dict[str, Any]:
        changed: dict[str, Any] = self.variant.options.model_dump(exclude_defaults=True)
        return changed

    def __str__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"seed {self.seed}, {self.variant.players} players, {self.bots} bots{options}"


class Finding(NamedTuple):
    """Something that went wrong, how many games it went wrong in, and the first of them."""

    kind: Literal["stall", "endless", "broken", "never played"]
    words: str
    trial: TrialGame
    games: int = 1


@dataclass
class DeckCheck:
    """What a batch showed. `refusals` are the player counts that the deck cannot be set up for."""

    games: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)
    refusals: dict[int, str] = field(default_factory=dict)
    advice: list[str] = field(default_factory=list)
    left_in_box: list[str] = field(default_factory=list)
    longest_chain: tuple[int, TrialGame] | None = None

    @property
    def is_playable(self) -> bool:
        """No game broke or ran forever, and at least half came to an end."""
        return not self.obstacle

    @property
    def obstacle(self) -> str:
        """Why the deck is not playable, or nothing."""
        if not self.games:
            return next(iter(self.refusals.values()), "No game was played.")
        if 2 * self.endings[TURN_CAP] > self.games:
            return f"{self.endings[TURN_CAP]} of {self.games} games stalled."
        return next((found.words for found in self.findings if found.kind in ("endless", "broken")), "")


def check_deck(
    definition: GameDefinition,
    deck: Deck,
    games: int | None = None,
    seed: int = 1,
    players: int | None = None,
) -> DeckCheck:
    """Play a batch, over as many player counts and options as it takes to bring every card in.

    Unless `games` is given, the batch goes on, to four times its length, while a changed card is unplayed.

    >>> from petlab.games import find_game
    >>> petopolis = find_game("petopolis")
    >>> check_deck(petopolis, petopolis.stock, games=2).is_playable
    True
    """
    check = DeckCheck()
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        variants = _one_for_each_count(definition, deck, players, check)
    check.advice = list(dict.fromkeys(str(warning.message) for warning in caught))
    if not variants:
        return check
    variants = _covering(variants)
    in_play = {card.name for variant in variants for card in variant.cards}
    check.left_in_box = [card.name for card in deck if card.count and card.name not in in_play]

    tally = _Tally(check)
    styles = ("heuristic", "random") if definition.heuristic else ("random",)
    seatings = cycle([(variant, bots) for variant in variants for bots in styles])
    edited = {card.name for card in deck if definition.stock.by_name.get(card.name) != card} & in_play
    for number, (variant, bots) in enumerate(islice(seatings, games or 4 * GAMES)):
        if games is None and number >= GAMES and edited.isdisjoint(tally.unplayed(deck)):
            break
        tally.play(TrialGame(variant, bots, seed + number))
        if "endless" in tally.troubles:
            break  # the verdict is in, and such games are slow
    check.findings = list(tally.troubles.values())
    if check.is_playable:  # or games that were cut short would make most cards look idle
        check.findings += tally.never_played(deck)
    return check


def deal_with(definition: GameDefinition, deck: Deck, card: str, chance: Random | None = None) -> Game:
    """A game that brings a card up soon: as a first move for the first seat, or else within its sight."""
    check = DeckCheck()
    with warnings.catch_warnings(action="ignore"):
        variants = _one_for_each_count(definition, deck, None, check)
    if not variants:
        raise SetupError(check.obstacle)
    holding = (variant for variant in _covering(variants) if deck[card] in variant.cards)
    if (variant := next(holding, None)) is None:
        raise SetupError(f"No game deals {card}. Is its count 0, or do other cards take its place?")
    in_sight = None
    # Each try starts elsewhere, so that trying a card twice is not the same game twice.
    first = (chance or Random()).randrange(1_000_000)
    for seed in range(first, first + _DEALS_TRIED):
        game = Game(variant, seed)
        if (decision := game.decision_for(0)) and any(move.card == card for move in decision.moves):
            return game
        if in_sight is None and any(_shows(zone, variant, card) for zone in game.state.zones()):
            in_sight = game
    return in_sight or game


def _shows(zone: Zone, variant: Variant, card: str) -> bool:
    return bool(zone.viewers & only(0)) and any(variant.cards[copy].name == card for copy in zone)


def _one_for_each_count(
    definition: GameDefinition, deck: Deck, players: int | None, check: DeckCheck
) -> list[Variant]:
    if players is not None:
        Variant(definition, players)  # a count that the game never takes is no fault of the deck
    counts = sorted(definition.players, key=lambda count: (count != definition.usual_players, -count))
    variants = []
    for count in counts if players is None else [players]:
        try:
            variants.append(Variant(definition, count, deck=deck))
        except SetupError as error:
            check.refusals[count] = str(error)
    return variants


def _covering(variants: list[Variant]) -> list[Variant]:
    """The first variant, and then whichever others bring in the most cards that are still missing."""
    chosen, others = variants[:1], [*variants[1:], *_switched(variants[0])]
    while others:
        have = {card.name for variant in chosen for card in variant.cards}
        gains = [len({card.name for card in variant.cards} - have) for variant in others]
        if not max(gains):
            break
        chosen.append(others.pop(gains.index(max(gains))))
    return chosen


def _switched(variant: Variant) -> Iterator[Variant]:
    """The variant with each of its switches in each position, one at a time."""
    for name, option in variant.definition.options.model_fields.items():
        choices = get_args(option.annotation) if get_origin(option.annotation) is Literal else ()
        for value in (True, False) if option.annotation is bool else choices:
            try:
                with warnings.catch_warnings(action="ignore"):
                    switched = Variant(variant.definition, variant.players, {name: value}, variant.deck)
            except SetupError:
                continue
            yield switched


class _Endless(Exception):
    """A turn does not end."""


class _BoundedLog(list[Event]):
    """Stops a rule that goes on emitting events without asking anyone anything."""

    limit = LONGEST_TURN

    def append(self, event: Event) -> None:
        if event.kind == "turn":
            self.limit = len(self) + LONGEST_TURN
        elif len(self) > self.limit:
            raise _Endless
        super().append(event)


def _cards_in(event: Event) -> set[str]:
    if "card" not in event.template:
        return set()
    named = event.wording.named(event.template, {"seat": event.seat, **event.fields})
    values = (value if isinstance(value, tuple) else (value,) for value in named.values())
    return {name for names in values for name in names if isinstance(name, str)}


class _PlayedCards(Observer):
    """Tells the tally which cards are played, and stops a turn that goes on asking for ever."""

    def __init__(self, game: Game, log: list[Event], tally: "_Tally") -> None:
        self._game, self._log, self._tally = game, log, tally
        self._turn, self._moves_this_turn, self._events = game.turn, 0, 0

    def before_move(self) -> None:
        self._events = len(self._log)

    def after_move(self, seat: int, move: Move) -> None:
        if move.card:
            self._tally.chosen.add(move.card)
            first = self._log[self._events : self._events + 1]
            self._tally.playing_kinds.update(event.kind for event in first if move.card in _cards_in(event))
        self._moves_this_turn = self._moves_this_turn + 1 if self._game.turn == self._turn else 0
        self._turn = self._game.turn
        if self._moves_this_turn > LONGEST_TURN:
            raise _Endless


class _Tally:
    """Plays trials, and keeps what they show."""

    def __init__(self, check: DeckCheck) -> None:
        self.check = check
        self.troubles: dict[str, Finding] = {}
        self.in_deck: dict[str, TrialGame] = {}
        self.came_up: dict[str, TrialGame] = {}
        self.chosen: set[str] = set()
        # The kinds of event that tell of a card being played, and the kinds that named each card in public.
        self.playing_kinds: set[str] = set()
        self.shown_in: dict[str, set[str]] = {}

    def play(self, trial: TrialGame) -> None:
        log = _BoundedLog()
        self.check.games += 1
        try:
            ending = self._play_out(trial, log)
            if ending == TURN_CAP:
                self._note(Finding("stall", "Nobody had won by the turn cap.", trial))
        except (_Endless, RecursionError):
            ending = "endless chain"
            cards = sorted(set().union(*map(_cards_in, log[-30:])) & trial.variant.deck.by_name.keys())
            words = f"A turn never ends{'; it keeps coming back to ' if cards else ''}{', '.join(cards)}."
            self._note(Finding("endless", words, trial))
        except Exception as error:  # cards that the rules did not foresee can break them in any way
            ending = "broken"
            why = error if isinstance(error, PetlabError) else repr(error)
            self._note(Finding("broken", f"The rules could not go on: {why}", trial))
        self.check.endings[ending] += 1
        self._read(log, trial)

    def _play_out(self, trial: TrialGame, log: list[Event]) -> str:
        game = Game(trial.variant, trial.seed, log=log)
        Seating(trial.variant, trial.bots, trial.seed).run(
            game, _PlayedCards(game, log, self), limit=sys.maxsize
        )
        assert game.outcome is not None
        return game.outcome.reason

    def _note(self, finding: Finding) -> None:
        first = self.troubles.get(finding.kind)
        self.troubles[finding.kind] = first._replace(games=first.games + 1) if first else finding

    def _read(self, log: list[Event], trial: TrialGame) -> None:
        for card in trial.variant.cards:
            self.in_deck.setdefault(card.name, trial)
        depths: list[int] = []
        for event in log:
            is_reaction = event.kind in trial.variant.definition.reactions
            depths.append(is_reaction + (0 if event.cause is None else depths[event.cause]))
            for name in _cards_in(event):
                self.came_up.setdefault(name, trial)
                if event.seen_by == EVERYONE:
                    self.shown_in.setdefault(name, set()).add(event.kind)
        if (depth := max(depths, default=0)) > (self.check.longest_chain or (0,))[0]:
            self.check.longest_chain = depth, trial

    def never_played(self, deck: Deck) -> Iterator[Finding]:
        for name in self.unplayed(deck):
            how = "came up, but was never played" if name in self.came_up else "was never played"
            trial = self.came_up.get(name) or self.in_deck[name]
            yield Finding("never played", f"{name} {how}.", trial, self.check.games)

    def unplayed(self, deck: Deck) -> Iterator[str]:
        for cards in deck.sheets.values():
            names = [card.name for card in cards if card.name in self.in_deck]
            # Nobody plays a card such as a customer; it has done its work once it is turned up.
            is_turned_up = 2 * len(self.chosen.intersection(names)) < len(names) and len(deck.sheets) > 1
            for name in names:
                kinds = self.shown_in.get(name, set())
                if not (name in self.chosen or kinds & self.playing_kinds or (is_turned_up and kinds)):
                    yield name
